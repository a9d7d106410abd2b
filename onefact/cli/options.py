"""The flags that several commands share, among them those that choose a reader."""

import inspect
import os
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, Self, TypeAlias

import typer
from typer.core import TyperCommand

from onefact.support.errors import InputError

if TYPE_CHECKING:
    from onefact.reader import Reader

Command: TypeAlias = Callable[..., None]

LIVE_ONLY = ("endpoint", "contact", "cache_dir", "offline", "record", "replay")
_READING = ("policy", "min_confidence", "allowlist", "exact")
_EXCLUSIVE = (("store", "live"), ("record", "replay"))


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


Json = Annotated[bool, flag("--json", "Print JSON.")]
ENCODING = "For files that are not Unicode, such as cp1250. Default: detected."
Encoding = Annotated[str, flag("--encoding", ENCODING, "NAME")]
Scheduler = Annotated[str | None, flag("--scheduler", "Run on this Dask cluster.", "ADDRESS")]


class Flag(NamedTuple):
    kind: Any
    default: Any
    metavar: str | None
    panel: str | None
    help: str


class Flags(NamedTuple):
    """A group of flags, whose values `make` turns into one argument of a command."""

    make: Callable[..., Any]
    by_name: dict[str, Flag]

    def without(self, *names: str) -> "Flags":
        return Flags(self.make, {name: one for name, one in self.by_name.items() if name not in names})


def with_flags(**groups: Flags) -> Callable[[Command], Command]:
    """Give a command each group's flags, in place of its parameter of that name."""
    added = [
        inspect.Parameter(
            name,
            inspect.Parameter.KEYWORD_ONLY,
            default=one.default,
            annotation=Annotated[one.kind, flag(_spelt(name), one.help, one.metavar, one.panel)],
        )
        for group in groups.values()
        for name, one in group.by_name.items()
    ]

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**arguments: Any) -> None:
            made = {
                parameter: group.make(**{name: arguments.pop(name) for name in group.by_name})
                for parameter, group in groups.items()
            }
            command(**made, **arguments)

        own = [one for one in inspect.signature(command).parameters.values() if one.name not in groups]
        vars(run)["__signature__"] = inspect.Signature(own + added)
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in own + added}
        return run

    return decorate


@dataclass(frozen=True, kw_only=True)
class ReaderOptions:
    """A recipe for a `Reader` that, unlike one, can be sent to another process."""

    store: Path | None = None
    live: bool = False
    policy: str = "strict"
    min_confidence: float | None = None
    allowlist: Path | None = None
    exact: bool = False
    endpoint: str | None = None
    contact: str | None = None
    cache_dir: Path | None = None
    offline: bool = False
    record: Path | None = None
    replay: Path | None = None

    @classmethod
    def from_flags(cls, **flags: Any) -> Self:
        """Check that the flags go together, and fill in the environment's defaults."""
        typed = [name for name, value in flags.items() if value != getattr(cls, name)]
        for first, second in _EXCLUSIVE:
            if first in typed and second in typed:
                raise InputError(f"--{first} and --{second} do not go together. Leave one of them out.")
        for name in LIVE_ONLY:
            if name in typed and "live" not in typed:
                raise InputError(f"{_spelt(name)} goes with --live. Add --live, or leave {_spelt(name)} out.")
        if "min_confidence" in typed and flags.get("policy") != "likely":
            raise InputError("--min-confidence goes with --policy likely. Add that, or leave it out.")

        options = cls(**flags)
        if options.live:
            return replace(options, contact=options.contact or os.environ.get("ONEFACT_CONTACT") or None)
        if options.store is None and (default := os.environ.get("ONEFACT_STORE")):
            return replace(options, store=Path(default).expanduser())
        return options

    def open(self) -> "Reader":
        from onefact.reader import Reader

        reading: dict[str, Any] = {name: getattr(self, name) for name in _READING}
        if self.live:
            return Reader.live(**{name: getattr(self, name) for name in LIVE_ONLY}, **reading)
        return Reader(**reading) if self.store is None else Reader.open(self.store, **reading)


def _spelt(name: str) -> str:
    return "--" + name.replace("_", "-")


TEXT, PATH = str | None, Path | None
_READER, _LIVE = "Reader", "With --live"
_POLICIES = "strict (default), checked, full or likely. Each answers more than the last."
_READER_FLAGS = {
    "store": Flag(PATH, None, "FILE", _READER, "A local store. Default: $ONEFACT_STORE, else the starter."),
    "live": Flag(bool, False, None, _READER, "Read a SPARQL endpoint, by default Wikidata's."),
    "policy": Flag(str, "strict", "NAME", _READER, _POLICIES),
    "min_confidence": Flag(float | None, None, "X", _READER, "With likely: decline a less sure guess."),
    "allowlist": Flag(PATH, None, "FILE", _READER, "A TOML file that extends or replaces the relations."),
    "exact": Flag(bool, False, None, _READER, "Neither pick a namesake by prominence nor correct typos."),
    "endpoint": Flag(TEXT, None, "URL", _LIVE, "The address of another endpoint."),
    "contact": Flag(TEXT, None, "TEXT", _LIVE, "Your e-mail address or web page. Default: $ONEFACT_CONTACT."),
    "cache_dir": Flag(PATH, None, "DIR", _LIVE, "Where replies are cached."),
    "offline": Flag(bool, False, None, _LIVE, "Answer from the cache alone."),
    "record": Flag(PATH, None, "FILE", _LIVE, "Keep every reply that is used."),
    "replay": Flag(PATH, None, "FILE", _LIVE, "Answer from a recording."),
}
READER = Flags(ReaderOptions.from_flags, _READER_FLAGS)
FACTS = READER.without("policy", "min_confidence")
"""For a command that does the same under every policy."""

_SET = "Question set"
_SET_FLAGS = {
    "config": Flag(TEXT, None, "NAME", _SET, "The hub data set's configuration."),
    "split": Flag(TEXT, None, "NAME", _SET, "The hub data set's split."),
    "revision": Flag(TEXT, None, "REV", _SET, "The hub data set's commit, tag or branch."),
    "offset": Flag(int, 0, "N", _SET, "Skip this many rows."),
    "limit": Flag(int | None, None, "N", _SET, "Take at most this many rows."),
    "question_column": Flag(TEXT, None, "NAME", _SET, "The column of questions."),
    "answer_column": Flag(TEXT, None, "NAME", _SET, "The column of golds; a.b reaches into an object."),
    "id_column": Flag(TEXT, None, "NAME", _SET, "The column of ids."),
    "dataset": Flag(TEXT, None, "NAME", _SET, "Sets of one name share ids. Default: the file's name."),
    "header": Flag(TEXT, None, "NAMES", _SET, "For a table with no header, such as: ,question,answers"),
    "language": Flag(TEXT, None, "CODE", _SET, "For a set in several languages. Default: en."),
    "encoding": Flag(str, "", "NAME", _SET, ENCODING),
    "lists": Flag(bool, False, None, _SET, "Each row's answers are the members of a list."),
}
SELECTION = Flags(dict, _SET_FLAGS)
"""The options of a `QuestionSet`."""
