"""What a manifest's files hold."""

from collections.abc import Iterable, Sequence
from datetime import date
from os import PathLike
from typing import Literal

import msgspec

from onefact.harness.digests import digest
from onefact.harness.evaluation.figures import Figures, compute_figures
from onefact.harness.evaluation.hashes import settings_marks, signature
from onefact.harness.evaluation.rows import Row
from onefact.harness.locations import Location, SetOrigin
from onefact.harness.questions import QuestionSet
from onefact.harness.scoring import NO_RULE
from onefact.harness.sealing.revision import Revision


class LeftOut(msgspec.Struct, frozen=True, kw_only=True):
    position: int
    """Among the questions as they were read, from 0."""
    id: str
    key: str
    by: Literal["text", "id"]
    repeats: str
    """An earlier question of the set, a development set or a run."""


class NearRepeat(msgspec.Struct, frozen=True, kw_only=True):
    id: str
    other_id: str
    other_set: str
    similarity: float


class Seal(msgspec.Struct, frozen=True, kw_only=True):
    format: int
    name: str
    sealed_at: str
    bar: float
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

    def questions_at(self, location: str | PathLike[str]) -> QuestionSet:
        return self.question_set.question_set(location, as_in_format_1=self.format == 1)

    @property
    def judge(self) -> str:
        return self.scorer if self.rule == NO_RULE else f"{self.scorer} + {self.rule}"

    @property
    def standing(self) -> str:
        return f"not held out (reuses {self.reuses})" if self.reuses else "held out"


class Outcome(msgspec.Struct, frozen=True, kw_only=True):
    passed: bool
    lower_bound_clears_bar: bool
    figures: Figures
    signature: str


class Result(msgspec.Struct, frozen=True, kw_only=True):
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
    def passed(self) -> bool:
        return all(outcome.passed for outcome in self.outcomes.values())


def roster_digest(ids_and_keys: Iterable[tuple[str, str]]) -> str:
    return digest(list(ids_and_keys))


def outcome_of(
    seal: Seal, seal_digest: str, system: str, rows: Sequence[Row], *, judged_again: bool = False
) -> Outcome:
    figures = compute_figures(rows, seal.scorer, behind_core=seal.core is not None)
    passed = figures.reaches(seal.bar) and not figures.errors
    marks = [
        *settings_marks(exact=seal.exact, min_confidence=seal.min_confidence, dont_know=seal.dont_know),
        f"{'answers' if judged_again else 'sealed'}:{seal.name}@{seal_digest[:8]}",
        *(["unsealed"] if judged_again else []),
        *(["not held out"] if seal.reuses else []),
    ]
    return Outcome(
        passed=passed,
        lower_bound_clears_bar=passed and figures.interval[0] >= seal.bar,
        figures=figures,
        signature=signature(
            seal.hashes,
            version=seal.versions.get("onefact", "unknown"),
            entrant=system,
            scorer=seal.scorer,
            rule=seal.rule,
            standing="|".join(marks),
        ),
    )
