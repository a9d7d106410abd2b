"""Lines of CSV or TSV to a header and cells."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from onefact.support.errors import InputError
from onefact.support.tables import limits
from onefact.support.tables.rows import Column, as_text, locate
from onefact.support.tables.writing import unguard

Lines: TypeAlias = Iterator[tuple[int, str]]

ONE_COLUMN = "\x1f"  # a separator that no text holds, so that commas stay in the cell
_SEPARATOR_LINE = re.compile(r'"?sep=([^\w\s"]|\t)"?', re.IGNORECASE)
_QUOTED = re.compile(r'^\s*"([^"]*)"\s*$')


class TableHeader(NamedTuple):
    line: int
    separator: str
    names: Sequence[str]
    matches: int


def find_header(
    lines: Sequence[tuple[int, str]], columns: Sequence[Column], given: Sequence[str]
) -> TableHeader:
    """The line that names the most wanted columns; among equals, the first of the fullest.

    For a table with no header, the `given` names, with the separator that most often gives that many cells.
    """
    declared = _SEPARATOR_LINE.fullmatch(lines[0][1].strip(" "))
    lines, candidates = lines[1:] if declared and lines[1:] else lines, []
    for separator in declared[1] if declared else "\t,;|" if given else ",\t;|":
        rows = [next(_reader([line[:100_000]], separator), []) for _, line in lines]
        widths = [len(cells) for cells in rows]
        for (number, _), cells in zip(lines, rows, strict=True):
            names = given or [unguard(as_text(cell)) for cell in cells]
            matches, filled = 0 if given else len(locate(columns, names)), sum(map(bool, names))
            # With no name to go by, a header is as wide as most other lines.
            agreeing = 0 if matches else widths.count(len(names)) * (filled > 0)
            is_table = not given and filled > 1 and (matches > 0 or agreeing > len(widths) / 2)
            used = separator if declared or len(names) > 1 else ONE_COLUMN
            header = TableHeader(number - bool(given), used, names, matches)
            candidates.append(((matches, is_table, filled if is_table else agreeing, -number), header))
    return max(candidates, key=lambda candidate: candidate[0])[1]


def split_cells(lines: Lines, separator: str, name: str) -> Iterator[tuple[int, list[str]]]:
    """The trimmed cells of each row that is not blank, with the row's first line."""
    for number, line in lines:
        try:
            cells = _quoted_cells(line, lines, separator) if '"' in line else line.split(separator)
        except csv.Error:
            raise InputError(
                f"{name}, line {number}: a quotation mark opens a cell and does not close it. "
                'Close it, and write a mark inside a quoted cell as "".'
            ) from None
        if any(cells := [unguard(cell.strip()) for cell in cells]):
            yield number, cells


def _quoted_cells(line: str, following: Lines, separator: str) -> list[str]:
    size = 0  # of the row's further lines

    def row_lines() -> Iterator[str]:
        nonlocal size
        yield (line if line.count('"') % 2 else line.rstrip(" ")) + "\n"
        while (size := size + 1) <= limits.LINE_CHARACTERS and (further := next(following, None)):
            size += len(further[1])
            yield further[1] + "\n"

    try:
        return next(_reader(row_lines(), separator, strict=True))
    except csv.Error:
        if size:
            raise
    # The marks are part of the text, as typed by hand: "Jaws" was directed by whom?
    return [_QUOTED.sub(r"\1", cell) for cell in line.split(separator)]


def _reader(lines: Iterable[str], separator: str, *, strict: bool = False) -> Iterator[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_CHARACTERS))
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
