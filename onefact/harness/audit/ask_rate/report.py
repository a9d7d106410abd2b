"""What the ask-rate auditor found, as the fields of its JSON and as lines for a terminal."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any, Literal

Publish = Literal["ASK_RATE_OK", "REFUSE_RAW_AS_ASK_RATE", "NO_PAIRS", "UNGRADED"]
_MEANINGS = {
    "ASK_RATE_OK": "at least half of the pairs are questions put to their addressee.",
    "REFUSE_RAW_AS_ASK_RATE": "under half of the pairs are directed. Publish only the graded ask-rate.",
    "NO_PAIRS": "no comment has both an @handle and a question mark.",
    "UNGRADED": "the count of pairs is not an ask-rate. Write a --sheet, and give it back as --grades.",
}


def ratio(part: float, whole: int) -> float:
    """Four significant digits, since the ask-rate of a large board can be tiny."""
    return float(f"{part / whole:.4g}")


@dataclass(frozen=True, kw_only=True)
class AskRate:
    rate: float
    pairs: int
    comments: int


@dataclass(frozen=True, kw_only=True)
class SampleEstimate:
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
    publish: Publish
    comments: int
    system_messages: int
    graded: int
    ungraded: int
    addressees: int
    directed_addressees: int
    ask_rate: AskRate | None
    raw_ask_rate: AskRate | None
    estimate: SampleEstimate | None
    answer_rate: AnswerRate
    labels: dict[str, int]
    hints: dict[str, int]
    graders: list[str]
    kappa: float | None
    disputed: list[Dispute]
    notes: list[str]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def summary(report: AskRateReport) -> str:
    lines = [f"{report.publish}: {_MEANINGS[report.publish]}"]
    lines += (f"{name:<16}{value}" for name, value in _figures(report))
    return "\n".join(lines + report.notes)


def _figures(report: AskRateReport) -> Iterator[tuple[str, str]]:
    yield "Comments", f"{report.comments:,} by members; {report.system_messages:,} system messages left out"
    yield "Pairs", f"{report.raw:,}, with {report.addressees:,} distinct addressees"
    if report.hints:
        yield "Hints", _counts(report.hints)
    if report.ask_rate:
        yield from _graded_figures(report, report.ask_rate)
    if report.raw_ask_rate:
        yield "Raw ask-rate", _rate(report.raw_ask_rate, "pairs")
    answers = report.answer_rate
    if answers.refused:
        yield "Answer rate", f"refused: {answers.refused}"
    else:
        counts = f"{answers.answered:,} of {answers.directed:,} directed pairs, by {answers.ordered_by}"
        yield "Answer rate", f"{answers.rate:.1%} ({counts})"
    if report.kappa is not None:
        yield "Cohen's kappa", f"{report.kappa:.2f}"
    for dispute in report.disputed:
        labels = ", ".join(f"{label} by {grader!r}" for grader, label in dispute.labels.items())
        yield "Disputed", f"comment {dispute.comment_id!r}, {dispute.addressee!r}: {labels}"


def _graded_figures(report: AskRateReport, ask_rate: AskRate) -> Iterator[tuple[str, str]]:
    yield "Grades", _counts(report.labels) or "none agreed"
    yield "Directed", f"{report.directed:,}, to {report.directed_addressees:,} distinct addressees"
    if estimate := report.estimate:
        low, high = estimate.precision_interval
        drawn = f"{report.directed:,} of a random {estimate.sample_size:,}"
        yield "Precision", f"about {report.precision:.1%} ({drawn}); 95% interval {low:.1%} to {high:.1%}"
        low, high = estimate.ask_rate_interval
        rate = _rate(ask_rate, "estimated directed pairs")
        yield "Ask-rate", f"about {rate}; 95% interval {low:.2%} to {high:.2%}"
    else:
        yield "Precision", f"{report.precision:.1%} ({report.directed:,} of {report.raw:,})"
        yield "Ask-rate", _rate(ask_rate, "directed pairs")


def _rate(rate: AskRate, counted: str) -> str:
    return f"{rate.rate:.2%} ({rate.pairs:,} {counted} over {rate.comments:,} comments)"


def _counts(counts: dict[str, int]) -> str:
    return ", ".join(f"{name} {count:,}" for name, count in counts.items())
