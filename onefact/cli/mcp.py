"""`onefact mcp`: the reader's tools, served to an assistant."""

from typing import Annotated

import typer

from onefact.cli.options import ReaderOptions, with_reader_flags
from onefact.support.errors import InputError

app = typer.Typer()


@app.command()
@with_reader_flags
def mcp(
    options: ReaderOptions,
    http: Annotated[
        str | None,
        typer.Option(
            metavar="[HOST:]PORT", help="Serve streamable HTTP at /mcp. The default host is 127.0.0.1."
        ),
    ] = None,
) -> None:
    """Serve the reader's tools to an MCP client, over standard input and output or over HTTP.

    Examples:

        onefact mcp --store wikidata.db --policy full
        onefact mcp --http 127.0.0.1:8000
    """
    try:
        from onefact.integrations.mcp import mcp_server, serve_http
    except ImportError as error:
        raise InputError(str(error)) from None

    with options.open() as reader:
        if http is None:
            mcp_server(reader).run()
        else:
            serve_http(mcp_server(reader), http)
