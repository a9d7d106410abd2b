"""What the Markdown and the page show of each system in a run."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from onefact.harness.evaluation.figures import rounded_interval
from onefact.harness.evaluation.rows import Row
from onefact.harness.questions import Question
from onefact.harness.sealing.formats import Outcome
from onefact.harness.sealing.verify import Verified


@dataclass(frozen=True, slots=True)
class RelationFigures:
    name: str
    right: int
    scored: int
    interval: tuple[float, float]

    @property
    def precision(self) -> float:
        return self.right / self.scored


@dataclass(frozen=True, slots=True)
class ShownAnswer:
    row: Row
    question: Question | None
    verdict: str


@dataclass(frozen=True, slots=True)
class Section:
    system: str
    outcome: Outcome
    relations: Sequence[RelationFigures]
    answers: Sequence[ShownAnswer]
    """The wrong ones first, then those that the rule turned right."""


_VERDICTS = ("wrong", "right by rule", "no gold", "right")


def sections_of(run: Verified) -> list[Section]:
    sections = []
    for system, outcome in run.result.outcomes.items() if run.result else ():
        rows = run.rows[system]
        answers = [
            ShownAnswer(
                row, run.questions[position] if run.questions else None, _verdict(row, run.seal.scorer)
            )
            for position, row in enumerate(rows)
            if row.status == "answered" and not row.by_core
        ]
        answers.sort(key=lambda answer: _VERDICTS.index(answer.verdict))
        sections.append(Section(system, outcome, _by_relation(rows), answers))
    return sections


def _verdict(row: Row, scorer: str) -> str:
    if row.marks is None:
        return "no gold"
    return "right by rule" if row.overruled(scorer) else "right" if row.right else "wrong"


def _by_relation(rows: Sequence[Row]) -> list[RelationFigures]:
    verdicts = defaultdict(list)
    for row in rows:
        if row.marks and not row.by_core:
            record = row.records[0] if row.records else None
            name = f"{record.property_label or ''} ({record.property})".strip() if record else "no record"
            verdicts[name].append(row.right)
    figures = [
        RelationFigures(name, sum(v), len(v), rounded_interval(sum(v), len(v)))
        for name, v in verdicts.items()
    ]
    return sorted(figures, key=lambda relation: (-relation.scored, relation.name))
