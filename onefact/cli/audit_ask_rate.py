"""onefact audit ask-rate"""

import json
from pathlib import Path
from typing import Annotated

import typer

from onefact.cli.assignments import assignments

app = typer.Typer()


@app.command("ask-rate")
def ask_rate(
    comments: Annotated[
        list[Path],
        typer.Argument(
            metavar="COMMENTS...",
            help="Files or folders of one board: tables, or a site's own export.",
        ),
    ],
    grades: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="A graded sheet. Repeat it for a second grader.")
    ] = None,
    sheet: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a new grading sheet here.")
    ] = None,
    sample: Annotated[
        int | None, typer.Option(metavar="N", help="Put only N random pairs on the sheet.")
    ] = None,
    seed: Annotated[int, typer.Option(help="The seed of the sample.")] = 0,
    column: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FIELD=NAME", help="Your column for id, body, author, parent_id, thread_id or created_at."
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
) -> None:
    """Check whether a count of @handles with question marks is an ask-rate.

    Exits with 1 when the grades refuse the raw count.

    \b
    onefact audit ask-rate comments.csv --sheet sheet.csv --sample 100
    onefact audit ask-rate comments.csv --grades sheet.csv --json
    """
    from onefact.harness.audit.ask_rate import audit_ask_rate
    from onefact.harness.audit.ask_rate.summary import summary

    columns = assignments("--column", column)
    report = audit_ask_rate(comments, grades=grades, columns=columns, sheet=sheet, sample=sample, seed=seed)
    typer.echo(json.dumps(report.to_dict(), indent=2) if as_json else summary(report))
    if sheet:
        typer.echo(f"Wrote {sheet}. Fill in its label column, then give it back with --grades.", err=True)
    if report.publish == "REFUSE_RAW_AS_ASK_RATE":
        raise typer.Exit(1)
