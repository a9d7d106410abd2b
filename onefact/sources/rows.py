"""A statement as a store holds it: a short MessagePack array."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from onefact.model import Blank, ItemId, PropertyId, Quantity, Statement, Text, Time, Value
from onefact.model.facts import sorted_qualifiers

PREFERRED, OUTRANKED, PARTIAL = 1, 2, 4
UNKNOWN_VALUE, NO_VALUE = True, False

RowValue: TypeAlias = bool | int | str | tuple[str, int | None] | tuple[int, int, int, int, bool]
"""A blank, an item's number, a text, an amount with its unit's number, or the fields of a `Time`."""

StoredRow: TypeAlias = tuple[int, Any, str | None, tuple[Any, ...] | None]
"""Flags; a `RowValue`; the statement's id less the subject's; and its details, if it has any.

Those are its start, end and moment, then any other qualifiers as a list of property numbers with `RowValue`s.
"""


def statement_of(subject: ItemId, property: PropertyId, row: StoredRow, revision: int | None) -> Statement:
    flags, stored, statement_id, details = row
    value = f"Q{stored}" if type(stored) is int else _value(stored)
    if statement_id and statement_id[0] == "$":
        statement_id = subject + statement_id
    if not flags and not details:
        # Most statements are bare, and this is twice as quick as the constructor.
        fields = (subject, property, value, False, False, statement_id, revision, None, None, None, False, ())
        return tuple.__new__(Statement, fields)
    start, end, moment = details[:3] if details else (None, None, None)
    others = other_qualifiers(row)
    qualifiers = sorted_qualifiers((f"P{key}", _value(one)) for key, one in others) if others else ()
    dates = _value(start), _value(end), _value(moment)
    preferred, outranked, partial = bool(flags & PREFERRED), bool(flags & OUTRANKED), bool(flags & PARTIAL)
    return Statement(
        subject, property, value, preferred, outranked, statement_id, revision, *dates, partial, qualifiers
    )


def row_of(statement: Statement) -> StoredRow:
    flags = PREFERRED * statement.preferred | OUTRANKED * statement.outranked | PARTIAL * statement.partial
    dates = tuple(map(_stored, (statement.start, statement.end, statement.moment)))
    others = [(int(key[1:]), _stored(value)) for key, value in statement.qualifiers]
    details = (*dates, others) if others else dates if dates != (None, None, None) else None
    return (
        flags,
        _stored(statement.value),
        statement.id and statement.id.removeprefix(statement.subject),
        details,
    )


def redirected(row: StoredRow, merged: Mapping[int, int]) -> StoredRow:
    """With each item or unit that was merged replaced by the item that it became."""

    def moved(value: Any) -> Any:
        for old in items_in([value]):
            return merged.get(old, old) if type(value) is int else (value[0], merged.get(old, old))
        return value

    flags, value, statement_id, details = row
    if details and (others := other_qualifiers(row)):
        details = (*details[:3], [(key, moved(one)) for key, one in others])
    return flags, moved(value), statement_id, details


def other_qualifiers(row: StoredRow) -> Sequence[tuple[int, Any]]:
    """Each as its property's number and a `RowValue`."""
    details = row[3]
    return details[3] if details and len(details) > 3 else ()


def items_in(values: Iterable[Any]) -> Iterator[int]:
    """The numbers of the items and units among some `RowValue`s."""
    for value in values:
        if type(value) is int:
            yield value
        elif isinstance(value, list | tuple) and len(value) == 2 and value[1] is not None:
            yield value[1]


def _stored(value: Value | None) -> RowValue | None:
    match value:
        case str():
            return int(value[1:])
        case Blank():
            return UNKNOWN_VALUE if value is Blank.UNKNOWN else NO_VALUE
        case Quantity(amount, unit):
            return amount, int(unit[1:]) if unit else None
        case Time(year, month, day, precision, julian):
            return year, month, day, precision, julian
    return value.text if value else None


def _value(stored: Any) -> Any:
    if stored is None:
        return None
    if isinstance(stored, bool):
        return Blank.UNKNOWN if stored is UNKNOWN_VALUE else Blank.NONE
    if isinstance(stored, int):
        return f"Q{stored}"
    if isinstance(stored, str):
        return Text(stored)
    if len(stored) == 2:
        amount, unit = stored
        return Quantity(amount, None if unit is None else f"Q{unit}")
    return Time(*stored)
