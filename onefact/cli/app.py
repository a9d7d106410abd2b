"""Puts the commands together, and turns errors into one line and an exit status."""

import gc
import sys
from collections.abc import Collection, Sequence
from importlib import import_module
from typing import Annotated

import typer

from onefact.cli import streams
from onefact.cli.options import ReaderOptions
from onefact.cli.streams import BAD_INPUT, NEGATIVE_VERDICT, UNREACHABLE
from onefact.support.errors import OnefactError, SealBroken, SourceUnavailable

# Each command's module, which is loaded only to run it, and its line in the list of commands.
COMMANDS = {
    "ask": ("ask", "Answer one question, or decline it."),
    "chat": ("asking", "Ask questions and follow-ups at a prompt."),
    "answer": ("checking", "Answer a file of questions."),
    "check": ("checking", "Say whether a claim is supported, contradicted or unknown."),
    "review": ("checking", "Mark the claims of a text that the facts support or contradict."),
    "link": ("asking", "List the items that a name may mean."),
    "lookup": ("asking", "Follow properties from a subject."),
    "describe": ("asking", "Show an item's description and main statements."),
    "mcp": ("asking", "Serve the reader's tools to an MCP client."),
    "eval": ("scoring", "Score one system or several on questions with known answers."),
    "calibrate": ("scoring", "Find a threshold of confidence whose precision can be certified."),
    "seal": ("runs", "Fix the systems, the judge and the questions before anyone sees a result."),
    "run": ("runs", "Run a seal, once."),
    "verify": ("runs", "Check a sealed run, and recompute its figures."),
    "report": ("runs", "Show every run in a table, or one in full."),
    "compare": ("runs", "Show how far one run differs from another."),
    "ledger": ("runs", "Keep the record of development sets and spent questions."),
    "store": ("store", "Fetch or build a local store of Wikidata, or describe one."),
    "cache": ("store", "Inspect or empty the cache of --live."),
    "audit": ("audit", "Check whether a rule, a count or a bank supports a figure."),
}
# What a shell reports for a program that SIGINT or SIGPIPE ended.
INTERRUPTED, PIPE_CLOSED = 130, 141


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"onefact {version('onefact')}")
        raise typer.Exit


def build_app(names: Collection[str] = COMMANDS) -> typer.Typer:
    """The app that can run these commands. With none, it can only list them all."""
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

    for module in dict.fromkeys(COMMANDS[name][0] for name in names):
        app.add_typer(import_module(f"onefact.cli.{module}").app)
    if not names:
        for name, (_, summary) in COMMANDS.items():
            app.command(name, help=summary)(lambda: None)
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
        streams.warn(*f"onefact: {_message(error)}".split("\n"))
        status = NEGATIVE_VERDICT if isinstance(error, SealBroken) else BAD_INPUT
        status = UNREACHABLE if isinstance(error, SourceUnavailable) else status
    streams.drop_unwritable_output()
    sys.exit(status)


def _run(arguments: list[str]) -> str | int | None:
    named = [word for word in arguments if word != "--"][:1] & COMMANDS.keys()
    try:
        if arguments[:1] == ["ask"] and arguments[1:] and not any(word.startswith("-") for word in arguments):
            # With no flag there is nothing to parse, and Typer's parser would load pydantic.
            import_module("onefact.cli.ask").ask.__wrapped__(arguments[1:], ReaderOptions.from_flags())
        else:
            build_app(named)(arguments, prog_name="onefact")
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
