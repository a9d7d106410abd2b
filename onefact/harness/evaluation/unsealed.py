"""An evaluation for development: no seal, and as often as you like."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import msgspec

from onefact.harness.evaluation.figures import Figures, compute_figures
from onefact.harness.evaluation.hashes import signature, versions
from onefact.harness.evaluation.rows import Row
from onefact.harness.evaluation.setup import Setup, StrPath
from onefact.harness.evaluation.trial import Trial
from onefact.harness.ledger import Ledger
from onefact.harness.questions import Question, QuestionSet
from onefact.support.errors import InputError

OnProgress: TypeAlias = Callable[[int, int], None]
"""Told how many questions are done, and of how many."""


@dataclass(frozen=True, kw_only=True)
class Evaluation:
    signature: str
    figures: Figures
    wrong: Sequence[tuple[Question, Row]]
    overruled: Sequence[tuple[Question, Row]]
    notes: Sequence[str]

    def to_dict(self) -> dict[str, Any]:
        """The evaluation as `onefact eval --json` prints it."""
        return {
            "signature": self.signature,
            "sealed": False,
            **msgspec.to_builtins(self.figures),
            "wrong": [_shown(*pair) for pair in self.wrong],
            "overruled": [_shown(*pair) for pair in self.overruled],
        }


def evaluate(
    questions: QuestionSet | StrPath,
    setup: Setup,
    *,
    manifests: StrPath = "manifests",
    on_signature: Callable[[str], None] | None = None,
    on_progress: OnProgress | None = None,
) -> Evaluation:
    """Measure one system. If `manifests` has a ledger, the questions enter it as a development set."""
    question_set = questions if isinstance(questions, QuestionSet) else QuestionSet(questions)
    loaded = question_set.load()
    with setup.open_source() as source:
        trial = Trial(setup, loaded, source)
        if len(trial.entrants) > 1:
            raise InputError(
                "eval measures one system. Give only one of --policy, --reader and --predictions."
            )
        (entrant,) = trial.entrants
        signed = signature(
            trial.hashes,
            version=versions().get("onefact", "unknown"),
            entrant=entrant.name,
            scorer=setup.scorer,
            rule=setup.rule,
            standing="exact|unsealed" if setup.exact else "unsealed",
        )
        if on_signature:
            on_signature(signed)
        notes = []
        if (ledger := Ledger(Path(manifests))).exists and ledger.add_development(question_set, loaded):
            notes.append(f"The ledger in {manifests} now has {question_set.name} as a development set.")
        rows: list[Row] = []
        for batch in trial.batches(entrant, loaded):
            rows += batch
            if on_progress:
                on_progress(len(rows), len(loaded))

    if source is None and any(row.marks and not row.marks.adjudicable for row in rows):
        notes.append("The rule had no facts to consult. Give it some with --store or --live.")
    elif source and source.info.kind == "starter":
        notes.append("These figures come from the few starter facts. Read Wikidata with --store or --live.")
    pairs = list(zip(loaded, rows, strict=True))
    return Evaluation(
        signature=signed,
        figures=compute_figures(rows, setup.scorer, behind_core=setup.core is not None),
        wrong=[(q, row) for q, row in pairs if row.marks and not row.right and not row.by_core],
        overruled=[(q, row) for q, row in pairs if row.overruled(setup.scorer)],
        notes=notes,
    )


def _shown(question: Question, row: Row) -> dict[str, Any]:
    return {
        "id": question.id,
        "question": question.text,
        "golds": list(question.golds or question.gold_ids),
        "answer": row.answer,
        "answer_id": row.answer_id,
        "records": msgspec.to_builtins(row.records),
        "chain": msgspec.to_builtins(row.marks.chain if row.marks else ()),
    }
