"""onefact audit query-bank"""

from pathlib import Path
from typing import Annotated

import typer

from onefact.cli.assignments import assignments
from onefact.support.errors import InputError

app = typer.Typer()


@app.command("query-bank")
def query_bank(
    banks: Annotated[
        list[Path],
        typer.Option(
            "--input",
            metavar="PATH",
            help="The bank, or a folder; with --init, any table. Repeat it for more.",
        ),
    ],
    output: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write into.")],
    frame: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="The declared population, as JSON.")
    ] = None,
    similarity_threshold: Annotated[
        float, typer.Option(help="The Jaccard similarity from which two queries are near duplicates.")
    ] = 0.8,
    decisions: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Rulings on pairs: query_id_a, query_id_b, decision."),
    ] = None,
    init: Annotated[
        bool, typer.Option("--init", help="Write a bank and a draft frame; audit nothing.")
    ] = False,
    column: Annotated[
        list[str] | None, typer.Option(metavar="FIELD=NAME", help="With --init: your column for a field.")
    ] = None,
    values: Annotated[
        list[str] | None,
        typer.Option(
            "--set", metavar="FIELD=VALUE", help="With --init: the value for a field's empty cells."
        ),
    ] = None,
) -> None:
    """Check that a bank of test queries represents a declared population.

    Exits with 0 whatever the warnings, and with 2 when a file breaks the contract.

    \b
    onefact audit query-bank --frame frame.json --input bank.csv --output audit
    onefact audit query-bank --init --input queries.tsv --output draft --set provenance=naturalistic
    """
    from onefact.harness.audit.query_bank import audit_query_bank
    from onefact.harness.audit.query_bank.summary import summary

    if init:
        if frame or decisions:
            raise InputError(
                "--init writes a new frame and audits nothing. Leave out --frame and --decisions."
            )
        _draft(banks, output, assignments("--column", column), assignments("--set", values))
    elif column or values:
        raise InputError("--column and --set shape a new bank. Add --init, or leave them out.")
    elif not frame:
        raise InputError("An audit needs a frame. Give --frame FILE, or draft one with --init.")
    elif len(set(frame)) > 1:
        raise InputError("A bank is held to one frame. Give --frame once.")
    else:
        report = audit_query_bank(
            frame[0], banks, output=output, similarity_threshold=similarity_threshold, decisions=decisions
        )
        typer.echo(summary(report))


def _draft(tables: list[Path], output: Path, columns: dict[str, str], values: dict[str, str]) -> None:
    from onefact.harness.audit.query_bank.draft import BANK_FILE, FRAME_FILE, draft_bank

    unfilled = draft_bank(tables, output, columns=columns, values=values)
    typer.echo(f"Wrote {output / BANK_FILE} and {output / FRAME_FILE}. Fill in the frame's blank fields.")
    if unfilled:
        typer.echo(
            f"The bank has empty cells under {', '.join(unfilled)}. Fill them in and declare the values in "
            "the frame's strata, or draft it again with --set FIELD=VALUE."
        )
