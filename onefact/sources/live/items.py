"""Items with their labels, and the statements that class and place them."""

from collections import defaultdict
from collections.abc import Sequence

from onefact.model import Item, ItemId
from onefact.sources.left_out import PUBLICATION_TYPE, is_left_out
from onefact.sources.live import claims, sparql
from onefact.sources.live.claims import Claim
from onefact.sources.live.decoding import decode_item
from onefact.sources.live.lookup import Lookup
from onefact.sources.live.sparql import LANGUAGES, Query, Row
from onefact.sources.protocol import DESCRIBING_PROPERTIES, INSTANCE_OF

MAX_ROWS = 100_000
MAX_ITEMS = 800

_TERMS = {"label": "rdfs:label", "description": "schema:description"}
_COLUMNS = " ".join(
    [
        claims.COLUMNS,
        *(f"?{term}_{language}" for term in _TERMS for language in LANGUAGES),
        "?published ?links ?linksDumped ?revision ?revisionDumped",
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
    ]
)
_ARTICLE = f"?article schema:about ?subject ; {sparql.ON_WIKIPEDIA} ?article schema:name ?title"


def _query(items: Sequence[ItemId]) -> Query:
    """One row for each item, one for its Wikipedia title, and the rows of its statements."""
    subjects = sparql.entities("?subject", items)
    held = sparql.union(claims.held(subjects, key) for key in DESCRIBING_PROPERTIES)
    statements = sparql.subselect("?subject ?property ?statement", held, MAX_ROWS)
    body = sparql.union([f"{subjects}\n{_HEAD}", f"{subjects} {_ARTICLE}", f"{statements}\n{claims.PARTS}"])
    return sparql.select(f"{_COLUMNS} ?title", body, MAX_ROWS)


def _read(items: Sequence[ItemId], rows: Sequence[Row], complete: bool) -> dict[ItemId, Item | None]:
    heads: dict[ItemId, Row] = defaultdict(dict)
    for row in rows:
        if "statement" not in row:
            heads[sparql.entity_id(row["subject"])] |= row
    held: dict[ItemId, list[Claim]] = defaultdict(list)
    if complete:
        for claim in claims.claims_in(row for row in rows if "statement" in row):
            held[claim.subject].append(claim)
        if not heads.keys() >= set(items):
            raise ValueError("every item has a row, even one that does not exist")
    return {item: _item(item, heads[item], held[item], complete) for item in items}


def _item(item: ItemId, head: Row, held: Sequence[Claim], complete: bool) -> Item | None:
    if complete and not held and head.keys() == {"subject"}:
        return None
    revision = sparql.count(head, "revision")
    replies = {
        key: claims.own_statements([claim for claim in held if claim.property == key], revision)
        for key in DESCRIBING_PROPERTIES
    }
    classes = [statement.value for statement in replies[INSTANCE_OF].statements if not statement.outranked]
    if is_left_out(classes, "published" in head):
        return None
    return Item(
        item,
        label=_first(head, "label_en", "label_mul", "title"),
        description=_first(head, "description_en", "description_mul"),
        sitelinks=sparql.count(head, "links") or 0,
        statements={key: reply.statements for key, reply in replies.items() if reply.statements},
        complete=complete and all(reply.complete for reply in replies.values()),
        whole=True,
    )


def _first(row: Row, *columns: str) -> str | None:
    return next((row[column].value for column in columns if column in row), None)


ITEMS = Lookup(kind="item", label=str, query=_query, read=_read, decode=decode_item, capacity=MAX_ITEMS)
