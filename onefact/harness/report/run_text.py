"""Seals, runs and the ledger, as lines for a terminal."""

from collections.abc import Sequence
from pathlib import Path

from onefact.harness.documents import SealBroken
from onefact.harness.evaluation.figures import Figures, compute_figures
from onefact.harness.ledger import Entry
from onefact.harness.report.tables import Cell, Table, figure_cells, slices_table
from onefact.harness.report.terminal import aligned, figure_text, table_text
from onefact.harness.report.wording import chain_text, interval_text, percent, said_text
from onefact.harness.sealing.formats import LeftOut, Outcome, Seal
from onefact.harness.sealing.leaks import leak_counts
from onefact.harness.sealing.manifest import LEFT_OUT, NEAR_REPEATS, Manifest, seal_names
from onefact.harness.sealing.verify import Verified, verify
from onefact.support.errors import InputError

RUN_COLUMNS = (
    "Run",
    "System",
    "Questions",
    "Answered",
    "Right",
    "Precision",
    "95% interval",
    "Coverage",
    "Verdict",
)
STATES = {"sealed": "sealed, not run", "incomplete": "incomplete"}
BROKEN = "BROKEN"


def bar_text(seal: Seal) -> str:
    return f"{seal.bar * 100:g}%"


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


def verdict_text(run: Verified, outcome: Outcome) -> str:
    verdict = f"{_verdict(run, outcome).upper()} the bar of {bar_text(run.seal)}"
    if not outcome.figures.scored:
        return f"{verdict}, with no answers; {run.standing}."
    bound = "clears it too" if outcome.lower_bound_clears_bar else "does not clear it"
    return f"{verdict}; {run.standing}. The lower bound, {percent(outcome.figures.interval[0])}, {bound}."


def _verdict(run: Verified, outcome: Outcome) -> str:
    """Only the sealed judge can pass a run."""
    if run.judged_again:
        return "would reach" if outcome.passed else "would miss"
    return "passed" if outcome.passed else "failed"


def seal_text(manifest: Manifest) -> list[str]:
    seal = manifest.seal
    lines = [
        f"Sealed {seal.name} at {seal.sealed_at}: {seal.questions:,} questions, {seal.standing}, "
        f"for {', '.join(seal.systems)}, with a bar of {bar_text(seal)}.",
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
    for system, outcome in run.result.outcomes.items():
        lines += ["", f"{seal.name}/{system}: {verdict_text(run, outcome)}", outcome.signature]
        lines += ["", *figure_text(outcome.figures)]
        if run.slices:
            lines += ["", *table_text(slices_table(sliced_figures(run, system)))]
        if changed := [row for row in run.rows[system] if row.overruled(seal.scorer)]:
            chains = [
                (r.id, chain_text(r.marks.chain) or r.answer, said_text(r) if r.ranked else "")
                for r in changed
                if r.marks
            ]
            lines += ["", f"Turned right by {seal.rule}", *aligned(chains, "  ")]
    return lines[1:]


def run_rows(run: Verified) -> list[tuple[str, ...]]:
    """The cells of `RUN_COLUMNS`, for each system of a run."""
    seal = run.seal
    mark = _marks(run)
    if run.result is None:
        return [
            (seal.name, s, f"{seal.questions:,}", *["-"] * 5, STATES[run.state] + mark) for s in seal.systems
        ]
    rows = []
    for system, outcome in run.result.outcomes.items():
        figures = outcome.figures
        counts = (figures.questions, figures.answered, figures.right["judged"])
        rows.append(
            (
                seal.name,
                system,
                *(f"{count:,}" for count in counts),
                percent(figures.precision),
                interval_text(figures.interval) if figures.scored else "n/a",
                percent(figures.coverage),
                f"{_verdict(run, outcome)} {bar_text(seal)}{mark}",
            )
        )
    return rows


def _marks(run: Verified) -> str:
    return ", not held out" * bool(run.seal.reuses) + ", judged again, not sealed" * run.judged_again


def sliced_figures(run: Verified, system: str) -> dict[str, Figures]:
    rows, seal = run.rows[system], run.seal
    return {
        label: compute_figures([rows[at] for at in positions], seal.scorer, behind_core=seal.core is not None)
        for label, positions in run.slices.items()
    }


def figures_table(runs: Sequence[Verified]) -> Table:
    """A row for each system of each finished run, and for each of its slices."""
    records: list[dict[str, Cell]] = []
    for run in runs:
        for system, outcome in run.result.outcomes.items() if run.result else ():
            parts = [("all" if run.slices else None, outcome.figures), *sliced_figures(run, system).items()]
            records += [
                {
                    "Run": run.seal.name,
                    "System": system,
                    "Slice": label,
                    **figure_cells(figures),
                    "Standing": run.standing,
                }
                for label, figures in parts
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
            rows.append((name, *["-"] * 7, BROKEN))
            faults.append(str(error))
    return runs, rows, faults


def ledger_text(entries: Sequence[Entry]) -> list[str]:
    rows = [
        (e.at, e.event, e.name, f"{e.questions:,}" if e.questions else "", e.outcome or "") for e in entries
    ]
    return aligned([("Time", "Event", "Name", "Questions", "Outcome"), *rows])
