"""Finds a date or a figure at a place in a sentence: "4 April 1935", "over 50 million"."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from text_to_num import find_numbers

from onefact.linking import Mention
from onefact.linking.spans import span_of
from onefact.model import ItemId
from onefact.reader.english.amounts import read_amount
from onefact.reader.english.chart import Chart, rule
from onefact.reader.english.dates import MONTHS, read_date
from onefact.reader.english.syntax import Thing
from onefact.reader.english.vocabulary import SCALES, UNITS, is_number_word

_MAX_LEAD, _MAX_WORDS = 5, 16
"""The most words before a literal's first number ("just over the year…"), and in all."""


@rule
def literal(chart: Chart, start: int) -> Iterator[tuple[int, Thing]]:
    lead = chart.words[start : start + _MAX_LEAD]
    has_number = any(word[:1].isdigit() or is_number_word(word) for word in lead)
    if not (has_number or lead[0] in MONTHS) or not chart.is_plain(start) or _is_mid_figure(chart, start):
        return
    pieces = _in_digits(chart, start)
    text, ends = "".join(pieces).lower(), list(accumulate(len(piece.lower()) for piece in pieces))
    for length, const in filter(None, (read_date(text), read_amount(text))):
        # The last piece is the punctuation after the last word, of which a literal may take some.
        if not (text[length - 1].isalnum() and length not in ends):
            end = start + min(bisect_right(ends, length), len(pieces) - 1)
            yield end, Thing(Mention(start, end, span_of(chart.sentence, start, end), True), literal=const)


@rule
def unit(chart: Chart, start: int) -> Iterator[tuple[int, ItemId]]:
    if (found := UNITS.match(chart.words, start)) and found[1]:
        yield found


def _is_mid_figure(chart: Chart, start: int) -> bool:
    """Whether the word only goes on with a figure, as 849 does in 8,849."""
    return start > 0 and chart.words[start - 1].isdigit() and chart.gap(start) in (",", ".", "/", ":")


class _Word(NamedTuple):
    """A token as text2num wants it."""

    folded: str
    gap: str

    def text(self) -> str:
        return self.folded

    def nt_separated(self, _previous: object) -> bool:
        return self.gap not in (" ", "-")

    def not_a_number_part(self) -> bool:
        return False


def _in_digits(chart: Chart, start: int) -> list[str]:
    """The words from `start`, each as typed with the gap before it, but with spelt numbers in digits."""
    positions = range(start, min(start + _MAX_WORDS, chart.size))
    words = [_Word(chart.words[position], chart.gap(position)) for position in positions]
    # Of what comes before, only the apostrophe of '75 and the point of .5 belong to a literal.
    opening = words[0].gap[-1:] if words[0].gap.endswith(("'", " .")) else ""
    gaps = [opening, *(word.gap for word in words[1:])]
    pieces = [gap + chart.sentence.quote(at, at + 1) for gap, at in zip(gaps, positions, strict=True)]
    for number in find_numbers(words, "en", 0):
        if words[number.start].folded not in SCALES:
            blanks = [""] * (number.end - number.start - 1)
            pieces[number.start : number.end] = [gaps[number.start] + number.text, *blanks]
    return [*pieces, chart.gap(positions.stop)]
