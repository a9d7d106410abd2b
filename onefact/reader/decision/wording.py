"""Values as people read them."""

import re
from collections.abc import Callable, Iterable

from onefact.model import Item, ItemId, Precision, Quantity, Text, Time, Value
from onefact.model.facts import Qualifier
from onefact.support.data import data_beside

MESSAGES = data_beside(__file__, "messages.toml")
NOTES: dict[str, str] = MESSAGES["notes"]
_REGULAR_UNIT = re.compile(
    r"(square |cubic )?[a-z]*(metre|meter|mile|gram|tonne|hectare|acre|second|minute|hour|day|year)"
)
_IRREGULAR_UNITS = {"foot": "feet", "inch": "inches"}
_MONTHS = NOTES["months"].split()
_REFORM = 1582
_CIRCA, _TRADITION = "Q5727902", "Q82821"
_KINSHIP, _NOT_BY_BIRTH = "P1039", re.compile("adopt|step|foster|half")
_HEDGES = {
    "P1480": "{}",
    "P5102": "{}",
    "P1319": "not before {}",
    "P1326": "not after {}",
    "P1310": "disputed",
}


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


def hedged(text: str, qualifiers: Iterable[Qualifier], item_of: Callable[[ItemId], Item | None]) -> str:
    """An answer with the doubts that its statement's qualifiers cast: "c. 1510", "753 BCE (by tradition)"."""
    notes = []
    for property_id, value in qualifiers:
        if value == _CIRCA:
            text = f"c. {text}"
        elif value == _TRADITION:
            notes.append("by tradition")
        elif property_id == _KINSHIP and _NOT_BY_BIRTH.search(kin := value_text(value, item_of)):
            notes.append(kin)
        elif property_id in _HEDGES:
            notes.append(_HEDGES[property_id].format(value_text(value, item_of)))
    return f"{text} ({', '.join(dict.fromkeys(notes))})" if notes else text


def day_text(time: Time) -> str:
    """A day that recurs, such as a birthday."""
    return f"{time.day} {_MONTHS[time.month - 1]}{_calendar_mark(time)}"


def _calendar_mark(time: Time) -> str:
    """Readers take a day after the reform of 1582 to be Gregorian."""
    return " (Julian)" if time.julian and time.year > _REFORM and time.precision >= Precision.DAY else ""


def _unit_text(amount: str, label: str) -> str:
    if label in _IRREGULAR_UNITS and amount != "1":
        return _IRREGULAR_UNITS[label]
    return label + "s" if amount != "1" and _REGULAR_UNIT.fullmatch(label) else label


def _date_text(time: Time) -> str:
    year, era = abs(time.year), " BCE" if time.year < 0 else ""
    if time.precision < Precision.CENTURY:
        return f"about {year}{era}"
    if time.precision == Precision.CENTURY:
        return f"{_ordinal((year + 99) // 100)} century{era}"
    if time.precision == Precision.DECADE:
        return f"{year - year % 10}s{era}"
    parts = (time.day, _MONTHS[time.month - 1] if 0 < time.month <= len(_MONTHS) else None, year)
    return " ".join(str(part) for part in parts if part) + era + _calendar_mark(time)


def _ordinal(number: int) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"
