"""Items with their labels and their own statements: all of those, or the ones that class and place them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from onefact.model import Item, ItemId, PropertyId, Statement
from onefact.sources import protocol
from onefact.sources.left_out import PUBLICATION_TYPE, is_left_out
from onefact.sources.live import claims, sparql
from onefact.sources.live.claims import StatementNode
from onefact.sources.live.decoding import decode_item, decode_statements
from onefact.sources.live.inquiry import KeptInquiry
from onefact.sources.live.sparql import LANGUAGES, RdfTerm, Select, Solution
from onefact.sources.protocol import DESCRIBING_PROPERTIES, INSTANCE_OF, Statements, in_order, joined

MAX_ROWS = 60_000
MAX_ITEMS, MAX_RECORDS = 500, 10

_TERMS = {"label": "rdfs:label", "description": "schema:description"}
_COLUMNS = " ".join(
    [
        claims.COLUMNS,
        *(f"?{term}_{language}" for term in _TERMS for language in LANGUAGES),
        "?article ?title ?alias ?merged ?published ?links ?linksDumped ?revision ?revisionDumped",
    ]
)
_HEAD = "\n".join(
    [
        *(
            f"OPTIONAL {{ {sparql.in_language('?subject', link, f'?{term}_{language}', language)} }}"
            for term, link in _TERMS.items()
            for language in LANGUAGES
        ),
        f"OPTIONAL {{ ?subject wdt:{PUBLICATION_TYPE} ?published }}",
        sparql.from_page("?subject", links="wikibase:sitelinks", revision="schema:version"),
        # An item with no label goes by its Wikipedia title. Any other is spared a row for each sitelink.
        "BIND(COALESCE(?label_en, ?label_mul, ?subject) AS ?named) OPTIONAL { ?article schema:about ?named }",
    ]
)
_WIKIPEDIA = "https://en.wikipedia.org/wiki/"


class HeldItem(NamedTuple):
    """What an endpoint holds of one item."""

    head: Solution
    statements: dict[PropertyId, list[Statement]]

    @property
    def label(self) -> str | None:
        return self.text("label_en", "label_mul", "title")

    @property
    def description(self) -> str | None:
        return self.text("description_en", "description_mul")

    def text(self, *columns: str) -> str | None:
        return next((self.head[column].value for column in columns if column in self.head), None)

    def is_left_out(self) -> bool:
        classes = [one.value for one in self.statements.get(INSTANCE_OF, ()) if not one.outranked]
        return is_left_out(classes, "published" in self.head)


def select(subjects: str, properties: Iterable[PropertyId] = (), more: Iterable[str] = ()) -> Select:
    """Rows for each item, for each of `more` patterns, and for its statements of these properties or all."""
    links = ", ".join(f"p:{key}" for key in properties)
    # With the properties in VALUES, a planner may start from all of their statements.
    chosen = f"FILTER({claims.IS_PART}) " + (f"FILTER(?claim IN ({links}))" if links else "")
    held = f"{subjects} ?subject ?claim ?statement ."
    name = f'BIND(STRAFTER(STR(?claim), "{sparql.NAMESPACES["p"]}") AS ?property)'
    about = (f"{subjects}\n{pattern}" for pattern in (_HEAD, *more))
    return sparql.select(
        _COLUMNS, sparql.union([*about, f"{held} {chosen}\n{claims.PARTS} {name}"]), MAX_ROWS
    )


def entries(items: Sequence[ItemId], rows: Sequence[Solution]) -> dict[ItemId, HeldItem | None]:
    """Of every item in the rows, which must be complete. None for one that does not exist."""
    heads: dict[ItemId, Solution] = defaultdict(dict)
    for row in rows:
        if "statement" not in row:
            head = heads[sparql.entity_id(row["subject"])]
            head |= row
            if "article" in row and (address := row["article"].value).startswith(_WIKIPEDIA):
                head["title"] = RdfTerm(
                    "literal", unquote(address.removeprefix(_WIKIPEDIA)).replace("_", " ")
                )
    if not heads.keys() >= set(items):
        raise ValueError("every item has a row, even one that does not exist")
    nodes: dict[tuple[ItemId, PropertyId], list[StatementNode]] = defaultdict(list)
    for node in claims.nodes_in(row for row in rows if "statement" in row):
        nodes[node.subject, node.property].append(node)
    found = {item: HeldItem(head, {}) for item, head in heads.items() if item.startswith("Q")}
    for (item, key), held in sorted(nodes.items()):
        if item in found and (own := claims.own_statements(held, sparql.count(heads[item], "revision"))):
            found[item].statements[key] = own
    return {item: one if one.statements or len(one.head) > 1 else None for item, one in found.items()}


def _with_surroundings(items: Sequence[ItemId]) -> str:
    """Binds ?subject to all the items of `Source.describe`, in a subquery for each step upwards."""
    steps: list[Sequence[PropertyId]] = [protocol.PLACE_PROPERTIES] * protocol.MAX_PLACE_STEPS
    steps += [(INSTANCE_OF,), *[(protocol.SUBCLASS_OF,)] * protocol.MAX_CLASS_STEPS]
    reached = sparql.entities("?n0", items)
    for level, keys in enumerate(steps):
        here, there = f"?n{level}", "?subject" if level == len(steps) - 1 else f"?n{level + 1}"
        # Each row is copied once for each property, to take its value, and once more to stay where it is.
        lines, chosen = [reached], here
        for key in keys:
            node = f"{here}{key}"
            lines.append(
                f"OPTIONAL {{ {here} p:{key} {node} }} BIND(COALESCE({node}, {here}) AS {node}b) "
                f"OPTIONAL {{ {node}b ps:{key} {node}v }}"
            )
            chosen = f'IF({here}way = "{key}", {node}v, {chosen})'
        ways = sparql.values(f"{here}way", [f'"{key}"' for key in ("stay", *keys)])
        lines += ways, f"BIND(COALESCE({chosen}, {here}) AS {there})"
        # What a limit cuts here is asked for later, since `surroundings.describe` walks the replies itself.
        reached = sparql.subselect(f"DISTINCT {there}", "\n".join(lines), MAX_ROWS)
    return reached


def _read_items(
    items: Sequence[ItemId], rows: Sequence[Solution], complete: bool
) -> dict[ItemId, Item | None]:
    if not complete:
        return {item: Item(item, None, None, 0, {}, complete=False) for item in items}
    return {item: entry and _item(item, entry) for item, entry in entries(items, rows).items()}


def _item(item: ItemId, entry: HeldItem) -> Item | None:
    if entry.is_left_out():
        return None
    replies = {key: in_order(held) for key, held in entry.statements.items()}
    return Item(
        item,
        label=entry.label,
        description=entry.description,
        sitelinks=sparql.count(entry.head, "links") or 0,
        statements={key: reply.statements for key, reply in replies.items()},
        complete=all(reply.complete for reply in replies.values()),
        whole=True,
    )


def _read_records(
    items: Sequence[ItemId], rows: Sequence[Solution], complete: bool
) -> dict[ItemId, Statements]:
    if not complete:
        return dict.fromkeys(items, Statements((), complete=False))
    held = {item: entry.statements if entry else {} for item, entry in entries(items, rows).items()}
    return {item: joined({key: in_order(own) for key, own in held[item].items()}) for item in items}


ITEMS = KeptInquiry(
    kind="item",
    wider=lambda items: select(_with_surroundings(items), DESCRIBING_PROPERTIES),
    query=lambda items: select(sparql.entities("?subject", items), DESCRIBING_PROPERTIES),
    read=_read_items,
    decode=decode_item,
    capacity=MAX_ITEMS,
)
RECORDS = KeptInquiry(
    kind="record",
    query=lambda items: select(sparql.entities("?subject", items)),
    read=_read_records,
    decode=decode_statements,
    capacity=MAX_RECORDS,
)
