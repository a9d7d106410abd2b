"""Finds properties by their labels and aliases, in the same way for every local source."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from onefact.model import Property, PropertyId
from onefact.text import name_key

MAX_SIMILAR_PROPERTIES = 5
_MIN_SIMILARITY = 70


def index_property_names(properties: Iterable[Property]) -> dict[str, list[PropertyId]]:
    """The properties that bear each `name_key`: those with it as their label first, then by number."""
    ordered = sorted(properties, key=lambda property: int(property.id[1:]))
    labels = [(property.label, property.id) for property in ordered]
    aliases = [(alias, property.id) for property in ordered for alias in property.aliases]
    index: dict[str, list[PropertyId]] = {}
    for name, property_id in labels + aliases:
        if (key := name_key(name)) and property_id not in (bearers := index.setdefault(key, [])):
            bearers.append(property_id)
    return index


def nearest_names(key: str, names: Sequence[str]) -> list[str]:
    """A few of `names` that are spelt like `key`, nearest first."""
    from rapidfuzz.fuzz import ratio
    from rapidfuzz.process import extract

    matches = extract(key, names, scorer=ratio, score_cutoff=_MIN_SIMILARITY, limit=None)
    ranked = sorted((-score, name) for name, score, _ in matches)
    return [name for _, name in ranked[: 4 * MAX_SIMILAR_PROPERTIES]]


def first_bearers(names: Iterable[str], index: Mapping[str, Sequence[PropertyId]]) -> list[PropertyId]:
    """The first few distinct properties that bear these names."""
    return list(islice(dict.fromkeys(key for name in names for key in index[name]), MAX_SIMILAR_PROPERTIES))
