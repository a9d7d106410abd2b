"""What a manifest's files hold, and a manifest once it has been checked."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

import msgspec

from onefact.harness.digests import digest
from onefact.harness.evaluation.figures import Figures, compute_figures
from onefact.harness.evaluation.hashes import signature
from onefact.harness.evaluation.rows import JudgedRow
from onefact.harness.locations import Location, SetOrigin
from onefact.harness.questions import Question
from onefact.harness.scoring import NO_RULE

SEALED_SETTINGS = ("exact", "scorer", "rule", "prediction_column", "min_confidence", "dont_know", "today")
"""The options of a `Setup` that a seal holds as they are."""
VERDICT_WORDS = {True: "passed", False: "failed", None: "measured"}


class LeftOut(msgspec.Struct, frozen=True, kw_only=True):
    position: int
    """Among the questions as they were read, from 0."""
    id: str
    key: str
    by: str
    """Whether it is the "text" or the "id" that repeats."""
    repeats: str
    """An earlier question of the set, a development set or a run."""


class NearRepeat(msgspec.Struct, frozen=True):
    id: str
    other_id: str
    other_set: str
    similarity: float


class Revision(msgspec.Struct, frozen=True, kw_only=True):
    commit: str
    clean: bool
    """Whether no file outside the manifests was changed or untracked."""

    def __str__(self) -> str:
        return f"commit {self.commit[:12]}, {'a clean tree' if self.clean else 'with uncommitted changes'}"


class Seal(msgspec.Struct, frozen=True, kw_only=True):
    format: int
    name: str
    sealed_at: str
    bar: float | None
    reuses: str | None
    """The run whose spent questions this one asks again."""
    systems: list[str]
    policies: list[str]
    exact: bool
    readers: list[str]
    predictions: list[Location]
    core: Location | None
    allowlist: Location | None
    store: Location | None
    endpoint: str | None
    scorer: str
    rule: str
    question_set: SetOrigin
    questions: int
    left_out: int
    near_repeats: int
    near_repeats_not_sought_in: list[str]
    hashes: dict[str, str]
    """Of each input."""
    lists: dict[str, str]
    """The digests of the roster of questions, and of the lists beside the seal."""
    versions: dict[str, str]
    files: dict[str, dict[str, str]]
    # From format 2.
    prediction_column: str | None = None
    min_confidence: float | None = None
    dont_know: bool = False
    today: date | None = None
    """The day on which this reader is asked, whenever the run takes place."""
    git: Revision | None = None
    # From format 3.
    bar_for_all: bool = True
    """False if the bar is this reader's default, which no other system is held to."""
    asked: str | None = None
    """The digest of the questions that the run asks, which lack those that were left out."""

    def bar_of(self, system: str) -> float | None:
        return self.bar if self.bar_for_all or system in self.policies else None

    @property
    def judge(self) -> str:
        return self.scorer if self.rule == NO_RULE else f"{self.scorer} + {self.rule}"

    @property
    def asked_hashes(self) -> dict[str, str]:
        return self.hashes | {"questions": self.asked or self.hashes["questions"]}

    @property
    def standing(self) -> str:
        return f"not held out (reuses {self.reuses})" if self.reuses else "held out"


class Outcome(msgspec.Struct, frozen=True, kw_only=True):
    passed: bool | None
    """None for a system that has no bar."""
    lower_bound_clears_bar: bool | None
    figures: Figures
    signature: str


class RunResult(msgspec.Struct, frozen=True, kw_only=True):
    format: int
    name: str
    seal: str
    held_out: bool
    started_at: str
    finished_at: str
    outcomes: dict[str, Outcome]
    rows: dict[str, str]
    """The digest of each system's rows."""
    recording: str | None
    versions: dict[str, str]

    @property
    def passed(self) -> bool | None:
        """Whether every system that has a bar reached it. None if none has one."""
        verdicts = [outcome.passed for outcome in self.outcomes.values() if outcome.passed is not None]
        return all(verdicts) if verdicts else None


def roster_digest(ids_and_keys: Iterable[tuple[str, str]]) -> str:
    return digest(list(ids_and_keys))


def outcome_of(
    seal: Seal, seal_digest: str, system: str, rows: Sequence[JudgedRow], *, judged_again: bool = False
) -> Outcome:
    figures, bar = compute_figures(rows, seal), seal.bar_of(system)
    if seal.format < 3 and not judged_again:
        figures = msgspec.structs.replace(figures, exact_match=None, squad_f1=None)
    passed = None if bar is None else figures.reaches(bar) and not figures.errors
    standing = [
        *[f"today:{seal.today}"] * (seal.format > 2 and system in seal.policies),
        f"{'answers' if judged_again else 'sealed'}:{seal.name}@{seal_digest[:8]}",
        *["unsealed"] * judged_again,
        *["not held out"] * bool(seal.reuses),
    ]
    return Outcome(
        passed=passed,
        lower_bound_clears_bar=passed and figures.interval[0] >= (bar or 0),
        figures=figures,
        signature=signature(seal.asked_hashes, seal, seal.versions.get("onefact"), system, standing),
    )


@dataclass(frozen=True, kw_only=True)
class Verified:
    """A manifest that passed every check in `checks`."""

    seal: Seal
    state: str
    """One of sealed, incomplete and finished."""
    checks: Sequence[str]
    notes: Sequence[str]
    result: RunResult | None = None
    rows: Mapping[str, Sequence[JudgedRow]] = field(default_factory=dict)
    questions: Sequence[Question] = ()
    """In the order of the rows, if they were given."""
    scored_again: bool = False
    """Whether every verdict, the rule's too, was reached anew."""
    disagreements: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For each system, the questions on which a user's judge, asked again, said otherwise."""
    judged_again: bool = False
    """Whether the rows and figures are those of another judge than the sealed one."""
    slices: Mapping[str, Sequence[int]] = field(default_factory=dict)
    """The positions of the rows in each slice, if a report asked for slices."""

    @property
    def outcomes(self) -> Mapping[str, Outcome]:
        return self.result.outcomes if self.result else {}

    @property
    def standing(self) -> str:
        return f"judged again by {self.seal.judge}, not sealed" if self.judged_again else self.seal.standing

    def to_dict(self) -> dict[str, Any]:
        """As `onefact verify --json` and `onefact run --json` print it."""
        outcomes = msgspec.to_builtins(self.outcomes)
        for system, outcome in outcomes.items():
            overruled = [row for row in self.rows[system] if row.overruled(self.seal.scorer)]
            outcome["overruled"] = msgspec.to_builtins(overruled)
        return {
            "name": self.seal.name,
            "state": self.state,
            "held_out": self.seal.reuses is None,
            "bar": self.seal.bar,
            "passed": self.result is not None and self.result.passed,
            "outcomes": outcomes,
            "scored_again": self.scored_again,
            "disagreements": dict(self.disagreements),
            "checks": list(self.checks),
            "notes": list(self.notes),
        }
