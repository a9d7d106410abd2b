"""What the Markdown and the page show of each system in a run."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from onefact.harness.evaluation.figures import Group, group_of
from onefact.harness.evaluation.rows import Row
from onefact.harness.questions import Question
from onefact.harness.report.run_text import sliced_figures
from onefact.harness.report.tables import Table, slices_table
from onefact.harness.sealing.formats import Outcome
from onefact.harness.sealing.verify import Verified


@dataclass(frozen=True, slots=True)
class ShownAnswer:
    row: Row
    question: Question | None
    verdict: str


@dataclass(frozen=True, slots=True)
class Section:
    system: str
    outcome: Outcome
    relations: Mapping[str, Group]
    slices: Table | None
    answers: Sequence[ShownAnswer]
    """The wrong ones first, then those that the rule turned right."""


_VERDICTS = ("wrong", "right by rule", "unscored", "right")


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
        slices = slices_table(sliced_figures(run, system)) if run.slices else None
        sections.append(Section(system, outcome, _by_relation(rows), slices, answers))
    return sections


def _verdict(row: Row, scorer: str) -> str:
    if row.marks is None:
        return "unscored"
    return "right by rule" if row.overruled(scorer) else "right" if row.right else "wrong"


def _by_relation(rows: Sequence[Row]) -> dict[str, Group]:
    """Empty for a system that gives no records."""
    groups = defaultdict(list)
    for row in rows if any(row.records for row in rows) else ():
        if row.marks and not row.by_core:
            record = row.records[0] if row.records else None
            name = f"{record.property_label or ''} ({record.property})".strip() if record else "no record"
            groups[name].append(row)
    return {
        name: group_of(groups[name]) for name in sorted(groups, key=lambda name: (-len(groups[name]), name))
    }
