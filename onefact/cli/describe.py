"""`onefact describe`: one item's label, description and main statements."""

from typing import Annotated

import typer

from onefact.cli.options import ReaderOptions, with_fact_flags
from onefact.cli.printing import AsJson, outage_as_json, print_result, profile_lines, result_lines
from onefact.model import Profile

app = typer.Typer()


@app.command()
@with_fact_flags
def describe(
    words: Annotated[
        list[str], typer.Argument(metavar="SUBJECT", help="A name or an id.", show_default=False)
    ],
    options: ReaderOptions,
    as_json: AsJson = False,
) -> None:
    """Show an item's description and main statements, or decline and exit with 1.

    Examples:

        onefact describe Douglas Adams
        onefact describe Q42 --json
    """
    subject = " ".join(words)
    with outage_as_json(as_json, subject), options.open() as reader:
        result = reader.describe(subject)
    lines = profile_lines(result) if isinstance(result, Profile) else result_lines(result)
    print_result(result, lines, as_json=as_json)
