"""Reads the table of sitelink counts that overrides a dump's own."""

import os
import re
import sqlite3

from onefact.sources.dump.schema import MAX_ITEM_NUMBER
from onefact.support.errors import InputError
from onefact.support.tables import Column, Row, read_table

_COLUMNS = (
    Column("item", ("qid", "id", "entity"), required=True),
    Column("sitelinks", ("prominence", "count", "links"), required=True),
)
_ITEM = re.compile(r"(?:<?https?://\S+/|wd:)?Q([0-9]{1,12})>?", re.IGNORECASE)
_COUNT = re.compile(r"\+?\d{1,15}(?:[.,]0{1,2})?|\d(?:[.,]\d+)?[eE]\+?0?\d")


def load_prominence(database: sqlite3.Connection, path: str | os.PathLike[str] | None) -> None:
    """Fill the table `prominence`, which stays empty if there is no file."""
    database.execute("CREATE TEMP TABLE prominence (item INTEGER PRIMARY KEY, sitelinks NOT NULL)")
    if path is None:
        return
    latest: Row | None = None

    def pair(row: Row) -> tuple[int, int]:
        nonlocal latest
        latest = row
        return _item(row), _count(row)

    rows = read_table(path, _COLUMNS, positional=True)
    # An item may be repeated with the same count. Another count gives a null, which the table refuses.
    sql = """INSERT INTO prominence VALUES (?, ?)
             ON CONFLICT (item) DO UPDATE SET sitelinks =
             CASE sitelinks WHEN excluded.sitelinks THEN sitelinks END"""
    try:
        with database:
            database.executemany(sql, map(pair, rows))
    except sqlite3.IntegrityError:
        assert latest is not None
        raise InputError(
            f"{latest.where}: Q{_item(latest)} already has another count. Keep one row for each item."
        ) from None
    if latest is None:
        raise InputError(f"{os.fspath(path)!r} has no rows. Give it rows such as Q42,117.")


def _item(row: Row) -> int:
    match = _ITEM.fullmatch(text := row.text("item"))
    if not match or int(match[1]) > MAX_ITEM_NUMBER:
        raise InputError(
            f"{row.where}: {text[:40]!r} is not an item's id, such as Q42. "
            "Give two columns, named item and sitelinks."
        )
    return int(match[1])


def _count(row: Row) -> int:
    """A spreadsheet may write 30 as 30.0 or 3.0E+01. 1.250 and 1,250 have two meanings each."""
    text = row.text("sitelinks")
    if not _COUNT.fullmatch(text) or not (count := float(text.replace(",", "."))).is_integer():
        raise InputError(f"{row.where}: {text[:40]!r} is not a count. Write a whole number in digits alone.")
    return int(count)
