"""The flags and habits that the harness's commands share."""

import inspect
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from onefact.cli.app import NEGATIVE_VERDICT

if TYPE_CHECKING:
    from onefact.cli.options import ReaderOptions

MANIFESTS = Path("manifests")


def flag(name: str, text: str, metavar: str | None = None, panel: str | None = None) -> Any:
    return typer.Option(name, help=text, metavar=metavar, rich_help_panel=panel, show_default=False)


Manifests = Annotated[
    Path, flag("--manifests", "Where seals and the ledger lie. Default: ./manifests.", "DIR")
]
Json = Annotated[bool, flag("--json", "Print JSON.")]
Name = Annotated[str, typer.Argument(metavar="NAME", help="The seal's name.", show_default=False)]
Questions = Annotated[
    str,
    typer.Argument(
        metavar="QUESTIONS", help="A table, a Parquet file, or hf:OWNER/NAME.", show_default=False
    ),
]
Scorer = Annotated[
    str, flag("--scorer", "lenient (default), triviaqa or module:callable.", "NAME", "Judging")
]
Rule = Annotated[str, flag("--rule", "adjudicate_v1 (default), none or module:callable.", "NAME", "Judging")]
Core = Annotated[
    Path | None,
    flag(
        "--core", "A main system's predictions; ask only where it found no reading.", "FILE", "Other systems"
    ),
]
SealedQuestions = Annotated[str | None, flag("--questions", "The sealed questions, checked by hash.", "FILE")]
SealedStore = Annotated[Path | None, flag("--store", "The sealed store, checked by hash.", "FILE")]

_SET_FLAGS: dict[str, tuple[Any, Any, str, str]] = {
    "config": (str | None, None, "NAME", "The hub data set's configuration."),
    "split": (str | None, None, "NAME", "The hub data set's split."),
    "revision": (str | None, None, "REV", "The hub data set's commit, tag or branch."),
    "offset": (int, 0, "N", "Skip this many rows."),
    "limit": (int | None, None, "N", "Take at most this many rows."),
    "question_column": (str | None, None, "NAME", "The column of questions."),
    "answer_column": (str | None, None, "NAME", "The column of gold answers."),
    "id_column": (str | None, None, "NAME", "The column of ids."),
    "dataset": (str | None, None, "NAME", "Sets of one name share their ids. Default: the file's name."),
}


def with_set_flags(command: Callable[..., None], *, without: tuple[str, ...] = ()) -> Callable[..., None]:
    """Give a command the options of a `QuestionSet`, in place of its parameter `selection: dict`."""
    own = [p for p in inspect.signature(command).parameters.values() if p.name != "selection"]
    added = [
        inspect.Parameter(
            name,
            inspect.Parameter.KEYWORD_ONLY,
            default=default,
            annotation=Annotated[kind, flag("--" + name.replace("_", "-"), text, metavar, "Question set")],
        )
        for name, (kind, default, metavar, text) in _SET_FLAGS.items()
        if name not in without
    ]

    @wraps(command)
    def run(**arguments: Any) -> None:
        selection = {parameter.name: arguments.pop(parameter.name) for parameter in added}
        command(selection=selection, **arguments)

    vars(run)["__signature__"] = inspect.Signature(own + added)
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in own + added}
    return run


def reading_of(options: "ReaderOptions") -> dict[str, Any]:
    """The reader's flags as options of a `Setup`."""
    names = ("endpoint", "contact", "cache_dir", "offline", "record", "replay")
    return {
        "store": options.store,
        "live": {name: value for name in names if (value := getattr(options, name))}
        if options.live
        else None,
        "allowlist": options.allowlist,
        "exact": options.exact,
    }


def print_json(value: object) -> None:
    import msgspec

    print(json.dumps(msgspec.to_builtins(value), indent=2))


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Shows progress on a terminal, from the first report of it."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    bar = Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    task = bar.add_task(label)

    def advance(done: int, total: int) -> None:
        if sys.stderr.isatty():
            bar.update(task, completed=done, total=total)
            bar.start()

    try:
        yield advance
    finally:
        if bar.live.is_started:
            bar.stop()


@contextmanager
def broken_seal_exits() -> Iterator[None]:
    """A broken seal is a negative verdict, not bad usage."""
    from onefact.harness.documents import SealBroken
    from onefact.harness.report.terminal import warn

    try:
        yield
    except SealBroken as error:
        warn(f"onefact: {error}")
        raise typer.Exit(NEGATIVE_VERDICT) from None
