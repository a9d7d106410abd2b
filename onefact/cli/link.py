"""`onefact link`: the items that a name may mean."""

from typing import Annotated

import typer

from onefact.cli.options import ReaderOptions, with_fact_flags
from onefact.cli.printing import AsJson, links_lines, outage_as_json, print_result

app = typer.Typer()


@app.command()
@with_fact_flags
def link(
    words: Annotated[list[str], typer.Argument(metavar="NAME", help="A name or an id.", show_default=False)],
    options: ReaderOptions,
    as_json: AsJson = False,
) -> None:
    """List the items that a name may mean, best known first. With none, exit with 1.

    Examples:

        onefact link Georgia
        onefact link "Jaws" --store wikidata.db --json
    """
    name = " ".join(words)
    with outage_as_json(as_json, name), options.open() as reader:
        links = reader.link(name)
    print_result(links, links_lines(links), as_json=as_json)
