"""The JSON files of a Slack export, zipped or unpacked."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any

from onefact.support.errors import InputError
from onefact.support.tables import limits, parse_json, read_json, read_text
from onefact.support.tables.decoding import refuse_bomb, text_blocks

_WANTED = re.compile(r"users\.json|\d{4}-\d\d-\d\d\.json")


def is_slack_export(path: Path) -> bool:
    """Whether it is a zip file, or a folder with days of messages that carry Slack's timestamps."""
    if not path.is_dir():
        return path.suffix.lower() == ".zip"
    return any('"ts"' in read_text(day) for day in path.rglob("*.json") if _WANTED.fullmatch(day.name))


def export_files(path: Path) -> Iterator[tuple[PurePosixPath, list[dict[str, Any]]]]:
    """The users file and each channel's days, in order of name."""
    for name, records in _from_folder(path) if path.is_dir() else _from_zip(path):
        if not isinstance(records, list) or not all(isinstance(record, dict) for record in records):
            raise InputError(f"{path}: {name!r} is not a list of objects, as Slack writes. Export it again.")
        yield PurePosixPath(name), records


def _from_folder(folder: Path) -> Iterator[tuple[str, Any]]:
    files = {
        file.as_posix(): file for file in folder.resolve().rglob("*.json") if _WANTED.fullmatch(file.name)
    }
    for name in sorted(files):
        yield name, read_json(files[name])


def _from_zip(path: Path) -> Iterator[tuple[str, Any]]:
    try:
        with zipfile.ZipFile(path) as archive:
            entries = {entry.filename.replace("\\", "/"): entry for entry in archive.infolist()}
            names = sorted(name for name in entries if _WANTED.fullmatch(PurePosixPath(name).name))
            refuse_bomb(str(path), path.stat().st_size, sum(entries[name].file_size for name in names))
            for name in names:
                where = f"{path}: {name!r}"
                if entries[name].file_size > limits.DOCUMENT_CHARACTERS:
                    raise InputError(f"{where} has over {limits.DOCUMENT_CHARACTERS:,} bytes. Split it.")
                text = "".join(text_blocks(iter([archive.read(entries[name])]), where))
                yield name, parse_json(text, where)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError) as error:
        raise InputError(
            f"Cannot read {path} ({error}). Download it again, or give the unpacked folder."
        ) from None
