"""Reads and writes the files of a manifest. Digests cover their data, not its layout or line ends."""

import json
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from more_itertools import constrained_batches

from onefact.harness.digests import MANIFEST_FORMAT, digest
from onefact.support.atomic import write_atomic
from onefact.support.errors import InputError
from onefact.support.errors import SealBroken as SealBroken

Document = TypeVar("Document")

# Small enough to review, and to suit hosts that frown on large files.
_PART_BYTES = 300_000
RESTORE = "Restore it from version control."


def utc_now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def write_document(path: Path, document: object) -> str:
    data = msgspec.to_builtins(document)
    write_atomic(path, json.dumps(data, indent=2, ensure_ascii=False) + "\n")
    return digest(data)


def read_document(path: Path, kind: type[Document]) -> tuple[Document, str]:
    data = parse(read(path), path)
    return convert(data, kind, path), digest(data)


def json_line(value: object) -> str:
    return msgspec.json.encode(value).decode()


def write_parts(folder: Path, stem: str, suffix: str, lines: Iterable[str]) -> None:
    """Write lines to STEM.1.SUFFIX, STEM.2.SUFFIX and so on."""
    parts = list(constrained_batches((f"{line}\n".encode() for line in lines), _PART_BYTES, strict=False))
    folder.mkdir(parents=True, exist_ok=True)
    for number, part in enumerate(parts or [list[bytes]()], 1):
        write_atomic(folder / f"{stem}.{number}.{suffix}", b"".join(part))


def read_parts(folder: Path, stem: str, suffix: str) -> Iterator[tuple[Path, list[str]]]:
    number = 1
    while (path := folder / f"{stem}.{number}.{suffix}").exists() or number == 1:
        yield path, read_lines(path)
        number += 1


def read_lines(path: Path) -> list[str]:
    # Not `splitlines`, which would also split at a U+2028 inside an answer.
    return [line for line in read(path).split("\n") if line.strip()]


def read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except (FileNotFoundError, UnicodeDecodeError) as error:
        state = "missing" if isinstance(error, FileNotFoundError) else "not UTF-8"
        raise SealBroken(f"{path} is {state}. {RESTORE}") from None


def parse(text: str, path: Path) -> Any:
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise SealBroken(f"{path} is damaged ({error}). {RESTORE}") from None


def convert(data: Any, kind: type[Document], path: Path, newest: int = MANIFEST_FORMAT) -> Document:
    if isinstance(data, dict) and isinstance(data.get("format"), int) and data["format"] > newest:
        raise InputError(
            f"{path} has format {data['format']}, and this onefact reads {newest}. Upgrade onefact."
        )
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        raise SealBroken(f"{path} is damaged ({error}). {RESTORE}") from None
