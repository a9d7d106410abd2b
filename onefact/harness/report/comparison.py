"""What one system gained, lost and changed against another, on the same questions."""

from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from pathlib import Path

import msgspec

from onefact.harness.evaluation.rows import Row
from onefact.harness.report.run_text import RUN_COLUMNS, STATES, run_rows
from onefact.harness.report.wording import said_text
from onefact.harness.sealing.review import Review
from onefact.harness.sealing.verify import Verified
from onefact.support.errors import InputError
from onefact.support.statistics import mcnemar_p_value, paired_difference

# What each share makes of a row. None leaves the row out.
_SHARES: Mapping[str, Callable[[Row], bool | None]] = {
    "accuracy": lambda row: None if row.answer and not row.marks else row.right,
    "precision": lambda row: row.right if row.marks and not row.by_core else None,
    "coverage": lambda row: row.status == "answered" and not row.by_core,
}


class Difference(msgspec.Struct, frozen=True, kw_only=True):
    id: str
    before: str
    after: str


class Gap(msgspec.Struct, frozen=True, kw_only=True):
    """The second system's share less the first's."""

    difference: float
    interval: tuple[float, float]


class Contrast(msgspec.Struct, frozen=True, kw_only=True):
    questions: int
    gained: int
    lost: int
    p_value: float
    differences: dict[str, Gap | None]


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
    differences: dict[str, Gap | None]
    """In accuracy (right over questions), precision and coverage."""
    slices: dict[str, Contrast]
    notes: list[str]

    @property
    def names(self) -> list[str]:
        return [f"{run['Run']}/{run['System']}" for run in self.runs]

    @property
    def whole(self) -> Contrast:
        counts = {"questions": self.questions, "gained": len(self.gained), "lost": len(self.lost)}
        return Contrast(**counts, p_value=self.p_value, differences=self.differences)


Side = tuple[Verified, str]


def compare(first: str, second: str, manifests: Path, review: Review) -> Comparison:
    """Each is NAME, or NAME/SYSTEM for a run of several systems."""
    names = [named.partition("/")[0] for named in (first, second)]
    runs = {name: review.of(name, manifests) for name in dict.fromkeys(names)}
    one, other = _side(runs[names[0]], first), _side(runs[names[1]], second)
    if (before := _keys(one)) != (after := _keys(other)):
        raise InputError(
            f"{first} and {second} share {len(before & after):,} of their {len(before):,} and "
            f"{len(after):,} questions. Seal both systems together, or seal the second with --reuse."
        )
    return _compared(one, other)


def all_comparisons(runs: Sequence[Verified]) -> list[Comparison]:
    """Of every two systems that were asked the same questions."""
    sides = [(run, system) for run in runs for system in run.rows]
    return [_compared(one, other) for one, other in combinations(sides, 2) if _keys(one) == _keys(other)]


def _compared(one: Side, other: Side) -> Comparison:
    sides, after = (one, other), {row.key: row for row in other[0].rows[other[1]]}
    pairs = [(row, after[row.key]) for row in one[0].rows[one[1]]]
    scored, whole = _scored(pairs), _contrast(pairs)
    hashes = [run.seal.hashes for run, _ in sides]
    return Comparison(
        runs=[
            dict(zip(RUN_COLUMNS, run_rows(run)[run.seal.systems.index(s)], strict=True)) for run, s in sides
        ],
        signatures=[run.result.outcomes[system].signature for run, system in sides if run.result],
        questions=len(pairs),
        gained=_listed([(old, new) for old, new in scored if new.right > old.right]),
        lost=_listed([(old, new) for old, new in scored if new.right < old.right]),
        changed=_listed(
            [(old, new) for old, new in pairs if old.right == new.right and old.answer != new.answer]
        ),
        p_value=whole.p_value,
        differences=whole.differences,
        slices={label: _contrast([pairs[at] for at in places]) for label, places in one[0].slices.items()},
        notes=[
            f"The runs differ in their {what}, which may be behind some of these."
            for name, what in (("scorer", "scorer"), ("rule", "rule"), ("questions", "golds, ids or order"))
            if hashes[0].get(name) != hashes[1].get(name)
        ],
    )


def _contrast(pairs: Sequence[tuple[Row, Row]]) -> Contrast:
    gained = sum(new.right > old.right for old, new in _scored(pairs))
    lost = sum(new.right < old.right for old, new in _scored(pairs))
    gaps: dict[str, Gap | None] = dict.fromkeys(_SHARES)
    for name, outcome in _SHARES.items():
        if found := paired_difference([(outcome(old), outcome(new)) for old, new in pairs]):
            difference, low, high = (round(number, 6) for number in found)
            gaps[name] = Gap(difference=difference, interval=(low, high))
    return Contrast(
        questions=len(pairs),
        gained=gained,
        lost=lost,
        p_value=mcnemar_p_value(gained, lost),
        differences=gaps,
    )


def _scored(pairs: Sequence[tuple[Row, Row]]) -> list[tuple[Row, Row]]:
    """An answer that has no verdict is neither a gain nor a loss."""
    return [pair for pair in pairs if None not in map(_SHARES["accuracy"], pair)]


def _side(run: Verified, named: str) -> Side:
    name, _, system = named.partition("/")
    if run.result is None:
        raise InputError(f"{name} is {STATES[run.state]}. First: onefact run {name}")
    systems = run.seal.systems
    if system not in systems and (system or len(systems) > 1):
        raise InputError(
            f"Say which system of {name} to compare: {' or '.join(f'{name}/{s}' for s in systems)}."
        )
    return run, system or systems[0]


def _keys(side: Side) -> set[str]:
    return {row.key for row in side[0].rows[side[1]]}


def _listed(pairs: Sequence[tuple[Row, Row]]) -> list[Difference]:
    return [Difference(id=new.id, before=_said(old), after=_said(new)) for old, new in pairs]


def _said(row: Row) -> str:
    if row.answer is None:
        return f"declined ({row.reason})"
    return f"{said_text(row)} ({'no gold' if row.marks is None else 'right' if row.right else 'wrong'})"
