"""Precision, recall and F1 over the members of list answers, as the QALD challenge defines them."""

from collections.abc import Sequence
from math import fsum

import msgspec

from onefact.harness.evaluation.rows import Overlap

_DIGITS = 6


class Scores(msgspec.Struct, frozen=True, kw_only=True):
    precision: float
    recall: float
    f1: float


class ListFigures(msgspec.Struct, frozen=True, kw_only=True):
    questions: int
    micro: Scores
    """Over all members at once."""
    macro: Scores
    """The means over the questions. A decline scores 0, or 1 if the question is unanswerable."""
    qald_f1: float
    """From the macro recall, and a macro precision in which a decline scores 1."""


def list_figures(overlaps: Sequence[Overlap]) -> ListFigures | None:
    if not overlaps:
        return None
    totals = {name: sum(getattr(overlap, name) for overlap in overlaps) for name in Overlap.__struct_fields__}
    each = [_scores(overlap) for overlap in overlaps]
    precision, recall, f1 = (fsum(column) / len(each) for column in zip(*each, strict=True))
    forgiven = sum(overlap.expected > 0 and not overlap.given for overlap in overlaps) / len(each)
    return ListFigures(
        questions=len(overlaps),
        micro=_rounded(*_scores(Overlap(**totals))),
        macro=_rounded(precision, recall, f1),
        qald_f1=round(_f1(precision + forgiven, recall), _DIGITS),
    )


def _scores(overlap: Overlap) -> tuple[float, float, float]:
    if not (overlap.given and overlap.expected):
        score = float(overlap.given == overlap.expected)
        return score, score, score
    precision, recall = overlap.accepted / overlap.given, overlap.found / overlap.expected
    return precision, recall, _f1(precision, recall)


def _f1(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall) if precision + recall else 0.0


def _rounded(precision: float, recall: float, f1: float) -> Scores:
    return Scores(precision=round(precision, _DIGITS), recall=round(recall, _DIGITS), f1=round(f1, _DIGITS))
