"""The cache of replies. It holds text and nothing else, so nothing in its folder can run as code."""

import hashlib
import logging
import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import cast

import diskcache
from diskcache.core import DBNAME, MODE_RAW
from platformdirs import user_cache_path
from tenacity import RetryCallState, retry, retry_if_exception_type

from onefact.sources.live.recording import VERSION
from onefact.sources.protocol import StrPath
from onefact.support.deadline import time_left
from onefact.support.errors import InputError

FORMAT = 1
EXPIRY_DAYS = 7

_LOCK_SECONDS, _LOCK_ATTEMPTS = 0.05, 200
_FAULTS = (sqlite3.Error, diskcache.Timeout, OSError)
_log = logging.getLogger(__name__)


class _TextDisk(diskcache.Disk):  # type: ignore[misc]
    """Keeps text in the database itself. A row that is pickled, or points to a file, counts as missing."""

    def store(self, value: str, read: bool, key: object = None) -> tuple[int, int, None, str]:
        return 0, MODE_RAW, None, value

    def fetch(self, mode: int, filename: object, value: object, read: bool) -> str | None:
        return value if mode == MODE_RAW and isinstance(value, str) else None

    def get(self, key: object, raw: bool) -> object:
        return key

    def remove(self, file_path: object) -> None:
        """No row of this cache has a file, so one that names a file is not to be obeyed."""


def cache_folder(cache_dir: StrPath | None) -> Path:
    base = user_cache_path("onefact", appauthor=False) if cache_dir is None else Path(cache_dir).expanduser()
    return base / f"replies-{FORMAT}"


def _waited_enough(state: RetryCallState) -> bool:
    return state.attempt_number >= _LOCK_ATTEMPTS or time_left() == 0


class Cache:
    """Safe across threads and processes. Once it is open, a fault in it costs requests, not answers."""

    def __init__(self, folder: Path) -> None:
        self._warned = False
        self._folder = folder
        with _explained(folder):
            # Its entries show what was asked.
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._rows = _open(folder)

    def get(self, endpoint: str, name: str) -> str | None:
        with self._forgiving():
            return cast(str | None, self._rows.get(_key(endpoint, name)))
        return None

    def put(self, endpoint: str, replies: Mapping[str, str]) -> None:
        """Keep the JSON reply for each name."""
        with self._forgiving():
            self._write({_key(endpoint, name): reply for name, reply in replies.items()})

    @retry(retry=retry_if_exception_type(diskcache.Timeout), stop=_waited_enough, reraise=True)
    def _write(self, replies: Mapping[str, str]) -> None:
        with self._rows.transact():
            for key, reply in replies.items():
                self._rows.set(key, reply, expire=EXPIRY_DAYS * 86400, tag=VERSION)
            # Once for the batch, where diskcache would measure the file after every row.
            self._rows.cull()

    def why_lacking(self, endpoint: str, name: str) -> str:
        """diskcache hides the rows that have expired, so this reads its table."""
        with suppress(sqlite3.Error), closing(sqlite3.connect(self._folder / DBNAME)) as table:
            expired = "SELECT 1 FROM Cache WHERE key = ? AND expire_time < ?"
            if table.execute(expired, (_key(endpoint, name), time.time())).fetchone():
                return f"The cached reply for this question has expired, after {EXPIRY_DAYS} days."
            if table.execute("SELECT tag FROM Cache LIMIT 1").fetchone() not in (None, (VERSION,)):
                return "The cache was filled by another release, whose replies this one cannot use."
        return f"The cache lacks a reply from {endpoint} that this question needs."

    def close(self) -> None:
        self._rows.close()

    @contextmanager
    def _forgiving(self) -> Iterator[None]:
        try:
            yield
        except _FAULTS as error:
            if not self._warned:
                self._warned = True
                _log.warning("%s", _advice(self._folder, error))


def cache_size(folder: Path) -> tuple[int, int]:
    """The number of replies, and the bytes that they take."""
    if not (folder / DBNAME).exists():
        return 0, 0
    with _explained(folder), _open(folder) as rows:
        rows.expire(retry=True)
        return len(rows), rows.volume()


def clear_cache(folder: Path) -> int | None:
    """The number of replies removed, or None if the cache was too damaged to count them."""
    if not (folder / DBNAME).exists():
        return 0
    with suppress(InputError), _explained(folder), _open(folder) as rows:
        return int(rows.clear(retry=True))
    for file in folder.glob(f"{DBNAME}*"):
        file.unlink()
    return None


def _open(folder: Path) -> diskcache.Cache:
    return diskcache.Cache(folder, _LOCK_SECONDS, _TextDisk, sqlite_secure_delete=1, cull_limit=0)


def _key(endpoint: str, name: str) -> str:
    return hashlib.sha256(f"{endpoint}\n{VERSION} {name}".encode()).hexdigest()


def _advice(folder: Path, error: Exception) -> str:
    return (
        f"The cache in {folder} cannot be used ({str(error) or 'it is locked'}). "
        "Run `onefact cache clear`, or choose another folder with --cache-dir."
    )


@contextmanager
def _explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except (*_FAULTS, LookupError, TypeError) as error:  # diskcache trusts the settings that it finds
        raise InputError(_advice(folder, error)) from error
