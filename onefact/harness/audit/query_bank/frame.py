"""The declared population. schemas/frame.schema.json describes the same rules."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from onefact.harness.audit.query_bank.contract import (
    FORMAT_VERSION,
    PROVENANCES,
    STRATA,
    choices,
    refuse_violations,
)
from onefact.support.errors import InputError
from onefact.support.tables import as_text, read_json

STATEMENTS = ("population", "unit", "exclusions", "locale", "time_boundary", "limitations")
_REQUIRED = (*STATEMENTS, "strata", "allocation")
_DEFAULTS: dict[str, Any] = {
    "format_version": FORMAT_VERSION,
    "target_terms": [],
    "branded_strata": [],
    "heldout_splits": ["held_out"],
    "minimum_queries": 60,
    "written_after_bank": False,
}


@dataclass(frozen=True, slots=True)
class Frame:
    statements: dict[str, Any]
    strata: dict[str, list[str]]
    allocation: dict[str, int]
    target_terms: list[str]
    branded_strata: list[str]
    heldout_splits: list[str]
    minimum_queries: int
    written_after_bank: bool


def read_frame(path: Path) -> Frame:
    given = read_json(path)
    if not isinstance(given, dict):
        raise InputError(f"{path} should hold one JSON object. Draft a frame with --init.")
    fields = _DEFAULTS | given
    if isinstance(fields["format_version"], int) and fields["format_version"] > FORMAT_VERSION:
        raise InputError(
            f"{path} has format_version {fields['format_version']!r}. Upgrade onefact to read it."
        )
    problems = list(_key_problems(given)) or list(_type_problems(fields)) or list(_name_problems(given))
    refuse_violations([f"{path}: {problem}" for problem in problems])
    return Frame(
        statements={name: fields[name] for name in STATEMENTS},
        strata={column: _names(fields["strata"][column]) for column in STRATA},
        allocation={as_text(name): int(count) for name, count in sorted(fields["allocation"].items())},
        target_terms=_names(fields["target_terms"]),
        branded_strata=_names(fields["branded_strata"]),
        heldout_splits=_names(fields["heldout_splits"]),
        minimum_queries=int(fields["minimum_queries"]),
        written_after_bank=fields["written_after_bank"],
    )


def _key_problems(given: Mapping[str, Any]) -> Iterator[str]:
    yield from (f"{name!r} is missing. Declare it." for name in _REQUIRED if name not in given)
    # Other keys are the author's own, but a misspelt one would silently switch a check off.
    unused = [name for name in _DEFAULTS if name not in given]
    for name in given:
        if name not in _DEFAULTS and (meant := get_close_matches(name.lower(), unused, n=1, cutoff=0.8)):
            yield f"{name!r} is not a field. Rename it {meant[0]!r}."


def _type_problems(fields: Mapping[str, Any]) -> Iterator[str]:
    for name in STATEMENTS:
        if not isinstance(fields[name], str | list | dict):
            yield f"{name} is {fields[name]!r}. Write it as text in quotation marks."
    strata = fields["strata"] if isinstance(fields["strata"], dict) else {}
    lists = {f"strata.{column}": strata.get(column) for column in STRATA}
    lists |= {name: fields[name] for name in ("target_terms", "branded_strata", "heldout_splits")}
    for name, values in lists.items():
        if not isinstance(values, list) or not all(isinstance(v, str) and v.strip() for v in values):
            yield f'{name} must be a list of names, such as ["one", "other"].'
    allocation = fields["allocation"]
    if not isinstance(allocation, dict) or not all(map(_is_count, allocation.values())):
        yield 'allocation must give a whole number for each intent stratum, such as {"compare": 15}.'
    for name in ("format_version", "minimum_queries"):
        if not _is_count(fields[name]):
            yield f"{name} must be a whole number without quotation marks, such as {_DEFAULTS[name]}."
    if not isinstance(fields["written_after_bank"], bool):
        yield "written_after_bank must be true or false."


def _name_problems(given: Mapping[str, Any]) -> Iterator[str]:
    intents, splits = _names(given["strata"]["intent_stratum"]), _names(given["strata"]["split"])
    for field, names, allowed in (
        ("strata.provenance", given["strata"]["provenance"], PROVENANCES),
        ("allocation", given["allocation"], intents),
        ("branded_strata", given.get("branded_strata", []), intents),
        ("heldout_splits", given.get("heldout_splits", []), [*splits, *_DEFAULTS["heldout_splits"]]),
    ):
        known = set(allowed)
        for name in _names(names):
            if name not in known:
                yield f"{field} has the unknown value {name!r}. Choose from {choices(allowed)}."


def _names(values: list[str]) -> list[str]:
    return list(dict.fromkeys(map(as_text, values)))


def _is_count(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and value >= 0 and value % 1 == 0
