"""The declared population. Its rules are in schemas/frame.schema.json, each with its cure as a `$comment`."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any, cast

from jsonschema import Draft202012Validator

from onefact.support.errors import InputError, some_of
from onefact.support.tables import as_text, read_json

FORMAT_VERSION = 1
STRATA = ("intent_stratum", "entity_class", "locale", "provenance", "split")
REQUIRED_COLUMNS = ("query_id", "query_text", *STRATA, "is_synthetic")
OPTIONAL_COLUMNS = ("role", "variant_group", "answer")
PROVENANCES = ("naturalistic", "transformed", "synthetic")
ROLES = ("target", "counterfactual", "negative_control")
STATEMENTS = ("population", "unit", "exclusions", "locale", "time_boundary", "limitations")
_SCHEMA = json.loads((Path(__file__).parent / "schemas/frame.schema.json").read_bytes())
_DEFAULTS = {name: rules["default"] for name, rules in _SCHEMA["properties"].items() if "default" in rules}


def refuse_violations(problems: Sequence[str]) -> None:
    if problems:
        count = "1 contract violation" if len(problems) == 1 else f"{len(problems):,} contract violations"
        raise InputError("\n  ".join([f"{count}; nothing was written.", *problems]))


def choices(values: Sequence[str]) -> str:
    return some_of(list(map(repr, values)), 10) or "none"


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
    problems = [
        f"{error.json_path[2:] or 'the frame'}: {error.message}. {cast(Any, error.schema)['$comment']}"
        for error in Draft202012Validator(_SCHEMA).iter_errors(given)
    ]
    refuse_violations([f"{path}: {problem}" for problem in problems or _name_problems(given)])
    fields = _DEFAULTS | given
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


def _name_problems(given: Mapping[str, Any]) -> Iterator[str]:
    # Other keys are the author's own, but a misspelt one would silently switch a check off.
    unused = [name for name in _DEFAULTS if name not in given]
    for name in given:
        if name not in _DEFAULTS and (meant := get_close_matches(name.lower(), unused, n=1, cutoff=0.8)):
            yield f"{name!r} is not a field. Rename it {meant[0]!r}."
    intents = _names(given["strata"]["intent_stratum"])
    splits = _names([*given["strata"]["split"], "held_out"])
    for field, allowed in (("allocation", intents), ("branded_strata", intents), ("heldout_splits", splits)):
        for name in sorted(set(_names(given.get(field, []))).difference(allowed)):
            yield f"{field} has the unknown value {name!r}. Choose from {choices(allowed)}."


def _names(values: list[str]) -> list[str]:
    return list(dict.fromkeys(map(as_text, values)))
