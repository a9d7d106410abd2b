"""Evaluations and calibrations, as tables and as lines for a terminal."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

from msgspec.structs import asdict

from onefact.harness.evaluation.calibration import Calibration, Certified
from onefact.harness.evaluation.contrast import Contrast, contrast_of
from onefact.harness.evaluation.figures import Figures
from onefact.harness.evaluation.unsealed import Evaluation
from onefact.harness.report import wording
from onefact.harness.report.tables import Cell, Table, aligned, percent

_OVERVIEW = ("Answered", "Accuracy", "Precision", "Coverage", "Exact match", "F1")


def figure_text(figures: Figures, slices: Mapping[str, Figures]) -> list[str]:
    lines = ["", *aligned(wording.figure_lines(figures))]
    if figures.declines:
        lines += ["", "Declined", *aligned(figures.declines.items(), "  ")]
    if figures.selective:
        lines += ["", "Risk against coverage", *wording.curve_table(figures.selective).lines("  ")]
    return lines + (["", *wording.slices_table(slices).lines()] if slices else [])


def evaluation_text(evaluation: Evaluation) -> list[str]:
    lines = figure_text(evaluation.figures, evaluation.slices)
    for title, pairs in (("Turned right by the rule", evaluation.overruled), ("Wrong", evaluation.wrong)):
        lines += ["", title] if pairs else []
        for question, row in pairs:
            facts = [("answer", wording.said_text(row)), ("gold", wording.key_text(question))]
            facts += [("record", wording.record_text(record)) for record in row.records]
            if row.marks and row.marks.chain:
                facts.append(("chain", wording.chain_text(row.marks.chain)))
            lines += [f"  {question.id}: {question.text}", *(f"    {name:<8}{fact}" for name, fact in facts)]
    return lines


def contrasts_among(evaluations: Sequence[Evaluation]) -> dict[tuple[str, str], Contrast]:
    return {
        (first.system, second.system): contrast_of(list(zip(first.rows, second.rows, strict=True)))
        for first, second in combinations(evaluations, 2)
    }


def evaluations_table(evaluations: Sequence[Evaluation]) -> Table:
    """A row for each system and slice. A later system also has its paired gap in accuracy from the first."""
    records: list[dict[str, Cell]] = []
    for each in evaluations:
        gaps = {}
        for contrast in contrasts_among([evaluations[0], each] if records else []).values():
            cells = wording.contrast_cells(contrast)
            gaps = {
                f"Gap {end}".removesuffix(" gap"): cells.get(f"Accuracy {end}")
                for end in ("gap", "low", "high")
            }
        for label, figures in wording.with_slices(each.figures, each.slices):
            records.append(
                {
                    "System": each.system,
                    "Slice": label,
                    **wording.figure_cells(figures),
                    "Standing": "not sealed",
                    **gaps,
                }
            )
            gaps = {}
    return Table.of(records)


def evaluations_text(evaluations: Sequence[Evaluation]) -> list[str]:
    first, contrasts = evaluations[0].system, contrasts_among(evaluations)
    overview: list[dict[str, Cell]] = []
    for each in evaluations:
        for label, figures in wording.with_slices(each.figures, each.slices):
            cells, contrast = wording.figure_cells(figures), contrasts.get((first, each.system))
            gap = (
                wording.gap_text(contrast.differences["accuracy"])
                if contrast and figures is each.figures
                else ""
            )
            own = {name: cells[name] for name in _OVERVIEW}
            overview.append({"System": each.system, "Slice": label, **own, f"Accuracy less {first}'s": gap})
    pairs = [
        {"First": a, "Second": b, **wording.contrast_cells(c, as_text=True)}
        for (a, b), c in contrasts.items()
    ]
    heading = "The second less the first, in points, with paired 95% intervals and McNemar's exact test"
    return ["", *Table.of(overview).lines(), "", heading, *Table.of(pairs).lines("  ")]


def evaluations_json(evaluations: Sequence[Evaluation]) -> dict[str, Any]:
    contrasts = contrasts_among(evaluations).items()
    return {
        "systems": {each.system: each.to_dict() for each in evaluations},
        "comparisons": [{"first": a, "second": b, **asdict(contrast)} for (a, b), contrast in contrasts],
    }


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
        lines += ["", f"What can be certified: a precision of at least {percent(best.precision)}."]
        lines += _threshold_lines(best)
    return lines


def _threshold_lines(certified: Certified) -> list[str]:
    threshold, right, answered = certified.threshold, certified.right, certified.answered
    none = "none: give only the answers that have no confidence"
    return [
        f"  Threshold  {none if threshold is None else threshold}",
        f"  Coverage   {percent(certified.coverage)}",
        f"  Right      {right:,} of {answered:,} ({percent(right / answered)})",
        *[f"Use it with: --min-confidence {threshold}"] * (threshold is not None),
    ]
