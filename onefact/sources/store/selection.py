"""Chooses the staged records that go into the store."""

import sqlite3
from bisect import bisect
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.msgpack import Decoder

from onefact.sources.protocol import DESCRIBING_PROPERTIES
from onefact.sources.rows import StoredRow, items_in, other_qualifiers
from onefact.sources.store.format import ItemRecord

_decode_record = Decoder(ItemRecord).decode
_decode_rows = Decoder(list[StoredRow]).decode


class Choice(NamedTuple):
    superseded: set[int]
    """The copies of repeated items that lost."""
    repeated: int
    taken_from_later_dump: int


def choose_entities(database: sqlite3.Connection, min_sitelinks: int, first_lines: Sequence[int]) -> Choice:
    """Fill the tables `chosen` and `chosen_properties` with one copy of each entity.

    A copy loses to any with a higher revision. Of the rest, one from the last dump wins. `first_lines` are
    those of the dumps, whose lines are numbered as if they were one file.
    """
    database.create_function("dump_of", 1, lambda line: bisect(first_lines, line), deterministic=True)
    database.execute("CREATE TEMP TABLE chosen (item INTEGER PRIMARY KEY, staged, copy, sitelinks)")
    choose = """INSERT OR REPLACE INTO chosen
                SELECT item, i.rowid, copy, coalesce(prominence.sitelinks, i.sitelinks)
                FROM main.items i LEFT JOIN prominence USING (item)"""
    database.execute(f"{choose} ORDER BY item")
    superseded: set[int] = set()
    repeated = by_order = 0
    if database.execute("SELECT max(rowid) > (SELECT count(*) FROM chosen) FROM main.items").fetchone()[0]:
        repeated, by_order = _find_beaten(database, "items", "item")
        database.execute(
            f"""{choose} WHERE item IN (SELECT key FROM repeated_items) AND i.rowid NOT IN beaten_items
                ORDER BY item, dump_of(line), revision, digest, i.sitelinks"""
        )
        sql = "SELECT i.copy FROM main.items i JOIN chosen USING (item) WHERE i.copy != chosen.copy"
        superseded = {copy for (copy,) in database.execute(sql)}
    if min_sitelinks:
        _drop_obscure(database, min_sitelinks)

    repeated_properties, properties_by_order = _find_beaten(database, "properties", "id")
    database.execute("CREATE TEMP TABLE chosen_properties (id PRIMARY KEY, readable, record)")
    database.execute(
        """INSERT OR REPLACE INTO chosen_properties SELECT id, readable, record FROM main.properties
           WHERE rowid NOT IN beaten_properties ORDER BY id, dump_of(line), revision, record"""
    )
    return Choice(superseded, repeated + repeated_properties, by_order + properties_by_order)


def _find_beaten(database: sqlite3.Connection, table: str, key: str) -> tuple[int, int]:
    """List the table's repeated keys, and the rows that lose on revision.

    Give the number of those keys, and of those whose other rows come from several dumps.
    """
    database.execute(f"CREATE TEMP TABLE repeated_{table} (key PRIMARY KEY, newest)")
    repeated = database.execute(
        f"""INSERT INTO repeated_{table} SELECT {key}, max(revision) FROM main.{table}
            GROUP BY 1 HAVING count(*) > 1"""
    ).rowcount
    copies = f"main.{table} t CROSS JOIN repeated_{table} ON key = {key}"
    database.execute(
        f"CREATE TEMP TABLE beaten_{table} AS SELECT t.rowid FROM {copies} WHERE revision < newest"
    )
    (by_order,) = database.execute(
        f"""SELECT count(*) FROM (SELECT 1 FROM {copies} WHERE t.rowid NOT IN beaten_{table}
            GROUP BY key HAVING dump_of(min(line)) != dump_of(max(line)))"""
    ).fetchone()
    return repeated, by_order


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
    """With no `properties`, those of every statement and of its qualifiers."""
    for (record,) in records:
        for property, rows in _decode_record(record).statements.items():
            if properties is None or property in properties:
                for row in _decode_rows(rows):
                    yield from items_in([row[1]])
                    if properties is None:
                        yield from items_in(value for _, value in other_qualifiers(row))
