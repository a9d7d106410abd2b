"""Kinds of thing, such as a city or a poet, as sets of Wikidata ids. kinds.toml describes the fields."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from onefact.allowlists import Category
from onefact.model import ItemId, PropertyId
from onefact.support.data import data_beside


class Kind(Struct, frozen=True, eq=False):
    name: str
    category: Category | None
    classes: frozenset[ItemId]
    occupations: frozenset[ItemId]
    unless: frozenset[ItemId]
    values: frozenset[ItemId]
    sexes: frozenset[ItemId]
    having: tuple[PropertyId, ...]
    loosely: frozenset[ItemId]
    described_as: frozenset[str]
    implied_by: PropertyId | None
    capital_of: str | None
    family: str | None
    steps: int
    whole: PropertyId | None
    narrower: frozenset[str] = frozenset()
    presumed: "Kind | None" = None
    """The wider kind that will do where the words only help to say which thing is meant."""


def _ids(table: dict[str, Any], field: str) -> frozenset[ItemId]:
    return frozenset(table.get(field, "").split())


_DATA = data_beside(__file__, "kinds.toml")

ENDED_CLASSES, LIVING_CLASSES, SETTLEMENTS = (_ids(_DATA, key) for key in ("ended", "living", "settlements"))
FAR_FLUNG, OUTLYING = _ids(_DATA, "far_flung"), _ids(_DATA, "outlying")
LAND_NEIGHBOURS = {country: _ids(_DATA["land_neighbours"], country) for country in _DATA["land_neighbours"]}
ACROSS_WATER = {
    frozenset((country, other))
    for country in _DATA["across_water"]
    for other in _ids(_DATA["across_water"], country)
}
WORKS: frozenset[Category] = frozenset(_DATA["works"])

_FAMILIES = {name: family for family, names in _DATA["families"].items() for name in names}


def _kind(name: str, category: Any, entry: dict[str, Any]) -> Kind:
    kind = Kind(
        name=name,
        category=None if category == "any" else category,
        classes=_ids(entry, "classes"),
        occupations=_ids(entry, "occupations"),
        unless=_ids(entry, "unless"),
        values=_ids(entry, "values"),
        sexes=_ids(_DATA["sexes"], entry.get("sex", "")),
        having=tuple(entry.get("having", "").split()),
        loosely=_ids(entry, "loosely") | _ids(entry, "presumed"),
        described_as=_ids(entry, "described_as"),
        implied_by=entry.get("implied_by"),
        capital_of=entry.get("capital_of"),
        family=_FAMILIES.get(name),
        steps=entry.get("steps", 2),
        whole=entry.get("whole"),
        narrower=frozenset(entry.get("narrower", ())),
    )
    field = "occupations" if kind.occupations else "classes"
    wider = {field: getattr(kind, field) | _ids(entry, "presumed"), "loosely": _ids(entry, "loosely")}
    return replace(kind, presumed=replace(kind, **wider)) if "presumed" in entry else kind


KINDS = {
    name: _kind(name, category, entry)
    for category, entries in _DATA["kinds"].items()
    for name, entry in entries.items()
}
SYNONYMS = {
    word: KINDS[name]
    for entries in _DATA["kinds"].values()
    for name, entry in entries.items()
    for word in (name, *entry.get("also", ()), *entry.get("narrower", ()))
}


def _categories_by_class() -> dict[ItemId, frozenset[Category]]:
    found: dict[ItemId, frozenset[Category]] = {}
    for category, ids in _DATA["categories"].items():
        found |= {one: found.get(one, frozenset()) | {category} for one in ids.split()}
    implied = {one: frozenset({k.category}) for k in KINDS.values() if k.category for one in k.classes}
    return implied | found


CATEGORIES_OF = _categories_by_class()
FAMILY_OF = {one: kind.family for kind in KINDS.values() if kind.family for one in kind.classes}
FORM_WORDS = frozenset(word for kind in KINDS.values() for word in kind.described_as)
