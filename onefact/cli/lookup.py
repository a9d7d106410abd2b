"""`onefact lookup`: the values of a property, or of a chain of them."""

from typing import Annotated

import typer

from onefact.cli.options import ReaderOptions, with_fact_flags
from onefact.cli.printing import AsJson, outage_as_json, print_result, result_lines

app = typer.Typer()


@app.command()
@with_fact_flags
def lookup(
    subject: Annotated[str, typer.Argument(metavar="SUBJECT", help="A name or an id.", show_default=False)],
    properties: Annotated[
        list[str], typer.Argument(metavar="PROPERTY...", help="Ids, labels or aliases.", show_default=False)
    ],
    options: ReaderOptions,
    as_json: AsJson = False,
) -> None:
    """Follow properties from a subject, or decline and exit with 1. Quote a name of several words.

    Examples:

        onefact lookup Germany "shares border with"
        onefact lookup Q189505 director P19
    """
    with outage_as_json(as_json, " / ".join([subject, *properties])), options.open() as reader:
        result = reader.lookup(subject, *properties)
    print_result(result, result_lines(result), as_json=as_json)
