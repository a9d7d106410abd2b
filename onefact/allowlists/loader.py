"""Reads the built-in allowlist, and a user's file that extends or replaces it."""

import re
from functools import cache
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import Any

import msgspec
import tomli

from onefact.allowlists.patterns import check_pattern
from onefact.allowlists.rules import Allowlist, Relation
from onefact.support.data import data_beside
from onefact.support.errors import InputError

FORMAT = 1
_PROPERTY_ID = re.compile(r"P[1-9][0-9]*")
_SETTINGS = ("format", "replace", "add", "remove")
_EXAMPLE = 'add = ["P1082"]'

_Tables = dict[str, dict[str, Any]]


def load_allowlist(path: str | PathLike[str] | None = None) -> Allowlist:
    if path is None:
        return _built_in()
    document = _read(Path(path))
    if not document:
        raise InputError(f"The allowlist {path} is empty. Leave it out, or name a relation: {_EXAMPLE}")
    try:
        allowlist = _allowlist(_merge(_built_in_tables(), document))
        for relation in allowlist.relations.values():
            _check_patterns(relation)
    except InputError as error:
        raise InputError(f"The allowlist {path} cannot be used: {error}") from None
    return allowlist


def _check_patterns(relation: Relation) -> None:
    try:
        for pattern in chain(
            relation.nouns,
            relation.forward,
            relation.backward,
            relation.exclude,
            relation.only,
            relation.needs,
            relation.if_named,
            relation.never_of,
            relation.shares,
            relation.many,
            relation.open,
            relation.open_for,
            relation.spread,
            relation.measures,
        ):
            check_pattern(pattern)
    except InputError as error:
        raise InputError(f"in [{relation.id}]: {error}") from None


@cache
def _built_in_tables() -> _Tables:
    return _merge({}, data_beside(__file__, "default.toml"))


@cache
def _built_in() -> Allowlist:
    return _allowlist(_built_in_tables())


def _read(path: Path) -> dict[str, Any]:
    from onefact.support.tables import read_text

    try:
        return tomli.loads(read_text(path))
    except (tomli.TOMLDecodeError, RecursionError) as error:
        raise InputError(
            f"The allowlist {path} is not TOML: {error}. "
            f"Mend that line, with straight quotation marks: {_EXAMPLE}"
        ) from None


def _merge(base: _Tables, document: dict[str, Any]) -> _Tables:
    if document.get("format", FORMAT) != FORMAT:
        raise InputError(f"it has format {document['format']!r}, not {FORMAT}. Upgrade onefact.")
    replace = document.get("replace", False)
    if not isinstance(replace, bool):
        raise InputError(f"replace is {replace!r}. Write true or false, with no quotation marks.")
    tables = {} if replace else dict(base)
    for property_id in _ids(document, "add"):
        tables[property_id] = base.get(property_id, {}) | {"strict": True}
    for name, table in document.items():
        if name not in _SETTINGS:
            property_id = _property_id(name)
            if not isinstance(table, dict):
                raise InputError(f"{name} is not a table. Write [{name}] on a line of its own.")
            tables[property_id] = _extend(tables.get(property_id, {}), table)
    for property_id in _ids(document, "remove"):
        tables.pop(property_id, None)
    if not tables:
        raise InputError(f"it allows no relation. Name at least one, as in {_EXAMPLE}")
    return tables


def _extend(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    """Lists and tables grow, and other fields are replaced. Naming a relation turns it on for `strict`."""
    merged = old | {"strict": True} | new
    for field, value in new.items():
        if isinstance(value, list) and isinstance(old.get(field), list):
            merged[field] = old[field] + value
        elif isinstance(value, dict) and isinstance(old.get(field), dict):
            merged[field] = old[field] | value
    return merged


def _ids(document: dict[str, Any], setting: str) -> list[str]:
    ids = document.get(setting, [])
    return [_property_id(one) for one in (ids if isinstance(ids, list) else [ids])]


def _property_id(name: object) -> str:
    property_id = str(name).strip().upper()
    if not _PROPERTY_ID.fullmatch(property_id):
        raise InputError(
            f"{name!r} is neither a property id nor one of {', '.join(_SETTINGS)}. Write ids as in {_EXAMPLE}"
        )
    return property_id


def _allowlist(tables: _Tables) -> Allowlist:
    relations = {}
    for property_id in sorted(tables, key=lambda one: int(one[1:])):
        try:
            relations[property_id] = msgspec.convert(tables[property_id] | {"id": property_id}, Relation)
        except msgspec.ValidationError as error:
            fields = ", ".join(Relation.__struct_fields__[1:])
            raise InputError(
                f"in [{property_id}]: {error}. A relation's fields are {fields}; "
                f"{', '.join(_SETTINGS)} go above the first table."
            ) from None
    return Allowlist(relations)
