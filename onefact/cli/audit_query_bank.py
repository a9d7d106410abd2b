"""onefact audit query-bank"""

from pathlib import Path
from typing import Annotated

import typer

from onefact.cli import harness_options as shared
from onefact.cli.assignments import assignments
from onefact.cli.harness_options import flag
from onefact.support.errors import InputError

app = typer.Typer()

_THRESHOLD = "The Jaccard similarity from which two queries are near duplicates. Default: 0.8."
_Texts = list[str] | None


@app.command("query-bank", cls=shared.EachFlagOnce)
def query_bank(
    banks: Annotated[
        list[Path], flag("--input", "A bank or folder; with --init, any table. Repeatable.", "PATH")
    ],
    output: Annotated[Path, flag("--output", "The folder to write into.", "DIR")],
    frame: Annotated[Path | None, flag("--frame", "The declared population, as JSON.", "FILE")] = None,
    threshold: Annotated[float, flag("--similarity-threshold", _THRESHOLD, "X")] = 0.8,
    decisions: Annotated[
        list[Path] | None, flag("--decisions", "Rulings on pairs of queries.", "FILE")
    ] = None,
    init: Annotated[bool, flag("--init", "Write a bank and a draft frame; audit nothing.")] = False,
    column: Annotated[_Texts, flag("--column", "With --init: your column for a field.", "FIELD=NAME")] = None,
    values: Annotated[
        _Texts, flag("--set", "With --init: fill a field's empty cells.", "FIELD=VALUE")
    ] = None,
    encoding: shared.Encoding = None,
) -> None:
    """Check that a bank of test queries represents a declared population.

    Exits with 0 whatever the warnings, and with 2 when a file breaks the contract.

    \b
    onefact audit query-bank --frame frame.json --input bank.csv --output audit
    onefact audit query-bank --init --input queries.tsv --output draft --set provenance=naturalistic
    """
    from onefact.harness.audit import audit_query_bank
    from onefact.harness.audit.query_bank.summary import summary

    if init:
        if frame or decisions or threshold != 0.8:
            raise InputError(
                "--init audits nothing. Leave out --frame, --decisions and --similarity-threshold."
            )
        _draft(banks, output, assignments("--column", column), assignments("--set", values), encoding)
    elif column or values:
        raise InputError("--column and --set shape a new bank. Add --init, or leave them out.")
    elif not frame:
        raise InputError("An audit needs a frame. Give --frame FILE, or draft one with --init.")
    else:
        report = audit_query_bank(
            frame,
            banks,
            output=output,
            similarity_threshold=threshold,
            decisions=decisions,
            encoding=encoding,
        )
        typer.echo(summary(report))


def _draft(
    tables: list[Path], output: Path, columns: dict[str, str], values: dict[str, str], encoding: str | None
) -> None:
    from onefact.harness.audit.query_bank.draft import BANK_FILE, FRAME_FILE, draft_bank

    unfilled = draft_bank(tables, output, columns=columns, values=values, encoding=encoding)
    typer.echo(f"Wrote {output / BANK_FILE} and {output / FRAME_FILE}. Fill in the frame's blank fields.")
    if unfilled:
        typer.echo(
            f"The bank has empty cells under {', '.join(unfilled)}. Fill them in and declare the values in "
            "the frame's strata, or draft it again with --set FIELD=VALUE."
        )
