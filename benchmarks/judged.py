"""Runs a development set through the reader and the harness's own judging."""

from pathlib import Path

from benchmarks.common import development_set
from onefact import Reader
from onefact.harness.evaluation.marking import judge_batch
from onefact.harness.evaluation.predictions import from_result
from onefact.harness.evaluation.rows import JudgedRow
from onefact.harness.questions import Question, QuestionSet
from onefact.harness.scoring import Judging
from onefact.reader import source_of

POLICIES = ("strict", "checked", "full")


def load_questions(name: str, limit: int | None = None) -> list[Question]:
    return QuestionSet(development_set(name), limit=limit).load()


def judged_rows(questions: list[Question], store: Path, policy: str) -> list[JudgedRow]:
    """One row for each question, by the default judge."""
    with Reader.open(store, policy=policy) as reader:
        results = reader.ask_many(
            [one.text for one in questions], histories=[one.history for one in questions]
        )
        predictions = map(from_result, results)
        return judge_batch(list(zip(questions, predictions, strict=True)), Judging(), source_of(reader))


def share(part: int, whole: int) -> str:
    return f"{part / whole:.1%}" if whole else "-"


def outcome(row: JudgedRow) -> str:
    if row.status != "answered":
        return f"declined: {row.reason}"
    first = row.records[0]
    return f"{row.answer} [{first.subject_label} {first.subject}, {first.property}]"
