"""Reads replies back from the JSON that msgspec writes for them. Tuples are arrays, in field order."""

import re
from typing import Any, TypeAlias

import msgspec

from onefact.model import Blank, Item, Property, Quantity, Statement, Text, Time, Value
from onefact.sources.protocol import Namesakes, Statements

_Date: TypeAlias = Time | Blank | None
_Written: TypeAlias = tuple[
    str, str, str | dict[str, Any], bool, bool, str | None, int | None, _Date, _Date, _Date, bool
]

_ITEM = re.compile(r"Q[1-9][0-9]*")
_STATEMENTS = msgspec.json.Decoder(tuple[list[_Written], bool])
_DESCRIBED = msgspec.json.Decoder(
    tuple[str, str | None, str | None, int, dict[str, list[_Written]], bool] | None
)


def decode_property(text: str) -> Property | None:
    return None if text == "null" else msgspec.json.decode(text, type=Property)


def decode_namesakes(text: str) -> Namesakes:
    return msgspec.json.decode(text, type=Namesakes)


def decode_statements(text: str) -> Statements:
    statements, complete = _STATEMENTS.decode(text)
    return Statements(tuple(map(_statement, statements)), complete)


def decode_item(text: str) -> Item | None:
    if (fields := _DESCRIBED.decode(text)) is None:
        return None
    item, label, description, sitelinks, written, complete = fields
    statements = {key: tuple(map(_statement, found)) for key, found in written.items()}
    return Item(item, label, description, sitelinks, statements, complete)


def _statement(fields: _Written) -> Statement:
    return Statement._make((*fields[:2], _value(fields[2]), *fields[3:]))


def _value(written: str | dict[str, Any]) -> Value:
    if isinstance(written, str):
        return written if _ITEM.fullmatch(written) else Blank(written)
    if "year" in written:
        return msgspec.convert(written, Time)
    return msgspec.convert(written, Quantity) if "amount" in written else msgspec.convert(written, Text)
