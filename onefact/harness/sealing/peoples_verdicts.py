"""Puts people's verdicts in the place of a run's own."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from onefact.harness.digests import text_key
from onefact.harness.evaluation.rows import JudgedRow
from onefact.harness.questions.fields import ID_NAMES, TRUTHS
from onefact.support import tables
from onefact.support.errors import InputError, some_of
from onefact.support.statistics import cohens_kappa

PEOPLE = "people"
VERDICT = tables.Column("correct", ("verdict", "is_correct"))

_VERDICTS = TRUTHS | {"right": True, "correct": True, "wrong": False, "incorrect": False}
_COLUMNS = (
    tables.Column(VERDICT.name, VERDICT.aliases, required=True),
    tables.Column("id", ID_NAMES),
    tables.Column("question"),
    tables.Column("system"),
    tables.Column("prediction", ("predicted_answer",)),
)


def verdict_in(row: tables.Row) -> bool:
    if (verdict := _VERDICTS.get(row.text("correct").lower())) is None:
        raise InputError(
            f"{row.where}: the verdict {row.text('correct')!r:.40} is unknown. Write true or false."
        )
    return verdict


def with_peoples_verdicts(
    rows: Mapping[str, Sequence[JudgedRow]], path: Path
) -> tuple[dict[str, list[JudgedRow]], list[str]]:
    """Each system's rows, in which an answer with no verdict is unscored; and a note on each system."""
    lines: dict[str, list[tables.Row]] = {}
    for line in tables.read_table(path, _COLUMNS):
        if line.text("correct"):
            key = text_key(line.text("question")) if line.text("question") else f"id {line.identifier('id')}"
            lines.setdefault(key, []).append(line)
    known = {key for own in rows.values() for row in own for key in (row.key, f"id {row.id}")}
    strays = [f"line {line.line}" for key in lines if key not in known for line in lines[key]]
    judged = {}
    notes = [f"Verdicts that match no question: {len(strays):,} ({some_of(strays)})."] * bool(strays)
    for system, own in rows.items():
        verdicts = [_verdict_on(row, system, lines, alone=len(rows) == 1) for row in own]
        pairs = [
            (row.right, verdict) for row, verdict in zip(own, verdicts, strict=True) if verdict is not None
        ]
        judged[system] = [_with_verdict(row, verdict) for row, verdict in zip(own, verdicts, strict=True)]
        scored = sum(row.marks is not None for row in own)
        kappa = "n/a" if (found := cohens_kappa(pairs)) is None else f"{found:.3f}"
        notes.append(
            f"{system}: people judged {len(pairs):,} of {scored:,} answers, "
            f"with a kappa of {kappa} against the sealed verdicts."
        )
    if not any(row.marks for own in judged.values() for row in own):
        raise InputError(
            f"No verdict in {path} is on an answer of the run. "
            f"Give each its `id` or `question`, and its `prediction` or its `system` ({', '.join(rows)})."
        )
    return judged, notes


def _verdict_on(
    row: JudgedRow, system: str, lines: Mapping[str, Sequence[tables.Row]], *, alone: bool
) -> bool | None:
    if row.marks is None or row.answer is None:
        return None
    names, answer = (system, system.partition(".")[0]), row.answer.split()
    found = [*lines.get(row.key, ()), *lines.get(f"id {row.id}", ())]
    # A verdict on other words is no verdict on this answer.
    found = [line for line in found if line.text("prediction").split() in ([], answer)]
    named = [line for line in found if line.text("system") in names]
    chosen = named or [
        line for line in found if line.text("prediction") or (alone and not line.text("system"))
    ]
    if len(verdicts := set(map(verdict_in, chosen))) > 1:
        raise InputError(
            f"{chosen[-1].where}: the answer of {system} to {row.id} has two verdicts. Keep one."
        )
    return verdicts.pop() if verdicts else None


def _with_verdict(row: JudgedRow, verdict: bool | None) -> JudgedRow:
    if row.marks is None or verdict is None:
        return replace(row, marks=None, overlap=None)
    marks = replace(
        row.marks, scores=row.marks.scores | {PEOPLE: verdict}, judged=verdict, chain=(), adjudicable=True
    )
    return replace(row, marks=marks, overlap=None)
