"""What an audit of a scorer or rule finds."""

from collections.abc import Sequence
from typing import Any, Literal

import msgspec

from onefact.harness.scoring import Attempt, Step, Verdict

MOST_POINTS = 5
_EXAMPLES = 3


class Example(msgspec.Struct, frozen=True, kw_only=True):
    question: str
    answer: str
    golds: tuple[str, ...]
    chain: tuple[Step, ...]


class Tally(msgspec.Struct, frozen=True, kw_only=True):
    """How many of some attempts the judge got wrong."""

    count: int
    of: int
    examples: list[Example]


class ControlTally(Tally, frozen=True, kw_only=True):
    """The wrong answers of one kind that the judge accepts."""

    added: int
    """Those among them that the baseline rejects."""
    points: float
    """What that adds to the score of a system that is always wrong in this way, out of 100."""


class SystemShares(msgspec.Struct, frozen=True, kw_only=True):
    """How many of one system's answers, or one slice's, each side calls right."""

    verdicts: int
    by_people: float
    by_judge: float
    kappa: float | None


class Agreement(msgspec.Struct, frozen=True, kw_only=True):
    verdicts: int
    kappa: float | None
    false_accepts: Tally
    """Of the answers that people called wrong."""
    false_rejects: Tally
    """Of those that they called right."""
    overruled_wrongly: Tally | None
    """Of the verdicts that the rule changed."""
    not_adjudicable: int
    kappa_interval: tuple[float, float] | None
    accuracy: float
    precision: float | None
    """Of the answers that the judge accepts, the share that people do."""
    recall: float | None
    systems: dict[str, SystemShares]
    """Best first, by people's verdicts."""
    same_ranking: bool | None
    """Whether the judge puts every two systems that people tell apart in their order."""
    slices: dict[str, SystemShares]


class Dependence(msgspec.Struct, frozen=True, kw_only=True):
    system: str
    passed: bool | None
    answered: int
    right: dict[str, int]
    passes_without_rule: dict[str, bool]
    """By each scorer alone."""
    depends_on_rule: bool


class RuleReport(msgspec.Struct, frozen=True, kw_only=True):
    judge: str
    audited: str | None = None
    """The rule if there is one, and else the scorer."""
    baseline: str | None = None
    """What it is set against: a rule against its scorer, and a scorer against exact match."""
    verdict: Literal["TRUST", "TRUST_FOR_PLACES", "TOO_LAX"] | None = None
    lets_through: tuple[str, ...] = ()
    """The kinds of wrong answer to which it adds over `MOST_POINTS`."""
    agreement: Agreement | None = None
    controls: dict[str, ControlTally] | None = None
    dependence: list[Dependence] | None = None
    notes: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """The report as `onefact audit rule --json` prints it."""
        return dict(msgspec.to_builtins(self))


def tally(mistakes: Sequence[tuple[Attempt, Verdict]], of: int) -> Tally:
    # Short examples are the easiest to take in.
    shortest = sorted(mistakes, key=lambda mistake: len(mistake[0].question) + len(mistake[0].answer))
    examples = [
        Example(question=attempt.question, answer=attempt.answer, golds=attempt.golds, chain=verdict.chain)
        for attempt, verdict in shortest[:_EXAMPLES]
    ]
    return Tally(count=len(mistakes), of=of, examples=examples)
