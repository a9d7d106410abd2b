"""The flags that choose a reader, shared by every command that reads questions."""

import inspect
import os
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Self

import typer

from onefact.support.errors import InputError

if TYPE_CHECKING:
    from onefact.reader import Reader

_LIVE_ONLY = ("endpoint", "contact", "cache_dir", "offline", "record", "replay")
_READING = ("policy", "min_confidence", "allowlist", "exact")
_EXCLUSIVE = (("store", "live"), ("record", "replay"))


def _flag(name: str, text: str, metavar: str | None = None, panel: str = "Reader") -> Any:
    return typer.Option(name, help=text, metavar=metavar, rich_help_panel=panel, show_default=False)


def _live_flag(name: str, text: str, metavar: str | None = None) -> Any:
    return _flag(name, text, metavar, panel="With --live")


@dataclass(frozen=True, kw_only=True)
class ReaderOptions:
    """A recipe for a `Reader` that, unlike one, can be sent to another process."""

    store: Annotated[
        Path | None,
        _flag("--store", "Read a local store. Default: $ONEFACT_STORE, else the starter.", "FILE"),
    ] = None
    live: Annotated[bool, _flag("--live", "Read a SPARQL endpoint, by default Wikidata's.")] = False
    policy: Annotated[
        str,
        _flag(
            "--policy", "strict (default), checked, full or likely. Each answers more than the last.", "NAME"
        ),
    ] = "strict"
    min_confidence: Annotated[
        float | None, _flag("--min-confidence", "With likely: decline a ranked answer below this.", "X")
    ] = None
    allowlist: Annotated[
        Path | None, _flag("--allowlist", "A TOML file that extends or replaces the relations.", "FILE")
    ] = None
    exact: Annotated[bool, _flag("--exact", "Neither pick a namesake by prominence nor correct typos.")] = (
        False
    )
    endpoint: Annotated[str | None, _live_flag("--endpoint", "The address of another endpoint.", "URL")] = (
        None
    )
    contact: Annotated[
        str | None,
        _live_flag("--contact", "Your e-mail address or web page. Default: $ONEFACT_CONTACT.", "TEXT"),
    ] = None
    cache_dir: Annotated[Path | None, _live_flag("--cache-dir", "Where replies are cached.", "DIR")] = None
    offline: Annotated[bool, _live_flag("--offline", "Answer from the cache alone.")] = False
    record: Annotated[Path | None, _live_flag("--record", "Keep every reply that is used.", "FILE")] = None
    replay: Annotated[Path | None, _live_flag("--replay", "Answer from a recording.", "FILE")] = None
    typed: tuple[str, ...] = field(default=(), compare=False)
    """The flags that the user typed, such as "--store", leaving out the environment's defaults."""

    @classmethod
    def from_flags(cls, **flags: Any) -> Self:
        """Check that the flags go together, and fill in the environment's defaults."""
        typed = [name for name, value in flags.items() if value != getattr(cls, name)]
        for first, second in _EXCLUSIVE:
            if first in typed and second in typed:
                raise InputError(f"--{first} and --{second} do not go together. Leave one of them out.")
        for name in _LIVE_ONLY:
            if name in typed and "live" not in typed:
                raise InputError(f"{_spelt(name)} goes with --live. Add --live, or leave {_spelt(name)} out.")
        if "min_confidence" in typed and flags.get("policy") != "likely":
            raise InputError("--min-confidence goes with --policy likely. Add that, or leave it out.")

        options = cls(**flags, typed=tuple(map(_spelt, typed)))
        if options.live:
            return replace(options, contact=options.contact or os.environ.get("ONEFACT_CONTACT") or None)
        if options.store is None and (default := os.environ.get("ONEFACT_STORE")):
            return replace(options, store=Path(default).expanduser())
        return options

    def open(self) -> "Reader":
        from onefact.reader import Reader

        reading: dict[str, Any] = {name: getattr(self, name) for name in _READING}
        if self.live:
            return Reader.live(**{name: getattr(self, name) for name in _LIVE_ONLY}, **reading)
        return Reader(**reading) if self.store is None else Reader.open(self.store, **reading)


def _spelt(name: str) -> str:
    return "--" + name.replace("_", "-")


def with_reader_flags(command: Callable[..., None], *, without: tuple[str, ...] = ()) -> Callable[..., None]:
    """Give a command the reader's flags in place of its parameter `options: ReaderOptions`.

    A parameter of the command's own, such as a `policy` that can be repeated, displaces that flag.
    """
    own = dict(inspect.signature(command, eval_str=True).parameters)
    del own["options"]
    flags = {
        name: parameter
        for name, parameter in inspect.signature(ReaderOptions).parameters.items()
        if name not in ("typed", *own, *without)
    }

    @wraps(command)
    def run(**arguments: Any) -> None:
        options = ReaderOptions.from_flags(**{name: arguments.pop(name) for name in flags})
        command(options=options, **arguments)

    parameters = own | flags
    vars(run)["__signature__"] = inspect.Signature(list(parameters.values()))
    run.__annotations__ = {name: parameter.annotation for name, parameter in parameters.items()}
    return run


with_fact_flags = partial(with_reader_flags, without=("policy", "min_confidence"))
"""For a command that does the same under every policy."""
