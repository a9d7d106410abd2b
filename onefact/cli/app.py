"""Puts the commands together, and turns errors into one line and an exit status."""

import gc
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from onefact.cli import streams
from onefact.support.errors import OnefactError, SealBroken, SourceUnavailable

COMMANDS = (
    *("ask", "chat", "answer", "check", "review", "link", "lookup", "describe", "mcp"),
    *("eval", "calibrate", "seal", "run", "verify", "report", "compare"),
)
GROUPS = ("store", "ledger", "cache", "audit")

NEGATIVE_VERDICT, BAD_INPUT, UNREACHABLE = 1, 2, 3
# What a shell reports for a program that SIGINT or SIGPIPE ended.
INTERRUPTED, PIPE_CLOSED = 130, 141


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"onefact {version('onefact')}")
        raise typer.Exit


def build_app(names: Sequence[str] = COMMANDS + GROUPS) -> typer.Typer:
    app = typer.Typer(
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["--help", "-h"]},
    )

    @app.callback()
    def onefact(
        version: Annotated[
            bool, typer.Option("--version", help="Print the version.", callback=_print_version, is_eager=True)
        ] = False,
    ) -> None:
        """Answer questions from Wikidata with the records read, or decline and say why."""

    for name in names:
        app.add_typer(import_module(f"onefact.cli.{name}").app, name=name if name in GROUPS else None)
    return app


def main(arguments: Sequence[str] | None = None) -> None:
    if arguments is None:
        # At the default threshold, collecting takes a tenth of a short command's time.
        gc.set_threshold(200_000)
    streams.escape_what_cannot_be_encoded()
    status: str | int | None
    try:
        status = _run(list(sys.argv[1:] if arguments is None else arguments))
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = INTERRUPTED
    except BrokenPipeError:
        status = PIPE_CLOSED
    except (OnefactError, OSError) as error:
        print("onefact:", "\n".join(map(streams.printable, _message(error).split("\n"))), file=sys.stderr)
        status = NEGATIVE_VERDICT if isinstance(error, SealBroken) else BAD_INPUT
        status = UNREACHABLE if isinstance(error, SourceUnavailable) else status
    streams.drop_unwritable_output()
    sys.exit(status)


def _run(arguments: list[str]) -> str | int | None:
    # Loading only the command in use keeps start-up short.
    named = [name for name in arguments[:1] if name in COMMANDS + GROUPS]
    try:
        if named == ["ask"] and arguments[1:] and not any(word.startswith("-") for word in arguments):
            # With no flag there is nothing to parse, and Typer's parser would load pydantic.
            ask = import_module("onefact.cli.ask")
            ask.ask.__wrapped__(arguments[1:], ask.ReaderOptions.from_flags())
        else:
            build_app(named or COMMANDS + GROUPS)(arguments, prog_name="onefact")
    except typer.Exit as stop:
        return stop.exit_code
    except SystemExit as stop:
        # Typer and Rich answer a closed pipe with 1, which here would mean a negative verdict.
        return PIPE_CLOSED if isinstance(stop.__context__, BrokenPipeError) else stop.code
    return 0


def _message(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}: {error.filename}" if error.filename else error.strerror
    return str(error)
