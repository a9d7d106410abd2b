"""What is to be measured, on which facts, and how it is judged."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import dataclass
from datetime import date
from math import isfinite
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from onefact.harness.scoring import DEFAULT_RULE, DEFAULT_SCORER
from onefact.sources import Source
from onefact.support.errors import InputError
from onefact.support.tables import AnyPath

_NAMED = re.compile(r"([^=/\\]+)=(.+)")


@dataclass(frozen=True, kw_only=True)
class Setup:
    """The systems to measure. With no policy, reader or predictions, it is this reader under `strict`.

    Args:
        store: A store that `onefact store build` made.
        live: The options of `Reader.live`, to read an endpoint.
        starter: Read the starter facts.
        policies: This reader's policies.
        readers: Other systems, each as "module:callable" or "NAME=module:callable", or by name in a dict.
        predictions: Files of other systems' answers, which can be named likewise.
        core: A main system's predictions. The others are asked only where it found no reading.
        scorer: "equivalent_v2", "equivalent_v1", "lenient", "triviaqa" or "module:callable".
        rule: "adjudicate_v1", "none" or "module:callable".
        prediction_column: The column of `predictions` that holds the answers.
        min_confidence: An answer whose confidence is below this is a decline, for every system.
        dont_know: "I don't know" and the like is a decline under any scorer, as it is under the default.
        today: The day on which this reader is asked, for ages and the present tense. By default the real one.
    """

    store: AnyPath | None = None
    live: Mapping[str, Any] | None = None
    starter: bool = False
    policies: Sequence[str] = ()
    allowlist: AnyPath | None = None
    exact: bool = False
    readers: Sequence[str] | Mapping[str, str] = ()
    predictions: Sequence[AnyPath] | Mapping[str, AnyPath] = ()
    core: AnyPath | None = None
    scorer: str = DEFAULT_SCORER
    rule: str = DEFAULT_RULE
    prediction_column: str | None = None
    min_confidence: float | None = None
    dont_know: bool = False
    today: date | None = None

    def __post_init__(self) -> None:
        if (self.store is not None) + (self.live is not None) + self.starter > 1:
            raise InputError("--store, --live and --starter do not go together. Choose one.")
        for name in ("policies", "readers", "predictions"):
            if isinstance(getattr(self, name), str | PathLike):
                raise InputError(f"{name} takes a list. Put its one value in brackets.")
        if not self.own_policies and (self.allowlist or self.exact or self.today):
            raise InputError("--allowlist, --exact and --today apply only to this reader. Leave them out.")
        if self.prediction_column and not self.predictions:
            raise InputError("--prediction-column names a column of --predictions. Give that file too.")
        if self.min_confidence is not None and not isfinite(self.min_confidence):
            raise InputError(f"The threshold {self.min_confidence} is no number. Give one such as 0.9.")

    @property
    def own_policies(self) -> Sequence[str]:
        return self.policies or (() if self.readers or self.predictions else ("strict",))

    @property
    def named_readers(self) -> list[tuple[str, str]]:
        return _named(self.readers, str)

    @property
    def named_predictions(self) -> list[tuple[str, Path]]:
        return [(name, Path(path)) for name, path in _named(self.predictions, lambda path: Path(path).name)]

    def open_source(self) -> AbstractContextManager[Source | None]:
        return open_source(self.store, self.live, starter=self.starter or bool(self.own_policies))


def _named(
    systems: Sequence[AnyPath] | Mapping[str, AnyPath], default: Callable[[str], str]
) -> list[tuple[str, str]]:
    if isinstance(systems, Mapping):
        return [(name, fspath(system)) for name, system in systems.items()]
    # A file's own name may hold an equals sign.
    texts = [fspath(system) for system in systems]
    found = ((text, not Path(text).exists() and _NAMED.fullmatch(text)) for text in texts)
    return [(named[1], named[2]) if named else (default(text), text) for text, named in found]


def open_source(
    store: AnyPath | None, live: Mapping[str, Any] | None = None, *, starter: bool = False
) -> AbstractContextManager[Source | None]:
    """The facts that the reader and the rule consult. Other systems can do without."""
    if store is not None:
        from onefact.sources.store import open_store

        return closing(open_store(store))
    if live is not None:
        from onefact.sources.live import open_live

        return closing(open_live(**live))
    if starter:
        from onefact.sources.starter import open_starter

        return closing(open_starter())
    return nullcontext()
