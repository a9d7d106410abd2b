"""What prose says of a subject: verbs with their values, and what follows "is" and "has"."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from onefact.linking.words import PAST_AUXILIARIES, PREPOSITIONS
from onefact.reader.english.predicates import Predicate, walk
from onefact.reader.english.prose.nouns import Nouns
from onefact.reader.english.prose.tags import Tag, is_participle
from onefact.reader.english.prose.words import WORDS
from onefact.reader.english.syntax import Thing
from onefact.reader.english.vocabulary import COPULAS, DEMONYMS, NUMBERS, YEAR, head_kind
from onefact.reader.logic.scenes import Phrase
from onefact.relations import stem

Holders: TypeAlias = tuple[Phrase, ...]
"""Those of whom something is said: two in "Bach and Handel were born in 1685"."""

INTRANSITIVE = frozenset(map(stem, WORDS["intransitive"]))
_BE = COPULAS | {"been", "being", "be"} | WORDS["linking_verbs"]
_PAST_HELPERS = PAST_AUXILIARIES | {"became", "remained"}
_MEASURES = ("tall", "high", "long", "deep")
_ACTING, _EXTENDING = (frozenset(map(stem, WORDS[name])) for name in ("acting", "extending"))
_MAX_SKIPPED = 5


class OpenVerb(NamedTuple):
    """Verbs that later prepositions may complete: "was born in Ulm, on 14 March 1879"."""

    begun: Sequence[Predicate]
    holders: Holders
    end: int
    """Where the last words that it read end."""
    is_sure: bool = True

    @property
    def is_intransitive(self) -> bool:
        return any(stem(word) in INTRANSITIVE for word in self.begun[0].words[:1])


class Predicates(Nouns):
    limit = 0
    """Where the clause stops asserting."""
    verb: OpenVerb | None = None
    before: Holders = ()
    """The thing that was last spoken of, which a relative clause or an appositive would be about."""
    before_end = -1

    def passed(self, end: int, thing: Phrase, holders: Holders) -> None:
        """What follows an object may be about it, or about whoever it is the object of."""
        self.before, self.before_end = (thing.or_else(holders[0]) if holders else thing,), end

    def predicate(self, start: int, holders: Holders, *, is_finite: bool, gap: Holders = ()) -> int:
        """Reads a verb with its helping verbs and its values. `gap` is an object that came before it."""
        words, position = self.chart.words, self.past_adverbs(start)
        while self.tags[position] is Tag.HELPER:
            position = self.past_adverbs(position + 1)
        leading, self.verb = set(words[start:position]), None
        is_be = not leading.isdisjoint(_BE)
        is_past = not leading.isdisjoint(_PAST_HELPERS | WORDS["loosening"]) or (
            is_participle(words[position]) and not is_be
        )
        past = is_past if is_finite else None
        has_verb = self.tags[position] is Tag.VERB or position == start
        read_on = self._implied if has_verb else self._complement if is_be else self.having
        if end := read_on(position, holders, past):
            return end
        if not (has_verb or is_be):
            return position
        position, begun = self._verbs(position, past)
        verb = OpenVerb(begun, holders, position, leading.isdisjoint(WORDS["loosening"]))
        # A birth or a death in the present tense is told as a story is.
        if not begun or (past is False and words[position - 1] in ("born", "dies")):
            return position
        self.verb = verb
        if verb.is_intransitive or (self.tags[position] is Tag.PREPOSITION and words[position] != "as"):
            return position
        return self._objects(verb, gap, is_passive=is_be or not is_finite)

    def _implied(self, position: int, holders: Holders, past: bool | None) -> int | None:
        """Reads what a verb says with no relation named: "the cast includes", "runs 80 km", "she plays"."""
        words = self.chart.words
        if stem(words[position]) in _EXTENDING:
            self.measure(position + 1 + (words[position + 1] in ("for", "to", "at")), holders, is_sure=False)
        if stem(words[position]) in _ACTING:
            self._cast(holders)
        return (
            self._valued(position + 1, holders, past, is_sure=False)
            if words[position] in WORDS["listing"]
            else None
        )

    def _cast(self, holders: Holders) -> None:
        if acts := Predicate(self.chart.phrases, past=True).then("acted", "in"):
            self._relate_all(holders, [acts], self.topic, is_sure=False)

    def _verbs(self, position: int, past: bool | None) -> tuple[int, list[Predicate]]:
        """Reads "written and directed", each less any closing preposition."""
        root, begun = Predicate(self.chart.phrases, (), past), []
        while found := [
            one for one in walk(self.chart, position, root) if one[1].words and one[0] <= self.limit
        ]:
            position, longest = next((one for one in reversed(found) if one[1].node.senses), found[0])
            if longest.words[-1] in PREPOSITIONS:
                position, longest = position - 1, root.then(*longest.words[:-1]) or root
            begun.append(longest._replace(past=past, year=None))
            is_joined = self.tags[position] is Tag.AND and is_participle(self.chart.words[position + 1])
            if not (longest.words and is_joined):
                break
            position += 1
        return position, begun

    def _objects(self, verb: OpenVerb, gap: Holders, *, is_passive: bool) -> int:
        if not self.is_joined(verb.end, Tag.NAME, Tag.ARTICLE, Tag.NOUN, Tag.PRONOUN):
            # The object came first, as in "which Besson directed".
            for other in gap[:1]:
                self._relate_all(verb.holders, verb.begun, other, is_sure=verb.is_sure)
            self.verb = None
            return verb.end
        end, things = self.values(verb.end, verb.begun, verb.holders, is_sure=verb.is_sure)
        if not things and self.chart.words[self.noun_end(end + 1) - 1] in WORDS["parts_of_works"]:
            self._relate_all(verb.holders, verb.begun, self.topic, is_sure=False)
        if not is_passive:
            # "Founded Pixar in 1986" dates the company.
            self.verb = verb._replace(holders=things[-1:] or verb.holders, end=end, is_sure=False)
        return end

    def preposition(self, position: int) -> int:
        """Completes the open verb with the preposition here, and reads its values."""
        verb, word = self.verb, self.chart.words[position]
        if verb is None:
            return position + 1
        options = (
            one.then(word) or (one.then("in") if word in ("on", "at") and one.words else None)
            for one in verb.begun
        )
        if not (completed := [one for one in options if one and one.node.senses]):
            is_onward = word in ("to", "for") and not verb.is_intransitive
            self.verb = None if is_onward or not verb.begun[0].words else verb
            return position + 1
        skipped = position - verb.end
        is_sure = verb.is_sure and (not skipped or (verb.is_intransitive and skipped <= _MAX_SKIPPED))
        start = self._past_count(position + 1)
        end, things = self.values(start, completed, verb.holders, is_sure=is_sure)
        if end > start:
            # A release in one country or language need not be the first.
            is_release = any(sense.relation.earliest for one in completed for sense in one.node.senses)
            self.verb = verb._replace(end=end, is_sure=is_sure and not (things and is_release))
        if not verb.begun[0].words:
            self.verb = None
        return max(end, position + 1)

    def _past_count(self, position: int) -> int:
        """The names in "by eight others, including Greece" are the values."""
        end = self.noun_end(position)
        return end + 1 if end > position and self.chart.words[end] == "including" else position

    def _relate_all(
        self, holders: Holders, verbs: Sequence[Predicate], value: Phrase | Thing, **how: bool
    ) -> bool:
        related = [self.relate(holder, verb, value, **how) for holder in holders for verb in verbs]
        return any(related)

    def values(
        self,
        start: int,
        verbs: Sequence[Predicate],
        holders: Holders,
        *,
        is_sure: bool,
        holder_is_left: bool = True,
    ) -> tuple[int, Holders]:
        """Reads a date, a figure or a list of names as the verbs' values."""
        words = self.chart.words
        for literal in self.literals(start, self.limit):
            end = literal.mention.end
            is_range = words[end + (words[end] in ("or", "to", "and"))][
                :1
            ].isdigit() and "(" not in self.chart.gap(end)
            is_whole = not is_range and not self.is_joined(end, Tag.NOUN, Tag.NAME)
            if self._relate_all(
                holders, verbs, literal, is_sure=is_sure and is_whole, holder_is_left=holder_is_left
            ):
                return end, ()
        things: list[Phrase] = []
        position = end = start
        while position < self.limit and (thing := self._value_at(position, is_first=not things)):
            end = self.past_bracket(thing.end)
            # A further place holds the town before it, perhaps by another name or at another time.
            is_further_place = bool(things) and "place" in thing.first.traits.categories
            is_whole = not self.is_joined(thing.end, Tag.NOUN, Tag.NAME) and words[end] != "or"
            is_peer = any(one.first.traits.categories & thing.first.traits.categories for one in holders)
            if things and words[end] == words[start - 1] and (is_peer or self.tags[position - 1] is Tag.AND):
                # In "died in Bonn, and Newton in London", the verb is left out of a clause of its own.
                self.limit = position - 1
                break
            may_deny = is_sure and is_whole and not is_further_place and not self._is_dated(verbs, thing, end)
            self._relate_all(holders, verbs, thing, is_sure=may_deny, holder_is_left=holder_is_left)
            self.note(thing)
            self.passed(end, thing, holders)
            things.append(thing)
            position = self._past_role(end)
            if not self._joins(position) and "," not in self.chart.gap(position):
                break
            position += self._joins(position)
        return end, tuple(things)

    def _is_dated(self, verbs: Sequence[Predicate], value: Phrase, end: int) -> bool:
        """Whether a bracket gives the years of a fact that changes: "Capital: Bonn (1949–1990)"."""
        changes = any(sense.relation.time != "fixed" for verb in verbs for sense in verb.node.senses)
        return changes and any(map(YEAR.fullmatch, self.chart.words[value.end : end]))

    def _past_role(self, position: int) -> int:
        """In "stars Ford as Deckard and Hauer as Batty", the list goes on; so too past "to the west"."""
        words = self.chart.words
        if words[position : position + 2] == ["to", "the"] and words[position + 2] in WORDS["quarters"]:
            return position + 3
        if words[position] != "as":
            return position
        return next(
            (at for at in range(position, self.limit) if self._joins(at) and self.tags[at + 1] is Tag.NAME),
            position,
        )

    def _joins(self, position: int) -> bool:
        return self.tags[position] is Tag.AND or self.chart.words[position] in ("alongside", "opposite")

    def _value_at(self, position: int, *, is_first: bool) -> Phrase | None:
        """A known thing or a name, unless it is the subject of a further clause."""
        marks = len(self.claims), len(self.spoken)
        thing = self.noun_phrase(position)
        if thing and (thing.is_name or (is_first and thing.first.candidates)):
            after = self.past_bracket(thing.end)
            following = self.tags[self.past_adverbs(after)]
            is_subject = following is Tag.HELPER or (
                following is Tag.VERB and "," not in self.chart.gap(after)
            )
            if is_first or not (is_subject or self.tags[position] is Tag.PRONOUN):
                return thing
        del self.claims[marks[0] :], self.spoken[marks[1] :]
        return None

    def _valued(self, position: int, holders: Holders, past: bool | None, *, is_sure: bool) -> int | None:
        """Reads the values of a subject such as "its capital"."""
        unvalued, self.unvalued = self.unvalued, None
        if not (unvalued and holders and unvalued[1].end == holders[0].end):
            return None
        owner, noun = unvalued
        verbs = [noun.predicate._replace(past=past)]
        is_sure &= noun.is_sure
        return self.values(position, verbs, (owner,), is_sure=is_sure, holder_is_left=False)[0]

    def _complement(self, position: int, holders: Holders, past: bool | None) -> int | None:
        """Reads what follows "is", other than a verb."""
        if end := self._valued(position, holders, past, is_sure=True) or self.measure(
            position, holders, is_sure=past is False
        ):
            return end
        if end := self._owners(position, holders, past):
            return end
        if self.chart.words[position + 1] == "as":
            self._cast(holders)
        if demonym := DEMONYMS.match(self.chart.words, position):
            for holder in holders:
                self.descriptors(holder, position, max(demonym[0], self.description_end(position)))
            return demonym[0]
        return self.nominal(position, holders, past) if self.tags[position] is Tag.ARTICLE else None

    def _owners(self, position: int, holders: Holders, past: bool | None) -> int | None:
        """Reads "is Peru's capital"."""
        owner = self.name_at(position)
        noun = self.relation_noun(owner.end + 1) if owner and self.chart.words[owner.end] == "'s" else None
        if not (owner and noun) or self.is_joined(noun.end, Tag.NAME, Tag.PREPOSITION):
            return None
        self._relate_all(holders, [noun.predicate._replace(past=past)], owner, is_sure=noun.is_sure)
        self.note(owner)
        return noun.end

    def measure(self, position: int, holders: Holders, *, is_sure: bool) -> int | None:
        """Reads "330 metres (1,083 ft) tall". With no adjective, it may be a height or a length."""
        for figure in self.literals(position, self.limit):
            end = self.past_bracket(figure.mention.end)
            is_said = self.chart.words[end] in _MEASURES
            has_unit = figure.mention.end > position + 1
            for adjective in [self.chart.words[end]] if is_said else ["high", "long"] if has_unit else []:
                measure = Predicate(self.chart.phrases, past=False).then("how", adjective)
                if (
                    measure
                    and self._relate_all(holders, [measure], figure, is_sure=is_sure and is_said)
                    and is_said
                ):
                    return end + 1
        return None

    def having(self, position: int, holders: Holders, past: bool | None) -> int | None:
        """Reads "a population of 5 million" and "two official languages, English and French"."""
        words = self.chart.words
        noun = self.relation_noun(position + 1) if words[position] in ("a", "an", *NUMBERS) else None
        if noun is None or (words[noun.end] != "of" and self.tags[noun.end] is not Tag.NAME):
            return None
        verbs, is_sure = (
            [noun.predicate._replace(past=past)],
            noun.is_sure and past is False and words[noun.end] == "of",
        )
        return self.values(
            noun.end + (words[noun.end] == "of"), verbs, holders, is_sure=is_sure, holder_is_left=False
        )[0]

    def nominal(self, position: int, holders: Holders, past: bool | None) -> int:
        """Reads "a French painter and poet" and "the capital of Peru"."""
        words, start = self.chart.words, position + (self.tags[position] is Tag.ARTICLE)
        noun, end = self.relation_noun(start), min(self.description_end(start), self.limit)
        is_definite = words[position] == "the"
        self.before, self.before_end = holders, end
        if noun and words[noun.end] == "of":
            is_sure = noun.is_sure and (is_definite or words[start] == "native")
            for holder in () if is_definite else holders:
                self.descriptors(holder, start, end)
            verb = noun.predicate._replace(past=past)
            return self.values(noun.end + 1, [verb], holders, is_sure=is_sure)[0]
        if noun and is_definite and self.tags[noun.end] is not Tag.PREPOSITION:
            self._relate_all(holders, [noun.predicate._replace(past=past)], self.topic, is_sure=False)
            return noun.end
        if words[end] == "'s" and words[end - 1] in ("world", "continent", "country", "region", "city"):
            return self.nominal(end + 1, holders, past)
        if words[end] == "'s" or self.is_joined(end, Tag.NAME):
            return start
        for holder in holders:
            self.descriptors(holder, start, end, identifies=past is not None and not is_definite)
        kind = head_kind(tuple(words[start:end])) if end > start else None
        is_sure = (
            kind is not None
            and kind.category in (("book",) if words[end] == "by" else ("place",))
            and not past
        )
        if words[end] in ("by", "in", "on"):
            self.verb = OpenVerb([Predicate(self.chart.phrases, past=past)], holders, end, is_sure)
        return end
