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
    by: shared.By = None,
    csv: shared.Csv = None,
    latex: shared.Latex = None,
    scorer: shared.OtherScorer = None,
    rule: shared.OtherRule = None,
    verdicts: shared.Verdicts = None,
    questions: shared.SealedQuestions = None,
    store: shared.SealedStore = None,
    manifests: shared.Manifests = shared.MANIFESTS,
) -> None:
    """Show every run in a table, or one in full. With --questions, the files show question text.

    \b
    onefact report
    onefact report first --html first.html --questions questions.jsonl
    onefact report first --scorer equivalent_v1 --by topic --latex table.tex
    """
    from onefact.harness.report import rendering, run_text
    from onefact.harness.report.terminal import aligned, say, warn
    from onefact.harness.sealing.inputs import refuse_inside
    from onefact.harness.sealing.review import Review

    review = Review(questions=questions, store=store, scorer=scorer, rule=rule, verdicts=verdicts, by=by)
    if name is None and (given := [option for option, value in vars(review).items() if value]):
        raise InputError(f"--{given[0]} belongs to one run. Give its name.")
    with shared.broken_seal_exits():
        if name is None:
            runs, table, faults = run_text.all_runs(manifests)
        else:
            runs = [review.of(name, manifests)]
            table, faults = run_text.run_rows(runs[0]), []
    if not table:
        raise InputError(f"{manifests} has no seals. Make one with `onefact seal`, or give --manifests.")

    for path, render in ((markdown, rendering.markdown_report), (html, rendering.html_report)):
        if path and path != shared.STDOUT and questions:
            refuse_inside(path, manifests, "With --questions, a report")
        if path:
            shared.write_output(path, render(runs, table))
    if csv or latex:
        signatures = [
            outcome.signature for run in runs if run.result for outcome in run.result.outcomes.values()
        ]
        shared.write_table(run_text.figures_table(runs), signatures, csv=csv, latex=latex)
    outputs = (markdown, html, csv, latex)
    if shared.STDOUT not in outputs:
        say(*aligned([run_text.RUN_COLUMNS, *table]))
        if name and not any(outputs):
            say("", *run_text.run_text(runs[0]))
    if name and runs[0].judged_again:
        warn(*runs[0].notes)
    if faults:
        warn(*faults)
        raise typer.Exit(NEGATIVE_VERDICT)
