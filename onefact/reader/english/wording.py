"""Values as people read them."""

import re
from collections.abc import Callable

from onefact.model import Item, ItemId, Precision, Quantity, Text, Time, Value
from onefact.reader.english.vocabulary import LISTS

_REGULAR_UNIT = re.compile(
    r"(square |cubic )?[a-z]*(metre|meter|mile|gram|tonne|hectare|acre|second|minute|hour|day|year)"
)
_MONTHS = LISTS["months"]


def value_text(value: Value, item_of: Callable[[ItemId], Item | None]) -> str:
    if isinstance(value, str):
        item = item_of(value)
        return item.label if item and item.label else value
    if isinstance(value, Time):
        return _date_text(value)
    if isinstance(value, Quantity):
        return (
            f"{value.amount} {_unit_text(value.amount, value_text(value.unit, item_of))}"
            if value.unit
            else value.amount
        )
    return value.text if isinstance(value, Text) else "an unknown value"


def _unit_text(amount: str, label: str) -> str:
    return label + "s" if amount != "1" and _REGULAR_UNIT.fullmatch(label) else label


def _date_text(time: Time) -> str:
    year, era = abs(time.year), " BCE" if time.year < 0 else ""
    if time.precision < Precision.CENTURY:
        return f"about {year}{era}"
    if time.precision == Precision.CENTURY:
        return f"{_ordinal((year + 99) // 100)} century{era}"
    if time.precision == Precision.DECADE:
        return f"{year - year % 10}s{era}"
    parts = (time.day, _MONTHS[time.month - 1].title() if 0 < time.month <= len(_MONTHS) else None, year)
    return " ".join(str(part) for part in parts if part) + era


def _ordinal(number: int) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"
