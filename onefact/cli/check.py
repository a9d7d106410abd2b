"""`onefact check`: the verdict on a claim, with the records read."""

import json
from typing import Annotated

import typer

from onefact.cli.app import NEGATIVE_VERDICT
from onefact.cli.options import ReaderOptions, with_unranked_reader_flags
from onefact.cli.printing import AsJson, check_lines, outage_as_json, print_lines

app = typer.Typer()


@app.command()
@with_unranked_reader_flags
def check(
    words: Annotated[list[str], typer.Argument(metavar="CLAIM", help="The claim.", show_default=False)],
    options: ReaderOptions,
    answer: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Someone's answer. CLAIM is then its question.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Say whether a claim is supported, contradicted or unknown. Only supported exits with 0."""
    claim = " ".join(words)
    with outage_as_json(as_json, question=claim), options.open() as reader:
        result = reader.check(claim, answer)
    print_lines([json.dumps(result.to_dict())] if as_json else check_lines(result))
    if not result:
        raise typer.Exit(NEGATIVE_VERDICT)
