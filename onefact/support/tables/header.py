"""Finds the header and the separator among a table's first lines."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass

from onefact.support.tables.cells import ONE_COLUMN
from onefact.support.tables.rows import Column, as_text, locate
from onefact.support.tables.writing import unguard

_SEPARATORS = ",\t;|"
_SEPARATOR_LINE = re.compile(r'"?sep=([^\w\s"]|\t)"?', re.IGNORECASE)
_LONGEST_HEADER = 100_000


@dataclass(frozen=True, slots=True)
class Header:
    line: int
    separator: str
    names: list[str]
    matches: int


def find_header(lines: Sequence[tuple[int, str]], columns: Sequence[Column]) -> Header | None:
    """The line that names the most wanted columns; among equals, the first of the fullest."""
    separators = _SEPARATORS
    if lines and (declared := _SEPARATOR_LINE.fullmatch(lines[0][1].strip(" "))):
        separators, lines = declared[1], lines[1:]
    lines = [(number, line[:_LONGEST_HEADER]) for number, line in lines]
    split = {separator: [_cells(line, separator) for _, line in lines] for separator in separators}
    candidates = []
    for separator, rows in split.items():
        widths = [len(cells) for cells in rows]
        for (number, _), names in zip(lines, rows, strict=True):
            matches, filled = len(locate(columns, names)), sum(map(bool, names))
            # With no name to go by, a header is as wide as most other lines.
            agreeing = 0 if matches else widths.count(len(names)) * (filled > 0)
            header = Header(number, separator if len(names) > 1 else ONE_COLUMN, names, matches)
            is_table = filled > 1 and (matches > 0 or agreeing > len(widths) / 2)
            candidates.append(((matches, is_table, filled if is_table else agreeing, -number), header))
    return max(candidates, key=lambda candidate: candidate[0])[1] if candidates else None


def _cells(line: str, separator: str) -> list[str]:
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    return [unguard(as_text(cell)) for cell in cells]
