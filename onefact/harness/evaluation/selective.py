"""Figures for answers that come with a confidence: the risk-coverage curve, its area, and calibration."""

from collections import defaultdict
from collections.abc import Sequence
from math import fsum, inf
from typing import NamedTuple

import msgspec

from onefact.harness.evaluation.rows import Row

_BINS = 10
_MOST_POINTS = 100
_DIGITS = 6


class Cut(NamedTuple):
    """The answers whose confidence is at least the threshold, and those that have none."""

    threshold: float
    given: int
    right: int


class Point(msgspec.Struct, frozen=True, kw_only=True):
    threshold: float | None
    """None for the answers that have no confidence, which are always given."""
    coverage: float
    risk: float


class Bin(msgspec.Struct, frozen=True, kw_only=True):
    answers: int
    confidence: float
    precision: float


class Selective(msgspec.Struct, frozen=True, kw_only=True):
    with_confidence: int
    aurc: float
    """The mean risk of the surest 1, 2, 3... answers."""
    curve: list[Point]
    ece: float | None
    """The expected calibration error over ten equal bins. None unless all confidences lie from 0 to 1."""
    brier: float | None
    bins: list[Bin]


def cuts_of(answers: Sequence[tuple[float | None, bool]]) -> list[Cut]:
    """A cut at each confidence, surest first. Answers with none make a first cut, at infinity."""
    verdicts = defaultdict(list)
    for confidence, right in answers:
        verdicts[inf if confidence is None else confidence].append(right)
    cuts = [Cut(inf, 0, 0)]
    for threshold in sorted(verdicts, reverse=True):
        cuts.append(
            Cut(
                threshold,
                cuts[-1].given + len(verdicts[threshold]),
                cuts[-1].right + sum(verdicts[threshold]),
            )
        )
    return cuts[1:]


def selective_figures(scored: Sequence[Row], questions: int) -> Selective | None:
    stated = [(row.confidence, row.right) for row in scored if row.confidence is not None]
    if not stated:
        return None
    cuts = cuts_of([(row.confidence, row.right) for row in scored])
    are_chances = all(0 <= confidence <= 1 for confidence, _ in stated)
    bins = _bins(stated) if are_chances else []
    error = fsum(each.answers * abs(each.confidence - each.precision) for each in bins)
    squares = fsum((confidence - right) ** 2 for confidence, right in stated) if are_chances else 0
    step = -(-len(cuts) // _MOST_POINTS)
    return Selective(
        with_confidence=len(stated),
        aurc=round(_area(cuts), _DIGITS),
        curve=[
            Point(
                threshold=None if cut.threshold == inf else cut.threshold,
                coverage=round(cut.given / questions, _DIGITS),
                risk=round(1 - cut.right / cut.given, _DIGITS),
            )
            for cut in dict.fromkeys([*cuts[::step], cuts[-1]])
        ],
        ece=round(error / len(stated), _DIGITS) if are_chances else None,
        brier=round(squares / len(stated), _DIGITS) if are_chances else None,
        bins=bins,
    )


def _area(cuts: Sequence[Cut]) -> float:
    """Among tied answers the errors are spread evenly, so that the order of the rows cannot matter."""
    risks = []
    for before, cut in zip([Cut(inf, 0, 0), *cuts], cuts, strict=False):
        rate = (cut.right - before.right) / (cut.given - before.given)
        risks += [
            1 - (before.right + rate * (given - before.given)) / given
            for given in range(before.given + 1, cut.given + 1)
        ]
    return fsum(risks) / len(risks)


def _bins(stated: Sequence[tuple[float, bool]]) -> list[Bin]:
    groups = defaultdict(list)
    for confidence, right in stated:
        groups[min(int(confidence * _BINS), _BINS - 1)].append((confidence, right))
    return [
        Bin(
            answers=len(group),
            confidence=round(fsum(confidence for confidence, _ in group) / len(group), _DIGITS),
            precision=round(sum(right for _, right in group) / len(group), _DIGITS),
        )
        for _, group in sorted(groups.items())
    ]
