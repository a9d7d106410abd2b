"""Properties: their labels and aliases, those that bear a name, and whether their values are read."""

from collections import defaultdict
from collections.abc import Sequence

import msgspec

from onefact.model import Property, PropertyId
from onefact.sources.live import sparql
from onefact.sources.live.decoding import decode_property
from onefact.sources.live.lookup import Lookup
from onefact.sources.live.sparql import LANGUAGES, Query, Row
from onefact.sources.live.spellings import spellings

MAX_ROWS = 20_000
MAX_PROPERTIES = 500

_READ_TYPES = {
    f"wikibase:{name}" for name in ("WikibaseItem", "Time", "Quantity", "String", "Monolingualtext")
}
_LINKS = ("rdfs:label", "skos:altLabel")


def _query(ids: Sequence[PropertyId]) -> Query:
    start = sparql.entities("?property", ids)
    names = sparql.union(
        f"{start} {sparql.in_language('?property', link, variable, language)}"
        for link, variable in (("rdfs:label", "?label"), ("skos:altLabel", "?alias"))
        for language in LANGUAGES
    )
    return sparql.select("?property ?label ?alias", names, MAX_ROWS)


def _read(ids: Sequence[PropertyId], rows: Sequence[Row], complete: bool) -> dict[str, Property | None]:
    labels: dict[PropertyId, dict[str | None, str]] = defaultdict(dict)
    aliases: dict[PropertyId, set[str]] = defaultdict(set)
    for row in rows:
        key = sparql.entity_id(row["property"])
        if label := row.get("label"):
            labels[key][label.language] = label.value
        else:
            aliases[key].add(row["alias"].value)
    found: dict[PropertyId, Property | None] = dict.fromkeys(ids)
    for key in labels.keys() & found:
        name = labels[key].get("en") or labels[key]["mul"]
        found[key] = Property(key, name, tuple(sorted({*aliases[key], *labels[key].values()} - {name})))
    return found


def _types_query(ids: Sequence[PropertyId]) -> Query:
    body = f"{sparql.entities('?property', ids)} ?property wikibase:propertyType ?type"
    return sparql.select("?property ?type", body, MAX_ROWS)


def _read_types(ids: Sequence[PropertyId], rows: Sequence[Row], complete: bool) -> dict[PropertyId, bool]:
    """A property of unknown type is read, as it is in a dump."""
    return dict.fromkeys(ids, True) | {sparql.entity_id(row["property"]): _is_read(row) for row in rows}


def _is_read(row: Row) -> bool:
    return sparql.shortened(row["type"]) in _READ_TYPES


def _literals(texts: Sequence[str]) -> list[str]:
    return sparql.literals(sorted({spelling for text in texts for spelling in spellings(text)}))


def _named_query(texts: Sequence[str]) -> Query:
    start = sparql.values("?name", _literals(texts))
    named = sparql.union(
        f"{start} ?property {link} ?name BIND({way} AS ?way)" for way, link in enumerate(_LINKS)
    )
    only_properties = f'FILTER(STRSTARTS(STR(?property), "{sparql.ENTITY}P"))'
    bearers = sparql.subselect("?name ?way ?property", f"{named} {only_properties}", MAX_ROWS)
    body = f"{bearers} OPTIONAL {{ ?property wikibase:propertyType ?type }}"
    return sparql.select("?name ?way ?property ?type", body, MAX_ROWS)


def _read_named(texts: Sequence[str], rows: Sequence[Row], complete: bool) -> dict[str, list[PropertyId]]:
    matches = sorted(
        (row["way"].value, int(sparql.entity_id(row["property"])[1:]), row["name"].value)
        for row in rows
        if "type" not in row or _is_read(row)
    )
    return {
        text: list(dict.fromkeys(f"P{number}" for _, number, name in matches if name in spellings(text)))
        for text in texts
    }


PROPERTIES = Lookup(
    kind="property", label=str, query=_query, read=_read, decode=decode_property, capacity=MAX_PROPERTIES
)
READABLE = Lookup(
    kind="readable",
    label=str,
    query=_types_query,
    read=_read_types,
    decode=msgspec.json.Decoder(bool).decode,
    capacity=MAX_PROPERTIES,
)
PROPERTY_NAMES = Lookup(
    kind="property name",
    label=sparql.text_label,
    query=_named_query,
    read=_read_named,
    decode=msgspec.json.Decoder(list[PropertyId]).decode,
    capacity=sparql.MAX_FORM_BYTES,
    weight=lambda text: len(_LINKS) * sparql.form_bytes(_literals([text])),
)
