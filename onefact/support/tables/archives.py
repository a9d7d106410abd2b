"""The JSON files in a zip archive, within the limits on what may be unpacked."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from onefact.support.errors import InputError
from onefact.support.tables import limits
from onefact.support.tables.decoding import refuse_bomb, text_blocks
from onefact.support.tables.json_stream import parse_json

if sys.version_info >= (3, 14):
    import zipfile
else:
    from backports.zstd import zipfile


def zipped_json(path: Path, wanted: re.Pattern[str]) -> Iterator[tuple[str, Any]]:
    """The wanted files, in order of name. Of one that was written again, the last counts."""
    try:
        with zipfile.ZipFile(path) as archive:
            entries = {entry.filename.replace("\\", "/"): entry for entry in archive.infolist()}
            names = sorted(filter(wanted.fullmatch, entries))
            refuse_bomb(str(path), path.stat().st_size, sum(entries[name].file_size for name in names))
            for name in names:
                where = f"{path}: {name!r}"
                if entries[name].file_size > limits.DOCUMENT_CHARACTERS:
                    raise InputError(f"{where} has over {limits.DOCUMENT_CHARACTERS:,} bytes. Split it.")
                with archive.open(entries[name]) as file:
                    content = file.read(entries[name].file_size)
                yield name, parse_json("".join(text_blocks(iter([content]), where)), where)
    except InputError:
        raise
    except Exception as error:  # each way of packing has errors of its own
        raise InputError(f"Cannot read {path} as a zip archive ({error}). Copy it again.") from None
