"""`onefact mcp`: the reader's tools, served to an assistant."""

import typer

from onefact.cli.options import ReaderOptions, with_reader_flags
from onefact.support.errors import InputError

app = typer.Typer()


@app.command()
@with_reader_flags
def mcp(options: ReaderOptions) -> None:
    """Serve ask, check, link, lookup and describe to an MCP client, over standard input and output.

    Examples:

        onefact mcp
        onefact mcp --store wikidata.db --policy full
    """
    try:
        from onefact.integrations.mcp import mcp_server
    except ImportError as error:
        raise InputError(str(error)) from None

    with options.open() as reader:
        mcp_server(reader).run()
