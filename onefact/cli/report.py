"""`onefact report`."""

from pathlib import Path
from typing import Annotated

import typer

from onefact.cli import harness_options as shared
from onefact.cli.app import NEGATIVE_VERDICT
from onefact.cli.harness_options import flag
from onefact.support.errors import InputError

app = typer.Typer()


@app.command("report")
def report_command(
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="A seal's name. Default: all.", show_default=False)
    ] = None,
    *,
    markdown: Annotated[
        Path | None, flag("--markdown", "Write Markdown; - is standard output.", "FILE")
    ] = None,
    html: Annotated[Path | None, flag("--html", "Write one self-contained page.", "FILE")] = None,
    questions: shared.SealedQuestions = None,
    store: shared.SealedStore = None,
    manifests: shared.Manifests = shared.MANIFESTS,
) -> None:
    """Show every run in a table, or one in full. With --questions, the files show question text.

    \b
    onefact report
    onefact report first --html first.html --questions questions.jsonl
    """
    from onefact.harness import verify
    from onefact.harness.report import rendering, run_text
    from onefact.harness.report.terminal import aligned, say, warn
    from onefact.harness.sealing.inputs import refuse_inside
    from onefact.support.atomic import write_atomic

    if name is None and (questions or store):
        raise InputError("--questions and --store belong to one run. Give its name.")
    with shared.broken_seal_exits():
        if name is None:
            runs, table, faults = run_text.all_runs(manifests)
        else:
            runs = [verify(name, manifests=manifests, questions=questions, store=store)]
            table, faults = run_text.run_rows(runs[0]), []
    if not table:
        raise InputError(f"{manifests} has no seals. Make one with `onefact seal`, or give --manifests.")

    for path, render in ((markdown, rendering.markdown_report), (html, rendering.html_report)):
        if path == Path("-"):
            print(render(runs, table), end="")
        elif path:
            if questions:
                refuse_inside(path, manifests, "With --questions, a report")
            write_atomic(path, render(runs, table))
            warn(f"Wrote {path}.")
    if Path("-") not in (markdown, html):
        say(*aligned([run_text.RUN_COLUMNS, *table]))
        if name and not (markdown or html):
            say("", *run_text.run_text(runs[0]))
    if faults:
        warn(*faults)
        raise typer.Exit(NEGATIVE_VERDICT)
