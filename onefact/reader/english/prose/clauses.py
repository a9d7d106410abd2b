"""Walks a sentence of prose, keeping track of whose verb each one is."""

from onefact.reader.english.chart import Chart
from onefact.reader.english.predicates import Predicate
from onefact.reader.english.prose.labels import Labels
from onefact.reader.english.prose.predicates import Holders, OpenVerb, Predicates
from onefact.reader.english.prose.tags import Tag, is_participle
from onefact.reader.english.prose.words import WORDS, asserted
from onefact.reader.english.vocabulary import is_plural
from onefact.reader.logic.scenes import Phrase, Said, Scene
from onefact.relations import is_gerund

_UNKNOWN = (Phrase(),)
_NOUN_OPENINGS = (Tag.NAME, Tag.ARTICLE, Tag.NOUN, Tag.PRONOUN)
_VERBS = (Tag.VERB, Tag.HELPER)


def claims_in(chart: Chart, scene: Scene) -> Said:
    labels = Labels(chart, scene)
    if labels.read():
        return Said(labels.claims, is_labelled=True)
    clauses = _Clauses(chart, scene)
    for start, end in asserted(chart, scene):
        clauses.read(start, end)
    named = [one.first for at, one in scene.names.items() if clauses.tags[at] is Tag.NAME]
    spoken = sorted(
        [*clauses.spoken, *(one for one in named if one.candidates)], key=lambda one: not one.is_focus
    )
    return Said(clauses.claims, spoken)


class _Clauses(Predicates):
    main: Holders = ()
    """The subject of the main clause."""
    subject: Holders = ()
    awaits_verb = False
    modified: Holders = ()
    """Whom the last verb was about, if it was a participle, which "and" may join to another."""
    gap: Holders = ()
    """What a relative pronoun stands for, if its clause has a subject of its own."""

    def read(self, start: int, end: int) -> None:
        """The main subject is read first, since phrases before it are about it: "Born in Ulm, he …"."""
        self.limit, self.verb, self.gap = end, None, ()
        start = self.past_adverbs(
            start + (self.tags[start] is Tag.OPENER and self.chart.words[start] in WORDS["breaks"])
        )
        subject_at = self._main_subject(start)
        if subject_at is None:
            self.before_end = start if ":" in self.chart.gap(start) or self.before_end == start else -1
            self._walk(start, end)
            return
        after = self._subjects(subject_at, is_main=True)
        subjects, unvalued, verb = self.main, self.unvalued, self.verb
        self.before_end, self.awaits_verb, self.verb = start, False, None
        self._walk(start, subject_at)
        self.main = self.subject = subjects
        self.before, self.before_end, self.unvalued = subjects[-1:], after, unvalued
        self.awaits_verb, self.verb, self.modified = True, verb, ()
        self._walk(after, end, opens=False)

    def _main_subject(self, start: int) -> int | None:
        """The first noun phrase at the start or after a comma that has a verb; or else the first of all."""
        commas = (
            at
            for at in range(start + 1, self.limit)
            if "," in self.chart.gap(at) and not self._is_bracketed(at)
        )
        first = None
        for at in map(self.past_adverbs, (start, *commas)):
            if self.tags[at] is Tag.PREPOSITION and at == start and self.chart.words[at + 1][:1].isdigit():
                at += 2
            is_appositive = first is not None and self._has_later_verb(at, finite=True)
            if self.tags[at] in _NOUN_OPENINGS and not is_appositive and self._has_verb(at):
                return at
            if self.tags[at] is Tag.AND or (first is not None and self._is_finite(at)):
                break
            first = at if first is None and self.tags[at] in _NOUN_OPENINGS else first
        # After a colon or a dash, "a French poet" goes on about the subject before it.
        describes = self.main and first is not None and self.tags[first] in (Tag.ARTICLE, Tag.NOUN)
        return None if describes else first

    def _is_bracketed(self, position: int) -> bool:
        before = self.chart.sentence.text[: self.chart.sentence.bounds[position][0]]
        return before.rfind("(") > before.rfind(")")

    def _is_finite(self, position: int) -> bool:
        """A past form before a preposition may be a participle, unless its verb has no passive."""
        word, after = self.chart.words[position], self.tags[self.past_adverbs(position + 1)]
        if self.tags[position] is not Tag.VERB:
            return self.tags[position] is Tag.HELPER
        may_be_passive = (
            is_participle(word) and word not in WORDS["never_passive"] and after in (Tag.PREPOSITION, Tag.AND)
        )
        return not (is_gerund(word) or word == "born" or may_be_passive)

    def _has_verb(self, start: int) -> bool:
        """Whether a verb follows before the next comma or joint, so that a clause begins here."""
        position, is_indefinite = self.past_bracket(start + 1), self.chart.words[start] in ("a", "an")
        while (
            position < self.chart.size
            and "," not in self.chart.gap(position)
            and ":" not in self.chart.gap(position)
        ):
            if self.tags[position] in (Tag.RELATIVE, Tag.OPENER) or self.chart.words[position] == "whose":
                break
            if self.tags[position] is Tag.AND and self.tags[position + 1] in _VERBS:
                break
            word = self.chart.words[position]
            may_be_finite = self.tags[position] is Tag.VERB and not (
                is_indefinite or is_gerund(word) or word == "born"
            )
            if self._is_finite(position) or may_be_finite:
                return True
            position = self.past_bracket(position + 1)
        return False

    def _walk(self, position: int, end: int, *, opens: bool = True) -> None:
        while position < min(end, self.limit):
            if (after := self.past_bracket(position)) > position > 0:
                self.before_end = after if self.before_end == position else self.before_end
                position = after
                continue
            if "," in self.chart.gap(position):
                opens, self.subject = True, self.main
            tag = self.tags[position]
            if tag in (Tag.AND, Tag.OPENER, Tag.RELATIVE):
                self._joint(position)
                position, opens = position + 1, True
            elif tag is Tag.ADVERB and self.tags[self.past_adverbs(position)] not in _VERBS:
                self.before_end += self.before_end == position
                position += 1
            else:
                position, opens = max(self._step(position, opens=opens), position + 1), False

    def _joint(self, position: int) -> None:
        tag = self.tags[position]
        goes_on = tag is Tag.AND and self.tags[position + 1] is Tag.PREPOSITION
        self.verb = self.verb._replace(is_sure=False) if self.verb and goes_on else None
        if tag is Tag.RELATIVE:
            # "Who" is the last thing named, even if the source has no person of that name.
            last = tuple(
                one._replace(is_either=False) for one in self.before if self.chart.words[position] == "who"
            )
            self.subject = self.gap = (position == self.before_end and (last or self.before)) or _UNKNOWN
        elif tag is Tag.AND and self.subject != self.main and len(self.subject) == len(self.main) == 1:
            self.subject = (self.subject[0].or_else(self.main[0]),)

    def _step(self, position: int, *, opens: bool) -> int:
        tag, word = self.tags[position], self.chart.words[position]
        if tag in (*_VERBS, Tag.ADVERB):
            return self._verb(position, opens=opens)
        if tag is Tag.PREPOSITION:
            return self._phrase_of_preposition(position)
        if word == "whose":
            self.subject = _UNKNOWN
        if tag not in _NOUN_OPENINGS:
            return position + 1
        is_aside = (
            self.awaits_verb and position == self.before_end and self._has_later_verb(position, finite=True)
        )
        if opens and not is_aside and self._has_verb(position):
            is_subordinate = (
                self.tags[position - 1] in (Tag.OPENER, Tag.RELATIVE) or self.subject != self.main
            )
            return self._subjects(position, is_main=not is_subordinate)
        # In "where Bach, born in Eisenach, died", the verb comes after an aside.
        is_new_clause = self.tags[position - 1] is Tag.OPENER and not self.awaits_verb and tag is Tag.NAME
        if is_new_clause and (name := self.name_at(position)) and self._has_later_verb(name.end, finite=True):
            return self._subjects(position, is_main=True)
        is_appositive = opens and position == self.before_end and tag in (Tag.ARTICLE, Tag.NOUN)
        if is_appositive and (end := self.nominal(position, self.before, None)) > position + (
            tag is Tag.ARTICLE
        ):
            return end
        return self._mere_noun(position)

    def _mere_noun(self, position: int) -> int:
        """A noun phrase that is nobody's value may still have things said of it."""
        if not (phrase := self.noun_phrase(position)):
            return position + 1
        is_person = "person" in phrase.first.traits.categories
        if is_person and phrase.is_name and "," in self.chart.gap(position):
            # "Born in 1756, Beethoven in 1770" leaves a verb out.
            self.verb = None
        if end := self._titles(position, phrase):
            return end
        self._by_the_water(position, phrase)
        if phrase.is_name or is_person or self.chart.words[position] in ("a", "an"):
            self.note(phrase)
        self.passed(phrase.end, phrase, self.subject)
        self._credit(phrase)
        return phrase.end

    def _titles(self, start: int, phrase: Phrase) -> int | None:
        """Reads the titles after "her novels include" and "his role in"."""
        words, root = self.chart.words, Predicate(self.chart.phrases, past=True)
        noun, at = words[phrase.end - 1], self.past_adverbs(phrase.end)
        is_made = noun in WORDS["works"] and words[at] in WORDS["listing"]
        verb = (
            root.then("by")
            if is_made
            else root.then("acted", "in")
            if noun in WORDS["roles"] and words[at] == "in"
            else None
        )
        owner = self.scene.refer(start, self.spoken) if self.tags[start] is Tag.PRONOUN else None
        return (
            self.values(at + 1, [verb], (owner,), is_sure=False, holder_is_left=not is_made)[0]
            if verb and owner
            else None
        )

    def _credit(self, phrase: Phrase) -> None:
        """In "the score by Vangelis", the work is left unsaid."""
        credit = Predicate(self.chart.phrases).then(self.chart.words[phrase.end - 1])
        if credit and not phrase.is_name and self.chart.words[phrase.end] == "by":
            self.verb = OpenVerb([credit], (self.topic,), phrase.end, is_sure=False)

    def _by_the_water(self, start: int, phrase: Phrase) -> None:
        """Reads "coastlines on the Black Sea" and "on the shore of Lake Geneva"."""
        words, beside = self.chart.words, Predicate(self.chart.phrases).then("on", "banks", "of")
        at = next((at for at in range(start, phrase.end) if words[at] in WORDS["shores"]), None)
        if beside and at is not None and words[at + 1] in ("of", "on", "along"):
            self.values(at + 2, [beside], self.main, is_sure=False)

    def _phrase_of_preposition(self, position: int) -> int:
        word = self.chart.words[position]
        if word == "with" and (end := self.having(position + 1, self.subject, None)):
            return end
        if word == "at" and (end := self.measure(position + 1, self.subject, is_sure=False)):
            return end
        if (
            word == "as"
            and self.chart.words[position + 1] in ("a", "an")
            and self._is_about_subject(position)
        ):
            return self.nominal(position + 1, self.subject, None)
        follows_thing = (
            position == self.before_end and self.before and self.is_joined(position, Tag.PREPOSITION)
        )
        if self.verb is None and follows_thing:
            # "This city in Peru" and "Emma by Austen" claim it. "Paris in Texas" only picks one out.
            thing, is_subject = self.before[0], self.before == self.main
            is_placed = (
                word == "in" and is_subject and not thing.is_name and "city" in thing.first.traits.kinds
            )
            is_book = is_subject and "book" in thing.first.traits.categories
            if word == "by" or is_placed:
                self.verb = OpenVerb(
                    [Predicate(self.chart.phrases)], self.before, position, is_placed or is_book
                )
        return self.preposition(position)

    def _is_about_subject(self, position: int) -> bool:
        """Whether "as a composer" follows a verb of working, and not one of playing a part."""
        return not WORDS["working"].isdisjoint(self.chart.words[max(0, position - 6) : position])

    def _verb(self, position: int, *, opens: bool) -> int:
        holders, is_finite = self._holders(position, opens=opens)
        if is_finite and self.subject == self.main:
            self.awaits_verb = False
        self.modified = () if is_finite else holders
        gap, self.gap = self.gap if self.gap != holders else (), ()
        return self.predicate(position, holders, is_finite=is_finite, gap=gap)

    def _holders(self, position: int, *, opens: bool) -> tuple[Holders, bool]:
        """Whose verb this is, and whether it is the verb of a clause and no participle."""
        at = self.past_adverbs(position)
        is_finite, is_adjacent = self._is_finite(at), position == self.before_end
        may_be_finite = not is_gerund(self.chart.words[at]) and self.chart.words[at] != "born"
        is_awaited = self.awaits_verb and self.subject == self.main
        doubtful = tuple(one._replace(is_sure=False, is_either=False) for one in self.subject)
        if not opens and is_adjacent and self.before == self.subject[-1:]:
            return self.subject, is_finite or (may_be_finite and is_awaited)
        if opens and (is_finite or (is_awaited and may_be_finite and not self._has_later_verb(at))):
            return self.subject, True
        if opens and self.modified and self.tags[position - 1] is Tag.AND:
            return self.modified, False
        if is_adjacent and not is_finite:
            return self.before, False
        if opens:
            follows_and = "," not in self.chart.gap(position)
            return self.subject if follows_and or is_awaited or not may_be_finite else doubtful, False
        return doubtful if is_finite and is_awaited else (), is_finite

    def _has_later_verb(self, position: int, *, finite: bool = False) -> bool:
        """Whether the subject's own verb comes after this one, which is then a participle."""
        later = (self.past_adverbs(at) for at in range(position + 1, self.limit) if "," in self.chart.gap(at))
        verbs = (self._is_finite(at) if finite else self.tags[at] in _VERBS for at in later)
        return "," in self.chart.gap(position) and any(verbs)

    def _subjects(self, position: int, *, is_main: bool) -> int:
        """Reads the noun phrases that are the subject of a clause."""
        self.forget_noun()
        phrases = [
            self._owned_by_topic(position) or self.noun_phrase(position) or Phrase(position, position + 1)
        ]
        while (
            phrases[-1].is_name
            and self.tags[phrases[-1].end] is Tag.AND
            and self.tags[phrases[-1].end + 1] is Tag.NAME
        ):
            phrases.append(self.noun_phrase(phrases[-1].end + 1) or Phrase())
        end = phrases[-1].end
        is_placed = "," in self.chart.gap(end) and self.tags[end] is Tag.NAME and phrases[0].is_name
        if is_placed or len(phrases) > 1:
            # "London, Canada" is not the best-known London, and two subjects may have a value each.
            phrases = [one._replace(is_sure=False) for one in phrases]
        self._titles(position, phrases[0])
        # "Lima is worth a visit. Peru's capital has …" goes on about Lima, if Lima is that capital.
        if self.unvalued and self.chart.words[end] not in ("is", "was"):
            owner, noun = self.unvalued
            if owner.is_name and noun.predicate.node.senses[0].relation.answer == "place":
                self.relate(self.topic, noun.predicate, owner, is_sure=False)
        for one in phrases:
            if one.is_name or not is_plural(self.chart.words[one.end - 1]):
                self.note(one, is_subject=is_main)
        self.subject, self.before, self.before_end, self.verb = tuple(phrases), (phrases[-1],), end, None
        self._credit(phrases[-1])
        if is_main:
            self.main, self.awaits_verb = self.subject, True
        return end

    def _owned_by_topic(self, position: int) -> Phrase | None:
        """Reads "the capital of Peru", and "the currency" of whatever the text is about."""
        is_definite = self.chart.words[position] == "the" and self.tags[position] is Tag.ARTICLE
        noun = self.relation_noun(position + 1) if is_definite else None
        referring = self.scene.refer(position, self.spoken)
        if noun is None or (referring and referring.referents):
            return None
        if self.chart.words[noun.end] != "of":
            return self.owned(self.scene.topic._replace(start=position, end=0, is_sure=False), noun)
        if not (owner := self.noun_phrase(noun.end + 1)):
            return None
        return self.owned(owner, noun._replace(end=owner.end))
