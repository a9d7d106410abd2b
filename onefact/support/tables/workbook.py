"""The sheet of an .xlsx workbook that holds the wanted columns, as lines of CSV."""

import io
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from datetime import datetime, time
from itertools import islice

import openpyxl

from onefact.support.errors import InputError
from onefact.support.tables import limits
from onefact.support.tables.decoding import refuse_bomb
from onefact.support.tables.rows import Column, as_text, missing_columns
from onefact.support.tables.writing import csv_lines


def sheet_lines(content: bytes, name: str, columns: Sequence[Column]) -> Iterator[tuple[int, str]]:
    """A `sep=` line, then each row under its number in the sheet. A formula gives its saved value."""
    try:
        with zipfile.ZipFile(file := io.BytesIO(content)) as parts, warnings.catch_warnings(action="ignore"):
            refuse_bomb(name, len(content), sum(part.file_size for part in parts.infolist()))
            book = openpyxl.load_workbook(file, read_only=True, data_only=True)
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        for sheet in visible:
            sheet.reset_dimensions()  # some programs write wrong ones, which would drop cells
        sheet = next((sheet for sheet in visible if _names_all(sheet.values, columns)), visible[0])
        rows = ([_date_if_midnight(value) for value in row] for row in sheet.values)
        yield from enumerate(line.rstrip("\n") for line in csv_lines(["sep=,"], rows))
    except InputError:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged part
        raise InputError(f"{name} is not a whole .xlsx workbook. Save it again as one, or as CSV.") from None


def _names_all(rows: Iterator[Sequence[object]], columns: Sequence[Column]) -> bool:
    top = islice(rows, limits.LINES_ABOVE_HEADER)
    return any(not missing_columns("", columns, [as_text(value) for value in row]) for row in top)


def _date_if_midnight(value: object) -> object:
    return value.date() if isinstance(value, datetime) and value.time() == time() else value
