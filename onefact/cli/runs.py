"""The commands that seal a run, and show what came of it."""

from pathlib import Path
from typing import Annotated, Any

import typer

from onefact.cli.harness_options import (
    MANIFESTS,
    SETUP,
    STDOUT,
    VIEW,
    Csv,
    Latex,
    Manifests,
    Questions,
    SealName,
)
from onefact.cli.options import SELECTION, EachFlagOnce, Json, argument, flag, with_flags
from onefact.cli.outputs import progress_bar, refuse_shared_outputs, write_output, write_table
from onefact.cli.streams import NEGATIVE_VERDICT, print_json, say, warn
from onefact.harness import run, seal, verify
from onefact.harness.evaluation.advice import on_confidences
from onefact.harness.evaluation.setup import Setup
from onefact.harness.ledger import Ledger
from onefact.harness.questions import QuestionSet
from onefact.harness.report import rendering, terminal
from onefact.harness.report.comparison import compare, comparison_table, comparison_text
from onefact.harness.report.tables import Table, aligned
from onefact.harness.sealing.inputs import refuse_inside
from onefact.harness.sealing.manifest import Manifest
from onefact.harness.sealing.review import RunView
from onefact.support.errors import InputError

app = typer.Typer()
ledger = typer.Typer(no_args_is_help=True, help="Keep the record of development sets and spent questions.")
app.add_typer(ledger, name="ledger")

_BAR = "The judged precision that passes. Default: 0.95 for this reader, and none for another system."


@app.command("seal", cls=EachFlagOnce)
@with_flags(setup=SETUP, selection=SELECTION)
def seal_command(
    name: SealName,
    questions: Questions,
    selection: dict[str, Any],
    setup: Setup,
    bar: Annotated[float | None, flag("--bar", _BAR, "SHARE")] = None,
    drop: Annotated[bool, flag("--drop-overlap", "Leave out repeated and used questions.")] = False,
    reuse: Annotated[str | None, flag("--reuse", "Replicate this run: not held out.", "NAME")] = None,
    manifests: Manifests = MANIFESTS,
) -> None:
    """Fix the reader, the rules and the questions before anyone sees a result.

    \b
    onefact seal first questions.jsonl --store wikidata.db --policy strict --policy checked
    onefact seal mine questions.csv --reader my_system:answer --drop-overlap
    """
    notes: list[str] = []
    inputs = name, QuestionSet(questions, **selection), setup
    seal(*inputs, bar=bar, drop_overlap=drop, reuse=reuse, manifests=manifests, on_note=notes.append)
    say(*terminal.seal_text(Manifest(manifests, name)))
    if notes:
        warn(*notes, "Nothing is spent yet. To change an option, seal anew under another name.")


def _moved(name: str, what: str) -> Any:
    return flag(name, f"The sealed {what}, checked by hash.", "FILE")


def _trusted(role: str) -> Any:
    return flag(f"--{role}", f"Let the seal's own {role} be imported and run.", "MODULE:CALLABLE")


def _live(name: str, text: str, metavar: str) -> Any:
    return flag(name, text, metavar, "For a seal made with --live")


@app.command("run", cls=EachFlagOnce)
def run_command(
    name: SealName,
    questions: Annotated[str | None, _moved("--questions", "questions")] = None,
    store: Annotated[Path | None, _moved("--store", "store")] = None,
    allowlist: Annotated[Path | None, _moved("--allowlist", "allowlist")] = None,
    core: Annotated[Path | None, _moved("--core", "main system's predictions")] = None,
    predictions: Annotated[list[Path] | None, _moved("--predictions", "predictions")] = None,
    contact: Annotated[str | None, _live("--contact", "Your e-mail address or web page.", "TEXT")] = None,
    cache_dir: Annotated[Path | None, _live("--cache-dir", "Where replies are cached.", "DIR")] = None,
    record: Annotated[
        Path | None, _live("--record", "Where replies are kept. Default: NAME.recording.jsonl.", "FILE")
    ] = None,
    replay: Annotated[Path | None, _moved("--replay", "recording of a live run")] = None,
    manifests: Manifests = MANIFESTS,
    as_json: Json = False,
) -> None:
    """Run a seal, once, or go on with its interrupted run. Name an input only if it has moved.

    \b
    onefact run first
    onefact run first --questions data/questions.jsonl --store wikidata.db
    """
    live = {"contact": contact, "cache_dir": cache_dir, "record": record, "replay": replay}
    live = {option: value for option, value in live.items() if value}
    moved: dict[str, Any] = {"questions": questions, "store": store, "allowlist": allowlist, "core": core}
    with progress_bar("Running") as advance:
        result = run(
            name, manifests=manifests, predictions=predictions or (), live=live, on_progress=advance, **moved
        )
    verified = verify(name, manifests=manifests)
    if as_json:
        print_json(verified.to_dict())
    else:
        say(*terminal.run_text(verified))
    for system, rows in verified.rows.items():
        warn(*(f"{system}: {note}" for note in on_confidences(rows, verified.seal.min_confidence)))
    if result.passed is False:
        raise typer.Exit(NEGATIVE_VERDICT)


@app.command("verify", cls=EachFlagOnce)
def verify_command(
    name: SealName,
    questions: Annotated[str | None, _moved("--questions", "questions")] = None,
    store: Annotated[Path | None, _moved("--store", "store")] = None,
    replay: Annotated[Path | None, _moved("--replay", "recording of a live run")] = None,
    scorer: Annotated[str | None, _trusted("scorer")] = None,
    rule: Annotated[str | None, _trusted("rule")] = None,
    manifests: Manifests = MANIFESTS,
    as_json: Json = False,
) -> None:
    """Check a seal, the ledger and the result, and recompute the figures. Given the inputs, score again.

    \b
    onefact verify first
    onefact verify first --questions questions.jsonl --store wikidata.db
    """
    run = verify(
        name, manifests=manifests, questions=questions, store=store, replay=replay, scorer=scorer, rule=rule
    )
    incomplete = run.state == "incomplete"
    if as_json:
        print_json(run.to_dict())
    else:
        say(f"{name} is incomplete. Go on with: onefact run {name}" if incomplete else f"{name} is intact.")
        say(*(f"  {line}" for line in [*run.checks, *run.notes, *terminal.settings_text(run.seal)]))
        say("", *Table(terminal.RUN_COLUMNS, terminal.run_rows(run)).lines())
        say(*(each.signature for each in run.outcomes.values()))
    if incomplete:
        raise typer.Exit(NEGATIVE_VERDICT)


@app.command("report", cls=EachFlagOnce)
@with_flags(view=VIEW)
def report_command(
    view: RunView,
    name: Annotated[str | None, argument("NAME", "A seal's name. Default: all.")] = None,
    markdown: Annotated[Path | None, flag("--markdown", "Write Markdown; - is stdout.", "FILE")] = None,
    html: Annotated[Path | None, flag("--html", "Write one self-contained page.", "FILE")] = None,
    csv: Csv = None,
    latex: Latex = None,
    manifests: Manifests = MANIFESTS,
) -> None:
    """Show every run in a table, or one in full. With --questions, the files show question text.

    \b
    onefact report
    onefact report first --html first.html --questions questions.jsonl
    onefact report first --scorer equivalent_v1 --by topic --latex table.tex
    """
    refuse_shared_outputs(*(outputs := (markdown, html, csv, latex)))
    if name is not None:
        runs = [view.of(name, manifests)]
        table, faults = terminal.run_rows(runs[0]), list[str]()
    elif given := [option for option, value in vars(view).items() if value]:
        raise InputError(f"--{given[0]} belongs to one run. Give its name.")
    else:
        runs, table, faults = terminal.all_runs(manifests)
    if not table:
        raise InputError(f"{manifests} has no seals. Make one with `onefact seal`, or give --manifests.")

    for path, render in ((markdown, rendering.markdown_report), (html, rendering.html_report)):
        if path and path != STDOUT and view.questions:
            refuse_inside(path, manifests, "With --questions, a report")
        if path:
            write_output(path, render(runs, table))
    if csv or latex:
        signatures = [outcome.signature for run in runs for outcome in run.outcomes.values()]
        write_table(terminal.figures_table(runs), signatures, csv=csv, latex=latex)
    if STDOUT not in outputs:
        say(*aligned([terminal.RUN_COLUMNS, *table]))
        if name and not any(outputs):
            say("", *terminal.run_text(runs[0]))
    if name and runs[0].judged_again:
        warn(*runs[0].notes)
    if faults:
        warn(*faults)
        raise typer.Exit(NEGATIVE_VERDICT)


@app.command("compare", cls=EachFlagOnce)
@with_flags(view=VIEW)
def compare_command(
    first: Annotated[str, argument("NAME", "A run, or NAME/SYSTEM.")],
    second: Annotated[str, argument("NAME", "Another, over the same questions.")],
    view: RunView,
    everything: Annotated[bool, flag("--all", "List every answer that differs.")] = False,
    csv: Csv = None,
    latex: Latex = None,
    manifests: Manifests = MANIFESTS,
    as_json: Json = False,
) -> None:
    """Show how far the second run differs from the first, with intervals and a paired test.

    \b
    onefact compare first second
    onefact compare first/strict first/checked
    """
    refuse_shared_outputs(csv, latex, as_json=as_json)
    comparison = compare(first, second, manifests, view)
    if as_json:
        print_json(comparison)
    elif STDOUT not in (csv, latex):
        say(*comparison_text(comparison, everything=everything))
    write_table(comparison_table(comparison), comparison.signatures, csv=csv, latex=latex)


@ledger.command("add", cls=EachFlagOnce)
@with_flags(selection=SELECTION)
def add_command(
    questions: Annotated[list[str], argument("QUESTIONS...", "Tables, Parquet or hf:OWNER/NAME.")],
    selection: dict[str, Any],
    manifests: Manifests = MANIFESTS,
) -> None:
    """Record development sets, as hashes, so that no seal takes their questions for held out.

    \b
    onefact ledger add dev.jsonl train.csv
    """
    sets = [QuestionSet(location, **selection) for location in questions]
    loaded = [question_set.load(need_golds=False) for question_set in sets]
    for question_set, rows in zip(sets, loaded, strict=True):
        added = Ledger(manifests).add_development(question_set, rows)
        say(f"{'Added' if added else 'Already had'} the {len(rows):,} questions of {question_set.name}.")


@ledger.command("show", cls=EachFlagOnce)
def show_command(manifests: Manifests = MANIFESTS, as_json: Json = False) -> None:
    """List every development set, seal and run, oldest first.

    \b
    onefact ledger show
    """
    entries = Ledger(manifests).entries()
    if as_json:
        print_json(entries)
    elif entries:
        say(*terminal.ledger_text(entries))
    else:
        say(f"{manifests} has no ledger. `onefact eval`, `ledger add` or `seal` starts one.")
