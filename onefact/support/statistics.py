"""Exact intervals, a paired test and agreement, from the standard library alone."""

from collections import Counter
from collections.abc import Hashable, Iterable
from math import exp, lgamma, log, log1p

_BISECTIONS = 60
_NEGLIGIBLE = 1e-17


def binomial_interval(successes: int, trials: int, confidence: float = 0.95) -> tuple[float, float]:
    """The exact (Clopper-Pearson) two-sided interval. With no trials it is (0, 1)."""
    if not 0 <= successes <= trials:
        raise ValueError(f"{successes} successes cannot come from {trials} trials.")
    if not 0 < confidence < 1:
        raise ValueError(f"The confidence must lie between 0 and 1, not at {confidence}.")
    tail = (1 - confidence) / 2
    return _lower_bound(successes, trials, tail), 1 - _lower_bound(trials - successes, trials, tail)


def mcnemar_p_value(gained: int, lost: int) -> float:
    """The exact two-sided test of paired outcomes, given how many pairs differ in each direction."""
    if gained == lost:
        return 1.0
    return min(1.0, 2 * _upper_tail(max(gained, lost), gained + lost, 0.5))


def cohens_kappa(pairs: Iterable[tuple[Hashable, Hashable]]) -> float | None:
    """Two raters' agreement beyond chance; None when there are no pairs, or only one label is ever used."""
    counts = Counter(pairs)
    first: Counter[Hashable] = Counter()
    second: Counter[Hashable] = Counter()
    for (one, other), count in counts.items():
        first[one] += count
        second[other] += count
    total = counts.total()
    agreed = sum(counts[label, label] for label in first)
    by_chance = sum(count * second[label] for label, count in first.items())
    if by_chance == total * total:
        return None
    return (agreed * total - by_chance) / (total * total - by_chance)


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
