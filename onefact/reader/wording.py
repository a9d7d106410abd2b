"""Values and statements as people read them."""

import re
from collections.abc import Sequence

from onefact.model import ItemId, Precision, Quantity, Record, Statement, Text, Time, Value
from onefact.reader.facts import Facts

_REGULAR_UNIT = re.compile(
    r"(square |cubic )?[a-z]*(metre|meter|mile|gram|tonne|hectare|acre|second|minute|hour|day|year)"
)
_MAX_LISTED = 5
_WIKI = "https://www.wikidata.org/wiki/"
_MONTHS = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
]


def value_text(value: Value, facts: Facts) -> str:
    if isinstance(value, str):
        return facts.label(value) or value
    if isinstance(value, Time):
        return _date_text(value)
    if isinstance(value, Quantity):
        return f"{value.amount} {_unit_text(value.amount, value.unit, facts)}" if value.unit else value.amount
    return value.text if isinstance(value, Text) else "an unknown value"


def _unit_text(amount: str, unit: ItemId, facts: Facts) -> str:
    label = facts.label(unit)
    if label is None or amount == "1" or not _REGULAR_UNIT.fullmatch(label):
        return label or unit
    return label + "s"


def _date_text(time: Time) -> str:
    year, era = abs(time.year), " BCE" if time.year < 0 else ""
    if time.precision < Precision.CENTURY:
        return f"about {year}{era}"
    if time.precision == Precision.CENTURY:
        return f"{_ordinal((year + 99) // 100)} century{era}"
    if time.precision == Precision.DECADE:
        return f"{year - year % 10}s{era}"
    parts = (time.day, _MONTHS[time.month - 1] if 0 < time.month <= len(_MONTHS) else None, year)
    return " ".join(str(part) for part in parts if part) + era


def _ordinal(number: int) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def listed(values: Sequence[Value], facts: Facts) -> str:
    texts = list(dict.fromkeys(value_text(value, facts) for value in values[:_MAX_LISTED]))
    return ", ".join(texts) + (" and more" if len(values) > _MAX_LISTED else "")


def record_of(statement: Statement, facts: Facts) -> Record:
    value, named = statement.value, facts.properties.get(statement.property)
    return Record(
        subject=statement.subject,
        property=statement.property,
        value=value if isinstance(value, str) else value_text(value, facts),
        subject_label=facts.label(statement.subject),
        property_label=named.label if named else None,
        value_label=facts.label(value) if isinstance(value, str) else value_text(value, facts),
        url=f"{_WIKI}{statement.subject}#{statement.property}",
        statement_id=statement.id,
        revision=statement.revision,
    )
