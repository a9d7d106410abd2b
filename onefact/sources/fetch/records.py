"""The file beside a fetched store that keeps its records, so that a fetch can resume or refresh."""

import os
import re
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

from onefact.sources.store.format import FORMAT
from onefact.support.errors import InputError, OnefactError

RESUMABLE = timedelta(days=7)

_APPLICATION_ID = int.from_bytes(b"1fcr")
_SCHEMA = f"""
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE records (id TEXT PRIMARY KEY, target TEXT, revision INTEGER, record BLOB);
CREATE TABLE current (id TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE unfinished (began TEXT NOT NULL);
"""
"""`current` lists the records that the unfinished fetch has got or checked."""
_ITEM_VALUE = re.compile(rb'("numeric-id":|"id":"Q|"unit":"[^"]*/Q)(\d+)(?=[,"}])')


class Kept(NamedTuple):
    target: str | None
    """The entity that the id leads to: itself, the item that it was merged into, or None."""
    revision: int | None
    record: bytes | None
    """None for an entity that is absent, or that a store would leave out."""


class Records:
    def __init__(self, database: sqlite3.Connection, today: date) -> None:
        self._database = database
        found = database.execute("SELECT began FROM unfinished").fetchone()
        self.resumed = bool(found) and today - date.fromisoformat(found[0]) <= RESUMABLE
        self.began: str = found[0] if self.resumed else today.isoformat()
        """No record that counts as current was checked before this day."""
        if not self.resumed:
            with database:
                self._end_fetch()
                database.execute("INSERT INTO unfinished VALUES (?)", (self.began,))

    def is_current(self, key: str) -> bool:
        return bool(self._database.execute("SELECT 1 FROM current WHERE id = ?", (key,)).fetchone())

    def version(self, key: str) -> tuple[str | None, int | None]:
        """The target and revision of what is kept, if anything is."""
        sql = "SELECT target, revision FROM records WHERE id = ?"
        return self._database.execute(sql, (key,)).fetchone() or (None, None)

    def get(self, key: str) -> Kept:
        sql = "SELECT target, revision, record FROM records WHERE id = ?"
        target, revision, packed = self._database.execute(sql, (key,)).fetchone()
        return Kept(target, revision, packed and zlib.decompress(packed))

    def put(self, records: Mapping[str, Kept]) -> None:
        rows = [(key, *one[:2], one.record and zlib.compress(one.record, 3)) for key, one in records.items()]
        self._database.executemany("INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?)", rows)
        self.confirm(records)

    def confirm(self, keys: Iterable[str]) -> None:
        with self._database:
            self._database.executemany("INSERT OR IGNORE INTO current VALUES (?)", zip(keys))

    def lines(self, keys: Iterable[str]) -> Iterator[bytes]:
        """A dump of these records, in which a value that was merged points to the item that it became."""
        sql = "SELECT substr(id, 2), substr(target, 2) FROM records WHERE target != id AND id LIKE 'Q%'"
        merged: dict[bytes, bytes] = {old.encode(): new.encode() for old, new in self._database.execute(sql)}

        def redirected(value: re.Match[bytes]) -> bytes:
            field, number = value.groups(b"")
            return field + merged.get(number, number)

        written = set()
        for target, _, record in map(self.get, sorted(keys)):
            if record and target not in written:
                written.add(target)
                yield _ITEM_VALUE.sub(redirected, record) + b"\n"

    def finish(self) -> None:
        """Drop the records that this fetch had no need of."""
        with self._database:
            self._database.execute("DELETE FROM records WHERE id NOT IN current")
            self._end_fetch()

    def _end_fetch(self) -> None:
        self._database.execute("DELETE FROM current")
        self._database.execute("DELETE FROM unfinished")


def records_file(store: Path) -> Path:
    return Path(f"{os.path.realpath(store)}.records")


@contextmanager
def open_records(store: Path, today: date) -> Iterator[Records]:
    """Locked against other fetches. A file that is left with no record is removed."""
    path = records_file(store)
    try:
        with closing(sqlite3.connect(path, timeout=0)) as database:
            _prepare(database, path)
            try:
                yield Records(database, today)
            finally:
                database.rollback()
                if not database.execute("SELECT 1 FROM records").fetchone():
                    database.close()
                    path.unlink()
    except (sqlite3.Error, zlib.error) as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            raise InputError(
                f"Another fetch is using {str(path)!r}. Wait for it, or choose another output."
            ) from None
        raise OnefactError(
            f"Cannot use {str(path)!r}: {error}. Check that its folder is writable and has room. "
            "If the file is damaged, delete it to fetch afresh."
        ) from None


def _prepare(database: sqlite3.Connection, path: Path) -> None:
    database.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
    header = "SELECT * FROM pragma_application_id, pragma_user_version"
    if not database.execute("SELECT 1 FROM sqlite_master").fetchone():
        database.executescript(f"BEGIN; {_SCHEMA} COMMIT")
    elif database.execute(header).fetchone() != (_APPLICATION_ID, FORMAT):
        raise InputError(f"{str(path)!r} was not written by this release's fetch. Move it, or delete it.")
    database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
