"""Noun phrases in prose: names, what describes them, their possessives, and the dates in their brackets."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from onefact.linking.words import NUMERAL_OF, POSSESSIVE
from onefact.reader.english.predicates import Predicate, relation_noun
from onefact.reader.english.prose.notebook import Notebook
from onefact.reader.english.prose.tags import Tag
from onefact.reader.english.prose.words import EVENTS, WORDS, closing_bracket
from onefact.reader.english.syntax import Claim, Descriptor, Origin
from onefact.reader.english.vocabulary import DEMONYMS, TELLING_NOUNS, YEAR, head_kind
from onefact.reader.logic.context import Referent, Traits
from onefact.reader.logic.kinds import WORKS
from onefact.reader.logic.scenes import Extent, Phrase, Weight
from onefact.relations import is_past

_LONGEST_CALLING = 3
_MAX_MODIFIERS = 3
_LONGEST_DATE = 3
_SHORTEST_LIFE, _LONGEST_TENURE = 20, 45
_DASHES = frozenset("-–—")
_SHORT_VERBS = {"b": "born", "d": "died"}


class RelationNoun(NamedTuple):
    end: int
    predicate: Predicate
    is_sure: bool
    """No word before it could change its meaning."""


class Nouns(Notebook):
    unvalued: tuple[Phrase, RelationNoun] | None = None
    """The last owner and noun, such as "its capital", whose value a copula may go on to give."""

    def forget_noun(self) -> None:
        self.unvalued = None

    def is_joined(self, position: int, *tags: Tag) -> bool:
        """Whether the word has one of these tags, and no punctuation before it."""
        return self.tags[position] in tags and self.chart.gap(position).strip(' -"') == ""

    def past_adverbs(self, position: int) -> int:
        while self.tags[position] is Tag.ADVERB:
            position += 1
        return position

    def past_bracket(self, position: int) -> int:
        return closing_bracket(self.chart, position) if "(" in self.chart.gap(position) else position

    def name_at(self, position: int) -> Phrase | None:
        name = self.scene.names.get(position) if self.tags[position] is Tag.NAME else None
        referring = name and self.scene.refer(position, self.spoken)
        if name and referring and name.end == referring.end:
            # A surname means the person who has been spoken of, though another bearer may bear a claim out.
            return referring._replace(referents=referring.referents + name.referents, is_name=True)
        return name

    def noun_phrase(self, start: int) -> Phrase | None:
        """Reads the phrase that begins here, with all that it claims of its own thing."""
        phrase = (
            self.name_at(start)
            or self._referring(start)
            or self._described(start + (self.tags[start] is Tag.ARTICLE))
        )
        if phrase is None:
            return None
        if phrase.is_name and self.chart.words[phrase.start - 1] in WORDS["pointing"]:
            phrase = phrase._replace(is_sure=False)
        while self.chart.words[phrase.end] == POSSESSIVE:
            self.note(phrase)
            phrase = self._possessed(phrase)
        if "(" in self.chart.gap(phrase.end):
            self._bracket(phrase, phrase.end, self.past_bracket(phrase.end))
        return phrase

    def _referring(self, start: int) -> Phrase | None:
        phrase = (
            self.scene.refer(start, self.spoken) if self.tags[start] in (Tag.ARTICLE, Tag.PRONOUN) else None
        )
        if phrase is None or (
            self.tags[start] is Tag.ARTICLE and self.is_joined(phrase.end, Tag.NOUN, Tag.NAME)
        ):
            return None
        is_meant = self.is_topic(phrase.first) or (phrase.is_sure and not start)
        if phrase.end - start > 2 and is_meant:
            phrase = phrase._replace(end=self.description_end(start + 1) if not start else phrase.end)
            self.descriptors(phrase, start + 1, phrase.end)
        return phrase

    def noun_end(self, start: int) -> int:
        end = start + (self.tags[start] is Tag.NOUN)
        while end > start and self.is_joined(end, Tag.NOUN):
            end += 1
        return end

    def description_end(self, start: int) -> int:
        """The end of a run such as "Polish and French physicist, chemist and author"."""
        end = self.noun_end(start)
        while end > start and (self.tags[end] is Tag.AND or "," in self.chart.gap(end)):
            following = end + (self.tags[end] is Tag.AND)
            further = self.noun_end(following)
            if further == following or self.is_joined(further, Tag.HELPER):
                break
            end = further
        return end

    def _described(self, start: int) -> Phrase | None:
        """Reads "poet Lord Byron" and "small town of Ulm". Otherwise it is a thing with no name."""
        words, end = self.chart.words, self.noun_end(start)
        if end == start:
            return self.name_at(start)
        kind, is_part = head_kind(tuple(words[start:end])), words[end - 1] in WORDS["parts_of_places"]
        leads_on = words[end] == "of" and (
            is_part or (kind and kind.category == "place" and not kind.capital_of)
        )
        at = end + 1 + (self.tags[end + 1] is Tag.ARTICLE) if leads_on else end
        name = self.name_at(at) if self.is_joined(at, Tag.NAME) else None
        if name is None:
            return Phrase(start, end, (self._unnamed(end - 1),))
        is_quarter = WORDS["quarters"].issuperset(words[start:end])
        if not (is_part or is_quarter):
            self.descriptors(name, start, end)
        return name._replace(is_sure=name.is_sure and bool(kind or is_part or is_quarter))

    def _unnamed(self, position: int) -> Referent:
        """A thing that only its noun tells of. A later "he" or "it" may mean it."""
        noun = self.chart.words[position]
        if self.chart.sentence.capitals[position] and self.tags[position + 1] is not Tag.PREPOSITION:
            return Referent()
        kind, role = head_kind((noun,)), TELLING_NOUNS.get(noun)
        senses = node.senses if (node := self.chart.phrases.after(noun, "of")) else []
        is_relative = any(sense.relation.answer == "person" for sense in senses)
        category = (kind and kind.category) or "concept"
        if role or is_relative or noun.endswith(("ist", "ian", "man")):
            category = "person"
        return Referent(
            traits=Traits("", frozenset({category}), frozenset(one.name for one in (kind, role) if one))
        )

    def descriptors(self, holder: Phrase, start: int, end: int, *, identifies: bool = False) -> None:
        """Each nationality, year and noun of a description is a claim of its own."""
        joints = [at for at in range(start + 1, end) if self.tags[at] is Tag.AND or "," in self.chart.gap(at)]
        for joint, last in zip([start, *joints], [*joints, end], strict=True):
            first = joint + (self.tags[joint] is Tag.AND)
            if first < last and (WORDS["limiting"] - WORDS["past_callings"]).isdisjoint(
                self.chart.words[first:last]
            ):
                self._calling(holder, self._origins(holder, first, last), last, identifies=identifies)

    def _origins(self, holder: Phrase, start: int, end: int) -> int:
        """Reads the demonyms and the year, and gives the position after the last of them."""
        words, position, after = self.chart.words, start, start
        while position < end:
            if demonym := DEMONYMS.match(words, position):
                after, at = demonym[0], (position, demonym[0])
                if words[after] not in WORDS["after_demonyms"] or "," in self.chart.gap(after):
                    origin = Origin(self.chart.sentence.quote(*at), demonym[1])
                    self.describe(holder, [(origin, at)], "{} is {words}.", Weight.SHARED)
            elif YEAR.fullmatch(words[position]):
                after = position + 1
                self._date(holder, "released", (position, after), is_sure=True, identifies=True)
            position = max(position + 1, after)
        return after

    def _calling(self, holder: Phrase, start: int, end: int, *, identifies: bool) -> None:
        """A noun is read with as many modifiers as the facts bear out, and a work's genres one by one."""
        self.describe(
            holder,
            self._endings(start, end, _LONGEST_CALLING),
            "{} is {a} {words}.",
            Weight.KIND,
            identifies=identifies,
        )
        if holder.first.traits.categories & WORKS:
            has_kind = start < end and head_kind((self.chart.words[end - 1],)) is not None
            for after in range(start + 1, end - has_kind):
                self.describe(
                    holder, self._endings(start, after, 2), "{} is of the genre {words}.", Weight.SHARED
                )

    def _endings(self, start: int, end: int, longest: int) -> list[tuple[Claim, Extent]]:
        chart = self.chart
        extents = ((first, end) for first in range(max(start, end - longest), end))
        return [(Descriptor(chart.sentence.quote(*at), tuple(chart.words[slice(*at)])), at) for at in extents]

    def relation_noun(self, start: int) -> RelationNoun | None:
        """A relation's noun after any modifiers: "second son", "highest peak"."""
        words, end = self.chart.words, self.noun_end(start)
        for position in range(start, min(start + _MAX_MODIFIERS + 1, end)):
            if words[position] in WORDS["limiting"]:
                break
            if found := [one for one in relation_noun(self.chart, position) if one[0] >= end]:
                end, predicate = found[-1]
                # "The capital and largest city" is the capital.
                further = (
                    self.noun_end(end + 1 + (words[end + 1] == "most")) if self.tags[end] is Tag.AND else 0
                )
                is_pair = further > end + 1 and (self.tags[further] is Tag.HELPER or words[further] == "of")
                is_sure = WORDS["harmless"].issuperset(words[start:position])
                return RelationNoun(further if is_pair else end, predicate, is_sure)
        return None

    def _possessed(self, owner: Phrase) -> Phrase:
        """Reads "her father, Lord Byron", "his death in 1824" and "Stoker's Dracula"."""
        words, start = self.chart.words, owner.end + 1
        if words[start] in EVENTS and words[start + 1] in ("in", "on"):
            self._date(owner, EVENTS[words[start]], (start + 2, self.chart.size), is_sure=True)
        kind = head_kind((words[self.noun_end(start) - 1],))
        is_work = kind is not None and kind.category in WORKS
        if not is_work and (noun := self.relation_noun(start)):
            return self.owned(owner, noun)
        thing = self._described(start) or Phrase(start, start)
        # "Scott's film", "Puzo's novel" and "Steiner's score" say who made the work that the text is about.
        is_topic = kind is not None and is_work and kind.category in self.topic.first.traits.categories
        root, last = Predicate(self.chart.phrases, past=True), words[thing.end - 1]
        credit = root.then(last, "by") or root.then("based", "on", last, "by")
        if (credit := root.then("by") if thing.is_name or is_topic else credit) and (
            owner.is_name or thing.is_name
        ):
            self.relate(
                owner, credit, thing if thing.is_name else self.topic, is_sure=False, holder_is_left=False
            )
        is_named = thing.is_name or not is_topic
        return thing if is_named else thing._replace(referents=self.topic.referents, is_sure=False)

    def owned(self, owner: Phrase, noun: RelationNoun) -> Phrase:
        """The thing that is the owner's capital or father, which a name may go on to give."""
        gap, at = self.chart.gap, noun.end + (self.tags[noun.end] is Tag.ARTICLE)
        name = self.name_at(at) if gap(noun.end).strip(' "') in ("", ",") else None
        is_set_off = name is not None and "," in gap(noun.end)
        if name and not (is_set_off and self.is_joined(name.end, Tag.AND, Tag.VERB, Tag.HELPER)):
            is_sure = noun.is_sure and self.tags[name.end] not in (Tag.AND, Tag.NAME)
            self.relate(owner, noun.predicate, name, is_sure=is_sure, holder_is_left=False)
            # "Her sister Maria Anna" is whichever of that name is her sister.
            return name._replace(is_sure=False) if "person" in name.first.traits.categories else name
        if self.chart.words[noun.end] in ("in", "at") and (place := self.name_at(noun.end + 1)):
            self.relate(owner, noun.predicate, place, is_sure=False, holder_is_left=False)
        self.unvalued = owner, noun
        return Phrase(owner.start, noun.end, (self._unnamed(noun.end - 1),))

    def _bracket(self, holder: Phrase, start: int, end: int) -> None:
        """Reads "(1879–1955)", "(born 14 March 1879)" and a work's "(1975)"."""
        words, dates = self.chart.words, list(self._dates(start, end))
        if not (WORDS["onward"] - {"may"}).isdisjoint(words[start:end]):
            return
        bare = []
        for date in dates:
            lead = words[date[0] - 1 - (self.tags[date[0] - 1] is Tag.PREPOSITION)] if date[0] > start else ""
            if is_past(verb := _SHORT_VERBS.get(lead, lead)):
                self._date(holder, verb, date, is_sure=holder.is_name)
            else:
                bare.append(date)
        between = range(dates[0][1], dates[1][0] + 1) if len(dates) == 2 else ()
        if any(_DASHES.intersection(self.chart.gap(at)) for at in between):
            for verb, date in zip(("born", "died"), dates, strict=True):
                if date in bare:
                    self._date(holder, verb, date, is_sure=self._is_lifespan(holder, dates))
        elif bare == [(start, start + 1)] and end == start + 1:
            self._date(holder, "released", bare[0], is_sure=True, identifies=True)

    def _is_lifespan(self, holder: Phrase, dates: Sequence[Extent]) -> bool:
        """Two years may be those of a reign or a marriage, unless they follow the name that opens a life."""
        words = self.chart.words
        years = [int(word) for _, end in dates if (word := words[end - 1]).isdecimal()]
        # A name such as the band Queen is no title.
        titles = (word for at, word in enumerate(words) if at < holder.end or not self._is_whole_name(at))
        is_exact = all(end - start > 2 for start, end in dates)
        shortest = _SHORTEST_LIFE if holder.start <= 1 else _LONGEST_TENURE
        is_long = len(years) == 2 and years[1] - years[0] >= shortest
        is_ruler = words[holder.end - 1].upper() in NUMERAL_OF.values() or not WORDS["rulers"].isdisjoint(
            titles
        )
        return is_long and (is_exact or not is_ruler)

    def _is_whole_name(self, position: int) -> bool:
        return position in self.scene.names and self.scene.names[position].end == position + 1

    def _dates(self, start: int, end: int) -> Iterator[Extent]:
        """The dates in a bracket. Each ends in its year."""
        words = self.chart.words
        for year in range(start, end):
            if len(words[year]) > 2 and words[year].isdecimal():
                after = year + 1 + (words[year + 1] in ("bc", "bce"))
                starts = range(max(start, year - _LONGEST_DATE), year + 1)
                found = (one.mention for at in starts for one in self.literals(at, after))
                yield from islice(((one.start, after) for one in found if one.end == after), 1)
                start = after

    def _date(
        self, holder: Phrase, verb: str, within: Extent, *, is_sure: bool, identifies: bool = False
    ) -> None:
        for date in self.literals(*within):
            preposition = "on" if date.mention.end - date.mention.start > 2 else "in"
            dated = Predicate(self.chart.phrases, past=True).then(verb, preposition)
            if dated and self.relate(holder, dated, date, is_sure=is_sure, identifies=identifies):
                return
