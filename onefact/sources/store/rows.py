"""A statement as a store holds it: a short MessagePack array."""

from typing import Any, TypeAlias

from onefact.model import Blank, ItemId, PropertyId, Quantity, Statement, Text, Time

PREFERRED, OUTRANKED, PARTIAL = 1, 2, 4
UNKNOWN_VALUE, NO_VALUE = True, False

RowValue: TypeAlias = bool | int | str | tuple[str, int | None] | tuple[int, int, int, int, bool]
"""A blank, an item's number, a text, an amount with its unit's number, or the fields of a `Time`."""

Row: TypeAlias = tuple[int, Any, str | None, tuple[Any, Any, Any] | None]
"""Flags; a `RowValue`; the statement's id less the subject's; and its start, end and moment."""


def statement_of(subject: ItemId, property: PropertyId, row: Row, revision: int | None) -> Statement:
    flags, stored, statement_id, dates = row
    value = f"Q{stored}" if type(stored) is int else _value(stored)
    if statement_id and statement_id[0] == "$":
        statement_id = subject + statement_id
    if not flags and not dates:
        return Statement(subject, property, value, False, False, statement_id, revision)
    start, end, moment = map(_value, dates or (None, None, None))
    preferred, outranked, partial = bool(flags & PREFERRED), bool(flags & OUTRANKED), bool(flags & PARTIAL)
    return Statement(
        subject, property, value, preferred, outranked, statement_id, revision, start, end, moment, partial
    )


def _value(stored: Any) -> Any:
    if stored is None:
        return None
    if isinstance(stored, bool):
        return Blank.UNKNOWN if stored is UNKNOWN_VALUE else Blank.NONE
    if isinstance(stored, str):
        return Text(stored)
    if len(stored) == 2:
        amount, unit = stored
        return Quantity(amount, None if unit is None else f"Q{unit}")
    return Time(*stored)
