"""Cells and tables, written for a terminal, as CSV or as LaTeX. No text is ever read as markup."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from tabulate import tabulate

from onefact.support.tables import csv_text

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]+")

Cell: TypeAlias = str | int | float | None


class Share(float):
    def __str__(self) -> str:
        return percent(self)


class Points(float):
    """A difference of shares, shown in percentage points with its sign."""

    def __str__(self) -> str:
        return f"{self * 100:+z.1f}"


def printable(text: object) -> str:
    """One line, with nothing that a terminal would act on."""
    return _CONTROLS.sub(" ", str(text))


def percent(share: float | None) -> str:
    return "n/a" if share is None else f"{share:.1%}"


def cell_text(cell: Cell) -> str:
    if type(cell) is float:
        return f"{cell:.1e}" if 0 < cell < 0.001 else f"{cell:.3f}"
    return "n/a" if cell is None else f"{cell:,}" if isinstance(cell, int) else printable(cell)


def aligned(rows: Iterable[Sequence[Cell]], indent: str = "") -> list[str]:
    text = tabulate([map(cell_text, row) for row in rows], tablefmt="plain", disable_numparse=True)
    return [indent + line for line in text.splitlines()]


class Table(NamedTuple):
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]

    @classmethod
    def of(cls, records: Sequence[Mapping[str, Cell]]) -> "Table":
        """A column for each name that has a value in some record."""
        names = dict.fromkeys(name for record in records for name in record)
        columns = [name for name in names if any(record.get(name) is not None for record in records)]
        return cls(columns, [[record.get(name) for name in columns] for record in records])

    @property
    def texts(self) -> list[list[str]]:
        return [list(map(cell_text, row)) for row in self.rows]

    @property
    def numeric(self) -> list[bool]:
        return [not any(isinstance(cell, str) for cell in column) for column in zip(*self.rows, strict=True)]

    def lines(self, indent: str = "") -> list[str]:
        return aligned([self.columns, *self.rows], indent)

    def csv(self) -> str:
        """Shares are plain numbers here, from 0 to 1."""
        header = [re.sub(r"\W+", "_", name.lower()).strip("_") for name in self.columns]
        return csv_text(header, (list(map(_plain, row)) for row in self.rows))

    def latex(self, comments: Iterable[str] = ()) -> str:
        """A `tabular` for the booktabs package."""
        sides = ["right" if is_number else "left" for is_number in self.numeric]
        text = tabulate(self.texts, self.columns, "latex_booktabs", disable_numparse=True, colalign=sides)
        # After the end of a row, a bracket or a star would be read as its argument.
        text = re.sub(r"(?m)^ +([\[*])", r" {\1}", text).replace("|", r"\textbar{}")
        return "".join(f"% {printable(comment)}\n" for comment in comments) + text + "\n"


def _plain(cell: Cell) -> Cell:
    return float(cell) if isinstance(cell, float) else printable(cell) if isinstance(cell, str) else cell
