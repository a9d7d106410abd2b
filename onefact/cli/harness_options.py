"""The flags and habits that the harness's commands share."""

import inspect
import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from onefact.cli.app import NEGATIVE_VERDICT
from onefact.support.errors import InputError

if TYPE_CHECKING:
    from onefact.cli.options import ReaderOptions
    from onefact.harness.report.tables import Table

MANIFESTS, STDOUT = Path("manifests"), Path("-")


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
    str, flag("--scorer", "lenient (default), equivalent_v1, triviaqa or module:callable.", "NAME", "Judging")
]
Rule = Annotated[str, flag("--rule", "adjudicate_v1 (default), none or module:callable.", "NAME", "Judging")]
Core = Annotated[
    Path | None,
    flag(
        "--core", "A main system's predictions; ask only where it found no reading.", "FILE", "Other systems"
    ),
]
Function = Annotated[
    str | None, flag("--reader", "Measure this function.", "MODULE:CALLABLE", "Other systems")
]
Predictions = Annotated[Path | None, flag("--predictions", "Score these answers.", "FILE", "Other systems")]
PredictionColumn = Annotated[
    str | None,
    flag(
        "--prediction-column", "The column of --predictions that holds the answers.", "NAME", "Other systems"
    ),
]
MinConfidence = Annotated[
    float | None,
    flag("--min-confidence", "Decline an answer whose confidence is below this.", "X", "Judging"),
]
DontKnow = Annotated[
    bool, flag("--dont-know", 'Count "I don\'t know" and the like as declines.', panel="Judging")
]
Today = Annotated[
    str | None, flag("--today", "Ask as of this day, for ages and the present tense.", "YYYY-MM-DD", "Reader")
]
By = Annotated[
    str | None, flag("--by", "Also give the figures for each value of this column of the set.", "COLUMN")
]
Csv = Annotated[Path | None, flag("--csv", "Write the table as CSV; - is standard output.", "FILE")]
Latex = Annotated[Path | None, flag("--latex", "Write the table as LaTeX; - is standard output.", "FILE")]
_AGAIN = "Judge again, marked as not sealed"
OtherScorer = Annotated[str | None, flag("--scorer", "By this scorer.", "NAME", _AGAIN)]
OtherRule = Annotated[str | None, flag("--rule", "By this rule, or none.", "NAME", _AGAIN)]
Verdicts = Annotated[
    Path | None, flag("--verdicts", "By people's verdicts: id, system, correct.", "FILE", _AGAIN)
]
SealedQuestions = Annotated[str | None, flag("--questions", "The sealed questions, checked by hash.", "FILE")]
SealedStore = Annotated[Path | None, flag("--store", "The sealed store, checked by hash.", "FILE")]

_SET_FLAGS: dict[str, tuple[Any, Any, str | None, str]] = {
    "config": (str | None, None, "NAME", "The hub data set's configuration."),
    "split": (str | None, None, "NAME", "The hub data set's split."),
    "revision": (str | None, None, "REV", "The hub data set's commit, tag or branch."),
    "offset": (int, 0, "N", "Skip this many rows."),
    "limit": (int | None, None, "N", "Take at most this many rows."),
    "question_column": (str | None, None, "NAME", "The column of questions."),
    "answer_column": (str | None, None, "NAME", "The column of gold answers."),
    "id_column": (str | None, None, "NAME", "The column of ids."),
    "dataset": (str | None, None, "NAME", "Sets of one name share their ids. Default: the file's name."),
    "header": (str | None, None, "NAMES", "For a table with no header, such as: question,answers"),
    "language": (str | None, None, "CODE", "For a set in several languages. Default: en."),
    "lists": (bool, False, None, "Each row's answers are the members of a list."),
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


def day_of(text: str | None) -> date | None:
    try:
        return date.fromisoformat(text) if text else None
    except ValueError:
        raise InputError(f"--today {text!r} is no date. Write it like 2030-01-31.") from None


def write_output(path: Path, text: str) -> None:
    from onefact.harness.report.terminal import warn
    from onefact.support.atomic import write_atomic

    if path == STDOUT:
        print(text, end="")
    else:
        write_atomic(path, text)
        warn(f"Wrote {path}.")


def write_table(table: "Table", signatures: Sequence[str], *, csv: Path | None, latex: Path | None) -> None:
    if csv:
        write_output(csv, table.csv())
    if latex:
        write_output(latex, table.latex(signatures))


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
