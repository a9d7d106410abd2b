"""Reads a bank, and holds each row to the frame's vocabulary."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from onefact.harness.audit.query_bank.frame import (
    OPTIONAL_COLUMNS,
    REQUIRED_COLUMNS,
    ROLES,
    Frame,
    choices,
    refuse_violations,
)
from onefact.support.errors import InputError
from onefact.support.tables import Column, Row, as_text, read_table

_COLUMNS = [Column(name, required=name in REQUIRED_COLUMNS) for name in REQUIRED_COLUMNS + OPTIONAL_COLUMNS]


@dataclass(frozen=True, slots=True, eq=False)
class BankQuery:
    position: int
    held_out: bool
    cells: dict[str, str]
    """Every column of the row, with vocabulary values in the frame's spelling."""

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    @property
    def id(self) -> str:
        return self["query_id"]

    @property
    def text(self) -> str:
        return self["query_text"]

    @property
    def role(self) -> str:
        return self["role"] or "target"


def read_bank(paths: Sequence[Path], frame: Frame) -> list[BankQuery]:
    """The files' rows in order. A row that a later file repeats, id and all, counts once."""
    allowed = {**frame.strata, "is_synthetic": ["true", "false"], "role": list(ROLES)}
    spellings = {
        column: {value.casefold(): value for value in values} | {value: value for value in values}
        for column, values in allowed.items()
    }
    queries: list[BankQuery] = []
    problems: list[str] = []
    firsts: dict[str, tuple[Row, dict[str, str]]] = {}
    try:
        for row in rows_of(paths, _COLUMNS):
            cells = cells_of(row)
            misspelt = _respell(cells, spellings, allowed)
            first, first_cells = firsts.setdefault(cells["query_id"], (row, cells))
            if first.source != row.source and filled(first_cells) == filled(cells):
                continue
            faults = [*_identity_faults(cells, row, first), *misspelt]
            problems += (f"{row.where} ({cells['query_id']!r}): {fault}" for fault in faults)
            queries.append(BankQuery(len(queries), cells["split"] in frame.heldout_splits, cells))
    except InputError as unreadable:
        problems.append(str(unreadable))
    refuse_violations(problems)
    return queries


def rows_of(paths: Sequence[Path], columns: Sequence[Column], plain: str | None = None) -> Iterator[Row]:
    if not paths:
        raise InputError("The list of banks is empty. Name a file.")
    for path in paths:
        row = None
        for row in read_table(path, columns, others=True, plain=plain):
            yield row
        if row is None:
            raise InputError(f"{path} holds no queries. Export it again.")


def filled(cells: Mapping[str, str]) -> frozenset[tuple[str, str]]:
    """A row's cells less the empty ones, so that rows from files with different columns compare."""
    return frozenset(cell for cell in cells.items() if cell[1])


def cells_of(row: Row) -> dict[str, str]:
    cells = {
        as_text(name): as_text(
            json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value
        )
        for name, value in row.values.items()
    }
    if "query_id" in cells:
        cells["query_id"] = row.identifier("query_id")
    cells["query_text"] = row.text("query_text")
    return cells


def _identity_faults(cells: Mapping[str, str], row: Row, first: Row) -> Iterator[str]:
    if not cells["query_id"]:
        yield "query_id is empty. Give the row an id."
    elif first.source != row.source:
        yield f"duplicate query_id, used for a different row in {first.where}. Give it its own."
    elif first is not row:
        yield f"duplicate query_id, first used on line {first.line}. Give it its own."
    if not cells["query_text"]:
        yield "query_text is empty. Fill it in, or remove the row."


def _respell(
    cells: dict[str, str], spellings: Mapping[str, Mapping[str, str]], allowed: Mapping[str, Sequence[str]]
) -> list[str]:
    """Puts the cells in the frame's spelling, and gives a fault for each that has none."""
    faults = []
    for column, known in spellings.items():
        value = cells.get(column, "")
        if spelling := known.get(value) or known.get(value.casefold()):
            cells[column] = spelling
        elif value or column != "role":
            fault = f"unknown {column} {value!r}" if value else f"{column} is empty"
            unlisted = "Give a value, and list it in the frame's strata"
            cure = f"Choose from {choices(allowed[column])}" if known else unlisted
            faults.append(f"{fault}. {cure}.")
    return faults
