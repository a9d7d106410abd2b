"""Facts written by hand, in TOML: the notation of the starter and of the tests.

    P57 = ["director", "directed by"]        # a property's label, then its aliases
    Q11424 = "film"                          # an item that has only a label

    [Q189505]                                # or on one line: Q189505 = { label = "Jaws", ... }
    label = "Jaws"                           # also `description` and `title`, the Wikipedia title
    aliases = ["Jaws 1"]
    sitelinks = 80                           # DEFAULT_SITELINKS if left out
    whole = true                             # a whole record, whose short lists are closed
    P31 = "Q11424"                           # one value, or a list of them
    P57 = "Q8877 Steven Spielberg"           # the words after an id are that item's label
    P577 = [1975-06-20, 1975, -44]           # a day, and years
    P571 = { year = 1975, month = 6 }        # also `day`, `precision` and `julian`
    P2047 = { amount = 124, unit = "Q7727 minute" }
    P1476 = "Jaws"                           # any other string is text
    P58 = ["<unknown>", "<none>"]
    P36 = { value = "Q1", rank = "preferred", start = 1950, end = "<unknown>", P518 = true }
    P569 = { value = 1510, P1480 = "Q5727902 circa" }     # any other qualifier: one value, or a list

The last two forms also take `moment`, `id` and `revision`. A revision makes the item whole.
"""

import re
from dataclasses import dataclass, field
from datetime import date
from typing import Any

import tomli

from onefact.model import (
    Blank,
    ItemId,
    Precision,
    Property,
    PropertyId,
    Quantity,
    Statement,
    Text,
    Time,
    Value,
)
from onefact.model.facts import sorted_qualifiers
from onefact.support.errors import InputError

DEFAULT_SITELINKS = 20

_ITEM = re.compile(r"(Q[1-9]\d*)(?: (.+))?")
_PROPERTY = re.compile(r"P[1-9]\d*")
_BLANKS = {"<unknown>": Blank.UNKNOWN, "<none>": Blank.NONE}
_RANKS = ("preferred", "normal", "deprecated")
_DATE_FIELDS = {"P580": "start", "P582": "end", "P585": "moment"}


@dataclass
class WrittenItem:
    label: str | None = None
    aliases: list[str] = field(default_factory=list)
    description: str | None = None
    title: str | None = None
    sitelinks: int = DEFAULT_SITELINKS
    whole: bool = False
    statements: dict[PropertyId, list[Statement]] = field(default_factory=dict)


@dataclass
class WrittenFacts:
    items: dict[ItemId, WrittenItem] = field(default_factory=dict)
    properties: dict[PropertyId, Property] = field(default_factory=dict)

    def read(self, text: str) -> None:
        """Add the facts in `text`. Its fields, and its values for a property, replace those read earlier."""
        try:
            entries = tomli.loads(text)
        except tomli.TOMLDecodeError as error:
            raise InputError(f"The facts are not valid TOML: {error}.") from error
        for key, entry in entries.items():
            try:
                self._read_entry(key, entry)
            except (TypeError, ValueError) as error:
                raise InputError(f"The facts about {key} cannot be read: {error}.") from error

    def _read_entry(self, key: str, entry: Any) -> None:
        if _PROPERTY.fullmatch(key):
            label, *aliases = _listed(entry)
            self.properties[key] = Property(key, label, tuple(aliases))
            return
        if not _ITEM.fullmatch(key):
            raise ValueError("it is neither an item's id nor a property's")
        item = self.items.setdefault(key, WrittenItem())
        for name, content in ({"label": entry} if isinstance(entry, str) else dict(entry)).items():
            if _PROPERTY.fullmatch(name):
                item.statements[name] = self._statements(key, name, _listed(content))
                item.whole |= any(statement.revision for statement in item.statements[name])
            elif name == "aliases":
                item.aliases = _listed(content)
            elif name == "label":
                self._label(key, content)
            elif name in ("description", "title", "sitelinks", "whole"):
                setattr(item, name, content)
            else:
                raise ValueError(f"an item has no field {name!r}")

    def _label(self, item_id: ItemId, label: str) -> None:
        item = self.items.setdefault(item_id, WrittenItem())
        if item.label not in (None, label):
            raise ValueError(f"{item_id} is labelled both {item.label!r} and {label!r}")
        item.label = label

    def _statements(self, subject: ItemId, property_id: PropertyId, values: list[Any]) -> list[Statement]:
        statements = []
        for written in values:
            fields = dict(written) if isinstance(written, dict) and "value" in written else {"value": written}
            if (rank := fields.pop("rank", "normal")) not in _RANKS:
                raise ValueError(f"the rank {rank!r} is not one of {', '.join(_RANKS)}")
            statement = Statement(subject, property_id, preferred=rank == "preferred", **self._fields(fields))
            if rank != "deprecated":
                statements.append(statement)
        if any(statement.preferred for statement in statements):
            return [statement._replace(outranked=not statement.preferred) for statement in statements]
        return statements

    def _fields(self, written: dict[str, Any]) -> dict[str, Any]:
        """The fields of a `Statement` from a value with its qualifiers."""
        fields = {_DATE_FIELDS.get(name, name): content for name, content in written.items()}
        for name in fields.keys() & {"value", *_DATE_FIELDS.values()}:
            fields[name] = self._value(fields[name])
        fields["partial"] = bool(fields.get("P518"))
        if isinstance(fields.get("P518"), bool):
            del fields["P518"]
        qualifiers = {name: fields.pop(name) for name in list(fields) if _PROPERTY.fullmatch(name)}
        if qualifiers:
            fields["qualifiers"] = sorted_qualifiers(
                (name, self._value(one)) for name, content in qualifiers.items() for one in _listed(content)
            )
        return fields

    def _value(self, written: object) -> Value:
        match written:
            case str() if reference := _ITEM.fullmatch(written):
                if reference[2]:
                    self._label(reference[1], reference[2])
                return reference[1]
            case str():
                return _BLANKS.get(written) or Text(written)
            case int():
                return Time(written)
            case date():
                return Time(written.year, written.month, written.day, Precision.DAY)
            case dict() if "year" in written:
                finest = Precision.YEAR + ("month" in written) + ("day" in written)
                fields: dict[str, Any] = {"precision": finest, **written}
                return Time(**fields)
            case {"amount": amount, **rest}:
                return Quantity(str(amount), str(self._value(rest["unit"])) if rest else None)
        raise ValueError(f"{written!r} is not an item, a date, a quantity or text")


def _listed(content: Any) -> list[Any]:
    return content if isinstance(content, list) else [content]
