"""`onefact chat`: a prompt at which each question may follow from those before it."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module

import typer

from onefact.cli.options import ReaderOptions, with_reader_flags
from onefact.cli.printing import print_lines, result_lines
from onefact.support.errors import SourceUnavailable

app = typer.Typer()


@app.command()
@with_reader_flags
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
                print_lines(result_lines(reader.ask(line, history=history)))
                history.append(line)
            except SourceUnavailable as error:
                print_lines([f"The facts could not be read. {error}"])
            sys.stdout.flush()


def _lines() -> Iterator[str]:
    if is_typed := sys.stdin.isatty():
        # Importing it gives `input` line editing. Windows has none, as its console edits lines itself.
        with suppress(ImportError):
            import_module("readline")
        print('Ask a question, then follow it up. "/new" starts afresh, and "/quit" ends.')
    with suppress(EOFError):
        while True:
            yield input("> " if is_typed else "")
