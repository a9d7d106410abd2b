"""`onefact report`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from onefact.cli import harness_options as shared
from onefact.cli.app import NEGATIVE_VERDICT
from onefact.cli.harness_options import flag
from onefact.support.errors import InputError

app = typer.Typer()


@app.command("report", cls=shared.EachFlagOnce)
@shared.with_review_flags
def report_command(
    name: Annotated[str | None, shared.argument("NAME", "A seal's name. Default: all.")] = None,
    *,
    markdown: Annotated[
        Path | None, flag("--markdown", "Write Markdown; - is standard output.", "FILE")
    ] = None,
    html: Annotated[Path | None, flag("--html", "Write one self-contained page.", "FILE")] = None,
    csv: shared.Csv = None,
    latex: shared.Latex = None,
    review: dict[str, Any],
    manifests: shared.Manifests = shared.MANIFESTS,
) -> None:
    """Show every run in a table, or one in full. With --questions, the files show question text.

    \b
    onefact report
    onefact report first --html first.html --questions questions.jsonl
    onefact report first --scorer equivalent_v1 --by topic --latex table.tex
    """
    from onefact.harness.report import rendering, run_text
    from onefact.harness.report.tables import aligned, say, warn
    from onefact.harness.sealing.inputs import refuse_inside
    from onefact.harness.sealing.review import RunView

    shared.refuse_shared_outputs(*(outputs := (markdown, html, csv, latex)))
    if name is not None:
        runs = [RunView(**review).of(name, manifests)]
        table, faults = run_text.run_rows(runs[0]), list[str]()
    elif given := [option for option, value in review.items() if value]:
        raise InputError(f"--{given[0]} belongs to one run. Give its name.")
    else:
        runs, table, faults = run_text.all_runs(manifests)
    if not table:
        raise InputError(f"{manifests} has no seals. Make one with `onefact seal`, or give --manifests.")

    for path, render in ((markdown, rendering.markdown_report), (html, rendering.html_report)):
        if path and path != shared.STDOUT and review["questions"]:
            refuse_inside(path, manifests, "With --questions, a report")
        if path:
            shared.write_output(path, render(runs, table))
    if csv or latex:
        signatures = [outcome.signature for run in runs for outcome in run.outcomes.values()]
        shared.write_table(run_text.figures_table(runs), signatures, csv=csv, latex=latex)
    if shared.STDOUT not in outputs:
        say(*aligned([run_text.RUN_COLUMNS, *table]))
        if name and not any(outputs):
            say("", *run_text.run_text(runs[0]))
    if name and runs[0].judged_again:
        warn(*runs[0].notes)
    if faults:
        warn(*faults)
        raise typer.Exit(NEGATIVE_VERDICT)
