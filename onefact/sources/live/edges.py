"""The statements along edges.

An item's own statements are bounded by the size of an item. Those that point to it are not (millions have the
United States as their country), so each inverse edge is a subquery with a limit of its own.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from onefact.model import ItemId, PropertyId
from onefact.sources.live import claims, sparql
from onefact.sources.live.claims import Claim
from onefact.sources.live.decoding import decode_statements
from onefact.sources.live.left_out import is_left_out
from onefact.sources.live.lookup import Lookup
from onefact.sources.live.sparql import Query, Row
from onefact.sources.protocol import INSTANCE_OF, MAX_STATEMENTS, Edge, Statements

MAX_ROWS = 50_000
MAX_FORWARD_EDGES, MAX_INVERSE_EDGES = 3000, 150


def _query(edges: Sequence[Edge]) -> Query:
    start = sparql.subselect(
        "?subject ?property ?statement ?inverse ?class", sparql.union(_starts(edges)), MAX_ROWS
    )
    revision = sparql.from_page("?subject", revision="schema:version")
    return sparql.select(
        f"{claims.COLUMNS} ?inverse ?class ?revision ?revisionDumped",
        f"{start}\n{claims.parts({edge.property for edge in edges})}\n{revision}",
        MAX_ROWS,
    )


def _starts(edges: Sequence[Edge]) -> Iterator[str]:
    groups: dict[tuple[PropertyId, bool], list[str]] = defaultdict(list)
    for edge in edges:
        groups[edge.property, edge.inverse].append(sparql.prefixed("wd", edge.item))
    for (property_id, inverse), items in groups.items():
        if not inverse:
            yield claims.held(sparql.values("?subject", items), property_id)
            continue
        pointing = sparql.union(
            f"SELECT ?statement WHERE {{ ?statement ps:{property_id} {item} }} LIMIT {MAX_STATEMENTS + 1}"
            for item in items
        )
        classes = f"OPTIONAL {{ ?subject wdt:{INSTANCE_OF} ?class }}"
        yield f"{claims.held(pointing, property_id)} {classes} BIND(1 AS ?inverse)"


def _read(edges: Sequence[Edge], rows: Sequence[Row], complete: bool) -> dict[Edge, Statements]:
    if not complete:
        # Any statement may have lost its rank or its end date.
        return dict.fromkeys(edges, Statements((), complete=False))
    found: dict[Edge, list[Claim]] = defaultdict(list)
    for claim in claims.claims_in(row for row in rows if "inverse" not in row):
        found[Edge(claim.subject, claim.property)].append(claim)
    for claim in claims.claims_in(row for row in rows if "inverse" in row):
        found[Edge(str(claim.value()), claim.property, inverse=True)].append(claim)
    return {edge: (_inverse if edge.inverse else _forward)(found[edge]) for edge in edges}


def _forward(found: Sequence[Claim]) -> Statements:
    return claims.own_statements(found, _revision(found[0]) if found else None)


def _inverse(found: Sequence[Claim]) -> Statements:
    statements = (
        claim.statement(has_preferred=not claim.is_best, revision=_revision(claim))
        for claim in found
        if claim.subject.startswith("Q") and not is_left_out(_classes(claim))
    )
    return claims.ordered(statements, complete=len(found) <= MAX_STATEMENTS)


def _classes(claim: Claim) -> set[ItemId]:
    return {sparql.entity_id(row["class"]) for row in claim.rows if "class" in row}


def _revision(claim: Claim) -> int | None:
    return sparql.count(claim.rows[0], "revision")


EDGES = Lookup(
    kind="edge",
    label=lambda edge: f"{edge.item} {'^' * edge.inverse}{edge.property}",
    query=_query,
    read=_read,
    decode=decode_statements,
    capacity=MAX_FORWARD_EDGES,
    weight=lambda edge: MAX_FORWARD_EDGES // MAX_INVERSE_EDGES if edge.inverse else 1,
)
