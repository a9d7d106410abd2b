"""Reads dumps, packed or not, as chunks of whole lines."""

import codecs
import io
import os
import re
import sys
from bisect import bisect
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from lzma import LZMAError
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from isal import isal_zlib
from xopen import xopen, zstd  # type: ignore[attr-defined]

from onefact.sources.protocol import StrPath
from onefact.support.errors import InputError

CHUNK_BYTES = 2 << 20
MAX_LINE_BYTES = 128 << 20
MAX_PACKING_RATIO = 500
_RATIO_APPLIES_FROM = 8 << 20
_READ_BYTES = 16 << 10
_INDENTED = re.compile(rb"(?:\xef\xbb\xbf)?\s*+\[?\s*+\{[ \r]*+\n")
_ARCHIVES = (b"PK\x03\x04", b"7z\xbc\xaf")
_DAMAGE = (OSError, UnicodeError, isal_zlib.error, LZMAError, zstd.ZstdError)


class DumpChunk(NamedTuple):
    """Chunks are cut by the unpacked content alone, so a second reading gives the same ones."""

    first_line: int
    data: bytes


class _Dump(io.RawIOBase):
    """Gives a little at a time, so that `position` stays close to what has been unpacked."""

    def __init__(self, file: Any, title: str, size: int | None) -> None:
        self._file, self.title, self.size, self.position = file, title, size, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size: int = self._file.readinto(memoryview(buffer)[:_READ_BYTES])
        self.position += size
        return size

    def chunks(self, chunk_bytes: int) -> Iterator[DumpChunk]:
        try:
            stream: Any = xopen(io.BufferedReader(self, _READ_BYTES), "rb", threads=0)
            if (head := stream.peek(4)).startswith(_ARCHIVES):
                raise InputError(
                    f"{self.title} is an archive. Unpack it, or pipe it in and give - as the dump."
                )
            if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
                # As Windows PowerShell writes it.
                stream = io.TextIOWrapper(stream, encoding="utf-16")
            yield from self._split(stream, chunk_bytes)
        except EOFError:
            raise self._cut_off("its packed data ends early") from None
        except _DAMAGE as error:  # type: ignore[misc]
            raise InputError(f"Cannot read {self.title}: {error}. Download or write it again.") from None

    def _split(self, stream: Any, chunk_bytes: int) -> Iterator[DumpChunk]:
        line, unpacked, first, last = 1, 0, b"", b""
        while data := _as_bytes(stream.read(chunk_bytes)):
            if line == 1 and _INDENTED.match(data):
                # Small enough to have been indented, so it can be read whole, as one line.
                data = (data + _as_bytes(stream.read(MAX_LINE_BYTES))).replace(b"\n", b" ")
            rest = _as_bytes(stream.readline(MAX_LINE_BYTES))
            following = line + data.count(b"\n")
            if len(rest) + len(data) - data.rfind(b"\n") > MAX_LINE_BYTES:
                raise InputError(
                    f"Line {following:,} of {self.title} is longer than {MAX_LINE_BYTES >> 20} MiB. "
                    "Write one entity a line, as `jq -c` does."
                )
            data += rest
            unpacked += len(data)
            if unpacked > max(_RATIO_APPLIES_FROM, MAX_PACKING_RATIO * self.position):
                raise InputError(
                    f"{self.title} unpacks to over {MAX_PACKING_RATIO} times its size, as no real dump does. "
                    "If it is one, unpack it first."
                )
            if following > 1 and _is_unfinished(data[data.rfind(b"\n") + 1 :]):
                raise self._cut_off(f"it ends in the middle of line {following:,}")
            first = first or data.lstrip(b" \t\r\n\xef\xbb\xbf")[:1]
            last = data[-4096:].rstrip()[-1:] or last
            yield DumpChunk(line, data)
            line = following + rest.count(b"\n")
        if first == b"[" and last != b"]":
            raise self._cut_off("it has no closing ]")

    def _cut_off(self, sign: str) -> InputError:
        return InputError(f"{self.title} is cut off: {sign}. Download or write it again.")


def _as_bytes(data: bytes | str) -> bytes:
    return data.encode() if isinstance(data, str) else data


def _is_unfinished(line: bytes) -> bool:
    try:
        msgspec.json.decode(line.strip(b"[], \t\r") or b"0", type=msgspec.Raw)
    except (msgspec.DecodeError, RecursionError) as error:
        return "truncated" in str(error)
    return False


class Dumps:
    """Several dumps as one file: the lines of each are numbered on from those of the one before."""

    def __init__(self, dumps: Sequence[_Dump]) -> None:
        self._dumps = dumps
        self.name = dumps[0].title if len(dumps) == 1 else "The set of dumps"
        sizes = [dump.size for dump in dumps]
        self.size = None if None in sizes else sum(filter(None, sizes))
        self.first_lines: list[int] = []
        """Of the dumps that have been reached."""

    @property
    def position(self) -> int:
        return sum(dump.position for dump in self._dumps)

    def chunks(self, chunk_bytes: int) -> Iterator[DumpChunk]:
        before = 0
        for dump in self._dumps:
            self.first_lines.append(before + 1)
            chunk = None
            for chunk in dump.chunks(chunk_bytes):
                yield DumpChunk(before + chunk.first_line, chunk.data)
            if chunk:
                before += chunk.first_line + chunk.data.count(b"\n")

    def locate(self, line: int) -> tuple[str, int]:
        """The name of the dump that holds a line, and the line's number there."""
        index = bisect(self.first_lines, line) - 1
        return self._dumps[index].title, line - self.first_lines[index] + 1


@contextmanager
def open_dumps(paths: Sequence[StrPath]) -> Iterator[Dumps]:
    """All are opened at once, so that a wrong path shows before hours of work. "-" is standard input."""

    def opened(name: str) -> _Dump:
        if name == "-":
            return _Dump(sys.stdin.buffer, "standard input", None)
        try:
            file = stack.enter_context(Path(name).open("rb"))  # noqa: SIM115
        except OSError as error:
            raise InputError(f"Cannot read the dump {name!r}: {error.strerror}. Check the path.") from None
        return _Dump(file, repr(name), os.fstat(file.fileno()).st_size or None)

    if (names := [os.fspath(path) for path in paths]).count("-") > 1:
        raise InputError("Standard input can be read only once. Give - as one dump at most.")
    with ExitStack() as stack:
        yield Dumps(list(map(opened, names)))
