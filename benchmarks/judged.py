"""Runs a development set through the reader and the harness's own judging."""

from pathlib import Path

from benchmarks.common import development_set
from onefact.harness.evaluation.rows import Row
from onefact.harness.evaluation.setup import Setup
from onefact.harness.evaluation.trial import Trial, opened_source
from onefact.harness.questions import Question, QuestionSet

POLICIES = ("strict", "checked")


def load_questions(name: str, limit: int | None = None) -> list[Question]:
    return QuestionSet(development_set(name), limit=limit).load()


def judged_rows(questions: list[Question], store: Path, policy: str) -> list[Row]:
    """One row for each question, judged by `lenient` plus `adjudicate_v1`."""
    setup = Setup(store=store, policies=[policy])
    with opened_source(setup) as source:
        trial = Trial(setup, questions, source)
        return [row for batch in trial.batches(trial.entrants[0], questions) for row in batch]


def share(part: int, whole: int) -> str:
    return f"{part / whole:.1%}" if whole else "-"


def outcome(row: Row) -> str:
    if row.status != "answered":
        return f"declined: {row.reason}"
    first = row.records[0]
    return f"{row.answer} [{first.subject_label} {first.subject}, {first.property}]"
