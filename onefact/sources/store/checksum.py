"""A store ends with the SHA-256 of its other bytes, after the last page, where SQLite does not look."""

import os
from hashlib import file_digest, sha256
from pathlib import Path

from onefact.sources.store.connection import StoreFile
from onefact.sources.store.format import CHECKSUM_BYTES
from onefact.support.errors import InputError

_BLOCK_BYTES = 1 << 20


def append_checksum(path: Path) -> None:
    with path.open("rb+") as file:
        file.write(file_digest(file, sha256).digest())


def check_store(path: str | os.PathLike[str]) -> str:
    """Read the whole store, and give its fingerprint if no byte has changed since it was built."""
    store = StoreFile(path)
    store.close()
    digest = sha256()
    with Path(path).open("rb") as file:
        left = os.fstat(file.fileno()).st_size - CHECKSUM_BYTES
        while block := file.read(min(left, _BLOCK_BYTES)):
            digest.update(block)
            left -= len(block)
        if file.read() != digest.digest():
            raise InputError(
                f"The store {store.name!r} has changed since it was built. Copy it again, or rebuild it."
            )
    return store.summary.fingerprint
