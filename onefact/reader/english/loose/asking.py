"""Finds the words that stand for the answer, wherever they are in a question."""

from typing import NamedTuple

from onefact.linking.words import ARTICLES, AUXILIARIES, FUNCTION_WORDS, MODALS, POSSESSIVE, PREPOSITIONS
from onefact.reader.english.chart import Chart
from onefact.reader.english.loose.words import KINDS_OF, LEADS, PARTITIVES, PRONOUNS, VERBS_AFTER_KINDS
from onefact.reader.english.vocabulary import (
    COPULAS,
    DEMONYMS,
    KIND_PHRASES,
    is_kind_word,
    is_plural,
    kind_named,
)
from onefact.reader.forms import Sort
from onefact.reader.kinds import SYNONYMS
from onefact.relations import is_gerund, is_past

_SORTS = {"who": Sort.AGENT, "whom": Sort.AGENT, "whose": Sort.AGENT, "where": Sort.PLACE, "when": Sort.DATE}
_NOUN_SORTS = {"year": Sort.YEAR, "date": Sort.DATE}
_DETERMINERS = ("which", "what")
_SHORT_FORM = 2
_NOTHING = range(0)


class Asking(NamedTuple):
    position: int
    """That of the question word."""
    sort: Sort
    phrase: range = _NOTHING
    """The noun with all that stands before it: "long French river"."""
    head: range = _NOTHING
    """The noun alone."""
    is_complement: bool = False
    """The noun follows "what is the", so it may name the relation and not the kind."""
    is_kind_of: bool = False

    @property
    def words(self) -> range:
        """From the question word to the noun."""
        return range(self.position, max(self.phrase.stop, self.position + 1))


def find_asking(chart: Chart) -> Asking | None:
    """None unless the question asks once, for one thing."""
    positions: list[int] = []
    for position in range(chart.size):
        if _asks(chart, position, again=bool(positions)):
            positions.append(position)
    # The first word of "When Peru split, which ..." asks nothing.
    if positions[1:] and chart.words[0] in ("when", "where") and chart.words[1] not in AUXILIARIES:
        del positions[0]
    if len(positions) != 1 or any(_asks_yes_or_no(chart, later) for later in range(positions[0], chart.size)):
        return None
    asking = _with_noun(chart, positions[0])
    head = [chart.words[position] for position in asking.head]
    is_one_of = chart.words[asking.position + 1] in ("of", "one")
    wants_list = head and is_plural(head[-1]) and " ".join(head) not in SYNONYMS and not is_one_of
    return None if wants_list else asking


def _asks(chart: Chart, position: int, *, again: bool) -> bool:
    """Whether the word is a question word, and not a relative pronoun or part of a title."""
    words = chart.words
    word, following = words[position : position + 2]
    if word not in _SORTS and word not in _DETERMINERS:
        return word == "name" and _opens_sentence(chart, position) and following in ("the", "this")
    opening = position - (position > 0 and words[position - 1] in PREPOSITIONS)
    if _opens_sentence(chart, opening):
        return True
    if chart.sentence.capitals[position] and not _follows(chart, position, ","):
        return False
    if word == "what" or position == chart.size - 1:
        return True
    if again:
        has_noun = word == "which" and (is_kind_word(following) or following in _NOUN_SORTS)
        return has_noun or (words[opening - 1] == "and" and following in AUXILIARIES)
    if word == "which" and (following in ("of", "one") or not _is_small(chart, position + 1)):
        return not _is_verb(chart, position + 1)
    is_last = all(later not in _DETERMINERS for later in words[position + 1 :])
    if word == "whose" and opening < position:
        return is_last
    return (
        is_last
        and (_follows(chart, opening, ",") or words[opening - 1].isdigit())
        and _is_opening(chart, opening)
    )


def _asks_yes_or_no(chart: Chart, position: int) -> bool:
    """Whether a clause opens here with its verb before its subject: "and did he win?"."""
    words = chart.words
    opens = words[position - 1] in ("and", "but") or _opens_sentence(chart, position)
    return opens and words[position] in AUXILIARIES and words[position + 1] in PRONOUNS


def _opens_sentence(chart: Chart, position: int) -> bool:
    return position == 0 or _follows(chart, position, ".?!:;")


def _is_opening(chart: Chart, end: int) -> bool:
    """Whether the words so far only set the scene, so that a "who" after them is no relative pronoun."""
    first = chart.words[0]
    return first in PREPOSITIONS or is_past(first) or is_gerund(first) or chart.words[end + 1] in AUXILIARIES


def _follows(chart: Chart, position: int, marks: str) -> bool:
    """Whether one of the marks comes before the word. The point after an initial is none."""
    gap = chart.gap(position)
    if position and chart.sentence.capitals[position - 1] and len(chart.words[position - 1]) <= _SHORT_FORM:
        gap = gap.removeprefix(".")
    return any(mark in gap for mark in marks)


def _is_verb(chart: Chart, position: int) -> bool:
    word = chart.words[position]
    if chart.sentence.capitals[position : position + 1] == [True] or is_kind_word(word):
        return False
    if "-" in chart.gap(position) or "-" in chart.gap(position + 1):
        return False
    following = chart.words[position + 1]
    return is_past(word) or (is_plural(word) and following not in AUXILIARIES and following not in MODALS)


def _with_noun(chart: Chart, position: int) -> Asking:
    words, start = chart.words, position + 1
    sort = _SORTS.get(words[position], Sort.ANYTHING)
    is_complement = words[position] == "name" or (words[start] in COPULAS and words[start + 1] == "the")
    if sort in (Sort.PLACE, Sort.DATE) or (sort is Sort.AGENT and not is_complement):
        return Asking(position, sort)
    start += is_complement and words[position] != "name"
    is_kind_of = False
    while True:
        if words[start] in LEADS | KINDS_OF and words[start + 1] == "of":
            is_kind_of |= words[start] in KINDS_OF
        elif words[start] not in PARTITIVES and not (words[start] in ARTICLES and start > position + 1):
            break
        start += 1
    phrase = range(start, _end_of_noun(chart, start))
    head = next(
        (range(i, phrase.stop) for i in phrase if kind_named(tuple(words[i : phrase.stop]))), phrase[-1:]
    )
    if head and words[head[-1]] in _NOUN_SORTS:
        return Asking(position, _NOUN_SORTS[words[head[-1]]], phrase)
    return Asking(position, sort, phrase, head, is_complement, is_kind_of)


def _end_of_noun(chart: Chart, start: int) -> int:
    words, end = chart.words, start
    while end < chart.size and (end == start or not _follows(chart, end, ",.;:?!(")):
        after_kind = end > start and kind_named((words[end - 1],)) is not None
        if (kind_end := KIND_PHRASES.skip(words, end)) > end + 1:
            end = kind_end
        elif (words[end] == POSSESSIVE and not after_kind) or _joins_modifiers(chart, end):
            end += 1
        elif (
            _is_small(chart, end) or not chart.is_plain(end) or (after_kind and _ends_noun(chart, end))
        ) or (_is_verb(chart, end) and (end > start or not is_kind_word(words[end + 1]))):
            break
        else:
            end += 1
    return end


def _is_small(chart: Chart, position: int) -> bool:
    """Whether it is a function word, and not the "US" of "which US state"."""
    return chart.words[position] in FUNCTION_WORDS and not DEMONYMS.match(chart.words, position)


def _joins_modifiers(chart: Chart, position: int) -> bool:
    return chart.words[position] == "and" and is_kind_word(chart.words[position + 1])


def _ends_noun(chart: Chart, position: int) -> bool:
    """Whether a word that follows a kind starts something else: a name, a verb or an adverb."""
    word, capitals = chart.words[position], chart.sentence.capitals
    if capitals[position]:
        return not capitals[position - 1]
    return word in VERBS_AFTER_KINDS or (not is_kind_word(word) and (is_gerund(word) or word.endswith("ly")))
