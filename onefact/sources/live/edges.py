"""The statements along edges.

An item's own statements are bounded by the size of an item. Those that point to it are not (millions have the
United States as their country), so each inverse edge is a subquery with a limit of its own.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from onefact.model import ItemId, PropertyId
from onefact.sources.left_out import PUBLICATION_TYPE, is_left_out
from onefact.sources.live import claims, sparql
from onefact.sources.live.claims import StatementNode
from onefact.sources.live.decoding import decode_statements
from onefact.sources.live.inquiry import KeptInquiry
from onefact.sources.live.sparql import Select, Solution
from onefact.sources.protocol import INSTANCE_OF, MAX_STATEMENTS, Edge, Statements, in_order

MAX_ROWS = 50_000
MAX_FORWARD_EDGES, MAX_INVERSE_EDGES = 3000, 150
MAX_SORTED = 1000
"""Of an inverse edge with no more statements than this, the same are kept as a store keeps."""

_MAX_NODES = 900_000
"""Far more than `MAX_ROWS`, as one that is not read has no row. At a million Oxigraph plans a scan."""
_WANTED = f"FILTER({claims.IS_PART} || (BOUND(?inverse) && ?value = wikibase:BestRank))"
_KIND_OF_SUBJECT = f"""OPTIONAL {{ ?subject wdt:{INSTANCE_OF} ?class }}
OPTIONAL {{ ?subject wdt:{PUBLICATION_TYPE} ?published }}"""


def _query(edges: Sequence[Edge]) -> Select:
    about = "?inverse ?class ?published"
    nodes = sparql.subselect(
        f"?subject ?property ?statement {about}", sparql.union(_along(edges)), _MAX_NODES
    )
    revision = sparql.from_page("?subject", revision="schema:version")
    columns = f"{claims.COLUMNS} {about} ?revision ?revisionDumped"
    return sparql.select(columns, f"{nodes}\n{claims.PARTS}\n{revision}\n{_WANTED}", MAX_ROWS)


def _along(edges: Sequence[Edge]) -> Iterator[str]:
    groups: dict[tuple[PropertyId, bool], list[ItemId]] = defaultdict(list)
    for edge in edges:
        groups[edge.property, edge.inverse].append(edge.item)
    for (key, inverse), items in groups.items():
        held = f"?subject {sparql.prefixed('p', key)} ?statement"
        if inverse:
            pointing = sparql.union(_pointing(held, key, item) for item in items)
            yield f'{pointing} {_KIND_OF_SUBJECT} BIND("{key}" AS ?property) BIND(1 AS ?inverse)'
        else:
            yield f'{sparql.entities("?subject", items)} {held} BIND("{key}" AS ?property)'


def _pointing(held: str, key: PropertyId, item: ItemId) -> str:
    """The statements of the subjects with the lowest numbers, and one more to show that there are others."""
    some = sparql.subselect("?statement", f"?statement ps:{key} {sparql.prefixed('wd', item)}", MAX_SORTED)
    order = "ORDER BY STRLEN(STR(?subject)) STR(?subject)"
    return f"SELECT ?subject ?statement WHERE {{ {some} {held} }} {order} LIMIT {MAX_STATEMENTS + 1}"


def _read(edges: Sequence[Edge], rows: Sequence[Solution], complete: bool) -> dict[Edge, Statements]:
    if not complete:
        # Any statement may have lost its end date.
        return dict.fromkeys(edges, Statements((), complete=False))
    found: dict[Edge, list[StatementNode]] = defaultdict(list)
    for node in claims.nodes_in(row for row in rows if "inverse" not in row):
        found[Edge(node.subject, node.property)].append(node)
    for node in claims.nodes_in(row for row in rows if "inverse" in row):
        found[Edge(str(node.value()), node.property, inverse=True)].append(node)
    return {edge: (_inverse if edge.inverse else _forward)(found[edge]) for edge in edges}


def _forward(nodes: Sequence[StatementNode]) -> Statements:
    return in_order(claims.own_statements(nodes, _revision(nodes[0]) if nodes else None))


def _inverse(nodes: Sequence[StatementNode]) -> Statements:
    statements = (
        node.statement(has_preferred=not node.is_best, revision=_revision(node))
        for node in nodes
        if node.subject.startswith("Q") and not _has_left_out_subject(node)
    )
    return in_order(list(filter(None, statements)), complete=len(nodes) <= MAX_STATEMENTS)


def _has_left_out_subject(node: StatementNode) -> bool:
    classes = {sparql.entity_id(row["class"]) for row in node.rows if "class" in row}
    return is_left_out(classes, "published" in node.rows[0])


def _revision(node: StatementNode) -> int | None:
    return sparql.count(node.rows[0], "revision")


EDGES: KeptInquiry[Edge, Statements] = KeptInquiry(
    kind="edge",
    label=lambda edge: f"{edge.item} {'^' * edge.inverse}{edge.property}",
    query=_query,
    read=_read,
    decode=decode_statements,
    capacity=MAX_FORWARD_EDGES,
    weight=lambda edge: MAX_FORWARD_EDGES // MAX_INVERSE_EDGES if edge.inverse else 1,
)
