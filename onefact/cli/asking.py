"""The commands that look up a name or an item, and those that keep a reader open for many questions."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from typing import Annotated

import typer

from onefact.cli.options import FACTS, READER, Json, ReaderOptions, argument, flag, with_flags
from onefact.cli.printing import links_lines, outage_as_json, print_result, profile_lines, result_lines
from onefact.cli.streams import say
from onefact.model import Profile
from onefact.support.errors import InputError, SourceUnavailable

app = typer.Typer()


@app.command()
@with_flags(options=READER)
def chat(options: ReaderOptions) -> None:
    """Ask questions and follow-ups, one a line. "/new" forgets the conversation; "/quit" or Ctrl-D ends it.

    Examples:

        onefact chat --policy full
    """
    history: list[str] = []
    with options.open() as reader:
        for line in filter(None, map(str.strip, _lines())):
            if line in ("/quit", "quit", "exit"):
                return
            if line == "/new":
                history.clear()
                continue
            try:
                say(*result_lines(reader.ask(line, history=history)))
                history.append(line)
            except SourceUnavailable as error:
                say(f"The facts could not be read. {error}")


def _lines() -> Iterator[str]:
    if is_typed := sys.stdin.isatty():
        # Importing it gives `input` line editing. Windows has none, as its console edits lines itself.
        with suppress(ImportError):
            import_module("readline")
        print('Ask a question, then follow it up. "/new" starts afresh, and "/quit" ends.')
    with suppress(EOFError):
        while True:
            yield input("> " if is_typed else "")


@app.command()
@with_flags(options=FACTS)
def link(
    words: Annotated[list[str], argument("NAME", "A name or an id.")],
    options: ReaderOptions,
    as_json: Json = False,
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


@app.command()
@with_flags(options=FACTS)
def lookup(
    subject: Annotated[str, argument("SUBJECT", "A name or an id.")],
    properties: Annotated[list[str], argument("PROPERTY...", "Ids, labels or aliases.")],
    options: ReaderOptions,
    as_json: Json = False,
) -> None:
    """Follow properties from a subject, or decline and exit with 1. Quote a name of several words.

    Examples:

        onefact lookup Germany "shares border with"
        onefact lookup Q189505 director P19
    """
    with outage_as_json(as_json, " / ".join([subject, *properties])), options.open() as reader:
        result = reader.lookup(subject, *properties)
    print_result(result, result_lines(result), as_json=as_json)


@app.command()
@with_flags(options=FACTS)
def describe(
    words: Annotated[list[str], argument("SUBJECT", "A name or an id.")],
    options: ReaderOptions,
    as_json: Json = False,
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


@app.command()
@with_flags(options=READER)
def mcp(
    options: ReaderOptions,
    http: Annotated[
        str | None,
        flag("--http", "Serve streamable HTTP at /mcp. The default host is 127.0.0.1.", "[HOST:]PORT"),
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
