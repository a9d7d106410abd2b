"""The words for figures, records and chains, which every kind of report shares."""

import re
from collections.abc import Sequence

from onefact.harness.evaluation.figures import JUDGED, Figures, Group
from onefact.harness.evaluation.rows import Row
from onefact.harness.questions import Question
from onefact.harness.scoring import Step
from onefact.model import Record

_GOLDS_SHOWN = 5
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]+")


def printable(text: object) -> str:
    """One line, with nothing that a terminal would act on."""
    return _CONTROLS.sub(" ", str(text))


def percent(share: float | None) -> str:
    return "n/a" if share is None else f"{share:.1%}"


def points(difference: float) -> str:
    return f"{difference * 100:+z.1f}"


def interval_text(interval: Sequence[float]) -> str:
    return f"{percent(interval[0])} to {percent(interval[1])}"


def precision_text(figures: Figures | Group) -> str:
    if figures.precision is None:
        return "n/a"
    return f"{percent(figures.precision)} (95% interval {interval_text(figures.interval)})"


def figure_lines(figures: Figures) -> list[tuple[str, str]]:
    """Each figure's name and value, leaving out counts of mishaps that did not occur."""
    lines = [("Questions", f"{figures.questions:,}"), ("Answered", f"{figures.answered:,}")]
    for judge, right in figures.right.items():
        share = f" ({percent(right / figures.scored)})" if figures.scored else ""
        lines.append(("Right, as judged" if judge == JUDGED else f"Right by {judge}", f"{right:,}{share}"))
    lines += [
        ("Mean triviaqa F1", "n/a" if figures.f1 is None else f"{figures.f1:.3f}"),
        ("Precision", precision_text(figures)),
        ("Coverage added" if figures.core else "Coverage", percent(figures.coverage)),
    ]
    mishaps = {
        "Errors": figures.errors,
        "Answered, but with no gold": figures.unscored,
        "Not adjudicable": figures.not_adjudicable,
    }
    lines += [(name, f"{count:,}") for name, count in mishaps.items() if count]
    if core := figures.core:
        lines += [
            ("Core", f"{core.answered:,} answered, {core.right:,} right, {core.refused:,} refused"),
            ("Coverage with the core", f"{percent(core.combined_coverage)}, from {percent(core.coverage)}"),
            ("Precision with the core", percent(core.combined_precision)),
        ]
    return lines + _group_lines(figures) + _list_lines(figures) + _selective_lines(figures)


def _group_lines(figures: Figures) -> list[tuple[str, str]]:
    groups = {f"Precision, kind {kind}": group for kind, group in (figures.kinds or {}).items()}
    if figures.ranked and figures.unranked:
        groups |= {"Precision, ranked": figures.ranked, "Precision, not ranked": figures.unranked}
    lines = [(name, f"{g.right:,} of {g.scored:,}: {precision_text(g)}") for name, g in groups.items()]
    if traps := figures.unanswerable:
        lines.append(("Unanswerable, but answered", f"{traps.answered:,} of {traps.questions:,}"))
    return lines


def _list_lines(figures: Figures) -> list[tuple[str, str]]:
    if not (lists := figures.lists):
        return []
    averages = [
        (
            f"Lists, {name}",
            f"precision {scores.precision:.3f}, recall {scores.recall:.3f}, F1 {scores.f1:.3f}",
        )
        for name, scores in (("micro", lists.micro), ("macro", lists.macro))
    ]
    return [("List questions", f"{lists.questions:,}"), *averages, ("Lists, QALD F1", f"{lists.qald_f1:.3f}")]


def _selective_lines(figures: Figures) -> list[tuple[str, str]]:
    if not (selective := figures.selective):
        return []
    lines = [
        ("Answers with a confidence", f"{selective.with_confidence:,}"),
        ("Area under risk-coverage (AURC)", f"{selective.aurc:.3f}"),
    ]
    if selective.ece is None:
        return [*lines, ("Calibration", "n/a: a confidence lies outside 0 to 1")]
    return [
        *lines,
        ("Calibration error (ECE)", f"{selective.ece:.3f}"),
        ("Brier score", f"{selective.brier:.3f}"),
    ]


def said_text(row: Row) -> str:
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
