"""Intervals, tests and agreement, from the standard library alone."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from math import exp, lgamma, log, log1p, sqrt
from statistics import NormalDist, pvariance

_Z = NormalDist().inv_cdf(0.975)
_BISECTIONS = 60
_NEGLIGIBLE = 1e-17


def rounded(figure: float) -> float:
    """So that machines whose last bits differ write the same result."""
    return round(figure, 6)


def binomial_interval(successes: int, trials: int, confidence: float = 0.95) -> tuple[float, float]:
    """The exact (Clopper-Pearson) two-sided interval. With no trials it is (0, 1)."""
    if not 0 <= successes <= trials:
        raise ValueError(f"{successes} successes cannot come from {trials} trials.")
    if not 0 < confidence < 1:
        raise ValueError(f"The confidence must lie between 0 and 1, not at {confidence}.")
    tail = (1 - confidence) / 2
    return _lower_bound(successes, trials, tail), 1 - _lower_bound(trials - successes, trials, tail)


def binomial_p_value(successes: int, trials: int, rate: float) -> float:
    """The exact chance of `successes` or more in `trials`, at a true rate between 0 and 1."""
    if successes >= trials * rate and trials:
        return _upper_tail(successes, trials, rate)
    return 1 - _upper_tail(trials - successes + 1, trials, 1 - rate) if successes else 1.0


def paired_difference(pairs: Sequence[tuple[bool | None, bool | None]]) -> tuple[float, float, float] | None:
    """The second share less the first, and the two ends of its 95% interval, by Newcombe's score method.

    An outcome of None is left out of its own share. The result is None if a share has no outcomes.
    """
    sides = [[pair[side] for pair in pairs if pair[side] is not None] for side in (0, 1)]
    if not all(sides):
        return None
    (first, below_1, above_1), (second, below_2, above_2) = (
        _wilson(side.count(True), len(side)) for side in sides
    )
    products = sum(
        (one - first) * (other - second) for one, other in pairs if one is not None and other is not None
    )
    spread = sqrt(len(sides[0]) * first * (1 - first) * len(sides[1]) * second * (1 - second))
    correlation = (max(products - 0.5, 0) if products > 0 else products) / spread if spread else 0

    def margin(one: float, other: float) -> float:
        return sqrt(max(one * one + other * other - 2 * correlation * one * other, 0))

    difference = second - first
    return difference, difference - margin(below_2, above_1), difference + margin(above_2, below_1)


def mcnemar_p_value(gained: int, lost: int) -> float:
    """The exact two-sided test of paired outcomes, given how many pairs differ in each direction."""
    if gained == lost:
        return 1.0
    return min(1.0, 2 * _upper_tail(max(gained, lost), gained + lost, 0.5))


def cohens_kappa(pairs: Iterable[tuple[Hashable, Hashable]]) -> float | None:
    """Two raters' agreement beyond chance; None when there are no pairs, or only one label is ever used."""
    return _kappa(Counter(pairs))


def kappa_interval(groups: Iterable[Iterable[tuple[Hashable, Hashable]]]) -> tuple[float, float] | None:
    """A 95% jackknife interval. It leaves out whole groups, whose pairs may depend on one another."""
    counts = [Counter(group) for group in groups]
    whole = sum(counts, Counter[tuple[Hashable, Hashable]]())
    partial = [kappa for group in counts if (kappa := _kappa(whole - group)) is not None]
    if (kappa := _kappa(whole)) is None or len(partial) < max(len(counts), 2):
        return None
    error = sqrt((len(partial) - 1) * pvariance(partial))
    return max(kappa - _Z * error, -1), min(kappa + _Z * error, 1)


def _kappa(counts: Counter[tuple[Hashable, Hashable]]) -> float | None:
    first, second = Counter[Hashable](), Counter[Hashable]()
    for (one, other), count in counts.items():
        first[one] += count
        second[other] += count
    total = counts.total()
    agreed = sum(counts[label, label] for label in first)
    by_chance = sum(count * second[label] for label, count in first.items())
    if by_chance == total * total:
        return None
    return (agreed * total - by_chance) / (total * total - by_chance)


def _wilson(successes: int, trials: int) -> tuple[float, float, float]:
    """A share, and how far its score interval reaches below and above it."""
    share, shrunk = successes / trials, trials + _Z * _Z
    centre = (successes + _Z * _Z / 2) / shrunk
    half = _Z * sqrt(trials * share * (1 - share) + _Z * _Z / 4) / shrunk
    return share, share - centre + half, centre + half - share


def _lower_bound(successes: int, trials: int, tail: float) -> float:
    if successes == 0:
        return 0.0
    low, high = 0.0, successes / trials
    for _ in range(_BISECTIONS):
        middle = (low + high) / 2
        if middle >= 1 or _upper_tail(successes, trials, middle) > tail:
            high = middle
        else:
            low = middle
    return low


def _upper_tail(successes: int, trials: int, rate: float) -> float:
    """The chance of `successes` or more. They must be at least the mean, so that the terms only shrink."""
    failures = trials - successes
    ways = lgamma(trials + 1) - lgamma(successes + 1) - lgamma(failures + 1)
    total = term = exp(ways + successes * log(rate) + failures * log1p(-rate))
    for count in range(successes, trials):
        term *= (trials - count) / (count + 1) * rate / (1 - rate)
        total += term
        if term <= total * _NEGLIGIBLE:
            break
    return total
