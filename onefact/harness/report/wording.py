"""The words for figures, records and chains, which every kind of report shares."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from onefact.harness.evaluation.figures import JUDGED, Contrast, Figures, Gap, Group, rounded_interval
from onefact.harness.evaluation.rows import JudgedRow
from onefact.harness.evaluation.selective import Selective
from onefact.harness.questions import Question
from onefact.harness.report.tables import Cell, Points, Share, Table, percent
from onefact.harness.scoring import Step
from onefact.model import Record

Part = TypeVar("Part")

_GOLDS_SHOWN, _CURVE_ROWS = 5, 10


def interval_text(interval: Sequence[float]) -> str:
    return f"{percent(interval[0])} to {percent(interval[1])}"


def precision_text(figures: Figures | Group) -> str:
    if figures.precision is None:
        return "n/a"
    return f"{percent(figures.precision)} (95% interval {interval_text(figures.interval)})"


def points(gap: Gap) -> list[Points]:
    return [Points(number) for number in (gap.difference, *gap.interval)]


def gap_text(gap: Gap | None) -> str:
    return "{} ({} to {})".format(*points(gap)) if gap else "n/a"


def figure_lines(figures: Figures) -> list[tuple[str, Cell]]:
    """Each figure's name and value, leaving out those that do not apply and mishaps that did not occur."""
    lines: dict[str, Cell] = {"Questions": figures.questions, "Answered": figures.answered}
    for judge, right in figures.right.items():
        share = f" ({percent(right / figures.scored)})" if figures.scored else ""
        lines["Right, as judged" if judge == JUDGED else f"Right by {judge}"] = f"{right:,}{share}"
    interval = _accuracy_interval(figures)
    lines |= {
        "Mean triviaqa F1": figures.f1,
        "Precision": precision_text(figures),
        "Coverage added" if figures.core else "Coverage": Share(figures.coverage),
        "Accuracy": percent(figures.accuracy)
        + (f" (95% interval {interval_text(interval)})" if interval else ""),
        "SQuAD exact match": _share(figures.exact_match),
        "SQuAD F1": _share(figures.squad_f1),
        "Errors": figures.errors or None,
        "Answered, but with no gold": figures.unscored or None,
        "Not adjudicable": figures.not_adjudicable or None,
    }
    if core := figures.core:
        lines["Core"] = f"{core.answered:,} answered, {core.right:,} right, {core.refused:,} refused"
        lines["Coverage with the core"] = f"{percent(core.combined_coverage)}, from {percent(core.coverage)}"
        lines["Precision with the core"] = percent(core.combined_precision)
    groups = {f"kind {kind}": group for kind, group in (figures.kinds or {}).items()}
    for name, group in {**groups, "ranked": figures.ranked, "not ranked": figures.unranked}.items():
        if group:
            lines[f"Precision, {name}"] = f"{group.right:,} of {group.scored:,}: {precision_text(group)}"
    if traps := figures.unanswerable:
        lines["Unanswerable, but answered"] = f"{traps.answered:,} of {traps.questions:,}"
    if lists := figures.lists:
        lines["List questions"] = lists.questions
        for name, own in (("micro", lists.micro), ("macro", lists.macro)):
            lines[f"Lists, {name}"] = (
                f"precision {own.precision:.3f}, recall {own.recall:.3f}, F1 {own.f1:.3f}"
            )
        lines["Lists, QALD F1"] = lists.qald_f1
    if selective := figures.selective:
        lines |= {
            "Answers with a confidence": selective.with_confidence,
            "Area under risk-coverage (AURC)": selective.aurc,
            "Calibration": "n/a: a confidence lies outside 0 to 1" if selective.ece is None else None,
            "Calibration error (ECE)": selective.ece,
            "Brier score": selective.brier,
        }
    return [(name, value) for name, value in lines.items() if value is not None]


def figure_cells(figures: Figures) -> dict[str, Cell]:
    """A row of a table. A figure that does not apply is None."""
    low, high = figures.interval if figures.scored else (None, None)
    least, most = _accuracy_interval(figures) or (None, None)
    selective, lists, ranked = figures.selective, figures.lists, figures.ranked
    shares = {"Precision": figures.precision, "95% low": low, "95% high": high, "Coverage": figures.coverage}
    shares |= {"Accuracy": figures.accuracy, "Accuracy low": least, "Accuracy high": most}
    shares |= {"Exact match": figures.exact_match, "F1": figures.squad_f1}
    return {
        "Questions": figures.questions,
        "Answered": figures.answered,
        "Right": figures.right[JUDGED],
        **{name: _share(value) for name, value in shares.items()},
        "Ranked": ranked.scored if ranked else None,
        "Ranked right": ranked.right if ranked else None,
        "AURC": selective.aurc if selective else None,
        "ECE": selective.ece if selective else None,
        "Micro F1": lists.micro.f1 if lists else None,
        "Macro F1": lists.macro.f1 if lists else None,
    }


def contrast_cells(contrast: Contrast, *, as_text: bool = False) -> dict[str, Cell]:
    """Each gap with its interval, in one cell of text or in three of numbers."""
    cells: dict[str, Cell] = {
        "Questions": contrast.questions,
        "Gained": contrast.gained,
        "Lost": contrast.lost,
    }
    for name, gap in contrast.differences.items():
        if as_text:
            cells[name.title()] = gap_text(gap)
        elif gap:
            columns = (f"{name.title()} {part}" for part in ("gap", "low", "high"))
            cells |= zip(columns, points(gap), strict=True)
    return cells | {"p": contrast.p_value}


def with_slices(whole: Part, slices: Mapping[str, Part]) -> list[tuple[str | None, Part]]:
    return [("all" if slices else None, whole), *slices.items()]


def slices_table(slices: Mapping[str, Figures]) -> Table:
    return Table.of([{"Slice": label, **figure_cells(figures)} for label, figures in slices.items()])


def curve_table(selective: Selective) -> Table:
    """The curve at about every tenth of the answers."""
    shares = (selective.curve[-1].coverage * (step / _CURVE_ROWS) for step in range(1, _CURVE_ROWS + 1))
    chosen = dict.fromkeys(next(point for point in selective.curve if point.coverage >= at) for at in shares)
    rows = [
        ("(none)" if p.threshold is None else f"{p.threshold:.4g}", Share(p.coverage), Share(p.risk))
        for p in chosen
    ]
    return Table(("Confidence from", "Coverage", "Risk"), rows)


def _accuracy_interval(figures: Figures) -> tuple[float, float] | None:
    if figures.accuracy is None or figures.unscored:
        return None
    return rounded_interval(round(figures.accuracy * figures.questions), figures.questions)


def _share(value: float | None) -> Share | None:
    return None if value is None else Share(value)


def said_text(row: JudgedRow) -> str:
    """An answer, marked if it was ranked."""
    return f"{row.answer} [ranked, {row.confidence:.2f}]" if row.ranked else str(row.answer)


def key_text(question: Question) -> str:
    return "none: unanswerable" if question.unanswerable else golds_text(question.golds or question.gold_ids)


def golds_text(golds: Sequence[str]) -> str:
    more = len(golds) - _GOLDS_SHOWN
    return " | ".join(golds[:_GOLDS_SHOWN]) + (f" (and {more} more)" if more > 0 else "")


def record_text(record: Record) -> str:
    parts = (
        (record.subject_label, record.subject),
        (record.property_label, record.property),
        (record.value_label, record.value),
    )
    return " → ".join(_labelled(label, key) for label, key in parts)


def chain_text(chain: Sequence[Step]) -> str:
    return " ".join((f"–{s.via}→ " if s.via else "") + _labelled(s.label, s.id) for s in chain)


def _labelled(label: str | None, key: str) -> str:
    return f"{label} ({key})" if label and label != key else key
