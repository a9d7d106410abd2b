"""Turns any table of queries into a bank and a draft frame, inventing nothing."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from onefact.harness.audit.inputs import table_files
from onefact.harness.audit.query_bank.bank import cells_of, filled, rows_of
from onefact.harness.audit.query_bank.frame import (
    FORMAT_VERSION,
    OPTIONAL_COLUMNS,
    PROVENANCES,
    REQUIRED_COLUMNS,
    STATEMENTS,
    STRATA,
)
from onefact.harness.audit.query_bank.outputs import bank_csv, json_text, write_files
from onefact.support.errors import InputError
from onefact.support.tables import Column, Row, choose_columns

BANK_FILE, FRAME_FILE = "bank.csv", "frame.json"
_OTHER_NAMES = {
    "query_id": ("id", "question_id", "qid"),
    "query_text": ("query", "question", "prompt", "text"),
    "intent_stratum": ("intent",),
    "entity_class": ("category", "query_class"),
    "locale": ("language", "lang"),
}
_COLUMNS = [
    Column(name, _OTHER_NAMES.get(name, ()), required=name == "query_text")
    for name in REQUIRED_COLUMNS + OPTIONAL_COLUMNS
]
_SETTABLE = (*STRATA, "is_synthetic", "role")
_NOT_KNOWN = {"intent_stratum": "unclassified", "entity_class": "unclassified", "locale": "und"}
_IS_SYNTHETIC = {"naturalistic": "false", "synthetic": "true"}


def draft_bank(
    tables: Sequence[Path], folder: Path, *, columns: Mapping[str, str], values: Mapping[str, str]
) -> list[str]:
    """Writes both files, and gives the required columns that still have empty cells."""
    if unknown := [name for name in values if name not in _SETTABLE]:
        raise InputError(f"--set cannot fill {unknown[0]!r}. Choose from {', '.join(_SETTABLE)}.")
    if (provenance := values.get("provenance")) and provenance.casefold() not in PROVENANCES:
        raise InputError(f"Unknown provenance {provenance!r}. Choose from {', '.join(PROVENANCES)}.")
    for name in (BANK_FILE, FRAME_FILE):
        if (folder / name).exists():
            raise InputError(f"{folder / name} already exists. Name another --output.")
    source = _merged(rows_of(table_files(tables), choose_columns(_COLUMNS, columns), plain="query_text"))
    rows = [_bank_row(row, number, values) for number, row in enumerate(source, 1)]
    frame = {
        "format_version": FORMAT_VERSION,
        "written_after_bank": True,
        **dict.fromkeys(STATEMENTS, ""),
        "strata": {column: sorted({row[column] for row in rows if row.get(column)}) for column in STRATA},
        "allocation": {},
    }
    write_files(folder, {BANK_FILE: bank_csv(rows, rows), FRAME_FILE: json_text(frame)}, ())
    return [column for column in REQUIRED_COLUMNS if not all(row.get(column) for row in rows)]


def _merged(rows: Iterator[Row]) -> Iterator[Row]:
    """Leaves out each row that has an id and that an earlier file also holds."""
    sources: dict[frozenset[tuple[str, str]], str] = {}
    for row in rows:
        if not row.text("query_id") or sources.setdefault(filled(cells_of(row)), row.source) == row.source:
            yield row


def _bank_row(row: Row, number: int, values: Mapping[str, str]) -> dict[str, str]:
    if isinstance(answer := row.values.get("answer"), dict) and "value" in answer:  # TriviaQA's form
        row.values["answer"] = answer["value"]
    cells = cells_of(row)
    cells.setdefault("query_id", f"q{number}")
    for column, value in {**_NOT_KNOWN, **values}.items():
        cells[column] = cells.get(column) or value
    cells["provenance"] = cells.get("provenance", "").casefold()
    cells["is_synthetic"] = cells.get("is_synthetic") or _IS_SYNTHETIC.get(cells["provenance"], "")
    return cells
