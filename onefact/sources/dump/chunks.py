"""Reads a dump, packed or not, as chunks of whole lines."""

import bz2
import codecs
import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from isal import igzip, isal_zlib

from onefact.support.errors import InputError

CHUNK_BYTES = 2 << 20
MAX_LINE_BYTES = 128 << 20
MAX_PACKING_RATIO = 500
_RATIO_APPLIES_FROM = 8 << 20
_READ_BYTES = 16 << 10
_INDENTED = re.compile(rb"(?:\xef\xbb\xbf)?\s*+\[?\s*+\{[ \r]*+\n")

_OTHER_FORMATS = {
    b"PK\x03\x04": "a zip archive",
    b"\xfd7zXZ": "packed with xz",
    b"\x28\xb5\x2f\xfd": "packed with zstd",
    b"7z\xbc\xaf": "a 7-Zip archive",
}


class DumpChunk(NamedTuple):
    """Chunks are cut by the unpacked content alone, so a second reading gives the same ones."""

    first_line: int
    data: bytes


class _CountingReader(io.RawIOBase):
    """Gives a little at a time, so that `position` stays close to what has been unpacked."""

    def __init__(self, file: Any) -> None:
        self._file = file
        self.position = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size: int = self._file.readinto(memoryview(buffer)[:_READ_BYTES])
        self.position += size
        return size


class Dump:
    def __init__(self, file: Any, name: str, size: int | None) -> None:
        self.name = name
        self.size = size
        self._file = file
        self._packed = _CountingReader(file)

    @property
    def position(self) -> int:
        """How many of the file's own bytes have been read."""
        return self._packed.position

    def chunks(self, chunk_bytes: int = CHUNK_BYTES) -> Iterator[DumpChunk]:
        try:
            yield from self._split(self._unpack(), chunk_bytes)
        except EOFError:
            raise self._cut_off("its packed data ends early") from None
        except (OSError, isal_zlib.error, UnicodeError) as error:  # type: ignore[misc]
            raise InputError(f"Cannot read {self.name}: {error}. Download or write it again.") from None

    def _unpack(self) -> Any:
        head = self._file.peek(8)
        for magic, kind in _OTHER_FORMATS.items():
            if head.startswith(magic):
                raise InputError(f"{self.name} is {kind}. Unpack it, or pipe it in and give - as the dump.")
        stream: Any
        if head.startswith(b"\x1f\x8b"):
            stream = igzip.IGzipFile(fileobj=self._packed)  # type: ignore[no-untyped-call]
        elif head.startswith(b"BZh"):
            stream = bz2.BZ2File(self._packed)
        else:
            stream = io.BufferedReader(self._packed, _READ_BYTES)
        if stream.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return _Utf16Reader(stream)
        return stream

    def _split(self, stream: Any, chunk_bytes: int) -> Iterator[DumpChunk]:
        line, unpacked, first, last = 1, 0, b"", b""
        while data := stream.read(chunk_bytes):
            if line == 1 and _INDENTED.match(data):
                # Small enough to have been indented, so it can be read whole, as one line.
                data = (data + stream.read(MAX_LINE_BYTES)).replace(b"\n", b" ")
            rest = stream.readline(MAX_LINE_BYTES)
            if len(rest) + len(data) - data.rfind(b"\n") > MAX_LINE_BYTES:
                line += data.count(b"\n")
                raise InputError(
                    f"Line {line:,} of {self.name} is longer than {MAX_LINE_BYTES >> 20} MiB. "
                    "Write one entity a line, as `jq -c` does."
                )
            data += rest
            unpacked += len(data)
            if unpacked > max(_RATIO_APPLIES_FROM, MAX_PACKING_RATIO * self.position):
                raise InputError(
                    f"{self.name} unpacks to over {MAX_PACKING_RATIO} times its size, as no real dump does. "
                    "If it is one, unpack it first."
                )
            if not data.endswith(b"\n") and line + data.count(b"\n") > 1:
                self._check_last_line(data, line)
            first = first or data.lstrip(b" \t\r\n\xef\xbb\xbf")[:1]
            last = data[-4096:].rstrip()[-1:] or last
            yield DumpChunk(line, data)
            line += data.count(b"\n")
        if first == b"[" and last != b"]":
            raise self._cut_off("it has no closing ]")

    def _check_last_line(self, data: bytes, first_line: int) -> None:
        bare = data.rpartition(b"\n")[2].strip(b"[], \t\r")
        try:
            msgspec.json.decode(bare or b"0", type=msgspec.Raw)
        except (msgspec.DecodeError, RecursionError) as error:
            if "truncated" in str(error):
                line = first_line + data.count(b"\n")
                raise self._cut_off(f"it ends in the middle of line {line:,}") from None

    def _cut_off(self, sign: str) -> InputError:
        return InputError(f"{self.name} is cut off: {sign}. Download or write it again.")


class _Utf16Reader:
    """Gives as UTF-8 what Windows PowerShell wrote as UTF-16."""

    def __init__(self, stream: Any) -> None:
        self._text = io.TextIOWrapper(stream, encoding="utf-16")

    def read(self, size: int) -> bytes:
        return self._text.read(size).encode()

    def readline(self, limit: int) -> bytes:
        return self._text.readline(limit).encode()


@contextmanager
def open_dump(path: str | os.PathLike[str]) -> Iterator[Dump]:
    """Open a dump, or standard input for "-". Its format is known by its content, not its name."""
    name = os.fspath(path)
    if name == "-":
        yield Dump(sys.stdin.buffer, "standard input", None)
        return
    with ExitStack() as stack:
        try:
            file = stack.enter_context(Path(name).open("rb"))
        except OSError as error:
            raise InputError(f"Cannot read the dump {name!r}: {error.strerror}. Check the path.") from None
        yield Dump(file, repr(name), os.fstat(file.fileno()).st_size or None)
