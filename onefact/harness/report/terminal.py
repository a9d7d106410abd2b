"""Plain lines and tables for a terminal or a pipe. No text is ever read as markup."""

import sys
from collections.abc import Iterable, Sequence

from rich.cells import cell_len

from onefact.harness.evaluation.figures import Figures
from onefact.harness.evaluation.unsealed import Evaluation
from onefact.harness.report.wording import chain_text, figure_lines, golds_text, printable, record_text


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


def figure_text(figures: Figures) -> list[str]:
    lines = aligned(figure_lines(figures))
    if figures.declines:
        counts = [(reason, f"{count:,}") for reason, count in figures.declines.items()]
        lines += ["", "Declined", *aligned(counts, "  ")]
    return lines


def evaluation_text(evaluation: Evaluation) -> list[str]:
    lines = ["", *figure_text(evaluation.figures)]
    for title, pairs in (("Turned right by the rule", evaluation.overruled), ("Wrong", evaluation.wrong)):
        if pairs:
            lines += ["", title]
        for question, row in pairs:
            facts = [("answer", row.answer), ("gold", golds_text(question.golds or question.gold_ids))]
            facts += [("record", record_text(record)) for record in row.records]
            if row.marks and row.marks.chain:
                facts.append(("chain", chain_text(row.marks.chain)))
            lines += [f"  {question.id}: {question.text}", *aligned(facts, "    ")]
    return lines
