"""The statements along edges, and all the statements of items.

An item's own statements are bounded by the size of an item. Those that point to it are not (millions have the
United States as their country), so each inverse edge is a subquery with a limit of its own.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from onefact.model import ItemId, PropertyId
from onefact.sources.left_out import PUBLICATION_TYPE, is_left_out
from onefact.sources.live import claims, sparql
from onefact.sources.live.claims import Claim
from onefact.sources.live.decoding import decode_statements
from onefact.sources.live.lookup import Lookup
from onefact.sources.live.sparql import Query, Row
from onefact.sources.protocol import INSTANCE_OF, MAX_STATEMENTS, Edge, Statements, joined

MAX_ROWS = 50_000
MAX_FORWARD_EDGES, MAX_INVERSE_EDGES, MAX_RECORDS = 3000, 150, 10

_CUT = Statements((), complete=False)
"""The reply where rows were lost, since any statement may have lost its rank or its end date."""
_KIND_OF_SUBJECT = f"""OPTIONAL {{ ?subject wdt:{INSTANCE_OF} ?class }}
OPTIONAL {{ ?subject wdt:{PUBLICATION_TYPE} ?published }}"""


def _reading(statement_nodes: str) -> Query:
    about = "?inverse ?class ?published"
    start = sparql.subselect(f"?subject ?property ?statement {about}", statement_nodes, MAX_ROWS)
    revision = sparql.from_page("?subject", revision="schema:version")
    return sparql.select(
        f"{claims.COLUMNS} {about} ?revision ?revisionDumped",
        f"{start}\n{claims.PARTS}\n{revision}",
        MAX_ROWS,
    )


def _along(edges: Sequence[Edge]) -> Iterator[str]:
    groups: dict[tuple[PropertyId, bool], list[ItemId]] = defaultdict(list)
    for edge in edges:
        groups[edge.property, edge.inverse].append(edge.item)
    for (property_id, inverse), items in groups.items():
        if not inverse:
            yield claims.held(sparql.entities("?subject", items), property_id)
            continue
        link = sparql.prefixed("ps", property_id)
        pointing = sparql.union(
            f"SELECT ?statement WHERE {{ ?statement {link} {value} }} LIMIT {MAX_STATEMENTS + 1}"
            for value in (sparql.prefixed("wd", item) for item in items)
        )
        yield f"{claims.held(pointing, property_id)} {_KIND_OF_SUBJECT} BIND(1 AS ?inverse)"


def _all_of(items: Sequence[ItemId]) -> str:
    return (
        f"{sparql.entities('?subject', items)} ?subject ?claim ?statement . ?statement wikibase:rank ?rank "
        f'BIND(STRAFTER(STR(?claim), "{sparql.NAMESPACES["p"]}") AS ?property)'
    )


def _read_edges(edges: Sequence[Edge], rows: Sequence[Row], complete: bool) -> dict[Edge, Statements]:
    if not complete:
        return dict.fromkeys(edges, _CUT)
    found: dict[Edge, list[Claim]] = defaultdict(list)
    for claim in claims.claims_in(row for row in rows if "inverse" not in row):
        found[Edge(claim.subject, claim.property)].append(claim)
    for claim in claims.claims_in(row for row in rows if "inverse" in row):
        found[Edge(str(claim.value()), claim.property, inverse=True)].append(claim)
    return {edge: (_inverse if edge.inverse else _forward)(found[edge]) for edge in edges}


def _read_records(items: Sequence[ItemId], rows: Sequence[Row], complete: bool) -> dict[ItemId, Statements]:
    if not complete:
        return dict.fromkeys(items, _CUT)
    found: dict[ItemId, dict[PropertyId, list[Claim]]] = {item: defaultdict(list) for item in items}
    for claim in claims.claims_in(rows):
        found[claim.subject][claim.property].append(claim)
    return {item: joined({key: _forward(held) for key, held in found[item].items()}) for item in items}


def _forward(found: Sequence[Claim]) -> Statements:
    return claims.own_statements(found, _revision(found[0]) if found else None)


def _inverse(found: Sequence[Claim]) -> Statements:
    statements = (
        claim.statement(has_preferred=not claim.is_best, revision=_revision(claim))
        for claim in found
        if claim.subject.startswith("Q") and not _has_left_out_subject(claim)
    )
    return claims.ordered(statements, complete=len(found) <= MAX_STATEMENTS)


def _has_left_out_subject(claim: Claim) -> bool:
    classes = {sparql.entity_id(row["class"]) for row in claim.rows if "class" in row}
    return is_left_out(classes, "published" in claim.rows[0])


def _revision(claim: Claim) -> int | None:
    return sparql.count(claim.rows[0], "revision")


EDGES: Lookup[Edge, Statements] = Lookup(
    kind="edge",
    label=lambda edge: f"{edge.item} {'^' * edge.inverse}{edge.property}",
    query=lambda edges: _reading(sparql.union(_along(edges))),
    read=_read_edges,
    decode=decode_statements,
    capacity=MAX_FORWARD_EDGES,
    weight=lambda edge: MAX_FORWARD_EDGES // MAX_INVERSE_EDGES if edge.inverse else 1,
)
RECORDS: Lookup[ItemId, Statements] = Lookup(
    kind="record",
    label=str,
    query=lambda items: _reading(_all_of(items)),
    read=_read_records,
    decode=decode_statements,
    capacity=MAX_RECORDS,
)
