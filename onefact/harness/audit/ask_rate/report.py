"""What the ask-rate auditor found. The fields are those of its JSON."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

Verdict = Literal["ASK_RATE_OK", "REFUSE_RAW_AS_ASK_RATE", "NO_PAIRS", "UNGRADED"]


def ratio(part: float, whole: int) -> float:
    """Four significant digits, since the ask-rate of a large board can be tiny."""
    return float(f"{part / whole:.4g}")


@dataclass(frozen=True, kw_only=True)
class AskRate:
    rate: float
    pairs: int
    comments: int


@dataclass(frozen=True, kw_only=True)
class Estimate:
    """What a random sample says of all pairs. Intervals are exact binomial ones, at 95%."""

    seed: int
    sample_size: int
    directed: int
    precision_interval: tuple[float, float]
    ask_rate_interval: tuple[float, float]


@dataclass(frozen=True, kw_only=True)
class AnswerRate:
    """Either a rate with its counts, or the reason why there is none."""

    rate: float | None = None
    answered: int | None = None
    directed: int | None = None
    unmatched: int | None = None
    ordered_by: str | None = None
    refused: str | None = None


@dataclass(frozen=True, kw_only=True)
class Dispute:
    comment_id: str
    addressee: str
    labels: dict[str, str]


@dataclass(frozen=True, kw_only=True)
class AskRateReport:
    raw: int
    directed: int
    precision: float | None
    publish: Verdict
    comments: int
    system_messages: int
    graded: int
    ungraded: int
    addressees: int
    directed_addressees: int
    ask_rate: AskRate | None
    raw_ask_rate: AskRate | None
    estimate: Estimate | None
    answer_rate: AnswerRate
    labels: dict[str, int]
    hints: dict[str, int]
    graders: list[str]
    kappa: float | None
    disputed: list[Dispute]
    notes: list[str]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)
