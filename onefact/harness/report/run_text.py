"""Seals, runs and the ledger, as lines for a terminal."""

from collections.abc import Sequence
from pathlib import Path

from onefact.harness.evaluation.figures import JUDGED, Figures, sliced_figures
from onefact.harness.ledger import LedgerEntry
from onefact.harness.report.tables import Cell, Table, aligned, percent
from onefact.harness.report.terminal import figure_text
from onefact.harness.report.wording import chain_text, figure_cells, interval_text, said_text, with_slices
from onefact.harness.sealing.formats import VERDICT_WORDS, LeftOut, Seal, Verified
from onefact.harness.sealing.leaks import leak_counts
from onefact.harness.sealing.manifest import LEFT_OUT, NEAR_REPEATS, Manifest, seal_names
from onefact.harness.sealing.verify import verify
from onefact.support.errors import InputError, SealBroken

_FIGURE_COLUMNS = ("Questions", "Answered", "Right", "Precision", "95% interval", "Coverage", "Accuracy")
RUN_COLUMNS = ("Run", "System", *_FIGURE_COLUMNS, "Verdict")
STATES = {"sealed": "sealed, not run", "incomplete": "incomplete"}


def bar_text(bar: float | None) -> str:
    return "" if bar is None else f"{bar * 100:g}%"


def settings_text(seal: Seal) -> list[str]:
    """What the seal fixes besides its hashes."""
    settings = {
        f"An answer whose confidence is below {seal.min_confidence} is a decline.": seal.min_confidence
        is not None,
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
    records: list[dict[str, Cell]] = [
        {
            "Run": run.seal.name,
            "System": system,
            "Slice": label,
            **figure_cells(figures),
            "Standing": run.standing,
        }
        for run in runs
        for system, outcome in run.outcomes.items()
        for label, figures in with_slices(outcome.figures, slices_of(run, system))
    ]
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
