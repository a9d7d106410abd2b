"""Writes a store's indexes from the staged rows: names, typo candidates and inverse statements."""

import sqlite3
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from operator import itemgetter
from typing import Any

from msgspec import Raw
from msgspec.msgpack import Decoder, Encoder

from onefact.model import Property
from onefact.sources.local import index_property_names
from onefact.sources.protocol import MAX_NAMESAKES, MAX_STATEMENTS, NameKind
from onefact.sources.store import typos
from onefact.sources.store.format import PROPERTY_BITS, PropertyRecord

TYPO_MIN_SITELINKS = 8
MAX_TYPO_NAMES = 400_000

_encode = Encoder().encode
_decode_links = Decoder(list[tuple[int, int, Raw, int | None]]).decode
_decode_property = Decoder(PropertyRecord).decode
_first = itemgetter(0)

_NAMES = "main.names n CROSS JOIN chosen c ON c.item = n.item AND c.copy = n.copy"


def index_properties(database: sqlite3.Connection, select: str, table: str) -> None:
    rows = database.execute(select)
    index = index_property_names(Property(id, *_decode_property(record)) for id, record in rows)
    entries = ((key, " ".join(index[key])) for key in sorted(index))
    database.executemany(f"INSERT INTO {table} VALUES (?, ?)", entries)


def index_names(database: sqlite3.Connection, min_sitelinks: int) -> int:
    sql = f"SELECT key, n.item, sitelinks, kind FROM {_NAMES} WHERE sitelinks >= ? ORDER BY 1, 3 DESC, 2"
    records = _name_records(database.execute(sql, (min_sitelinks,)))
    return database.executemany("INSERT INTO store.names VALUES (?, ?)", records).rowcount


def _name_records(rows: Iterable[tuple[Any, ...]]) -> Iterator[tuple[str, bytes]]:
    for key, group in groupby(rows, _first):
        candidates = [row[1:] for row in islice(group, MAX_NAMESAKES + 1)]
        yield key, _encode((len(candidates) <= MAX_NAMESAKES, candidates[:MAX_NAMESAKES]))


def index_typos(database: sqlite3.Connection, min_sitelinks: int) -> None:
    prominent = database.execute(
        f"""SELECT key, text FROM {_NAMES} WHERE sitelinks >= ? AND kind < ? AND length(key) BETWEEN ? AND ?
            ORDER BY sitelinks DESC, n.item, kind, key""",
        (
            max(min_sitelinks, TYPO_MIN_SITELINKS),
            NameKind.DEMONYM.value,
            typos.MIN_KEY_LENGTH - 1,
            typos.MAX_NAME_LENGTH,
        ),
    )
    spellings: dict[str, str] = {}
    for key, text in prominent:
        spellings.setdefault(key, text)
        if len(spellings) == MAX_TYPO_NAMES:
            break
    prominent.close()
    buckets: dict[str, list[str]] = {}
    for key in spellings:
        for piece in typos.pieces_of_name(key):
            buckets.setdefault(piece, []).append(key)
    database.executemany("INSERT INTO store.spellings VALUES (?, ?)", sorted(spellings.items()))
    rows = ((piece, "\n".join(buckets[piece])) for piece in sorted(buckets))
    database.executemany("INSERT INTO store.typos VALUES (?, ?)", rows)


def index_inverse(database: sqlite3.Connection, superseded: set[int], min_sitelinks: int) -> None:
    """Statements by obscure items stay, so that leaving those items out never makes several answers one."""
    wanted = f"WHERE edge >> {PROPERTY_BITS} IN (SELECT item FROM chosen)" if min_sitelinks else ""
    links = database.execute(f"SELECT edge, entries FROM main.links {wanted} ORDER BY edge")
    database.executemany("INSERT INTO store.inverse VALUES (?, ?)", _inverse_records(links, superseded))


def _inverse_records(links: Iterable[tuple[int, bytes]], superseded: set[int]) -> Iterator[tuple[int, bytes]]:
    for edge, group in groupby(links, _first):
        entries: list[tuple[int, int, Raw, int | None]] = []
        for _, staged in group:
            decoded = _decode_links(staged)
            entries += [entry for entry in decoded if entry[1] not in superseded] if superseded else decoded
            if len(entries) > 4 * MAX_STATEMENTS:
                entries.sort(key=_first)
                del entries[MAX_STATEMENTS + 1 :]
        if entries:
            entries.sort(key=_first)
            kept = [(subject, row, revision) for subject, _, row, revision in entries[:MAX_STATEMENTS]]
            yield edge, _encode((len(entries) <= MAX_STATEMENTS, kept))
