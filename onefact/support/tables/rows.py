"""The columns that a caller wants, and the rows that it gets."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from onefact.support.errors import InputError

_SURROGATE = re.compile("[\ud800-\udfff]")
_WHOLE_NUMBER_WITH_POINT = re.compile(r"\d+\.0")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")


@dataclass(frozen=True, slots=True)
class Column:
    """A wanted column. Names match whatever their case, spaces and punctuation."""

    name: str
    aliases: tuple[str, ...] = ()
    required: bool = False
    chosen: str | None = None
    """The name that the user gave, which displaces all others."""

    @property
    def names(self) -> tuple[str, ...]:
        return (self.chosen,) if self.chosen else (self.name, *self.aliases)


@dataclass(slots=True)
class Row:
    """`values` holds the columns that the file has: text from a CSV, any value from JSON."""

    source: str
    line: int
    values: dict[str, Any]

    @property
    def where(self) -> str:
        return f"{self.source}, line {self.line}"

    def text(self, column: str) -> str:
        """The cell as trimmed text, which is empty when the cell is absent or null."""
        value = self.values.get(column)
        if isinstance(value, list | dict):
            raise InputError(f"{self.where}: {column} holds a list or an object. Give it as text.")
        return as_text(value)

    def identifier(self, column: str) -> str:
        return as_id(self.text(column))


def as_id(value: object) -> str:
    """Spreadsheets and data frames turn 12 into 12.0."""
    return text.removesuffix(".0") if _WHOLE_NUMBER_WITH_POINT.fullmatch(text := as_text(value)) else text


def as_text(value: object) -> str:
    if isinstance(value, str):
        if not value.isascii():
            value = unicodedata.normalize("NFC", _SURROGATE.sub("\ufffd", value))
        return value.replace("\0", "").strip()
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def choose_columns(columns: Sequence[Column], choices: Mapping[str, str]) -> list[Column]:
    """Apply a user's own names for some of the columns."""
    known = [column.name for column in columns]
    if unknown := [name for name in choices if name not in known]:
        raise InputError(f"There is no column {unknown[0]!r} to name. Choose from {', '.join(known)}.")
    return [
        replace(column, chosen=choices[column.name], required=True) if column.name in choices else column
        for column in columns
    ]


def name_key(name: str) -> str:
    return _NOT_ALPHANUMERIC.sub("", as_text(name).casefold())


def locate(columns: Sequence[Column], names: Sequence[str], *, others: bool = False) -> dict[str, int]:
    """The position among `names` of each column found. A column's earlier names win."""
    keys = [name_key(name) for name in names]
    found: dict[str, int] = {}
    for column in columns:
        for key in map(name_key, column.names):
            if key in keys:
                found[column.name] = keys.index(key)
                break
    if others:
        taken = set(found.values())
        for position, name in enumerate(names):
            if name and position not in taken:
                found.setdefault(f"{name} (2)" if name in found else name, position)
    return found


class MissingColumn(InputError):
    """A table lacks a column that is required."""


def missing_columns(where: str, columns: Sequence[Column], names: Sequence[str]) -> MissingColumn | None:
    found = locate(columns, names)
    missing = [column for column in columns if column.required and column.name not in found]
    if not missing:
        return None
    wanted = ", ".join(
        repr(column.names[0]) + (f" (or {', '.join(column.names[1:])})" if column.names[1:] else "")
        for column in missing
    )
    present = ", ".join(repr(name[:40]) for name in names[:20] if name) or "none"
    return MissingColumn(f"{where}: no column named {wanted}. Found: {present}. Add or rename the column.")
