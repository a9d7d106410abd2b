"""Chooses the staged records that go into the store."""

import sqlite3
from collections.abc import Collection, Iterable, Iterator

from msgspec.msgpack import Decoder

from onefact.sources.protocol import DESCRIBING_PROPERTIES
from onefact.sources.store.format import ItemRecord
from onefact.sources.store.rows import Row

_decode_record = Decoder(ItemRecord).decode
_decode_rows = Decoder(list[Row]).decode


def choose_items(database: sqlite3.Connection, min_sitelinks: int) -> set[int]:
    """Fill the table `chosen`, and give the copies of repeated items that lost to a later revision."""
    database.execute("CREATE TEMP TABLE chosen (item INTEGER PRIMARY KEY, staged, copy, sitelinks)")
    database.execute(
        """INSERT OR REPLACE INTO chosen
           SELECT item, items.rowid, copy, coalesce(prominence.sitelinks, items.sitelinks)
           FROM main.items LEFT JOIN prominence USING (item)
           ORDER BY item, revision, digest, items.sitelinks"""
    )
    superseded: set[int] = set()
    if database.execute("SELECT max(rowid) > (SELECT count(*) FROM chosen) FROM main.items").fetchone()[0]:
        sql = "SELECT i.copy FROM main.items i JOIN chosen USING (item) WHERE i.copy != chosen.copy"
        superseded = {copy for (copy,) in database.execute(sql)}
    if min_sitelinks:
        _drop_obscure(database, min_sitelinks)
    return superseded


def _drop_obscure(database: sqlite3.Connection, min_sitelinks: int) -> None:
    """Spare the values and units of prominent items, and whatever classes or places those, however far up."""
    database.execute("CREATE TEMP TABLE spared (item UNIQUE)")
    records = "SELECT record FROM {} JOIN main.items i ON i.rowid = staged WHERE {}"
    prominent = database.execute(records.format("chosen", "chosen.sitelinks >= ?"), (min_sitelinks,))
    spare = "INSERT OR IGNORE INTO spared SELECT item FROM chosen WHERE item = ? AND sitelinks < ?"
    database.executemany(spare, ((item, min_sitelinks) for item in _values(prominent, None)))
    done = 0
    while (last := database.execute("SELECT count(*) FROM spared").fetchone()[0]) > done:
        newest = records.format("spared JOIN chosen USING (item)", "spared.rowid > ? AND spared.rowid <= ?")
        values = _values(database.execute(newest, (done, last)), DESCRIBING_PROPERTIES)
        database.executemany(spare, ((item, min_sitelinks) for item in values))
        done = last
    sql = "DELETE FROM chosen WHERE sitelinks < ? AND item NOT IN (SELECT item FROM spared)"
    database.execute(sql, (min_sitelinks,))


def _values(records: Iterable[tuple[bytes]], properties: Collection[str] | None) -> Iterator[int]:
    for (record,) in records:
        for property, rows in _decode_record(record).statements.items():
            if properties is None or property in properties:
                for _, value, _, _ in _decode_rows(rows):
                    if type(value) is int:
                        yield value
                    elif type(value) is list and len(value) == 2 and value[1] is not None:
                        yield value[1]
