"""Items with their labels, classes and places: alone, or with all that `Source.describe` adds to them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from onefact.model import Item, ItemId, PropertyId
from onefact.sources import protocol
from onefact.sources.live import claims, sparql
from onefact.sources.live.claims import Claim
from onefact.sources.live.decoding import decode_item
from onefact.sources.live.left_out import is_left_out
from onefact.sources.live.lookup import Lookup
from onefact.sources.live.sparql import LANGUAGES, Query, Row
from onefact.sources.protocol import DESCRIBING_PROPERTIES, INSTANCE_OF

MAX_ROWS = 100_000
MAX_ITEMS = 1000
MAX_REACHED = 10_000

STEPS: tuple[Sequence[PropertyId], ...] = (
    *[protocol.PLACE_PROPERTIES] * protocol.MAX_PLACE_STEPS,
    [INSTANCE_OF],
    *[[protocol.SUBCLASS_OF]] * protocol.MAX_CLASS_STEPS,
)
"""Each step leads on from all the items reached so far."""

_TERMS = {"label": "rdfs:label", "description": "schema:description"}
_COLUMNS = " ".join(
    [
        claims.COLUMNS,
        *(f"?{term}_{language}" for term in _TERMS for language in LANGUAGES),
        "?links ?linksDumped ?revision ?revisionDumped",
    ]
)
_HEAD = "\n".join(
    [
        *(
            f"OPTIONAL {{ {sparql.in_language('?subject', link, f'?{term}_{language}', language)} }}"
            for term, link in _TERMS.items()
            for language in LANGUAGES
        ),
        sparql.from_page("?subject", links="wikibase:sitelinks", revision="schema:version"),
    ]
)
# The article is read as if it were a statement, since engines plan an OPTIONAL of several triples badly.
_TITLE = "title"
_ARTICLE = f'?statement schema:about ?subject ; {sparql.ON_WIKIPEDIA} BIND("{_TITLE}" AS ?property)'
_HELD = sparql.union([*(claims.held("", key) for key in DESCRIBING_PROPERTIES), _ARTICLE])
_PARTS = claims.parts(DESCRIBING_PROPERTIES, "schema:name")


def _describing(subjects: str) -> Query:
    """One row for each item, and the rows of its statements."""
    statements = sparql.subselect("?subject ?property ?statement", f"{subjects}\n{_HELD}", MAX_ROWS)
    body = sparql.union([f"{subjects}\n{_HEAD}", f"{statements}\n{_PARTS}"])
    return sparql.select(_COLUMNS, body, MAX_ROWS)


def _listed(variable: str, items: Sequence[ItemId]) -> str:
    return sparql.values(variable, (sparql.prefixed("wd", item) for item in items))


def _surrounding(items: Sequence[ItemId]) -> str:
    """One subquery a step. Each keeps distinct items only, where a path would list every route to them."""
    reached = _listed("?item0", items)
    for step, properties in enumerate(STEPS):
        here, via, there = f"?item{step}", f"?via{step}", f"?next{step}"
        onward = sparql.union(f"{here} p:{key} {via} . {via} ps:{key} {there}" for key in properties)
        result = "?subject" if step == len(STEPS) - 1 else f"?item{step + 1}"
        columns = f"DISTINCT (COALESCE(IF(?stay{step} = 1, {here}, {there}), {here}) AS {result})"
        body = f"{reached}\nOPTIONAL {{ {onward} }} VALUES ?stay{step} {{ 0 1 }}"
        reached = sparql.subselect(columns, body, MAX_REACHED)
    return reached


def _read(items: Sequence[ItemId], rows: Sequence[Row], complete: bool) -> dict[ItemId, Item | None]:
    heads = {sparql.entity_id(row["subject"]): row for row in rows if "statement" not in row}
    held: dict[ItemId, list[Claim]] = defaultdict(list)
    if complete:
        for claim in claims.claims_in(row for row in rows if "statement" in row):
            held[claim.subject].append(claim)
        if not heads.keys() >= set(items):
            raise ValueError("every item has a row, even one that does not exist")
    return {
        item: _item(item, heads.get(item, {}), held[item], complete)
        for item in {*items, *heads}
        if item.startswith("Q")
    }


def _item(item: ItemId, head: Row, held: Sequence[Claim], complete: bool) -> Item | None:
    if complete and not held and head.keys() == {"subject"}:
        return None
    revision = sparql.count(head, "revision")
    replies = {
        key: claims.own_statements([claim for claim in held if claim.property == key], revision)
        for key in DESCRIBING_PROPERTIES
    }
    if is_left_out([statement.value for statement in replies[INSTANCE_OF].statements]):
        return None
    titles = (row["value"].value for claim in held if claim.property == _TITLE for row in claim.rows)
    return Item(
        item,
        label=_first(head, "label_en", "label_mul") or min(titles, default=None),
        description=_first(head, "description_en", "description_mul"),
        sitelinks=sparql.count(head, "links") or 0,
        statements={key: reply.statements for key, reply in replies.items() if reply.statements},
        complete=complete and all(reply.complete for reply in replies.values()),
    )


def _first(row: Row, *columns: str) -> str | None:
    return next((row[column].value for column in columns if column in row), None)


ITEMS = Lookup(
    kind="item",
    label=str,
    query=lambda items: _describing(_listed("?subject", items)),
    read=_read,
    decode=decode_item,
    capacity=MAX_ITEMS,
)
SURROUNDINGS = replace(ITEMS, query=lambda items: _describing(_surrounding(items)))
