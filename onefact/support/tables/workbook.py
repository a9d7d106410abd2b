"""The sheet of an .xlsx workbook that holds the wanted columns, as lines of CSV."""

import io
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, time
from itertools import islice
from typing import Any

import openpyxl

from onefact.support.errors import InputError
from onefact.support.tables import limits
from onefact.support.tables.decoding import refuse_bomb
from onefact.support.tables.rows import Column, locate, missing_columns
from onefact.support.tables.writing import csv_line


def sheet_lines(content: bytes, name: str, columns: Sequence[Column]) -> Iterator[tuple[int, str]]:
    """A `sep=` line, then each row under its number in the sheet. A formula gives its saved value."""
    try:
        with zipfile.ZipFile(file := io.BytesIO(content)) as parts, warnings.catch_warnings(action="ignore"):
            refuse_bomb(name, len(content), sum(part.file_size for part in parts.infolist()))
            book = openpyxl.load_workbook(file, read_only=True, data_only=True)
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        for sheet in visible:
            sheet.reset_dimensions()  # some programs write wrong ones, which would drop cells
        budget = _Budget(name, len(content))
        sheet = next((sheet for sheet in visible if _names_all(budget.rows(sheet), columns)), visible[0])
        yield 0, "sep=,"
        for number, row in budget.rows(sheet):
            yield number, csv_line(map(_date_if_midnight, row))
    except InputError:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged part
        raise InputError(f"{name} is not a whole .xlsx workbook. Save it again as one, or as CSV.") from None


@dataclass
class _Budget:
    """A workbook keeps a text once for all its cells and keeps no empty row, so its size tells too little."""

    name: str
    packed: int
    unpacked: int = 0

    def rows(self, sheet: Any) -> Iterator[tuple[int, Sequence[object]]]:
        for number, row in enumerate(sheet.values, 1):
            if number > limits.SHEET_ROWS:
                raise InputError(
                    f"{self.name} has a row past {limits.SHEET_ROWS:,}, Excel's last. Save it again."
                )
            if row:
                self.unpacked += len(row) + sum(len(value) for value in row if isinstance(value, str))
                refuse_bomb(self.name, self.packed, self.unpacked)
                yield number, row


def _names_all(rows: Iterator[tuple[int, Sequence[object]]], columns: Sequence[Column]) -> bool:
    top = ([str(value)[:200] for value in row] for _, row in islice(rows, limits.LINES_ABOVE_HEADER))
    return any(locate(columns, names) and not missing_columns("", columns, names) for names in top)


def _date_if_midnight(value: object) -> object:
    return value.date() if isinstance(value, datetime) and value.time() == time() else value
