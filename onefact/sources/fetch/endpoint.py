"""Gets records from a SPARQL endpoint, in as few queries as its limits allow."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from onefact.model import ItemId, PropertyId, Text
from onefact.sources.dump.entities import ParsedItem, ParsedProperty
from onefact.sources.fetch.supplier import Supplied, others_needed
from onefact.sources.live import items, sparql
from onefact.sources.live.client import Client
from onefact.sources.live.inquiry import Inquiry
from onefact.sources.live.properties import PROPERTIES
from onefact.sources.live.sparql import Select, Solution
from onefact.sources.protocol import DEMONYM, names_of
from onefact.sources.rows import row_of
from onefact.sources.store.format import BRIEF_PROPERTIES

MAX_IDS = 1800
"""As many as fit in a form, each being listed six times."""

_ROWS_A_QUERY = 40_000
# Of real records, for the estimate and for the size of the first batch.
_ROWS_A_RECORD = {True: 400, False: 20}
_BYTES_A_ROW, _SECONDS_A_QUERY = 30, 5
_HALVINGS = MAX_IDS.bit_length() + 1
_MORE = (
    f"?article schema:about ?subject ; {sparql.ON_WIKIPEDIA} ?article schema:name ?title",
    *(sparql.in_language("?subject", "skos:altLabel", "?alias", language) for language in sparql.LANGUAGES),
    "?subject owl:sameAs ?merged",
)


@dataclass
class EndpointSupplier:
    client: Client

    def __post_init__(self) -> None:
        self._sizes = {whole: min(_ROWS_A_QUERY // rows, MAX_IDS) for whole, rows in _ROWS_A_RECORD.items()}

    def estimate(self, chosen: int) -> tuple[float, float, float]:
        rows = chosen * _ROWS_A_RECORD[True] + others_needed(chosen) * _ROWS_A_RECORD[False]
        requests = 12 + rows / _ROWS_A_QUERY
        return requests, rows * _BYTES_A_ROW, requests * _SECONDS_A_QUERY

    def items_of(self, titles: Sequence[str]) -> tuple[list[ItemId], list[str]]:
        found = {key: item for reply in _TITLES.replies(self.client, titles) for key, item in reply.items()}
        return list(found.values()), [title for title in titles if title not in found]

    def latest(self, ids: Sequence[str]) -> Iterator[dict[str, Supplied]]:
        """A check would take nearly as many requests as the records do."""
        return iter(())

    def records(self, ids: Sequence[str], *, whole: bool) -> Iterator[dict[str, Supplied]]:
        for named in PROPERTIES.replies(self.client, [key for key in ids if key[0] == "P"], _HALVINGS):
            yield {
                key: Supplied(key, None, ParsedProperty(key, None, one.label, list(one.aliases), True))
                if one
                else Supplied()
                for key, one in named.items()
            }
        merged: dict[ItemId, ItemId] = {}
        for reply in self._items([key for key in ids if key[0] == "Q"], whole):
            merged |= {key: one.target for key, one in reply.items() if one.target and one.target != key}
            yield {key: one for key, one in reply.items() if key not in merged}
        for reply in self._items(sorted(set(merged.values())), whole):
            yield {key: reply[target] for key, target in merged.items() if target in reply}

    def _items(self, ids: list[ItemId], whole: bool) -> Iterator[dict[ItemId, Supplied]]:
        """Each batch is sized by the last: smaller if that had to be halved, and else by its rows."""
        counts: list[int] = []

        def size(rows: Sequence[Solution]) -> int:
            counts.append(len(rows))
            return len(rows)

        properties = () if whole else BRIEF_PROPERTIES
        query, read = partial(_query, properties), partial(_read, not whole)
        inquiry = Inquiry(query=query, read=read, size=size, capacity=MAX_IDS)
        while batch := ids[: self._sizes[whole]]:
            del ids[: len(batch)]
            parts = 0
            for parts, reply in enumerate(inquiry.replies(self.client, batch, _HALVINGS), 1):  # noqa: B007
                yield dict(reply)
            by_rows = len(batch) * _ROWS_A_QUERY // max(counts[-1], 1)
            by_time = len(batch) // parts if parts > 1 else self._sizes[whole] * 3 // 2 + 1
            self._sizes[whole] = max(min(by_rows, by_time, MAX_IDS), 1)


def _query(properties: Sequence[PropertyId], ids: Sequence[ItemId]) -> Select:
    return items.select(sparql.entities("?subject", ids), properties, _MORE)


def _read(
    brief: bool, ids: Sequence[ItemId], rows: Sequence[Solution], complete: bool
) -> dict[str, Supplied]:
    if not complete:
        return {}
    aliases = defaultdict(list)
    for row in rows:
        if "alias" in row:
            aliases[sparql.entity_id(row["subject"])].append(row["alias"].value)
    found = items.entries(ids, rows)
    return {
        key: _supplied(key, one, aliases[key], brief) if (one := found[key]) else Supplied() for key in ids
    }


def _supplied(key: ItemId, entry: items.HeldItem, aliases: list[str], brief: bool) -> Supplied:
    if "merged" in entry.head and (target := sparql.entity_id(entry.head["merged"])).startswith("Q"):
        return Supplied(target)
    revision, sitelinks = sparql.count(entry.head, "revision"), sparql.count(entry.head, "links") or 0
    if entry.is_left_out():
        return Supplied(key, revision)
    demonyms = sorted(s.value.text for s in entry.statements.get(DEMONYM, ()) if isinstance(s.value, Text))
    labels = [entry.head[column].value for column in ("label_en", "label_mul") if column in entry.head]
    names = names_of(labels, entry.text("title"), aliases, demonyms)
    rows = {name: sorted(map(row_of, held), key=repr) for name, held in entry.statements.items()}
    item = ParsedItem(
        int(key[1:]), revision, sitelinks, entry.label, entry.description, names, rows, None, brief
    )
    return Supplied(key, revision, item)


def _titles_query(titles: Sequence[str]) -> Select:
    names = sparql.values("?name", sparql.literals(titles, ["en"]))
    body = f"{names} ?article schema:name ?name ; {sparql.ON_WIKIPEDIA} ?article schema:about ?item"
    return sparql.select("?name ?item", body, items.MAX_ROWS)


_TITLES: Inquiry[str, ItemId] = Inquiry(
    query=_titles_query,
    read=lambda titles, rows, complete: {row["name"].value: sparql.entity_id(row["item"]) for row in rows},
    capacity=sparql.MAX_FORM_BYTES,
    weight=lambda title: sparql.form_bytes(sparql.literals([title], ["en"])),
)
