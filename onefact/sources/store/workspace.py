"""The folder beside a store in which its build keeps finished chunks, so that it can resume after a kill."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from isal.isal_zlib import crc32

from onefact.sources.dump.chunks import DumpChunk
from onefact.sources.store.format import FORMAT
from onefact.sources.store.stage import MAX_LISTED_PROBLEMS, TABLES, Staged
from onefact.support.errors import InputError

_STAGED, _ASSEMBLED = "staged.sqlite", "store.partial"

# The write-ahead log survives a power cut without waiting for the disk after every chunk.
_SETTINGS = """PRAGMA page_size = 16384; PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL;
               PRAGMA synchronous = NORMAL; PRAGMA secure_delete = OFF"""


class ChunkMark(NamedTuple):
    """Recognises a chunk when the dump is read again."""

    line: int
    size: int
    checksum: int

    @classmethod
    def of(cls, chunk: DumpChunk) -> "ChunkMark":
        return cls(chunk.first_line, len(chunk.data), crc32(chunk.data))


class Workspace:
    def __init__(self, folder: Path, database: sqlite3.Connection) -> None:
        self.folder = folder
        self.database = database
        self.assembled = folder / _ASSEMBLED

    def entities_in(self, mark: ChunkMark, *, skip_malformed: bool) -> int | None:
        """How many entities the chunk gave, if an earlier build finished it."""
        sql = "SELECT entities FROM chunks WHERE (line, size, checksum) = (?, ?, ?) AND (? OR NOT skipped)"
        found = self.database.execute(sql, (*mark, skip_malformed)).fetchone()
        return found[0] if found else None

    def keep_through(self, line: int) -> None:
        """Forget the chunks that start after this line, which came from another dump."""
        (cut,) = self.database.execute("SELECT min(line) FROM chunks WHERE line > ?", (line,)).fetchone()
        if cut is not None:
            with self.database:
                for table in (*TABLES, "chunks"):
                    self.database.execute(f"DELETE FROM {table} WHERE line >= ?", (cut,))

    def append(self, mark: ChunkMark, staged: Staged) -> None:
        # Attached anew each time, or statements prepared for the last chunk would read the wrong pages.
        self.database.execute("ATTACH ':memory:' AS chunk")
        self.database.deserialize(staged.database, name="chunk")
        with self.database:
            for table in TABLES:
                self.database.execute(f"INSERT INTO main.{table} SELECT * FROM chunk.{table}")
            row = (*mark, staged.entities, staged.skipped_lines, staged.last_edit)
            self.database.execute("INSERT INTO chunks VALUES (?, ?, ?, ?, ?, ?)", row)
        self.database.execute("DETACH chunk")

    def problems(self) -> list[tuple[int, str]]:
        sql = "SELECT line, problem FROM malformed ORDER BY line LIMIT ?"
        return self.database.execute(sql, (MAX_LISTED_PROBLEMS,)).fetchall()


def workspace_folder(store: Path) -> Path:
    return Path(f"{os.path.realpath(store)}.building")


@contextmanager
def open_workspace(store: Path) -> Iterator[Workspace]:
    """The folder is removed at the end, unless the build failed with more than a chunk finished."""
    folder = workspace_folder(store)
    folder.mkdir(exist_ok=True)
    worth_keeping = (folder / _STAGED).exists()
    try:
        with closing(_connect(folder)) as database:
            worth_keeping = True
            (folder / _ASSEMBLED).unlink(missing_ok=True)
            try:
                yield Workspace(folder, database)
                worth_keeping = False
            except BaseException:
                (folder / _ASSEMBLED).unlink(missing_ok=True)
                with suppress(sqlite3.Error):
                    database.rollback()
                    (worth_keeping,) = database.execute(
                        "SELECT count(*) > 1 AND sum(entities) FROM chunks"
                    ).fetchone()
                raise
    finally:
        if not worth_keeping:
            _clear(folder)
            with suppress(OSError):
                folder.rmdir()


def _clear(folder: Path) -> None:
    for name in (_STAGED, f"{_STAGED}-wal"):
        (folder / name).unlink(missing_ok=True)


def _connect(folder: Path) -> sqlite3.Connection:
    """Lock the staged rows, starting afresh if they are damaged or another release wrote them."""
    release = crc32(f"{version('onefact')} {FORMAT} {TABLES}".encode()) >> 1
    database = sqlite3.connect(folder / _STAGED, timeout=0)
    try:
        database.executescript(f"{_SETTINGS}; BEGIN EXCLUSIVE")
        written_by = database.execute("PRAGMA user_version").fetchone()[0]
        if not written_by:
            for table, columns in TABLES.items():
                database.execute(f"CREATE TABLE {table} ({columns})")
            database.execute(
                "CREATE TABLE chunks (line INTEGER PRIMARY KEY, size, checksum, entities, skipped, last_edit)"
            )
            database.execute(f"PRAGMA user_version = {release}")
        database.commit()
        if written_by in (0, release):
            return database
    except sqlite3.Error as error:
        database.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise InputError(
                f"Another build is working in {str(folder)!r}. Wait for it, or choose another output."
            ) from None
        if error.sqlite_errorcode not in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
            raise
    database.close()
    _clear(folder)
    return _connect(folder)
