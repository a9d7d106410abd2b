"""The flags and habits that the harness's commands share."""

import inspect
import json
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from functools import partial, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias

import typer
from typer.core import TyperCommand

from onefact.cli.options import ReaderOptions
from onefact.cli.streams import printable
from onefact.support.atomic import write_atomic
from onefact.support.errors import InputError

if TYPE_CHECKING:
    from onefact.harness.evaluation.setup import Setup
    from onefact.harness.report.tables import Table

Command: TypeAlias = Callable[..., None]

MANIFESTS, STDOUT = Path("manifests"), Path("-")
_SET, _OTHERS, _AGAIN = "Question set", "Other systems", "Judge again, marked as not sealed"


class EachFlagOnce(TyperCommand):
    """Of a flag that takes one value and is given two, only the last would count."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        for option, uses in Counter(self.make_parser(ctx).parse_args(list(args))[2]).items():
            if uses > 1 and not (option.multiple or getattr(option, "is_flag", False)):
                raise InputError(f"{option.opts[0]} takes one value. Give it once.")
        return super().parse_args(ctx, args)


def flag(name: str, text: str, metavar: str | None = None, panel: str | None = None) -> Any:
    return typer.Option(name, help=text, metavar=metavar, rich_help_panel=panel, show_default=False)


def argument(metavar: str, text: str) -> Any:
    return typer.Argument(metavar=metavar, help=text, show_default=False)


Manifests = Annotated[Path, flag("--manifests", "The seals and the ledger. Default: ./manifests.", "DIR")]
Json = Annotated[bool, flag("--json", "Print JSON.")]
SealName = Annotated[str, argument("NAME", "The seal's name.")]
Questions = Annotated[str, argument("QUESTIONS", "A table, a Parquet file, or hf:OWNER/NAME.")]
By = Annotated[str | None, flag("--by", "Also give the figures for each value of this column.", "COLUMN")]
Csv = Annotated[Path | None, flag("--csv", "Write the table as CSV; - is standard output.", "FILE")]
Latex = Annotated[Path | None, flag("--latex", "Write the table as LaTeX; - is standard output.", "FILE")]
SealedQuestions = Annotated[str | None, flag("--questions", "The sealed questions, checked by hash.", "FILE")]
SealedStore = Annotated[Path | None, flag("--store", "The sealed store, checked by hash.", "FILE")]
_ENCODING = "For files that are not Unicode, such as cp1250. Default: detected."
Encoding = Annotated[str | None, flag("--encoding", _ENCODING, "NAME")]
SCORERS = "equivalent_v2 (default), equivalent_v1, lenient, triviaqa or module:callable."
RULES = "adjudicate_v1 (default), none or module:callable."

# Each flag of a group has its type, default, metavar, panel and help.
Flags: TypeAlias = dict[str, tuple[Any, Any, str | None, str | None, str]]
_TEXT, _TEXTS, _PATH = str | None, list[str] | None, Path | None
_SET_FLAGS: Flags = {
    "config": (_TEXT, None, "NAME", _SET, "The hub data set's configuration."),
    "split": (_TEXT, None, "NAME", _SET, "The hub data set's split."),
    "revision": (_TEXT, None, "REV", _SET, "The hub data set's commit, tag or branch."),
    "offset": (int, 0, "N", _SET, "Skip this many rows."),
    "limit": (int | None, None, "N", _SET, "Take at most this many rows."),
    "question_column": (_TEXT, None, "NAME", _SET, "The column of questions."),
    "answer_column": (_TEXT, None, "NAME", _SET, "The column of gold answers; a.b reaches into an object."),
    "id_column": (_TEXT, None, "NAME", _SET, "The column of ids."),
    "dataset": (_TEXT, None, "NAME", _SET, "Sets of one name share their ids. Default: the file's name."),
    "header": (_TEXT, None, "NAMES", _SET, "For a table with no header, such as: ,question,answers"),
    "language": (_TEXT, None, "CODE", _SET, "For a set in several languages. Default: en."),
    "encoding": (_TEXT, None, "NAME", _SET, _ENCODING),
    "lists": (bool, False, None, _SET, "Each row's answers are the members of a list."),
}
_SETUP_FLAGS: Flags = {
    "policy": (_TEXTS, None, "NAME", "Reader", "strict, checked, full or likely. Repeatable."),
    "starter": (bool, False, None, "Reader", "Read the starter facts."),
    "today": (_TEXT, None, "YYYY-MM-DD", "Reader", "Ask as of this day, for ages and the present tense."),
    "reader": (_TEXTS, None, "[NAME=]MODULE:CALLABLE", _OTHERS, "Measure this function. Repeatable."),
    "predictions": (_TEXTS, None, "[NAME=]FILE", _OTHERS, "Score these answers. Repeatable."),
    "prediction_column": (_TEXT, None, "NAME", _OTHERS, "The column of --predictions that has the answers."),
    "core": (_PATH, None, "FILE", _OTHERS, "A main system's predictions; ask only where it declined."),
    "scorer": (str, "equivalent_v2", "NAME", "Judging", SCORERS),
    "rule": (str, "adjudicate_v1", "NAME", "Judging", RULES),
    "min_confidence": (float | None, None, "X", "Judging", "Decline an answer that is less sure than this."),
    "dont_know": (bool, False, None, "Judging", "Count refusals as declines under any scorer."),
}
_REVIEW_FLAGS: Flags = {
    "by": (_TEXT, None, "COLUMN", None, "Also give the figures for each value of this column."),
    "questions": (_TEXT, None, "FILE", None, "The sealed questions, checked by hash."),
    "store": (_PATH, None, "FILE", None, "The sealed store, checked by hash."),
    "scorer": (_TEXT, None, "NAME", _AGAIN, "By this scorer."),
    "rule": (_TEXT, None, "NAME", _AGAIN, "By this rule, or none."),
    "verdicts": (_PATH, None, "FILE", _AGAIN, "By people's verdicts: id, system, correct."),
}


def _with_flags(group: str, flags: Flags, command: Command, *, without: tuple[str, ...] = ()) -> Command:
    """Give a command the flags in place of its parameter `group`, which gets their values by name."""
    own = [p for p in inspect.signature(command).parameters.values() if p.name != group]
    added = [
        inspect.Parameter(
            name,
            inspect.Parameter.KEYWORD_ONLY,
            default=default,
            annotation=Annotated[kind, flag("--" + name.replace("_", "-"), text, metavar, panel)],
        )
        for name, (kind, default, metavar, panel, text) in flags.items()
        if name not in without
    ]

    @wraps(command)
    def run(**arguments: Any) -> None:
        values = {parameter.name: arguments.pop(parameter.name) for parameter in added}
        command(**{group: values}, **arguments)

    vars(run)["__signature__"] = inspect.Signature(own + added)
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in own + added}
    return run


with_set_flags = partial(_with_flags, "selection", _SET_FLAGS)
with_setup_flags = partial(_with_flags, "systems", _SETUP_FLAGS)
with_review_flags = partial(_with_flags, "review", _REVIEW_FLAGS)


def setup_of(options: ReaderOptions, systems: dict[str, Any]) -> "Setup":
    from onefact.harness.evaluation.setup import Setup

    try:
        today = date.fromisoformat(day) if (day := systems.pop("today")) else None
    except ValueError:
        raise InputError(f"--today {day!r} is no date. Write it like 2030-01-31.") from None
    live = ("endpoint", "contact", "cache_dir", "offline", "record", "replay")
    return Setup(
        store=None if systems["starter"] and "--store" not in options.typed else options.store,
        live={name: value for name in live if (value := getattr(options, name))} if options.live else None,
        allowlist=options.allowlist,
        exact=options.exact,
        today=today,
        policies=systems.pop("policy") or (),
        readers=systems.pop("reader") or (),
        predictions=systems.pop("predictions") or (),
        **systems,
    )


def write_output(path: Path, text: str) -> None:
    if path == STDOUT:
        print(text, end="")
    else:
        write_atomic(path, text)
        print(printable(f"Wrote {path}."), file=sys.stderr)


def write_table(table: "Table", signatures: Sequence[str], *, csv: Path | None, latex: Path | None) -> None:
    if csv:
        write_output(csv, table.csv())
    if latex:
        write_output(latex, table.latex(signatures))


def refuse_shared_outputs(*paths: Path | None, as_json: bool = False) -> None:
    named = [path.resolve() for path in (*paths, STDOUT if as_json else None) if path]
    if len(set(named)) < len(named):
        raise InputError("Two outputs would go to one place. Give each a file of its own.")


def print_json(value: object) -> None:
    import msgspec

    print(json.dumps(msgspec.to_builtins(value), indent=2))


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Shows progress on a terminal."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns, console = (*Progress.get_default_columns(), MofNCompleteColumn()), Console(stderr=True)
    with Progress(
        *columns, console=console, transient=True, redirect_stdout=False, disable=not sys.stderr.isatty()
    ) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def assignments(option: str, typed: list[str] | None) -> dict[str, str]:
    values: dict[str, str] = {}
    for text in typed or []:
        name, _, value = (part.strip() for part in text.partition("="))
        if not name or not value:
            raise InputError(f"{option} {text!r} lacks a name or a value. Write {option} NAME=VALUE.")
        if values.setdefault(name, value) != value:
            raise InputError(f"{option} gives {name} two values. Keep one.")
    return values
