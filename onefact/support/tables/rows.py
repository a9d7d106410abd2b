"""The columns that a caller wants, and the rows that it gets."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from onefact.support.errors import InputError

_SURROGATE = re.compile("[\ud800-\udfff]")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")


@dataclass(frozen=True, slots=True)
class Column:
    """A wanted column. Names match whatever their case, spaces and punctuation."""

    name: str
    aliases: tuple[str, ...] = ()
    required: bool = False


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


def name_key(name: str) -> str:
    return _NOT_ALPHANUMERIC.sub("", as_text(name).casefold())


def locate(columns: Sequence[Column], names: Sequence[str], *, others: bool = False) -> dict[str, int]:
    """The position among `names` of each column found. A column's earlier names win."""
    keys = [name_key(name) for name in names]
    found: dict[str, int] = {}
    for column in columns:
        for key in map(name_key, (column.name, *column.aliases)):
            if key in keys:
                found[column.name] = keys.index(key)
                break
    if others:
        taken = set(found.values())
        for position, name in enumerate(names):
            if name and position not in taken:
                found.setdefault(name, position)
    return found


def missing_columns(where: str, columns: Sequence[Column], names: Sequence[str]) -> InputError | None:
    found = locate(columns, names)
    missing = [column for column in columns if column.required and column.name not in found]
    if not missing:
        return None
    wanted = ", ".join(
        repr(column.name) + (f" (or {', '.join(column.aliases)})" if column.aliases else "")
        for column in missing
    )
    present = ", ".join(repr(name[:40]) for name in names[:20] if name) or "none"
    return InputError(f"{where}: no column named {wanted}. Found: {present}. Add or rename the column.")
