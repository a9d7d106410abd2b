"""Seals, runs and the ledger, as lines for a terminal."""

from collections.abc import Sequence
from pathlib import Path

from onefact.harness.documents import SealBroken
from onefact.harness.ledger import Entry
from onefact.harness.report.terminal import aligned, figure_text
from onefact.harness.report.wording import chain_text, interval_text, percent
from onefact.harness.sealing.formats import LeftOut, Outcome, Seal
from onefact.harness.sealing.leaks import leak_counts
from onefact.harness.sealing.manifest import LEFT_OUT, NEAR_REPEATS, Manifest, seal_names
from onefact.harness.sealing.verify import Verified, verify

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


def verdict_text(seal: Seal, outcome: Outcome) -> str:
    verdict = f"{'PASSED' if outcome.passed else 'FAILED'} the bar of {bar_text(seal)}"
    if not outcome.figures.scored:
        return f"{verdict}, with no answers; {seal.standing}."
    bound = "clears it too" if outcome.lower_bound_clears_bar else "does not clear it"
    return f"{verdict}; {seal.standing}. The lower bound, {percent(outcome.figures.interval[0])}, {bound}."


def seal_text(manifest: Manifest) -> list[str]:
    seal = manifest.seal
    lines = [
        f"Sealed {seal.name} at {seal.sealed_at}: {seal.questions:,} questions, {seal.standing}, "
        f"for {', '.join(seal.systems)}, with a bar of {bar_text(seal)}.",
        *aligned(sorted(seal.hashes.items()), "  "),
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
        lines += ["", f"{seal.name}/{system}: {verdict_text(seal, outcome)}", outcome.signature]
        lines += ["", *figure_text(outcome.figures)]
        if changed := [row for row in run.rows[system] if row.overruled(seal.scorer)]:
            chains = [(r.id, chain_text(r.marks.chain) or r.answer) for r in changed if r.marks]
            lines += ["", f"Turned right by {seal.rule}", *aligned(chains, "  ")]
    return lines[1:]


def run_rows(run: Verified) -> list[tuple[str, ...]]:
    """The cells of `RUN_COLUMNS`, for each system of a run."""
    seal = run.seal
    mark = ", not held out" if seal.reuses else ""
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
                f"{'passed' if outcome.passed else 'failed'} {bar_text(seal)}{mark}",
            )
        )
    return rows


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
