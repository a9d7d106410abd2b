"""The file beside a fetched store that keeps its records, so that a fetch can resume or refresh."""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from datetime import date, timedelta
from pathlib import Path

from msgspec import DecodeError, msgpack

from onefact.sources.dump.entities import ParsedItem, ParsedProperty
from onefact.sources.fetch.supplier import Supplied
from onefact.sources.rows import redirected
from onefact.sources.store.format import FORMAT
from onefact.support.errors import InputError, OnefactError

RESUMABLE = timedelta(days=7)

_APPLICATION_ID = int.from_bytes(b"1fcr")
_SCHEMA = f"""
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT};
DROP TABLE IF EXISTS records; DROP TABLE IF EXISTS current; DROP TABLE IF EXISTS unfinished;
CREATE TABLE records (id TEXT PRIMARY KEY, whole, service, target, revision, record);
CREATE TABLE unfinished (began TEXT NOT NULL, service TEXT NOT NULL);
"""
"""`whole` is null until the unfinished fetch has got or checked the record, which makes it current."""


class Records:
    """Those that came from `service`, since another's may differ under the same revision."""

    def __init__(self, database: sqlite3.Connection, service: str, today: date) -> None:
        self._database, self._service = database, service
        found = database.execute("SELECT began FROM unfinished WHERE service = ?", (service,)).fetchone()
        self.resumed = bool(found) and today - date.fromisoformat(found[0]) <= RESUMABLE
        self.began: str = found[0] if self.resumed else today.isoformat()
        """No record that counts as current was checked before this day."""
        if not self.resumed:
            with database:
                database.execute("UPDATE records SET whole = NULL")
                database.execute("DELETE FROM unfinished")
                database.execute("INSERT INTO unfinished VALUES (?, ?)", (self.began, service))

    def is_current(self, key: str, *, whole: bool = False) -> bool:
        sql = "SELECT 1 FROM records WHERE id = ? AND whole >= ?"
        return bool(self._database.execute(sql, (key, whole)).fetchone())

    def get(self, key: str) -> Supplied:
        sql = "SELECT target, revision, record FROM records WHERE id = ? AND service = ?"
        target, revision, record = self._database.execute(sql, (key, self._service)).fetchone() or [None] * 3
        shape: type = ParsedItem if key[0] == "Q" else ParsedProperty
        return Supplied(target, revision, record and msgpack.decode(record, type=shape))

    def put(self, records: Mapping[str, Supplied], *, whole: bool) -> None:
        with self._database:
            for key, (target, revision, entity) in records.items():
                row = key, whole, self._service, target, revision, entity and msgpack.encode(entity)
                self._database.execute("INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?, ?, ?)", row)

    def doubt(self, keys: Iterable[str]) -> None:
        """Have the next fetch download these again."""
        with self._database:
            self._database.executemany("DELETE FROM records WHERE id = ?", zip(keys))

    def entities(self, keys: Iterable[str]) -> Iterator[ParsedItem | ParsedProperty]:
        """Each from the first key that leads to it. A merged value points to the item that it became."""
        sql = "SELECT id, target FROM records WHERE whole >= 0 AND target != id AND id LIKE 'Q%'"
        merged = {int(old[1:]): int(new[1:]) for old, new in self._database.execute(sql)}
        written = set()
        for target, _, entity in map(self.get, filter(self.is_current, keys)):
            if entity and target not in written:
                written.add(target)
                if merged and isinstance(entity, ParsedItem):
                    for rows in entity.statements.values():
                        rows[:] = (redirected(row, merged) for row in rows)
                yield entity

    def finish(self) -> None:
        """Drop the records that this fetch had no need of."""
        with self._database:
            self._database.execute("DELETE FROM records WHERE whole IS NULL")
            self._database.execute("DELETE FROM unfinished")


def records_file(store: Path) -> Path:
    return Path(f"{os.path.realpath(store)}.records")


@contextmanager
def open_records(store: Path, service: str, today: date) -> Iterator[Records]:
    """Locked against other fetches. A file that is left with no record is removed."""
    path = records_file(store)
    try:
        with closing(sqlite3.connect(path, timeout=0)) as database:
            _prepare(database, path)
            try:
                yield Records(database, service, today)
            finally:
                database.rollback()
                if not database.execute("SELECT 1 FROM records").fetchone():
                    database.close()
                    path.unlink()
    except (sqlite3.Error, DecodeError) as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            raise InputError(
                f"Another fetch is using {str(path)!r}. Wait for it, or choose another output."
            ) from None
        raise OnefactError(
            f"Cannot use {str(path)!r}: {error}. Check that its folder is writable and has room. "
            "If the file is damaged, delete it to fetch afresh."
        ) from None


def _prepare(database: sqlite3.Connection, path: Path) -> None:
    """The records of an earlier release do not say where they came from, and so are fetched again."""
    database.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
    header = "SELECT * FROM pragma_application_id, pragma_user_version"
    application, version = database.execute(header).fetchone()
    is_new = not database.execute("SELECT 1 FROM sqlite_master").fetchone()
    if not is_new and (application != _APPLICATION_ID or version > FORMAT):
        raise InputError(f"{str(path)!r} was not written by this release's fetch. Move it, or delete it.")
    if is_new or version < FORMAT:
        database.executescript(f"BEGIN; {_SCHEMA} COMMIT")
    database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
