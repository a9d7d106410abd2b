"""The rules by which one property may be read. docs/allowlists.md describes each field."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

import msgspec

from onefact.model import PropertyId

Category: TypeAlias = Literal[
    "person",
    "character",
    "organisation",
    "place",
    "mountain",
    "film",
    "book",
    "music",
    "painting",
    "sculpture",
    "software",
    "product",
    "event",
    "concept",
]
ValueKind: TypeAlias = Literal["any", "person", "agent", "place", "thing", "date", "quantity", "text"]
Timing: TypeAlias = Literal["fixed", "changes", "fleeting", "succession"]
Cardinality: TypeAlias = Literal["one", "few", "some", "many"]
_PropertyId = Annotated[str, msgspec.Meta(pattern=r"^P[1-9][0-9]*$")]


class Relation(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    id: PropertyId = ""
    answer: ValueKind = "any"
    subjects: tuple[Category, ...] = ()
    nouns: tuple[str, ...] = ()
    forward: tuple[str, ...] = ()
    backward: tuple[str, ...] = ()
    measures: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    aliases: bool = True
    only: dict[str, tuple[Category, ...]] = {}
    needs: dict[str, tuple[str, ...]] = {}
    if_named: dict[str, tuple[Category, ...]] = {}
    never_of: dict[str, tuple[str, ...]] = {}
    shares: dict[str, _PropertyId] = {}
    direction: Literal["both", "forward", "symmetric"] = "both"
    time: Timing = "fixed"
    dated_by: tuple[_PropertyId, ...] = ()
    values: Cardinality = "some"
    inverse_values: Cardinality = "some"
    many: tuple[str, ...] = ()
    open: tuple[str, ...] = ()
    open_for: dict[str, tuple[Category, ...]] = {}
    spread: dict[str, int] = {}
    earliest: bool = False
    counted_by: _PropertyId | None = None
    strict: bool = True

    def __hash__(self) -> int:
        return hash(self.id)


@dataclass(frozen=True, slots=True)
class Allowlist:
    relations: Mapping[PropertyId, Relation]

    @property
    def fingerprint(self) -> str:
        """SHA-256 of the rules, whatever the layout, comments and line ends of their files."""
        return hashlib.sha256(msgspec.json.encode(dict(self.relations), order="sorted")).hexdigest()
