"""Figures for answers that come with a confidence: the risk-coverage curve, its area, and calibration."""

from collections.abc import Sequence
from itertools import accumulate
from math import ceil, fsum, inf
from statistics import fmean
from typing import NamedTuple

import msgspec
from more_itertools import map_reduce

from onefact.harness.evaluation.rows import JudgedRow
from onefact.support.statistics import rounded

_BINS = 10
_MOST_POINTS = 100


class Cut(NamedTuple):
    """The answers whose confidence is at least the threshold, and those that have none."""

    threshold: float
    given: int
    right: int

    @property
    def stated(self) -> float | None:
        return None if self.threshold == inf else self.threshold


class Point(msgspec.Struct, frozen=True):
    threshold: float | None
    """None for the answers that have no confidence, which are always given."""
    coverage: float
    risk: float


class Bin(msgspec.Struct, frozen=True):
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
    ranked = sorted(((inf if sure is None else sure, right) for sure, right in answers), reverse=True)
    totals = enumerate(accumulate(int(right) for _, right in ranked), 1)
    return list({at: Cut(at, *total) for (at, _), total in zip(ranked, totals, strict=True)}.values())


def selective_figures(scored: Sequence[JudgedRow], questions: int) -> Selective | None:
    stated = [(row.confidence, row.right) for row in scored if row.confidence is not None]
    if not stated:
        return None
    cuts = cuts_of([(row.confidence, row.right) for row in scored])
    bins = _bins(stated) if all(0 <= confidence <= 1 for confidence, _ in stated) else []
    error = fsum(each.answers * abs(each.confidence - each.precision) for each in bins)
    shown = dict.fromkeys([*cuts[:: ceil(len(cuts) / _MOST_POINTS)], cuts[-1]])
    return Selective(
        with_confidence=len(stated),
        aurc=rounded(_area(cuts)),
        curve=[Point(c.stated, rounded(c.given / questions), rounded(1 - c.right / c.given)) for c in shown],
        ece=rounded(error / len(stated)) if bins else None,
        brier=rounded(fmean((confidence - right) ** 2 for confidence, right in stated)) if bins else None,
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
    return fmean(risks)


def _bins(stated: Sequence[tuple[float, bool]]) -> list[Bin]:
    groups = map_reduce(stated, lambda answer: min(int(answer[0] * _BINS), _BINS - 1))
    return [
        Bin(len(group), *(rounded(fmean(column)) for column in zip(*group, strict=True)))
        for _, group in sorted(groups.items())
    ]
