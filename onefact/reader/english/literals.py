"""Dates and figures as claims state them: "4 April 1935", "about 8,849 metres"."""

import re
from collections.abc import Iterator
from decimal import Decimal

from onefact.linking import Mention
from onefact.linking.spans import span_of
from onefact.model import ItemId, Precision, Quantity, Time
from onefact.reader.english.chart import Chart, rule
from onefact.reader.english.syntax import Thing
from onefact.reader.english.vocabulary import LISTS, MEASURES, NUMBERS, UNITS
from onefact.reader.logic.forms import Const

_FIGURE = re.compile(
    r"([0-9]{1,3}(?:,[0-9]{3}){1,5}|[0-9]{1,18})(\.[0-9]{1,9})?(?![0-9]|[,.][0-9])([a-z]*[0-9]?)"
)
_MONTH = "|".join(f"{month}|{month[:3]}" for month in LISTS["months"])
_DAY, _YEAR = "(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?", "(?P<year>[0-9]{1,4})(?: (?P<era>bce?))?"
_DATES = [
    re.compile(rf"{pattern}(?: |$)")
    for pattern in (
        rf"(?:the )?{_DAY} (?:of )?(?P<month>{_MONTH}) {_YEAR}",
        rf"(?P<month>{_MONTH}) {_DAY} {_YEAR}",
        r"(?P<year>[0-9]{4}) (?P<month>0[1-9]|1[0-2]) (?P<day>[0-3][0-9])",
        rf"(?P<month>{_MONTH}) {_YEAR}",
        _YEAR,
    )
]
_MONTH_NUMBERS = {month[:3]: number for number, month in enumerate(LISTS["months"], 1)}


@rule
def literal(chart: Chart, start: int) -> Iterator[tuple[int, Thing]]:
    is_rough = chart.words[start] in MEASURES["rough"]
    if any(word[:1].isdigit() or word in NUMBERS for word in chart.words[start : start + 3]):
        found: list[tuple[int, Time | Quantity]] = [
            *_date(chart, start + is_rough),
            *_quantity(chart, start + is_rough),
        ]
        for end, value in found:
            mention = Mention(start, end, span_of(chart.sentence, start, end), marked=True)
            yield end, Thing(mention, literal=Const(value, is_rough))


@rule
def unit(chart: Chart, start: int) -> Iterator[tuple[int, ItemId]]:
    if (found := UNITS.match(chart.words, start)) and found[1]:
        yield found


def _date(chart: Chart, start: int) -> Iterator[tuple[int, Time]]:
    text = " ".join(chart.words[start : min(start + 6, chart.size)])
    if match := next(filter(None, (pattern.match(text) for pattern in _DATES)), None):
        parts = match.groupdict()
        named = parts.get("month") or "0"
        month, day = int(named) if named.isdigit() else _MONTH_NUMBERS[named[:3]], int(parts.get("day") or 0)
        year = int(parts["year"]) * (-1 if parts.get("era") else 1)
        yield start + len(match[0].split()), Time(year, month, day, Precision.YEAR + bool(month) + bool(day))


def _quantity(chart: Chart, start: int) -> Iterator[tuple[int, Quantity]]:
    """Punctuation cuts a figure into several words, so it is read from the text."""
    sentence = chart.sentence
    if start >= chart.size or "-" in chart.gap(start):
        return
    if match := _FIGURE.match(sentence.text, sentence.bounds[start][0]):
        amount, glued = Decimal(match[1].replace(",", "") + (match[2] or "")), match[3]
        end = next((i for i in range(start, chart.size) if sentence.bounds[i][0] >= match.end()), chart.size)
    elif chart.words[start] in NUMBERS:
        amount, glued, end = Decimal(NUMBERS[chart.words[start]]), "", start + 1
    else:
        return
    if scale := MEASURES["scales"].get(chart.words[end]):
        amount, end = (amount * scale).normalize(), end + 1
    found = UNITS.match([glued, ""], 0) if glued else UNITS.match(chart.words, end)
    if found or not glued:
        yield (end if glued or not found else found[0]), Quantity(f"{amount:f}", (found and found[1]) or None)
