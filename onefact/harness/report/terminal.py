"""Evaluations, calibrations, seals and runs, as tables and as lines for a terminal."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from onefact.harness.evaluation.calibration import Calibration, Certified
from onefact.harness.evaluation.figures import JUDGED, Contrast, Figures, Gap, contrast_of, sliced_figures
from onefact.harness.evaluation.unsealed import Evaluation
from onefact.harness.ledger import LedgerEntry
from onefact.harness.report.tables import Cell, Table, aligned, percent
from onefact.harness.report.wording import (
    chain_text,
    contrast_cells,
    curve_table,
    figure_cells,
    figure_lines,
    gap_text,
    interval_text,
    key_text,
    points,
    record_text,
    said_text,
    slices_table,
    with_slices,
)
from onefact.harness.sealing.formats import VERDICT_WORDS, LeftOut, Seal, Verified
from onefact.harness.sealing.leaks import leak_counts
from onefact.harness.sealing.manifest import LEFT_OUT, NEAR_REPEATS, Manifest, seal_names
from onefact.harness.sealing.verify import verify
from onefact.support.errors import InputError, SealBroken

_OVERVIEW = ("System", "Slice", "Answered", "Accuracy", "Precision", "Coverage", "Exact match", "F1")
_FIGURE_COLUMNS = ("Questions", "Answered", "Right", "Precision", "95% interval", "Coverage", "Accuracy")
RUN_COLUMNS = ("Run", "System", *_FIGURE_COLUMNS, "Verdict")
STATES = {"sealed": "sealed, not run", "incomplete": "incomplete"}


def figure_text(figures: Figures, slices: Mapping[str, Figures]) -> list[str]:
    lines = ["", *aligned(figure_lines(figures))]
    if figures.declines:
        lines += ["", "Declined", *aligned(figures.declines.items(), "  ")]
    if figures.selective:
        lines += ["", "Risk against coverage", *curve_table(figures.selective).lines("  ")]
    return lines + (["", *slices_table(slices).lines()] if slices else [])


def evaluation_text(evaluation: Evaluation) -> list[str]:
    lines = figure_text(evaluation.figures, evaluation.slices)
    for title, pairs in (("Turned right by the rule", evaluation.overruled), ("Wrong", evaluation.wrong)):
        lines += ["", title] if pairs else []
        for question, row in pairs:
            facts = [("answer", said_text(row)), ("gold", key_text(question))]
            facts += [("record", record_text(record)) for record in row.records]
            if row.marks and row.marks.chain:
                facts.append(("chain", chain_text(row.marks.chain)))
            lines += [f"  {question.id}: {question.text}", *(f"    {name:<8}{fact}" for name, fact in facts)]
    return lines


def _contrast(first: Evaluation, second: Evaluation) -> Contrast:
    return contrast_of(list(zip(first.rows, second.rows, strict=True)))


def _records(
    names: dict[str, Cell], whole: Figures, slices: Mapping[str, Figures], standing: str
) -> list[dict[str, Cell]]:
    """A system's rows of a table: one for the whole, and one for each slice."""
    parts = with_slices(whole, slices)
    return [{**names, "Slice": label, **figure_cells(own), "Standing": standing} for label, own in parts]


def evaluations_table(evaluations: Sequence[Evaluation]) -> Table:
    """A row for each system and slice. A later system also has its paired gap in accuracy from the first."""
    records = []
    for each in evaluations:
        own = _records({"System": each.system}, each.figures, each.slices, "not sealed")
        if gap := _gap_from(evaluations[0], each):
            own[0] |= zip(("Gap", "Gap low", "Gap high"), points(gap), strict=True)
        records += own
    return Table.of(records)


def _gap_from(first: Evaluation, other: Evaluation) -> Gap | None:
    return None if other is first else _contrast(first, other).differences["accuracy"]


def evaluations_text(evaluations: Sequence[Evaluation]) -> list[str]:
    first, overview = evaluations[0], []
    for each in evaluations:
        records = _records({"System": each.system}, each.figures, each.slices, "not sealed")
        for record in records:
            gap = gap_text(_gap_from(first, each)) if each is not first and record is records[0] else ""
            overview.append(
                {name: record[name] for name in _OVERVIEW} | {f"Accuracy less {first.system}'s": gap}
            )
    pairs = [
        {"First": a.system, "Second": b.system, **contrast_cells(_contrast(a, b), as_text=True)}
        for a, b in combinations(evaluations, 2)
    ]
    heading = "The second less the first, in points, with paired 95% intervals and McNemar's exact test"
    return ["", *Table.of(overview).lines(), "", heading, *Table.of(pairs).lines("  ")]


def evaluations_json(evaluations: Sequence[Evaluation]) -> dict[str, Any]:
    pairs = combinations(evaluations, 2)
    return {
        "systems": {each.system: each.to_dict() for each in evaluations},
        "comparisons": [{"first": a.system, "second": b.system, **asdict(_contrast(a, b))} for a, b in pairs],
    }


def calibration_text(calibration: Calibration) -> list[str]:
    wanted = f"a precision of at least {calibration.precision * 100:g}%"
    lines = [calibration.signature, ""]
    if certified := calibration.certified:
        return [*lines, f"Certified, with 95% confidence: {wanted}.", *_threshold_lines(certified)]
    lines += [
        f"No threshold can be certified for {wanted}, on these {calibration.questions:,} questions.",
        f"That takes at least {calibration.answers_needed:,} answers, and more unless all are right.",
    ]
    if (best := calibration.best_possible) and best.precision:
        lines += ["", f"What can be certified: a precision of at least {percent(best.precision)}."]
        lines += _threshold_lines(best)
    return lines


def _threshold_lines(certified: Certified) -> list[str]:
    threshold, right, answered = certified.threshold, certified.right, certified.answered
    none = "none: give only the answers that have no confidence"
    return [
        f"  Threshold  {none if threshold is None else threshold}",
        f"  Coverage   {percent(certified.coverage)}",
        f"  Right      {right:,} of {answered:,} ({percent(right / answered)})",
        *[f"Use it with: --min-confidence {threshold}"] * (threshold is not None),
    ]


def bar_text(bar: float | None) -> str:
    return "" if bar is None else f"{bar * 100:g}%"


def settings_text(seal: Seal) -> list[str]:
    """What the seal fixes besides its hashes."""
    least = seal.min_confidence
    settings = {
        f"An answer whose confidence is below {least} is a decline.": least is not None,
        '"I don\'t know" is a decline.': seal.dont_know,
        f"The reader is asked as of {seal.today}.": seal.today,
        f"Sealed at git {seal.git}.": seal.git,
    }
    return [text for text, applies in settings.items() if applies]


def verdict_text(run: Verified, system: str) -> str:
    outcome = run.outcomes[system]
    if outcome.passed is None:
        return f"Measured, with no bar; {run.standing}."
    verdict = f"{_verdict(run, outcome.passed).upper()} the bar of {bar_text(run.seal.bar)}"
    if not outcome.figures.scored:
        return f"{verdict}, with no answers; {run.standing}."
    bound = "clears it too" if outcome.lower_bound_clears_bar else "does not clear it"
    return f"{verdict}; {run.standing}. The lower bound, {percent(outcome.figures.interval[0])}, {bound}."


def _verdict(run: Verified, passed: bool | None) -> str:
    """Only the sealed judge can pass a run."""
    if run.judged_again and passed is not None:
        return "would reach" if passed else "would miss"
    return VERDICT_WORDS[passed]


def seal_text(manifest: Manifest) -> list[str]:
    seal = manifest.seal
    is_shared = seal.bar_for_all or seal.policies == seal.systems
    bar = f"a bar of {bar_text(seal.bar)}{'' if is_shared else ' for this reader'}" if seal.bar else "no bar"
    lines = [
        f"Sealed {seal.name} at {seal.sealed_at}: {seal.questions:,} questions, {seal.standing}, "
        f"for {', '.join(seal.systems)}, with {bar}.",
        *aligned(sorted(seal.hashes.items()), "  "),
        *settings_text(seal),
    ]
    if seal.left_out:
        lines.append(f"Left out {seal.left_out:,}, listed in {manifest.folder / LEFT_OUT}.1.jsonl:")
        lines += [f"  {count}" for count in leak_counts(manifest.sealed_list(LEFT_OUT, LeftOut))]
    if seal.near_repeats:
        lines.append(
            f"Kept {seal.near_repeats:,} that nearly repeat another, "
            f"listed in {manifest.folder / NEAR_REPEATS}.1.jsonl."
        )
    if unread := seal.near_repeats_not_sought_in:
        lines.append(f"Near repeats were not sought in {', '.join(unread)}: no file is at hand.")
    return [*lines, f"Commit {manifest.manifests}, then: onefact run {seal.name}"]


def run_text(run: Verified) -> list[str]:
    seal = run.seal
    if run.result is None:
        return [f"{seal.name} is {STATES[run.state]}; {seal.standing}. Next: onefact run {seal.name}"]
    lines = []
    for system, outcome in run.outcomes.items():
        lines += ["", f"{seal.name}/{system}: {verdict_text(run, system)}", outcome.signature]
        lines += figure_text(outcome.figures, slices_of(run, system))
        chains = [
            (row.id, chain_text(row.marks.chain) or row.answer, said_text(row) if row.ranked else "")
            for row in run.rows[system]
            if row.marks and row.overruled(seal.scorer)
        ]
        lines += ["", f"Turned right by {seal.rule}", *aligned(chains, "  ")] if chains else []
    return lines[1:]


def run_rows(run: Verified) -> list[tuple[str, ...]]:
    """The cells of `RUN_COLUMNS`, for each system of a run."""
    seal = run.seal
    mark = ", not held out" * bool(seal.reuses) + ", judged again, not sealed" * run.judged_again
    if run.result is None:
        return [
            (seal.name, s, f"{seal.questions:,}", *"------", STATES[run.state] + mark) for s in seal.systems
        ]
    rows = []
    for system, outcome in run.outcomes.items():
        figures = outcome.figures
        counts = [f"{count:,}" for count in (figures.questions, figures.answered, figures.right[JUDGED])]
        precision = percent(figures.precision), interval_text(figures.interval) if figures.scored else "n/a"
        verdict = f"{_verdict(run, outcome.passed)} {bar_text(seal.bar_of(system))}".strip() + mark
        shares = map(percent, (figures.coverage, figures.accuracy))
        rows.append((seal.name, system, *counts, *precision, *shares, verdict))
    return rows


def slices_of(run: Verified, system: str) -> dict[str, Figures]:
    return sliced_figures(run.rows[system], run.slices, run.seal)


def figures_table(runs: Sequence[Verified]) -> Table:
    """A row for each system of each finished run, and for each of its slices."""
    records = []
    for run in runs:
        for system, outcome in run.outcomes.items():
            names: dict[str, Cell] = {"Run": run.seal.name, "System": system}
            records += _records(names, outcome.figures, slices_of(run, system), run.standing)
    if not records:
        raise InputError("No run has finished, so there are no figures to write. First: onefact run NAME")
    return Table.of(records)


def all_runs(manifests: Path) -> tuple[list[Verified], list[tuple[str, ...]], list[str]]:
    """The sound runs; a row for each system of every run, failed and broken too; and what is broken."""
    runs, rows, faults = [], [], []
    for name in seal_names(manifests):
        try:
            runs.append(verify(name, manifests=manifests))
            rows += run_rows(runs[-1])
        except SealBroken as error:
            rows.append((name, *"--------", "BROKEN"))
            faults.append(str(error))
    return runs, rows, faults


def ledger_text(entries: Sequence[LedgerEntry]) -> list[str]:
    rows = [(e.at, e.event, e.name, e.questions or "", e.outcome or "") for e in entries]
    return Table(("Time", "Event", "Name", "Questions", "Outcome"), rows).lines()
