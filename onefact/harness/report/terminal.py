"""Plain lines and tables for a terminal or a pipe. No text is ever read as markup."""

import sys
from collections.abc import Iterable, Sequence

from rich.cells import cell_len

from onefact.harness.evaluation.calibration import Calibration, Certified
from onefact.harness.evaluation.figures import Figures
from onefact.harness.evaluation.unsealed import Evaluation
from onefact.harness.report.tables import Table, curve_table, slices_table
from onefact.harness.report.wording import (
    chain_text,
    figure_lines,
    key_text,
    percent,
    printable,
    record_text,
    said_text,
)


def say(*lines: object) -> None:
    for line in lines:
        print(printable(line), flush=True)


def warn(*lines: object) -> None:
    for line in lines:
        print(printable(line), file=sys.stderr)


def aligned(rows: Iterable[Sequence[object]], indent: str = "") -> list[str]:
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    padded = (
        [c + " " * (width - cell_len(c)) for c, width in zip(row, widths, strict=True)] for row in cells
    )
    return [indent + "  ".join(row).rstrip() for row in padded]


def table_text(table: Table, indent: str = "") -> list[str]:
    return aligned([table.columns, *table.texts], indent)


def figure_text(figures: Figures) -> list[str]:
    lines = aligned(figure_lines(figures))
    if figures.declines:
        counts = [(reason, f"{count:,}") for reason, count in figures.declines.items()]
        lines += ["", "Declined", *aligned(counts, "  ")]
    if figures.selective:
        lines += ["", "Risk against coverage", *table_text(curve_table(figures.selective), "  ")]
    return lines


def evaluation_text(evaluation: Evaluation) -> list[str]:
    lines = ["", *figure_text(evaluation.figures)]
    if evaluation.slices:
        lines += ["", *table_text(slices_table(evaluation.slices))]
    for title, pairs in (("Turned right by the rule", evaluation.overruled), ("Wrong", evaluation.wrong)):
        if pairs:
            lines += ["", title]
        for question, row in pairs:
            facts = [("answer", said_text(row)), ("gold", key_text(question))]
            facts += [("record", record_text(record)) for record in row.records]
            if row.marks and row.marks.chain:
                facts.append(("chain", chain_text(row.marks.chain)))
            lines += [f"  {question.id}: {question.text}", *aligned(facts, "    ")]
    return lines


def calibration_text(calibration: Calibration) -> list[str]:
    wanted = f"a precision of at least {calibration.precision * 100:g}%"
    lines = [calibration.signature, ""]
    if certified := calibration.certified:
        return [*lines, f"Certified, with 95% confidence: {wanted}.", *_threshold_lines(certified)]
    lines += [
        f"No threshold can be certified for {wanted}, on these {calibration.questions:,} questions.",
        f"That takes at least {calibration.answers_needed:,} answers, and more unless all are right.",
    ]
    if (best := calibration.best_possible) and best.precision:
        lines += [
            "",
            f"What can be certified: a precision of at least {percent(best.precision)}.",
            *_threshold_lines(best),
        ]
    return lines


def _threshold_lines(certified: Certified) -> list[str]:
    threshold, right, answered = certified.threshold, certified.right, certified.answered
    rows = [
        (
            "Threshold",
            "none: give only the answers that have no confidence" if threshold is None else threshold,
        ),
        ("Coverage", percent(certified.coverage)),
        (
            "Right",
            f"{right:,} of {answered:,} ({percent(right / answered)})",
        ),
    ]
    return aligned(rows, "  ") + ([] if threshold is None else [f"Use it with: --min-confidence {threshold}"])
