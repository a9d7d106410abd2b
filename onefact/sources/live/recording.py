"""A run's replies as JSON Lines: a header, then one line for each key."""

import os
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from onefact.support.errors import InputError

FORMAT, VERSION = "onefact recording", 3
"""Format 2 added qualifiers, and 3 dropped the values that are not read. The cache holds the same replies."""
MAX_LINE_CHARACTERS = 16 << 20

# Closes a line that a kill or a full disk cut short, so that nothing is ever rewritten.
_TORN = "<torn>"
T = TypeVar("T")


class _Header(msgspec.Struct):
    format: str
    version: int
    endpoint: str = ""


class _Line(msgspec.Struct):
    kind: str
    key: str
    reply: msgspec.Raw


class Recording:
    """The first reply for a key stands for the whole run, however often that is resumed."""

    def __init__(self, path: Path, *, start_for: str | None = None) -> None:
        """With `start_for`, an endpoint, a file that is absent or empty is begun."""
        if start_for and not (path.exists() and path.stat().st_size):
            _append(path, msgspec.json.encode(_Header(FORMAT, VERSION, start_for)) + b"\n")
        self.path = path
        self._replies: dict[tuple[str, str], str] = {}
        self._lock = threading.Lock()
        with _explained(path, "read"), path.open(encoding="utf-8-sig", errors="surrogateescape") as file:
            lines = enumerate(iter(lambda: file.readline(MAX_LINE_CHARACTERS), ""), 1)
            header = self._read_header(next((line for _, line in lines if line.strip()), ""))
            self.endpoint, self.version = header.endpoint, header.version
            for number, line in lines:
                self._read_line(number, line)
        if unread := {key for key in self.keys("readable") if self.get("readable", key) == "false"}:
            self._replies = {name: _less(unread, name[0], text) for name, text in self._replies.items()}

    def get(self, kind: str, key: str) -> str | None:
        return self._replies.get((kind, key))

    def keys(self, kind: str) -> list[str]:
        return [key for one, key in self._replies if one == kind]

    def keep(self, kind: str, replies: Mapping[str, str]) -> dict[str, str]:
        """Add the JSON replies of new keys, and give the reply that stands for each key."""
        with self._lock:
            if new := {key: reply for key, reply in replies.items() if (kind, key) not in self._replies}:
                lines = [_Line(kind, key, msgspec.Raw(reply)) for key, reply in new.items()]
                _append(self.path, msgspec.json.Encoder().encode_lines(lines))
                self._replies.update({(kind, key): reply for key, reply in new.items()})
            return {key: self._replies[kind, key] for key in replies}

    def _read_header(self, line: str) -> _Header:
        header = _decoded(line, _Header)
        if header is None or header.format != FORMAT:
            raise InputError(
                f"{self.path} is not a recording. Name a file that --record made, unpacked and in UTF-8, "
                "or record to a new one."
            )
        if not 1 <= header.version <= VERSION:
            raise InputError(
                f"{self.path} is a recording of format {header.version}, and this release reads up to "
                f"{VERSION}. Upgrade onefact."
            )
        return header

    def _read_line(self, number: int, line: str) -> None:
        if entry := _decoded(line, _Line):
            self._replies.setdefault((entry.kind, entry.key), bytes(entry.reply).decode())
            return
        is_last = not line.endswith("\n") and len(line) < MAX_LINE_CHARACTERS
        if line.strip() and not is_last and not line.rstrip().endswith(_TORN):
            raise InputError(f"{self.path}, line {number} is damaged. Restore the file, or record again.")


def _decoded(line: str, shape: type[T]) -> T | None:
    try:
        return msgspec.json.decode(line.rstrip().removesuffix(_TORN), type=shape)
    except (ValueError, RecursionError):
        return None


def _less(unread: set[str], kind: str, text: str) -> str:
    """A reply of format 2, less the statements and qualifiers of the properties that it lists as not read."""

    def kept(statements: list[Any]) -> list[Any]:
        return [[*s[:11], [q for q in s[11] if q[0] not in unread]] for s in statements if s[1] not in unread]

    with suppress(LookupError, TypeError, AttributeError):
        reply = msgspec.json.decode(text)
        if kind in ("edge", "record"):
            reply[0] = kept(reply[0])
        elif kind == "item":
            reply[4] = {key: kept(held) for key, held in reply[4].items()}
        text = msgspec.json.encode(reply).decode()
    return text


def _append(path: Path, lines: bytes) -> None:
    with _explained(path, "written"), path.open("a+b") as file:
        if file.seek(0, os.SEEK_END):
            file.seek(-1, os.SEEK_END)
            if file.read(1) != b"\n":
                lines = f"{_TORN}\n".encode() + lines
        file.write(lines)


@contextmanager
def _explained(path: Path, verb: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            f"The recording {path} cannot be {verb} ({error.strerror}). Check its path and the disk."
        ) from error
