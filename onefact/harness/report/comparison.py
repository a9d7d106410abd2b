"""What one run gained, lost and changed against another, on the same questions."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from onefact.harness.evaluation.rows import Row
from onefact.harness.report.run_text import RUN_COLUMNS, STATES, run_rows
from onefact.harness.report.terminal import aligned
from onefact.harness.sealing.verify import Verified, verify
from onefact.support.errors import InputError
from onefact.support.statistics import mcnemar_p_value


class Difference(msgspec.Struct, frozen=True, kw_only=True):
    id: str
    before: str
    after: str


class Comparison(msgspec.Struct, frozen=True, kw_only=True):
    runs: list[dict[str, str]]
    signatures: list[str]
    questions: int
    gained: list[Difference]
    """Right in the second run alone."""
    lost: list[Difference]
    changed: list[Difference]
    """Another answer, or an answer against none, that is right in both runs or in neither."""
    p_value: float
    """McNemar's exact test of gained against lost."""
    notes: list[str]


def compare(first: str, second: str, manifests: Path) -> Comparison:
    """Each is NAME, or NAME/SYSTEM for a run of several systems."""
    sides = [_side(first, manifests), _side(second, manifests)]
    before, after = ({row.key: row for row in run.rows[system]} for run, system in sides)
    if before.keys() != after.keys():
        raise InputError(
            f"{first} and {second} share {len(before.keys() & after.keys()):,} of their {len(before):,} and "
            f"{len(after):,} questions. Seal both systems together, or seal the second with --reuse."
        )
    pairs = [(row, after[key]) for key, row in before.items()]
    gained = [(old, new) for old, new in pairs if new.right and not old.right]
    lost = [(old, new) for old, new in pairs if old.right and not new.right]
    changed = [(old, new) for old, new in pairs if old.right == new.right and old.answer != new.answer]
    one, other = (run.seal.hashes for run, _ in sides)
    return Comparison(
        runs=[
            dict(zip(RUN_COLUMNS, run_rows(run)[run.seal.systems.index(s)], strict=True)) for run, s in sides
        ],
        signatures=[run.result.outcomes[system].signature for run, system in sides if run.result],
        questions=len(pairs),
        gained=_differences(gained),
        lost=_differences(lost),
        changed=_differences(changed),
        p_value=mcnemar_p_value(len(gained), len(lost)),
        notes=[
            f"The runs differ in their {what}, which may be behind some of these."
            for name, what in (("scorer", "scorer"), ("rule", "rule"), ("questions", "golds, ids or order"))
            if one.get(name) != other.get(name)
        ],
    )


def comparison_text(comparison: Comparison) -> list[str]:
    lines = [
        *aligned([RUN_COLUMNS, *(list(run.values()) for run in comparison.runs)]),
        "",
        *comparison.signatures,
        "",
    ]
    groups = {"Gained": comparison.gained, "Lost": comparison.lost, "Changed": comparison.changed}
    counts = ", ".join(f"{title.lower()} {len(group):,}" for title, group in groups.items())
    lines += [
        f"The second {counts}. McNemar's exact test gives p = {comparison.p_value:.3g}.",
        *comparison.notes,
    ]
    for title, group in groups.items():
        if group:
            lines += ["", title, *aligned([(d.id, d.before, "→", d.after) for d in group], "  ")]
    return lines


def _side(named: str, manifests: Path) -> tuple[Verified, str]:
    name, _, system = named.partition("/")
    run = verify(name, manifests=manifests)
    if run.result is None:
        raise InputError(f"{name} is {STATES[run.state]}. First: onefact run {name}")
    systems = run.seal.systems
    if system not in systems and (system or len(systems) > 1):
        raise InputError(
            f"Say which system of {name} to compare: {' or '.join(f'{name}/{s}' for s in systems)}."
        )
    return run, system or systems[0]


def _differences(pairs: Sequence[tuple[Row, Row]]) -> list[Difference]:
    return [Difference(id=new.id, before=_said(old), after=_said(new)) for old, new in pairs]


def _said(row: Row) -> str:
    if row.answer is None:
        return f"declined ({row.reason})"
    return f"{row.answer} ({'no gold' if row.marks is None else 'right' if row.right else 'wrong'})"
