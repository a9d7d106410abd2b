"""Finds the lowest threshold of confidence whose precision can be certified (Learn then Test)."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil, inf, log
from typing import Any

import msgspec

from onefact.harness.evaluation.hashes import RANKING_POLICY
from onefact.harness.evaluation.selective import Cut, cuts_of
from onefact.harness.evaluation.setup import Setup
from onefact.harness.evaluation.unsealed import OnProgress, evaluate
from onefact.harness.questions import QuestionSet
from onefact.support.errors import InputError
from onefact.support.statistics import binomial_interval, binomial_p_value, rounded
from onefact.support.tables import AnyPath

RISK = 0.05
_MOST_STARTS, _START_SPACING = 4, 3
_FALLBACK_CUTS = 10


class Certified(msgspec.Struct, frozen=True):
    precision: float
    """The true precision is at least this, with 95% confidence."""
    threshold: float | None
    """None if only the answers that have no confidence are to be given."""
    answered: int
    right: int
    coverage: float


class Calibration(msgspec.Struct, frozen=True, kw_only=True):
    signature: str
    precision: float
    questions: int
    certified: Certified | None
    best_possible: Certified | None
    """Where `precision` cannot be certified: the highest precision that can."""
    answers_needed: int
    """The fewest answers, all right, that could certify `precision`."""
    notes: list[str]

    def to_dict(self) -> dict[str, Any]:
        """As `onefact calibrate --json` prints it."""
        return dict(msgspec.to_builtins(self))


def calibrate(
    questions: QuestionSet | AnyPath,
    setup: Setup,
    *,
    precision: float = 0.95,
    manifests: AnyPath = "manifests",
    on_progress: OnProgress | None = None,
) -> Calibration:
    """Find the lowest threshold whose precision is at least `precision`, with 95% confidence.

    The guarantee holds for further questions drawn as these were. This reader is run at `min_confidence=0`,
    by default under the policy `likely`. An answer with no confidence is always given.
    """
    if not 0 < precision < 1:
        raise InputError(
            f"The precision {precision} cannot be certified. Give one between 0 and 1, such as 0.95."
        )
    if setup.own_policies:
        setup = replace(setup, policies=setup.policies or [RANKING_POLICY], min_confidence=0)
    evaluation = evaluate(questions, setup, manifests=manifests, on_progress=on_progress)
    # The tests take the questions to be independent, so a repeated one counts once.
    rows = list({row.key: row for row in reversed(evaluation.rows)}.values())
    cuts = cuts_of([(row.confidence, row.right) for row in rows if row.marks and not row.by_core])
    if not setup.own_policies and all(cut.threshold == inf for cut in cuts):
        raise InputError("No scored answer has a confidence. Give each prediction a number as `confidence`.")

    def certified(cut: Cut, at: float) -> Certified:
        return Certified(at, cut.stated, cut.given, cut.right, coverage=rounded(cut.given / len(rows)))

    lowest = lowest_certified(cuts, precision)
    return Calibration(
        signature=evaluation.signature,
        precision=precision,
        questions=len(rows),
        certified=certified(lowest, precision) if lowest else None,
        best_possible=certified(*_best_possible(cuts, precision)) if cuts and not lowest else None,
        answers_needed=_answers_needed(precision, RISK),
        notes=list(evaluation.notes),
    )


def lowest_certified(cuts: Sequence[Cut], precision: float) -> Cut | None:
    """Test the cuts in a fixed sequence, surest first, each by its exact binomial tail.

    One early error would end a single sequence, so the risk is split among a few starts, which depend on the
    counts of answers alone. A cut that passes hands its share on to the next, and one that fails loses it.
    """
    starts = _starts(cuts[-1].given if cuts else 0, precision)
    lowest, risk, reached = None, 0.0, 0
    for cut in cuts:
        risk += RISK / len(starts) * sum(reached < start <= cut.given for start in starts)
        reached = cut.given
        if risk and binomial_p_value(cut.right, cut.given, precision) <= risk:
            lowest = cut
        else:
            risk = 0.0
    return lowest


def _starts(answers: int, precision: float) -> list[int]:
    later = [_answers_needed(precision, RISK) * _START_SPACING**step for step in range(1, _MOST_STARTS)]
    later = [start for start in later if start <= answers]
    return [_answers_needed(precision, RISK / (len(later) + 1)), *later]


def _answers_needed(precision: float, risk: float) -> int:
    return ceil(log(risk) / log(precision))


def _best_possible(cuts: Sequence[Cut], ceiling: float) -> tuple[Cut, float]:
    """The highest exact lower bound among a few evenly spaced cuts, which share the risk."""
    shares = (cuts[-1].given * step / _FALLBACK_CUTS for step in range(1, _FALLBACK_CUTS + 1))
    chosen = {next(cut for cut in cuts if cut.given >= share) for share in shares}
    bounds = {cut: binomial_interval(cut.right, cut.given, 1 - 2 * RISK / len(chosen))[0] for cut in chosen}
    best = max(chosen, key=lambda cut: (bounds[cut], cut.given))
    # Saying more than was just refused would spend the risk twice.
    return best, min(int(bounds[best] * 1000), ceil(ceiling * 1000) - 1) / 1000
