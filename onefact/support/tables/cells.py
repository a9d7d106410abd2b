"""Lines of CSV or TSV to cells."""

import csv
import re
from collections.abc import Iterator

from onefact.support.errors import InputError
from onefact.support.tables import limits
from onefact.support.tables.writing import unguard

ONE_COLUMN = "\x1f"  # a separator that no text holds, so that commas stay in the cell
_QUOTED = re.compile(r'"([^"]*)"')


def split_cells(
    lines: Iterator[tuple[int, str]], separator: str, name: str
) -> Iterator[tuple[int, list[str]]]:
    """The trimmed cells of each row that is not blank, with the row's first line."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_CHARACTERS))
    for number, line in lines:
        if '"' in line:
            try:
                cells = _quoted_cells(line, lines, separator)
            except csv.Error:
                raise InputError(
                    f"{name}, line {number}: a quotation mark opens a cell and does not close it. "
                    'Close it, and write a mark inside a quoted cell as "".'
                ) from None
        else:
            cells = line.split(separator)
        cells = [unguard(cell.strip()) for cell in cells]
        if any(cells):
            yield number, cells


def _quoted_cells(line: str, following: Iterator[tuple[int, str]], separator: str) -> list[str]:
    size = 0

    def row_lines() -> Iterator[str]:
        nonlocal size
        yield (line if line.count('"') % 2 else line.rstrip(" ")) + "\n"
        size = len(line)
        for _, text in following:
            size += len(text) + 1
            if size > limits.LINE_CHARACTERS:
                return
            yield text + "\n"

    try:
        return next(csv.reader(row_lines(), delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        if size:
            raise
    # The marks are part of the text, as typed by hand: "Jaws" was directed by whom?
    return [
        quoted[1] if (quoted := _QUOTED.fullmatch(cell.strip())) else cell for cell in line.split(separator)
    ]
