"""Reads replies back from the JSON that msgspec writes for them. Tuples are arrays, in field order."""

import re
from typing import Any, TypeAlias

import msgspec

from onefact.model import Blank, Item, Quantity, Statement, Text, Time, Value
from onefact.sources.protocol import Statements

_WrittenDate: TypeAlias = Time | Blank | None
_WrittenValue: TypeAlias = str | dict[str, Any]


class _Statement(msgspec.Struct, array_like=True):
    subject: str
    property: str
    value: _WrittenValue
    preferred: bool
    outranked: bool
    id: str | None
    revision: int | None
    start: _WrittenDate
    end: _WrittenDate
    moment: _WrittenDate
    partial: bool
    qualifiers: tuple[tuple[str, _WrittenValue], ...] = ()
    """Format 1 of a recording has none."""


class _Item(msgspec.Struct, array_like=True):
    id: str
    label: str | None
    description: str | None
    sitelinks: int
    statements: dict[str, list[_Statement]]
    complete: bool
    whole: bool = False
    """Not claimed for format 1 of a recording, which cannot show that a statement is absent."""


_ITEM = re.compile(r"Q[1-9][0-9]*")
_STATEMENTS = msgspec.json.Decoder(tuple[list[_Statement], bool])
_DESCRIBED = msgspec.json.Decoder(_Item | None)


def decode_statements(text: str) -> Statements:
    statements, complete = _STATEMENTS.decode(text)
    return Statements(tuple(map(_statement, statements)), complete)


def decode_item(text: str) -> Item | None:
    if (item := _DESCRIBED.decode(text)) is None:
        return None
    statements = {key: tuple(map(_statement, found)) for key, found in item.statements.items()}
    return Item(item.id, item.label, item.description, item.sitelinks, statements, item.complete, item.whole)


def _statement(written: _Statement) -> Statement:
    subject, property, value, *rest, qualifiers = msgspec.structs.astuple(written)
    pairs = tuple([(key, _value(one)) for key, one in qualifiers])
    return Statement._make((subject, property, _value(value), *rest, pairs))


def _value(written: _WrittenValue) -> Value:
    if isinstance(written, str):
        return written if _ITEM.fullmatch(written) else Blank(written)
    if "year" in written:
        return msgspec.convert(written, Time)
    return msgspec.convert(written, Quantity) if "amount" in written else msgspec.convert(written, Text)
