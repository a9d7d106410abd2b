"""Properties: their labels and aliases, and those that bear a name."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import msgspec

from onefact.model import Property, PropertyId
from onefact.sources.live import sparql
from onefact.sources.live.claims import READ_TYPES
from onefact.sources.live.inquiry import KeptInquiry
from onefact.sources.live.sparql import LANGUAGES, Select, Solution
from onefact.sources.live.spellings import spellings
from onefact.support.data import data_beside

MAX_ROWS = 20_000
MAX_PROPERTIES = 500

_LINKS = ("rdfs:label", "skos:altLabel")


@cache
def _shipped() -> dict[PropertyId, Property]:
    listed = data_beside(__file__, "properties.toml")
    return {key: Property(key, label, tuple(aliases)) for key, (label, *aliases) in listed.items()}


def _query(ids: Sequence[PropertyId]) -> Select:
    start = sparql.entities("?property", ids)
    names = sparql.union(
        f"{start} {sparql.in_language('?property', link, variable, language)}"
        for link, variable in (("rdfs:label", "?label"), ("skos:altLabel", "?alias"))
        for language in LANGUAGES
    )
    return sparql.select("?property ?label ?alias", names, MAX_ROWS)


def _read(ids: Sequence[PropertyId], rows: Sequence[Solution], complete: bool) -> dict[str, Property | None]:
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


def _literals(texts: Sequence[str]) -> list[str]:
    return sparql.literals(sorted({spelling for text in texts for spelling in spellings(text)}))


def _named_query(texts: Sequence[str]) -> Select:
    start = sparql.values("?name", _literals(texts))
    named = sparql.union(
        f"{start} ?property {link} ?name BIND({way} AS ?way)" for way, link in enumerate(_LINKS)
    )
    only_properties = f'FILTER(STRSTARTS(STR(?property), "{sparql.ENTITY}P"))'
    bearers = sparql.subselect("?name ?way ?property", f"{named} {only_properties}", MAX_ROWS)
    body = f"{bearers} OPTIONAL {{ ?property wikibase:propertyType ?type }}"
    return sparql.select("?name ?way ?property ?type", body, MAX_ROWS)


def _read_named(
    texts: Sequence[str], rows: Sequence[Solution], complete: bool
) -> dict[str, list[PropertyId]]:
    matches = sorted(
        (row["way"].value, int(sparql.entity_id(row["property"])[1:]), row["name"].value)
        for row in rows
        if "type" not in row or sparql.shortened(row["type"]) in READ_TYPES
    )
    return {
        text: list(dict.fromkeys(f"P{number}" for _, number, name in matches if name in spellings(text)))
        for text in texts
    }


PROPERTIES = KeptInquiry(
    kind="property",
    query=_query,
    read=_read,
    decode=msgspec.json.Decoder(Property | None).decode,
    capacity=MAX_PROPERTIES,
    known=_shipped,
)
PROPERTY_NAMES = KeptInquiry(
    kind="property name",
    label=sparql.text_label,
    query=_named_query,
    read=_read_named,
    decode=msgspec.json.Decoder(list[PropertyId]).decode,
    capacity=sparql.MAX_FORM_BYTES,
    weight=lambda text: len(_LINKS) * sparql.form_bytes(_literals([text])),
)
