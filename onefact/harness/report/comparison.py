"""What one sealed system gained, lost and changed against another, on the same questions."""

from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import msgspec

from onefact.harness.evaluation.figures import Contrast, Gap, contrast_of
from onefact.harness.evaluation.rows import JudgedRow
from onefact.harness.report.tables import Table, aligned
from onefact.harness.report.terminal import RUN_COLUMNS, STATES, run_rows
from onefact.harness.report.wording import contrast_cells, gap_text, said_text, with_slices
from onefact.harness.sealing.formats import Verified
from onefact.harness.sealing.review import RunView
from onefact.support.errors import InputError

_EXAMPLES, _EXAMPLE_END = 3, 30
_CAUSES = {"scorer": "scorer", "rule": "rule", "questions": "golds, ids or order"}


class Difference(msgspec.Struct, frozen=True, kw_only=True):
    id: str
    before: str
    after: str


class RunComparison(msgspec.Struct, frozen=True, kw_only=True):
    runs: list[dict[str, str]]
    signatures: list[str]
    questions: int
    gained: list[Difference]
    """Right in the second run alone."""
    lost: list[Difference]
    changed: list[Difference]
    """Another answer, or an answer against none, that is right in both runs or in neither."""
    p_value: float
    differences: dict[str, Gap | None]
    slices: dict[str, Contrast]
    notes: list[str]

    @property
    def names(self) -> list[str]:
        return [f"{run['Run']}/{run['System']}" for run in self.runs]

    @property
    def contrasts(self) -> list[tuple[str | None, Contrast]]:
        counts = {"questions": self.questions, "gained": len(self.gained), "lost": len(self.lost)}
        whole = Contrast(**counts, p_value=self.p_value, differences=self.differences)
        return with_slices(whole, self.slices)


class _Side(NamedTuple):
    run: Verified
    system: str

    @property
    def rows(self) -> dict[str, JudgedRow]:
        return {row.key: row for row in self.run.rows[self.system]}


def compare(first: str, second: str, manifests: Path, review: RunView) -> RunComparison:
    """Each is NAME, or NAME/SYSTEM for a run of several systems."""
    names = [named.partition("/")[0] for named in (first, second)]
    runs = {name: review.of(name, manifests) for name in dict.fromkeys(names)}
    one, other = _side(runs[names[0]], first), _side(runs[names[1]], second)
    if (before := one.rows.keys()) != (after := other.rows.keys()):
        raise InputError(
            f"{first} and {second} share {len(before & after):,} of their {len(before):,} and "
            f"{len(after):,} questions. Seal both systems together, or seal the second with --reuse."
        )
    return _compared(one, other)


def all_comparisons(runs: Sequence[Verified]) -> list[RunComparison]:
    """Of every two systems that were asked the same questions."""
    sides = [_Side(run, system) for run in runs for system in run.rows]
    return [_compared(a, b) for a, b in combinations(sides, 2) if a.rows.keys() == b.rows.keys()]


def _side(run: Verified, named: str) -> _Side:
    (name, _, system), systems = named.partition("/"), run.seal.systems
    if run.result is None:
        raise InputError(f"{name} is {STATES[run.state]}. First: onefact run {name}")
    if system not in systems and (system or len(systems) > 1):
        choices = " or ".join(f"{name}/{each}" for each in systems)
        raise InputError(f"Say which system of {name} to compare: {choices}.")
    return _Side(run, system or systems[0])


def _compared(*sides: _Side) -> RunComparison:
    (before, after), hashes = (side.rows for side in sides), [run.seal.asked_hashes for run, _ in sides]
    pairs = [(row, after[key]) for key, row in before.items()]
    whole = contrast_of(pairs)
    return RunComparison(
        runs=[
            dict(zip(RUN_COLUMNS, run_rows(run)[run.seal.systems.index(s)], strict=True)) for run, s in sides
        ],
        signatures=[run.outcomes[system].signature for run, system in sides],
        questions=len(pairs),
        gained=[_difference(old, new) for old, new in pairs if (old.accurate, new.accurate) == (False, True)],
        lost=[_difference(old, new) for old, new in pairs if (old.accurate, new.accurate) == (True, False)],
        changed=[
            _difference(a, b)
            for a, b in pairs
            if bool(a.accurate) == bool(b.accurate) and a.answer != b.answer
        ],
        p_value=whole.p_value,
        differences=whole.differences,
        slices={label: contrast_of([pairs[at] for at in own]) for label, own in sides[0].run.slices.items()},
        notes=[
            f"The runs differ in their {cause}, which may be behind some of these."
            for name, cause in _CAUSES.items()
            if hashes[0].get(name) != hashes[1].get(name)
        ],
    )


def _difference(old: JudgedRow, new: JudgedRow) -> Difference:
    before, after = (
        f"{said_text(row)} ({'no gold' if row.marks is None else 'right' if row.right else 'wrong'})"
        if row.answer
        else f"declined ({row.reason})"
        for row in (old, new)
    )
    return Difference(id=new.id, before=before, after=after)


def comparison_table(comparison: RunComparison) -> Table:
    names = dict(zip(("First", "Second"), comparison.names, strict=True))
    standing = "judged again, not sealed" if "unsealed" in comparison.signatures[0].split("|") else None
    cells = [(label, contrast_cells(own)) for label, own in comparison.contrasts]
    return Table.of([{**names, "Slice": label, **own, "Standing": standing} for label, own in cells])


def comparison_text(comparison: RunComparison, *, everything: bool = False) -> list[str]:
    groups = {"Gained": comparison.gained, "Lost": comparison.lost, "Changed": comparison.changed}
    counts = ", ".join(f"{title.lower()} {len(group):,}" for title, group in groups.items())
    lines = [*Table.of(comparison.runs).lines(), "", *comparison.signatures, ""]
    lines.append("The second less the first, in points, with 95% intervals")
    lines += aligned([(name.title(), gap_text(gap)) for name, gap in comparison.differences.items()], "  ")
    lines += ["", f"The second {counts}. McNemar's exact test gives p = {comparison.p_value:.3g}."]
    lines += comparison.notes
    if slices := [{"Slice": s, **contrast_cells(own, as_text=True)} for s, own in comparison.slices.items()]:
        lines += ["", *Table.of(slices).lines()]
    shown, brief = (None, str) if everything else (_EXAMPLES, _brief)
    for title, group in groups.items():
        if rows := [(each.id, brief(each.before), "→", brief(each.after)) for each in group[:shown]]:
            more = f", {len(rows)} of {len(group):,} (see --all)" if len(rows) < len(group) else ""
            lines += ["", title + more, *aligned(rows, "  ")]
    return lines


def _brief(text: str) -> str:
    """The verdict is at the end."""
    return text if len(text) <= 2 * _EXAMPLE_END else f"{text[:_EXAMPLE_END]}…{text[-_EXAMPLE_END:]}"
