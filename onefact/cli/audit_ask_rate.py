"""`onefact audit ask-rate`."""

from pathlib import Path
from typing import Annotated

import typer

from onefact.cli import harness_options as shared
from onefact.cli.app import NEGATIVE_VERDICT
from onefact.cli.assignments import assignments
from onefact.cli.harness_options import flag

app = typer.Typer()

_COLUMN = "Your column for id, body, author, parent_id, thread_id or created_at."


@app.command("ask-rate", cls=shared.EachFlagOnce)
def ask_rate(
    comments: Annotated[list[Path], shared.argument("COMMENTS...", "Files or folders of one board.")],
    grades: Annotated[
        list[Path] | None, flag("--grades", "A graded sheet; one for each grader.", "FILE")
    ] = None,
    sheet: Annotated[Path | None, flag("--sheet", "Write a new grading sheet here.", "FILE")] = None,
    sample: Annotated[int | None, flag("--sample", "Put only N random pairs on the sheet.", "N")] = None,
    seed: Annotated[int, flag("--seed", "The seed of the sample. Default: 0.", "N")] = 0,
    column: Annotated[list[str] | None, flag("--column", _COLUMN, "FIELD=NAME")] = None,
    encoding: shared.Encoding = None,
    as_json: shared.Json = False,
) -> None:
    """Check whether a count of @handles with question marks is an ask-rate.

    Exits with 1 when the grades refuse the raw count.

    \b
    onefact audit ask-rate comments.csv --sheet sheet.csv --sample 100
    onefact audit ask-rate comments.csv --grades sheet.csv --json
    """
    from onefact.harness.audit import audit_ask_rate
    from onefact.harness.audit.ask_rate.summary import summary
    from onefact.harness.report.tables import say, warn

    columns = assignments("--column", column)
    report = audit_ask_rate(
        comments, grades=grades, columns=columns, sheet=sheet, sample=sample, seed=seed, encoding=encoding
    )
    if as_json:
        shared.print_json(report.to_dict())
    else:
        say(*summary(report).split("\n"))
    if sheet:
        warn(f"Wrote {sheet}. Fill in its label column, then give it back with --grades.")
    if report.publish == "REFUSE_RAW_AS_ASK_RATE":
        raise typer.Exit(NEGATIVE_VERDICT)
