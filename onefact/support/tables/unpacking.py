"""The bytes of a file or of standard input, gzipped or not, in blocks."""

import gzip
import io
import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, Any, TypeAlias

from onefact.support.errors import InputError
from onefact.support.tables import limits

AnyPath: TypeAlias = str | os.PathLike[str]

BLOCK_BYTES = 1 << 16
_GZIP = b"\x1f\x8b"
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook or a zip archive",
    b"\xd0\xcf\x11\xe0": "an Excel workbook",
    b"PAR1\x15": "a Parquet file",
    b"SQLite format 3\0": "an SQLite database",
    b"%PDF-": "a PDF",
    b"BZh91AY": "packed with bzip2",
    b"\xfd7zXZ": "packed with xz",
    b"\x28\xb5\x2f\xfd": "packed with zstd",
}


def name_of(path: AnyPath) -> str:
    return "standard input" if os.fspath(path) == "-" else os.fspath(path)


def byte_blocks(path: AnyPath) -> Iterator[bytes]:
    name = name_of(path)
    try:
        with _open(path) as stream:
            head = stream.read(BLOCK_BYTES)
            for magic, kind in _NOT_TEXT.items():
                if head.startswith(magic):
                    raise InputError(f"{name} is {kind}. Save or unpack it as text, such as CSV UTF-8.")
            if head.startswith(_GZIP):
                blocks = _unpacked(_Rewound(head, stream), name)
                # Reading this far ahead refuses a bomb before any work is spent on its rows.
                yield from list(islice(blocks, limits.UNPACKED_BYTES_ALLOWED // BLOCK_BYTES + 1))
                yield from blocks
            else:
                yield head
                yield from iter(partial(stream.read, BLOCK_BYTES), b"")
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(f"{name} is cut off or damaged ({error}). Copy or download it again.") from None
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror or error}. Check the path.") from None


def refuse_bomb(name: str, packed: int, unpacked: int) -> None:
    if unpacked > max(limits.UNPACKED_BYTES_ALLOWED, limits.PACKING_RATIO * packed):
        raise InputError(
            f"{name} unpacks to over {limits.PACKING_RATIO} times its size. "
            "If it is what you meant to give, unpack it first."
        )


def _open(path: AnyPath) -> AbstractContextManager[IO[bytes]]:
    return nullcontext(sys.stdin.buffer) if os.fspath(path) == "-" else Path(path).open("rb")


class _Rewound(io.RawIOBase):
    """A stream with its first bytes put back, since a pipe cannot seek."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self._head, self._rest = io.BytesIO(head), rest
        self.bytes_read = 0

    def readinto(self, buffer: Any) -> int:
        size = min(len(buffer), 8192)  # small, so that the count stays close to what is used
        data = self._head.read(size) or self._rest.read(size)
        buffer[: len(data)] = data
        self.bytes_read += len(data)
        return len(data)


def _unpacked(packed: _Rewound, name: str) -> Iterator[bytes]:
    with gzip.GzipFile(fileobj=packed, mode="rb") as stream:
        while block := stream.read(BLOCK_BYTES):
            refuse_bomb(name, packed.bytes_read, stream.tell())
            yield block
