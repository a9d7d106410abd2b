"""Tables of figures, written for a terminal, as CSV or as LaTeX."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from onefact.harness.evaluation.figures import JUDGED, Figures
from onefact.harness.evaluation.selective import Selective
from onefact.harness.evaluation.unsealed import Evaluation
from onefact.harness.report.wording import percent, points, printable
from onefact.support.tables import csv_text

_CURVE_ROWS = 10
_LATEX_SIGNS = {sign: f"\\{sign}" for sign in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    # After the end of a row, these would be read as its arguments.
    "[": "{[}",
    "*": "{*}",
}


class Share(float):
    """Shown as a percentage."""


class Points(float):
    """A difference of shares, shown in percentage points with its sign."""


Cell: TypeAlias = str | int | float | None


@dataclass(frozen=True)
class Table:
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]

    @classmethod
    def of(cls, records: Sequence[Mapping[str, Cell]]) -> "Table":
        """A column for each name that has a value in some record."""
        columns = [name for name in records[0] if any(record[name] is not None for record in records)]
        return cls(columns, [[record[name] for name in columns] for record in records])

    @property
    def texts(self) -> list[list[str]]:
        return [[_text(cell) for cell in row] for row in self.rows]

    @property
    def numeric(self) -> list[bool]:
        return [not any(isinstance(row[at], str) for row in self.rows) for at in range(len(self.columns))]

    def csv(self) -> str:
        """Shares are plain numbers here, from 0 to 1."""
        header = [re.sub(r"\W+", "_", name.lower()).strip("_") for name in self.columns]
        return csv_text(header, ([float(c) if isinstance(c, float) else c for c in row] for row in self.rows))

    def latex(self, comments: Iterable[str] = ()) -> str:
        """A `tabular` for the booktabs package."""
        header, *rows = (
            " & ".join(printable(cell).translate(str.maketrans(_LATEX_SIGNS)) for cell in row) + r" \\"
            for row in [self.columns, *self.texts]
        )
        lines = [
            *(f"% {printable(comment)}" for comment in comments),
            rf"\begin{{tabular}}{{{''.join('lr'[is_number] for is_number in self.numeric)}}}",
            *(r"\toprule", header, r"\midrule", *rows, r"\bottomrule", r"\end{tabular}"),
        ]
        return "\n".join(lines) + "\n"


def figure_cells(figures: Figures) -> dict[str, Cell]:
    """A row of a table. A figure that does not apply is None."""
    low, high = figures.interval if figures.scored else (None, None)
    selective, lists, ranked = figures.selective, figures.lists, figures.ranked
    return {
        "Questions": figures.questions,
        "Answered": figures.answered,
        "Right": figures.right[JUDGED],
        "Precision": share(figures.precision),
        "95% low": share(low),
        "95% high": share(high),
        "Coverage": share(figures.coverage),
        "Ranked": ranked.scored if ranked else None,
        "Ranked right": ranked.right if ranked else None,
        "AURC": selective.aurc if selective else None,
        "ECE": selective.ece if selective else None,
        "Micro F1": lists.micro.f1 if lists else None,
        "Macro F1": lists.macro.f1 if lists else None,
    }


def slices_table(slices: Mapping[str, Figures]) -> Table:
    return Table.of([{"Slice": label, **figure_cells(figures)} for label, figures in slices.items()])


def evaluation_table(evaluation: Evaluation) -> Table:
    parts = [("all" if evaluation.slices else None, evaluation.figures), *evaluation.slices.items()]
    return Table.of(
        [
            {"System": evaluation.system, "Slice": label, **figure_cells(figures), "Standing": "not sealed"}
            for label, figures in parts
        ]
    )


def curve_table(selective: Selective) -> Table:
    """The curve at about every tenth of the answers."""
    shares = (selective.curve[-1].coverage * (step / _CURVE_ROWS) for step in range(1, _CURVE_ROWS + 1))
    chosen = dict.fromkeys(next(point for point in selective.curve if point.coverage >= at) for at in shares)
    rows = [
        ("(none)" if p.threshold is None else f"{p.threshold:.4g}", Share(p.coverage), Share(p.risk))
        for p in chosen
    ]
    return Table(("Confidence from", "Coverage", "Risk"), rows)


def share(value: float | None) -> Share | None:
    return None if value is None else Share(value)


def _text(cell: Cell) -> str:
    match cell:
        case Share():
            return percent(cell)
        case Points():
            return points(cell)
        case float():
            return f"{cell:.1e}" if 0 < cell < 0.001 else f"{cell:.3f}"
        case int():
            return f"{cell:,}"
    return "n/a" if cell is None else cell
