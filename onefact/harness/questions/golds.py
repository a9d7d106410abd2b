"""Reads the golds in a cell: text, lists, TriviaQA's objects, entity URIs and SPARQL results."""

import ast
import json
import math
import re
from collections.abc import Iterator
from typing import Any

from onefact.harness.questions.question import GoldKey
from onefact.support.tables import as_text

_GOLD_FIELDS = {"value", "aliases", "normalized_aliases", "normalizedaliases", "text"}
_HIDDEN_ANSWER = "<unk>"
_LONGEST_LITERAL = 100_000
_LITERAL = re.compile(r"""\[\s*\]|\[\s*["'].*["']\s*\]|\{\s*["'].*\}""", re.DOTALL)
_ITEM = re.compile(r"<?(?:https?://(?:www\.)?wikidata\.org/(?:entity|wiki)/|wd:)?(Q[1-9]\d*)>?")
_TIMESTAMP = re.compile(r"\+?(-?)(\d+)-(\d\d)-(\d\d)T00:00:00Z")
_MONTHS = "January February March April May June July August September October November December"
_TRUTH = {True: ("yes", "true"), False: ("no", "false")}


def item_id(text: str) -> str | None:
    """The id in "Q42", "wd:Q42" or an entity's URI."""
    return item[1] if (item := _ITEM.fullmatch(text)) else None


def unpack(cell: Any) -> Any:
    """A table's cell may hold a list or an object, as JSON or as pandas writes it."""
    if isinstance(cell, str) and len(text := cell.strip()) <= _LONGEST_LITERAL and _LITERAL.fullmatch(text):
        for parse in (json.loads, ast.literal_eval):
            try:
                return parse(text)
            except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                continue
    return cell


def texts_in(cell: Any) -> list[str]:
    """Every gold in a cell, as text."""
    return [text for text in _texts(_entries(cell)) if text and text != _HIDDEN_ANSWER]


def keys_in(cell: Any) -> list[GoldKey]:
    """A key for each entry of a cell. An entry that is a list or an object holds the names of one thing."""
    return [key for entry in _entries(cell) for key in _keys(entry) if key.names or key.ids]


def _entries(cell: Any) -> list[Any]:
    value = unpack(cell)
    if isinstance(value, str):
        return value.strip().split("|")
    return list(value) if isinstance(value, list | tuple) else [value]


def _keys(entry: Any) -> Iterator[GoldKey]:
    match entry:
        case bool(truth) | {"boolean": bool(truth)}:
            yield GoldKey(names=_TRUTH[truth])
        case {"results": {"bindings": list(bindings)}}:
            yield from (_key([*binding.values()]) for binding in bindings if isinstance(binding, dict))
        case float() if math.isnan(entry):
            return
        case _:
            yield _key([entry])


def _key(entries: list[Any]) -> GoldKey:
    texts = [text for text in texts_in(entries) if text != "NaN"]
    ids = tuple(filter(None, map(item_id, texts)))
    # A bare "Q7" may also be the name of a car.
    names = (name for text in texts if text in ids or not item_id(text) for name in _spellings(text))
    return GoldKey(names=tuple(names), ids=ids)


def _spellings(text: str) -> list[str]:
    """How a person would write a SPARQL literal: a timestamp, or a number with a plus sign."""
    if not (stamp := _TIMESTAMP.fullmatch(text)):
        return [text.removeprefix("+") if re.fullmatch(r"\+\d+\.?\d*", text) else text]
    before_christ, year, month, day = stamp[1], int(stamp[2]), int(stamp[3]), int(stamp[4])
    iso = text.removeprefix("+").partition("T")[0]
    if before_christ or not 1 <= month <= 12:
        return [iso]
    name = _MONTHS.split()[month - 1]
    # SPARQL gives a bare year as its 1 January.
    return [iso, f"{day} {name} {year}", f"{name} {day}, {year}", *([str(year)] if month == day == 1 else [])]


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        value = [inner for key, inner in value.items() if str(key).lower() in _GOLD_FIELDS]
    if isinstance(value, list | tuple):
        for inner in value:
            yield from _texts(inner)
    else:
        yield as_text(value)
