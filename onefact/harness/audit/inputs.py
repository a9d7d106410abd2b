"""The files that an auditor is given: one, several, or folders of them."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from onefact.support.errors import InputError
from onefact.support.tables import AnyPath

# Names that start with a dot or a tilde are hidden files and Excel's locks.
_TABLE_PATH = re.compile(
    r"(?!(?:.*/)?[.~]).*\.(?:json|jsonl|ndjson|csv|tsv|tab|xlsx)(?:\.gz)?", re.IGNORECASE
)


def as_paths(given: AnyPath | Sequence[AnyPath] | None) -> list[Path]:
    return [Path(path) for path in ([given] if isinstance(given, str | os.PathLike) else given or [])]


def is_empty_file(path: Path) -> bool:
    return path.is_file() and path.stat().st_size == 0


def table_files(paths: Sequence[Path], *, besides: Sequence[Path] = (), pattern: str = "*") -> list[Path]:
    """The paths, with each folder replaced by the tables in it that match `pattern`, other than `besides`."""
    files, skipped = [], {path.resolve() for path in besides}
    for path in paths:
        if not path.is_dir():
            files.append(path)
            continue
        tables = [
            file
            for file in path.glob(pattern)
            if file.is_file() and _TABLE_PATH.fullmatch(file.relative_to(path).as_posix())
        ]
        if not (tables := [file for file in tables if file.resolve() not in skipped]):
            raise InputError(f"{path} holds no JSON, CSV, TSV or .xlsx file. Name the files themselves.")
        files += sorted(tables, key=_numeric_order)
    return list(dict.fromkeys(files))


def _numeric_order(file: Path) -> tuple[str, str]:
    """Puts page-2 before page-10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), str(file)), file.name
