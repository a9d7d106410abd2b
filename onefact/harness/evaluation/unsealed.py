"""An evaluation for development: no seal, and as often as you like."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import msgspec

from onefact.harness.evaluation import advice
from onefact.harness.evaluation.figures import Figures, compute_figures, sliced_figures
from onefact.harness.evaluation.hashes import signature, versions
from onefact.harness.evaluation.rows import JudgedRow
from onefact.harness.evaluation.setup import Setup
from onefact.harness.evaluation.trial import Trial
from onefact.harness.ledger import Ledger
from onefact.harness.questions import Question, QuestionSet
from onefact.harness.questions.question_set import labels_of, positions_by_label
from onefact.support.errors import InputError
from onefact.support.tables import AnyPath

_SAID = ("answer", "answer_id", "kind", "confidence", "ranked", "records")

OnProgress: TypeAlias = Callable[[int, int], None]
"""Told how many questions are done, and of how many."""


@dataclass(frozen=True, kw_only=True)
class Evaluation:
    signature: str
    figures: Figures
    wrong: Sequence[tuple[Question, JudgedRow]]
    overruled: Sequence[tuple[Question, JudgedRow]]
    notes: Sequence[str]
    system: str
    rows: Sequence[JudgedRow]
    slices: Mapping[str, Figures]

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


def evaluate(questions: QuestionSet | AnyPath, setup: Setup, **options: Any) -> Evaluation:
    """Measure one system, with the options of `evaluate_all`."""
    if len(setup.own_policies) + len(setup.readers) + len(setup.predictions) > 1:
        raise InputError("This measures one system. Give only one of --policy, --reader and --predictions.")
    return evaluate_all(questions, setup, **options)[0]


def evaluate_all(
    questions: QuestionSet | AnyPath,
    setup: Setup,
    *,
    manifests: AnyPath = "manifests",
    by: str | None = None,
    on_progress: OnProgress | None = None,
) -> list[Evaluation]:
    """Measure each system. The questions enter the ledger in `manifests` as a development set.

    `by` names a column of the set, and gives the figures for each of its values too.
    """
    question_set = questions if isinstance(questions, QuestionSet) else QuestionSet(questions)
    loaded = question_set.load()
    if by and os.fspath(question_set.location) == "-":
        raise InputError("--by reads the questions again, so they cannot be piped in. Save them to a file.")
    slices = positions_by_label(labels_of(question_set, by)) if by else {}
    evaluations: list[Evaluation] = []
    standing = [*[f"today:{setup.today}"] * bool(setup.today), "unsealed"]
    with setup.open_source() as source:
        trial = Trial(setup, question_set, loaded, source)
        notes = [*_recorded(question_set, loaded, Path(manifests)), *advice.on_repeats(loaded)]
        notes += advice.on_blanks(loaded)
        for entrant in trial.entrants:
            rows: list[JudgedRow] = []
            for batch in trial.batches(entrant, loaded):
                rows += batch
                if on_progress:
                    on_progress(len(evaluations) * len(loaded) + len(rows), len(trial.entrants) * len(loaded))
            pairs = list(zip(loaded, rows, strict=True))
            evaluation = Evaluation(
                signature=signature(trial.hashes, setup, versions().get("onefact"), entrant.name, standing),
                figures=compute_figures(rows, setup),
                wrong=[(q, row) for q, row in pairs if row.marks and not row.right and not row.by_core],
                overruled=[(q, row) for q, row in pairs if row.overruled(setup.scorer)],
                notes=[*notes, *trial.core_notes, *entrant.notes, *_notes_on(pairs, trial)],
                system=entrant.name,
                rows=rows,
                slices=sliced_figures(rows, slices, setup),
            )
            evaluations.append(evaluation)
    return evaluations


def _recorded(question_set: QuestionSet, questions: Sequence[Question], manifests: Path) -> list[str]:
    """Whoever has seen figures on these questions can no longer hold them out."""
    try:
        is_new = Ledger(manifests).add_development(question_set, questions)
    except OSError as error:
        return [f"The ledger in {manifests} cannot be written ({error.strerror}), so do not seal this set."]
    return [f"The ledger in {manifests} now has {question_set.name} as a development set."] * is_new


def _notes_on(pairs: Sequence[tuple[Question, JudgedRow]], trial: Trial) -> Iterator[str]:
    source = trial.source
    if source is None and any(row.marks and not row.marks.adjudicable for _, row in pairs):
        yield "The rule had no facts to consult. Give it some with --store or --live."
    elif source and source.info.kind == "starter":
        yield "These figures come from the few starter facts. Read Wikidata with --store or --live."
    yield from trial.advice([(question, row) for question, row in pairs if not row.by_core])
    if source and (unlabelled := sum(q.has_gold and row.accurate is None for q, row in pairs)):
        yield f"Answers whose golds are items that the facts lack go unscored ({unlabelled:,})."


def _shown(question: Question, row: JudgedRow) -> dict[str, Any]:
    return {
        "id": question.id,
        "question": question.text,
        "golds": list(question.golds or question.gold_ids),
        **{name: msgspec.to_builtins(getattr(row, name)) for name in _SAID},
        "chain": msgspec.to_builtins(row.marks.chain if row.marks else ()),
    }
