"""Opens a store's file, and queries it from any thread or forked process."""

import json
import os
import sqlite3
import struct
import threading
import weakref
from collections.abc import Collection
from contextlib import closing
from hashlib import sha256
from pathlib import Path
from typing import IO, Any

import msgspec

from onefact.sources.protocol import StrPath
from onefact.sources.store.format import APPLICATION_ID, CHECKSUM_BYTES, FORMAT, StoreSummary
from onefact.sources.store.indexes import index_properties
from onefact.support.errors import InputError, SourceUnavailable

_CACHE_KIB, _BLOCK_BYTES = 32 << 10, 1 << 20
_HEADER = struct.Struct(">16sH10xI28xI4xI")
_BUILD = "`onefact store build DUMP -o STORE`"

# Held across a fork, so that no child inherits SQLite in the middle of a query.
_lock = threading.RLock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release)


class StoreFile:
    def __init__(self, path: StrPath) -> None:
        self.name = os.fspath(path)
        self._path = Path(path).absolute()
        self._closed = False
        self._check_header()
        try:
            with _lock:
                self._connection, self.summary = self._connect()
        except (sqlite3.Error, msgspec.DecodeError, TypeError, UnicodeDecodeError) as error:
            raise InputError(self.damage(error)) from None
        self._process = os.getpid()

    def query(self, sql: str, *parameters: object) -> list[Any]:
        with _lock:
            if self._closed:
                raise SourceUnavailable(f"The store {self.name!r} has been closed. Open it again.")
            try:
                if self._process != os.getpid():
                    self._reconnect()
                return self._connection.execute(sql, parameters).fetchall()
            except sqlite3.Error as error:
                raise SourceUnavailable(self.damage(error)) from None
            finally:
                # SQLite would mix the pages that it holds with the new ones. A rename over it does no harm.
                if _stamp(self._file) != self._stamp:
                    raise SourceUnavailable(
                        f"The store {self.name!r} was overwritten while in use. Open it again."
                    )

    def look_up(self, table: str, key: str, column: str, keys: Collection[Any]) -> dict[Any, Any]:
        """One column of the rows that have these keys, in one query however many they are."""
        if not keys:
            return {}
        sql = f"SELECT t.{key}, t.{column} FROM json_each(?) j CROSS JOIN {table} t ON t.{key} = j.value"
        # In order, neighbouring keys find their pages already read.
        return dict(self.query(sql, json.dumps(sorted(keys))))

    def close(self) -> None:
        with _lock:
            self._closed = True
            self._connection.close()
            self._file.close()

    def damage(self, error: Exception) -> str:
        cause = ascii(str(error)[:80])[1:-1]
        return f"The store {self.name!r} cannot be read ({cause}). Copy it again, or rebuild it."

    def _connect(self) -> tuple[sqlite3.Connection, StoreSummary]:
        uri = f"{self._path.as_uri()}?mode=ro&immutable=1"
        connection = sqlite3.connect(uri, uri=True, check_same_thread=False)
        try:
            connection.execute(f"PRAGMA cache_size = -{_CACHE_KIB}")
            (text,) = connection.execute("SELECT json FROM summary").fetchone() or ("",)
            summary = msgspec.json.decode(text, type=StoreSummary)
            if summary.format == 1:
                connection.execute("CREATE TEMP TABLE property_names (key PRIMARY KEY, ids)")
                index_properties(connection, "SELECT id, record FROM properties", "property_names")
            return connection, summary
        except BaseException:
            connection.close()
            raise

    def _reconnect(self) -> None:
        connection, summary = self._connect()
        if summary.fingerprint != self.summary.fingerprint:
            connection.close()
            raise SourceUnavailable(f"The store {self.name!r} was replaced while in use. Open it again.")
        self._connection, self._process = connection, os.getpid()

    def _check_header(self) -> None:
        try:
            self._file = self._path.open("rb", buffering=0)
            weakref.finalize(self, self._file.close)
            self._stamp = size, _ = _stamp(self._file)
            header = self._file.read(_HEADER.size)
        except FileNotFoundError:
            raise InputError(f"There is no store at {self.name!r}. Make one with {_BUILD}.") from None
        except OSError as error:
            raise InputError(
                f"Cannot open the store {self.name!r}: {error.strerror}. Check the path."
            ) from None
        magic, page_size, pages, version, application = _HEADER.unpack(header.ljust(_HEADER.size, b"\0"))
        if magic != b"SQLite format 3\0" or application != APPLICATION_ID:
            raise InputError(f"{self.name!r} is not a onefact store. Make one with {_BUILD}.")
        if version > FORMAT:
            raise InputError(
                f"The store {self.name!r} has format {version}, and this onefact reads up to {FORMAT}. "
                "Upgrade onefact, or rebuild the store."
            )
        if size < (whole := page_size * pages + CHECKSUM_BYTES):
            raise InputError(
                f"The store {self.name!r} is cut off, at {size:,} of {whole:,} bytes. "
                "Copy it again, or rebuild it."
            )


def check_store(path: StrPath) -> str:
    """Read the whole store, and give its fingerprint if no byte has changed since it was built."""
    with closing(StoreFile(path)) as store, Path(path).open("rb") as file:
        digest, left = sha256(), _stamp(file)[0] - CHECKSUM_BYTES
        while block := file.read(min(left, _BLOCK_BYTES)):
            digest.update(block)
            left -= len(block)
        if file.read() != digest.digest():
            raise InputError(
                f"The store {store.name!r} has changed since it was built. Copy it again, or rebuild it."
            )
        return store.summary.fingerprint


def _stamp(file: IO[bytes]) -> tuple[int, int]:
    status = os.fstat(file.fileno())
    return status.st_size, status.st_mtime_ns
