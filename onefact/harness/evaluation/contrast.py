"""Sets two systems' rows on the same questions against each other."""

from collections.abc import Callable, Mapping, Sequence

import msgspec

from onefact.harness.evaluation.rows import JudgedRow
from onefact.support.statistics import mcnemar_p_value, paired_difference

# What each share makes of a row. None leaves the row out.
_SHARES: Mapping[str, Callable[[JudgedRow], bool | None]] = {
    "accuracy": lambda row: row.accurate,
    "precision": lambda row: row.right if row.marks and not row.by_core else None,
    "coverage": lambda row: row.status == "answered" and not row.by_core,
}


class Gap(msgspec.Struct, frozen=True, kw_only=True):
    """The second system's share less the first's."""

    difference: float
    interval: tuple[float, float]


class Contrast(msgspec.Struct, frozen=True, kw_only=True):
    questions: int
    gained: int
    """Right for the second system alone. An answer that has no verdict is neither a gain nor a loss."""
    lost: int
    p_value: float
    """McNemar's exact test of gained against lost."""
    differences: dict[str, Gap | None]


def contrast_of(pairs: Sequence[tuple[JudgedRow, JudgedRow]]) -> Contrast:
    outcomes = [(old.accurate, new.accurate) for old, new in pairs]
    gained, lost = outcomes.count((False, True)), outcomes.count((True, False))
    gaps: dict[str, Gap | None] = dict.fromkeys(_SHARES)
    for name, outcome in _SHARES.items():
        if found := paired_difference([(outcome(old), outcome(new)) for old, new in pairs]):
            difference, low, high = (round(number, 6) for number in found)
            gaps[name] = Gap(difference=difference, interval=(low, high))
    p_value = mcnemar_p_value(gained, lost)
    return Contrast(questions=len(pairs), gained=gained, lost=lost, p_value=p_value, differences=gaps)
