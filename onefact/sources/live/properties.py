"""The labels and aliases of properties."""

from collections import defaultdict
from collections.abc import Sequence

from onefact.model import Property, PropertyId
from onefact.sources.live import sparql
from onefact.sources.live.decoding import decode_property
from onefact.sources.live.lookup import Lookup
from onefact.sources.live.sparql import LANGUAGES, Query, Row

MAX_ROWS = 20_000


def _query(ids: Sequence[PropertyId]) -> Query:
    start = sparql.values("?property", (sparql.prefixed("wd", key) for key in ids))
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


PROPERTIES = Lookup(
    kind="property", label=str, query=_query, read=_read, decode=decode_property, capacity=500
)
