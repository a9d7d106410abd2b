"""Which words a guess leaves unread, and whether any of them may change the answer."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from onefact.linking.words import ARTICLES, FUNCTION_WORDS, POSSESSIVE, PREPOSITIONS
from onefact.reader.english.loose.claims import description_of
from onefact.reader.english.loose.guesses import WITHIN, Guess, phrases_beside
from onefact.reader.english.loose.names import span, touches
from onefact.reader.english.loose.sketch import Phrase
from onefact.reader.english.loose.words import APPOINTED, FILLERS, OLD_NAMERS, TITLES_OF_PEOPLE, is_selector
from onefact.reader.english.vocabulary import (
    ASIDES,
    COPULAS,
    COURTESY_TITLES,
    DEMONYMS,
    YEAR,
    head_kind,
    is_kind_word,
)
from onefact.relations import ENCLOSING, is_past

SIGN = 0.3
"""A word is a sign of a step if that share of the questions which hold it take that step."""
SHORT = 7
"""A question with no more words than this, beside its name and asked noun, has none to spare."""
_PLACING = frozenset({WITHIN, *ENCLOSING, "P361", "P495"})
"""To be in a place, to be part of it and to come from it are much the same."""


@dataclass(frozen=True)
class Account:
    """Words are given by their positions."""

    guess: Guess
    read: Collection[int]
    """The words of claims that statements confirm."""
    backed: Collection[int]
    """Those that the labels or descriptions of the subject or the answer hold."""
    signs: Mapping[int, float]
    partners: Sequence[Guess]
    """Guesses from other names that reach the same value."""
    changes: bool
    """The step may have had other values in the past."""

    @cached_property
    def unread(self) -> list[int]:
        taken = {*self.read, *span(self.guess.name), *(self.guess.phrase.where if self.guess.phrase else ())}
        return [i for i in range(self.guess.sketch.chart.size) if i not in taken and not self._is_small(i)]

    @cached_property
    def loose(self) -> list[int]:
        """The unread words that nothing explains."""
        return [i for i in self.unread if self.signs.get(i, 0) < SIGN and i not in self.backed]

    @cached_property
    def description(self) -> range:
        return description_of(self.guess)

    @cached_property
    def on_subject(self) -> list[int]:
        return [i for i in self.loose if i in self.description]

    @cached_property
    def on_answer(self) -> list[int]:
        return [i for i in self.loose if i in self.guess.sketch.asking.phrase and i not in self.description]

    @cached_property
    def elsewhere(self) -> list[int]:
        return [i for i in self.loose if i not in self.on_subject and i not in self.on_answer]

    @cached_property
    def on_path(self) -> list[int]:
        """The loose words between the question word, the name and the relation's phrase."""
        guess = self.guess
        ends = (guess.sketch.asking.position, guess.name.start, *(guess.phrase.where if guess.phrase else ()))
        return [i for i in self.elsewhere if min(ends) < i < max(ends)]

    @cached_property
    def verbs(self) -> list[int]:
        """The loose words on that path that look like verbs."""
        return [i for i in self.on_path if is_past(self.guess.sketch.chart.words[i]) and i not in self.named]

    @cached_property
    def named(self) -> list[int]:
        return list(filter(self._is_named, self.loose))

    @cached_property
    def selectors(self) -> list[int]:
        return list(filter(self._selects, self.unread))

    @cached_property
    def other_relations(self) -> list[Phrase]:
        """The allowlist's phrases that are left unread, outside names and descriptions."""
        sketch = self.guess.sketch
        aside = (*self.description, *sketch.asking.phrase)
        starts = [i for i in self.unread if i not in aside and not self._is_named(i)]
        return list(
            {p.where: p for p in phrases_beside(sketch, self.guess.name) if p.where.start in starts}.values()
        )

    def _may_be_the_relation(self, phrase: Phrase) -> bool:
        sketch, name, start = self.guess.sketch, self.guess.name, phrase.where.start
        is_apart = start >= name.end and any("," in sketch.chart.gap(i) for i in range(name.end, start + 1))
        beside_name = touches(sketch, span(name), phrase) and not is_apart
        also_places = self.guess.step in _PLACING and any(s.relation.id in _PLACING for s in phrase.senses)
        is_beside = beside_name or touches(sketch, sketch.asking.words, phrase)
        return is_beside and start not in self._predicate() and not also_places

    def _is_asked_too(self, phrase: Phrase) -> bool:
        """Whether it is the currency of "What is the capital of Peru and the currency of Chile?"."""
        sketch, start = self.guess.sketch, phrase.where.start
        return sketch.asking.is_complement and "and" in sketch.chart.words[max(0, start - 2) : start]

    @property
    def spare_words(self) -> int:
        return self.guess.sketch.chart.size - len({*span(self.guess.name), *self.guess.sketch.asking.phrase})

    @property
    def is_one_of_a_list(self) -> bool:
        """Whether the name is joined, by "and" or a comma, to one that is unread."""
        chart, name = self.guess.sketch.chart, self.guess.name
        before = name.start - 1 - (chart.words[name.start - 1] == "and")
        after = name.end + (chart.words[name.end] == "and")
        joined_before = before < name.start - 1 or "," in chart.gap(name.start)
        joined_after = after > name.end or "," in chart.gap(name.end)
        after += chart.words[after] in ARTICLES
        return (joined_before and before in self.named) or (joined_after and after in self.named)

    @property
    def fault(self) -> str | None:
        """Why the guess must not answer, whatever its score."""
        if self._is_cut():
            return "cut name"
        if not self.partners and self._is_governed():
            return "governed"
        if any(self.changes or self._chooses(position) for position in self.selectors):
            return "selector"
        if not self.partners and any(map(self._is_asked_too, self.other_relations)):
            return "second question"
        if not any(one.phrase for one in (self.guess, *self.partners)) and any(
            map(self._may_be_the_relation, self.other_relations)
        ):
            return "other relation"
        return "short" if self.spare_words <= SHORT and self._lacks_a_word() else None

    def _is_small(self, position: int) -> bool:
        sketch = self.guess.sketch
        words, asking = sketch.chart.words, sketch.asking
        is_aside = any(table.skip(words, position) == position + 1 for table in (ASIDES, COURTESY_TITLES))
        asks_date = position in asking.phrase[-1:] and not asking.head
        return (
            sketch.sentence.words[position] in FUNCTION_WORDS
            or words[position] in FILLERS
            or is_aside
            or asks_date
        )

    def _is_named(self, position: int) -> bool:
        sentence = self.guess.sketch.sentence
        return (position > 0 and any(sentence.capitals[position : position + 1])) or sentence.is_quoted(
            position
        )

    def _selects(self, position: int) -> bool:
        chart = self.guess.sketch.chart
        word, following = chart.words[position : position + 2]
        is_compound = following == "century" or "-" in chart.gap(position + 1)
        if not is_selector(word) or self._is_named(position) or (is_compound and word != "ex"):
            return False
        last = tuple(chart.words[i] for i in self.description[-1:])
        is_person = bool(last) and (kind := head_kind(last)) is not None and kind.category == "person"
        is_old_name = word in OLD_NAMERS and position == self.guess.name.end and self._is_named(position + 1)
        return not is_old_name and not (
            word in TITLES_OF_PEOPLE and position in self.description and is_person
        )

    def _chooses(self, position: int) -> bool:
        """Whether a word such as "first" stands where it chooses the answer, the subject or the fact."""
        guess = self.guess
        if self.spare_words <= SHORT and position not in self._predicate():
            return True
        near = [
            guess.sketch.asking.phrase,
            self.description,
            guess.phrase.where if guess.phrase else range(0),
        ]
        return position == guess.name.start - 1 or any(r and r.start - 1 <= position < r.stop for r in near)

    def _predicate(self) -> range:
        """What the name is said to be, in "X is the chief port of which country?"."""
        sketch, start = self.guess.sketch, self.guess.name.end
        words, end = sketch.chart.words, sketch.asking.position - 1
        noun = start + 1 + (words[start + 1] in APPOINTED)
        has_noun = words[noun] in ARTICLES or noun > start + 1 or words[start] in APPOINTED
        is_said = (
            (words[start] in COPULAS or words[start] in APPOINTED) and has_noun and words[end] in PREPOSITIONS
        )
        has_kind = bool(sketch.asking.head) and sketch.asking.head.start in self.read
        return range(start, end) if is_said and has_kind else range(0)

    def _lacks_a_word(self) -> bool:
        """Whether a loose word may be the relation or limit it. A year or a listed name may not."""
        guess, asking = self.guess, self.guess.sketch.asking
        spared = {*self._predicate(), *(self.named if self.is_one_of_a_list and self._has_and() else ())}
        words = guess.sketch.chart.words
        is_said = guess.phrase or self._predicate()
        if any(i not in spared and not (is_said and YEAR.fullmatch(words[i])) for i in self.elsewhere):
            return True
        is_relation_read = guess.phrase or self.partners or asking.head.start in self.read
        if self.on_answer and (asking.is_complement or not is_relation_read):
            return True
        # A confirmed year shows which work is meant, whatever else is said of it.
        is_dated = any(i in self.read and YEAR.fullmatch(words[i]) for i in self.description)
        return not is_dated and any(self._is_named(i) and not is_kind_word(words[i]) for i in self.on_subject)

    def _has_and(self) -> bool:
        return "and" in self.guess.sketch.chart.words

    def _is_cut(self) -> bool:
        """Whether the name may be part of a longer one: "Psycho" of "American Psycho", "Jaws" of "Jaws 2"."""
        chart, name = self.guess.sketch.chart, self.guess.name
        if chart.sentence.is_quoted(name.end - 1):
            return False
        after = name.end + (chart.words[name.end] == "of")
        goes_on = after in self.unread and (self._is_named(after) or chart.words[after][0].isdigit())
        # Without capitals, any unexplained word may be the rest of a title.
        goes_on |= not chart.sentence.cased and after + (chart.words[after] in ARTICLES) in self.loose
        is_joined = [chart.gap(edge).strip() in ("", "-", ":") for edge in (name.start, name.end)]
        return (is_joined[0] and self._starts_earlier()) or (
            is_joined[1] and goes_on and after not in self.backed
        )

    def _starts_earlier(self) -> bool:
        chart, start = self.guess.sketch.chart, self.guess.name.start
        words, before = chart.words, start - 1
        if any(DEMONYMS.skip(words, first) == start for first in range(max(0, start - 2), start)):
            return True
        joined = before - (words[before] in ARTICLES)
        if words[joined] == "of":
            before = joined - 1
        elif not chart.sentence.cased:
            return before in self.loose and not is_kind_word(words[before])
        is_capital = before >= 0 and chart.sentence.capitals[before]
        return is_capital and before in self.loose and not is_kind_word(words[before])

    def _is_governed(self) -> bool:
        """Whether the question is about something of the name's: "the wife of X", "X's dog"."""
        words, end = self.guess.sketch.chart.words, self.guess.name.end
        unexplained = [i for i in self.unread if self.signs.get(i, 0) < SIGN]
        if words[end] == POSSESSIVE and end + 1 in unexplained:
            return True
        before = self.description.start - 1
        before -= words[before] in ARTICLES
        return before > 0 and words[before] == "of" and before - 1 in unexplained
