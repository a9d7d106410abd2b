"""Puts the commands together, and turns errors into one line and an exit status."""

import sys
from collections.abc import Sequence
from importlib import import_module

import typer

from onefact.support.errors import OnefactError, SourceUnavailable

COMMANDS = ("ask", "answer", "eval", "seal", "run", "verify", "report", "compare")
GROUPS = ("store", "ledger", "cache", "audit")

NEGATIVE_VERDICT, BAD_INPUT, UNREACHABLE = 1, 2, 3


def build_app(names: Sequence[str] = COMMANDS + GROUPS) -> typer.Typer:
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

    @app.callback()
    def onefact() -> None:
        """Answer questions from Wikidata with the records read, or decline and say why."""

    for name in names:
        app.add_typer(import_module(f"onefact.cli.{name}").app, name=name if name in GROUPS else None)
    return app


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    # Loading only the command in use keeps start-up short.
    named = [name for name in arguments[:1] if name in COMMANDS + GROUPS]
    try:
        build_app(named or COMMANDS + GROUPS)(arguments, prog_name="onefact")
    except (OnefactError, OSError) as error:
        print(f"onefact: {error}", file=sys.stderr)
        sys.exit(UNREACHABLE if isinstance(error, SourceUnavailable) else BAD_INPUT)
