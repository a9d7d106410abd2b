"""An evaluation for development: no seal, and as often as you like."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

import msgspec

from onefact.harness.evaluation import advice
from onefact.harness.evaluation.figures import Figures, compute_figures
from onefact.harness.evaluation.hashes import settings_marks, signature, versions
from onefact.harness.evaluation.rows import Row
from onefact.harness.evaluation.setup import Setup, StrPath
from onefact.harness.evaluation.trial import Trial
from onefact.harness.ledger import Ledger
from onefact.harness.questions import Question, QuestionSet
from onefact.harness.questions.slices import labels_of, positions_by_label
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
    system: str
    rows: Sequence[Row]
    slices: Mapping[str, Figures] = field(default_factory=dict)

    def to_dict(self) -> dict[str, Any]:
        """The evaluation as `onefact eval --json` prints it."""
        return {
            "signature": self.signature,
            "sealed": False,
            **msgspec.to_builtins(self.figures),
            "slices": msgspec.to_builtins(self.slices),
            "notes": list(self.notes),
            "wrong": [_shown(*pair) for pair in self.wrong],
            "overruled": [_shown(*pair) for pair in self.overruled],
        }


def evaluate(
    questions: QuestionSet | StrPath,
    setup: Setup,
    *,
    manifests: StrPath = "manifests",
    by: str | None = None,
    on_signature: Callable[[str], None] | None = None,
    on_progress: OnProgress | None = None,
) -> Evaluation:
    """Measure one system. If `manifests` has a ledger, the questions enter it as a development set.

    `by` names a column of the set, and gives the figures for each of its values too.
    """
    question_set = questions if isinstance(questions, QuestionSet) else QuestionSet(questions)
    loaded = question_set.load()
    if by and os.fspath(question_set.location) == "-":
        raise InputError("--by reads the questions again, so they cannot be piped in. Save them to a file.")
    slices = positions_by_label(labels_of(question_set, by)) if by else {}
    marks = settings_marks(exact=setup.exact, min_confidence=setup.min_confidence, dont_know=setup.dont_know)
    with setup.open_source() as source:
        trial = Trial(setup, question_set, loaded, source)
        if len(trial.entrants) > 1:
            raise InputError(
                "This measures one system. Give only one of --policy, --reader and --predictions."
            )
        (entrant,) = trial.entrants
        signed = signature(
            trial.hashes,
            version=versions().get("onefact", "unknown"),
            entrant=entrant.name,
            scorer=setup.scorer,
            rule=setup.rule,
            standing="|".join([*marks, "unsealed"]),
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
    notes += [*advice.on_repeats(loaded), *trial.advice([(q, row) for q, row in pairs if not row.by_core])]
    if source and (
        unlabelled := sum(q.has_gold and row.answer is not None and not row.marks for q, row in pairs)
    ):
        notes.append(f"Answers whose golds are items that the facts lack go unscored ({unlabelled:,}).")

    def figures_of(some: Sequence[Row]) -> Figures:
        return compute_figures(some, setup.scorer, behind_core=setup.core is not None)

    return Evaluation(
        signature=signed,
        figures=figures_of(rows),
        wrong=[(q, row) for q, row in pairs if row.marks and not row.right and not row.by_core],
        overruled=[(q, row) for q, row in pairs if row.overruled(setup.scorer)],
        notes=notes,
        system=entrant.name,
        rows=rows,
        slices={label: figures_of([rows[at] for at in positions]) for label, positions in slices.items()},
    )


def _shown(question: Question, row: Row) -> dict[str, Any]:
    return {
        "id": question.id,
        "question": question.text,
        "golds": list(question.golds or question.gold_ids),
        "answer": row.answer,
        "answer_id": row.answer_id,
        "kind": row.kind,
        "confidence": row.confidence,
        "ranked": row.ranked,
        "records": msgspec.to_builtins(row.records),
        "chain": msgspec.to_builtins(row.marks.chain if row.marks else ()),
    }
