"""The runs of words that are worth looking up as names."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from onefact.linking.sentence import Sentence
from onefact.linking.words import (
    ARTICLES,
    AUXILIARIES,
    DEFINITE,
    FUNCTION_WORDS,
    NAME_ENDINGS,
    NAME_JOINERS,
    NAMES_AFTER_ARTICLE,
    NUMERAL_OF,
    POSSESSIVE,
    QUESTION_WORDS,
)
from onefact.sources import Span
from onefact.text import name_key

MAX_NAME_WORDS = 14
_MAX_LOWER_RUN = 3
"""The most words in a row that a capitalised title leaves in lower case: "Night of the Living Dead"."""


class NameLookup(NamedTuple):
    start: int
    end: int
    span: Span
    marked: bool
    """Whether quotation marks or capitals mark the words as a name."""
    whole: bool
    """Whether they are a whole quotation or run of capitals, and so a name even if none is known."""


def lookups(sentence: Sentence) -> list[NameLookup]:
    marks = _marks(sentence)
    ranges = _ranges(sentence, marks, range(len(marks)))
    found = dict.fromkeys(ranges, False) | dict.fromkeys(_marked_ranges(sentence, marks), True)
    # Running totals, so that a span's count of capitals, or of words that lack one, is a subtraction.
    capitals = [0, *accumulate(sentence.capitals)]
    lacking = [
        0,
        *accumulate(not m and w not in FUNCTION_WORDS for m, w in zip(marks, sentence.words, strict=True)),
    ]
    result = []
    for (start, end), whole in found.items():
        if sentence.cuts_quotation(start, end) or _drops_sign(sentence, start, end):
            continue
        span = span_of(sentence, start, end)
        marked = whole or (capitals[end] > capitals[start] and lacking[end] == lacking[start])
        result.append(NameLookup(start, end, span, marked, whole))
        if numbered := _with_numeral(sentence, start, end):
            result.append(NameLookup(start, end, numbered, sentence.capitals[start], False))
        # People drop a title's article: "Who wrote Hobbit?"
        if whole and sentence.words[start] not in ARTICLES:
            result.append(
                NameLookup(
                    start,
                    end,
                    Span(f"{DEFINITE} {span.key}", f"{DEFINITE.title()} {span.text}"),
                    marked,
                    False,
                )
            )
    return result


def unmarked_possessives(sentence: Sentence) -> list[NameLookup]:
    """The look-ups of names that may have lost their apostrophe: "ethiopias capital"."""
    nouns = {at for at, word in enumerate(sentence.words) if word not in FUNCTION_WORDS}
    return [
        one._replace(span=Span(one.span.key[:-1], one.span.text[:-1]))
        for one in lookups(sentence)
        if one.span.key.endswith("s") and one.end in nouns
    ]


def _drops_sign(sentence: Sentence, start: int, end: int) -> bool:
    """A name's key has no signs, so it may hold one only between its words: Romeo + Juliet."""
    words = sentence.words
    return not (words[start][:1].isalnum() and (words[end - 1][:1].isalnum() or words[end - 1] == POSSESSIVE))


def _with_numeral(sentence: Sentence, start: int, end: int) -> Span | None:
    """Henry VIII, for "henry the eighth"."""
    words = sentence.words
    last = end - 1 - (words[end - 2] == DEFINITE)
    if last <= start or words[end - 1] not in NUMERAL_OF or words[last - 1] in FUNCTION_WORDS:
        return None
    text = f"{sentence.quote(start, last)} {NUMERAL_OF[words[end - 1]]}"
    return Span(name_key(text), text)


def spans_holding(sentence: Sentence, position: int) -> list[Span]:
    """Those look-ups that take in this word, which has no capital."""
    ranges = _ranges(sentence, _marks(sentence), range(max(0, position - MAX_NAME_WORDS + 1), position + 1))
    # A figure alone is a title only where nothing else is named: "Who is the author of 1984?"
    is_figure = sentence.words[position].isdigit() and (any(sentence.capitals[1:]) or sentence.quotations)
    shortest = 2 if is_figure else 1
    return [
        span_of(sentence, start, end) for start, end in ranges if end > position and end - start >= shortest
    ]


def span_of(sentence: Sentence, start: int, end: int) -> Span:
    key, text = " ".join(sentence.words[start:end]), sentence.quote(start, end)
    if not key.replace(" ", "").isalnum():
        key = name_key(text)
    return Span(key, text)


def _marked_ranges(sentence: Sentence, marks: list[bool]) -> Iterator[tuple[int, int]]:
    """Whole quotations, and whole runs of capitals, alone or joined by function words."""
    yield from (bounds for bounds in sentence.quotations if bounds[0] < bounds[1])
    runs: list[tuple[int, int]] = []
    for position, mark in enumerate(marks):
        if mark and runs and runs[-1][1] == position and "," not in sentence.gap(position):
            runs[-1] = runs[-1][0], position + 1
        elif mark and sentence.capitals[position]:
            runs.append((position, position + 1))
    for index, (start, end) in enumerate(runs):
        yield start, end
        for next_start, next_end in runs[index + 1 :]:
            if next_end - start > MAX_NAME_WORDS or not NAME_JOINERS.issuperset(
                sentence.words[end:next_start]
            ):
                break
            end = next_end
            yield start, end


def _marks(sentence: Sentence) -> list[bool]:
    return [
        capital or word[:1].isdigit() for word, capital in zip(sentence.words, sentence.capitals, strict=True)
    ]


def _ranges(sentence: Sentence, marks: list[bool], starts: range) -> Iterator[tuple[int, int]]:
    return _cased_ranges(sentence, marks, starts) if sentence.cased else _uncased_ranges(sentence, starts)


def _cased_ranges(sentence: Sentence, marks: list[bool], starts: range) -> Iterator[tuple[int, int]]:
    words, size = sentence.words, len(marks)
    for start in starts:
        # The subject of a yes/no question may be a plain noun: "Is the yen Japan's currency?"
        if start == 2 and words[1] == DEFINITE and words[0] in AUXILIARIES and words[2] not in FUNCTION_WORDS:
            yield start, start + 1
        if marks[start] or (start + 1 < size and marks[start + 1] and _may_lead(words[start])):
            lower_run = 0
            for last in range(start, min(start + MAX_NAME_WORDS, size)):
                lower_run = 0 if marks[last] else lower_run + 1
                if lower_run > _MAX_LOWER_RUN:
                    # Only its first word may have a capital: "The old man and the sea".
                    if size - start <= MAX_NAME_WORDS:
                        yield start, size
                    break
                if marks[last] or (
                    last > start and (words[last] not in FUNCTION_WORDS or words[last] == POSSESSIVE)
                ):
                    yield start, last + 1
        elif start >= size - 2 and FUNCTION_WORDS.isdisjoint(words[start:]):
            yield start, size


def _may_lead(word: str) -> bool:
    return word in ARTICLES or word not in FUNCTION_WORDS


def _uncased_ranges(sentence: Sentence, starts: range) -> Iterator[tuple[int, int]]:
    words, size = sentence.words, len(sentence.words)
    for start in starts:
        if words[start] == POSSESSIVE or (start == 0 and words[0] in QUESTION_WORDS):
            continue
        has_content = False
        for last in range(start, min(start + MAX_NAME_WORDS, size)):
            content = words[last] not in FUNCTION_WORDS or (
                words[last] in NAMES_AFTER_ARTICLE and words[last - 1] == DEFINITE
            )
            has_content |= content
            if content or (has_content and (last == size - 1 or words[last] in NAME_ENDINGS)):
                yield start, last + 1
