"""CSV that a spreadsheet opens as text, and that the table reader reads back unchanged."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import chain

# Apostrophes count too, so that text which already begins '= keeps its own.
_FORMULA = re.compile(r"'*+\s*+[=+\-@]")


def csv_text(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "".join(f"{csv_line(row)}\n" for row in chain([header], rows))


def csv_line(row: Iterable[object]) -> str:
    buffer = io.StringIO()
    csv.writer(buffer, lineterminator="\r\n").writerow(map(_guard, row))  # either character is then quoted
    return buffer.getvalue().removesuffix("\r\n")


def unguard(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell


def _guard(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value
