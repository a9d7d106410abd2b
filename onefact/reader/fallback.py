"""Puts the reader behind another question-answering system."""

import inspect
import threading
import time
from collections.abc import Callable
from concurrent.futures import wait
from contextvars import copy_context
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, TypeVar

from onefact.model import Failure, Result
from onefact.support.daemon_pool import DaemonPool
from onefact.support.deadline import deadline as time_limit
from onefact.support.errors import InputError, SourceUnavailable

if TYPE_CHECKING:
    from onefact.reader.api import Reader

T = TypeVar("T")

_MAX_THREADS = 32


@dataclass(frozen=True)
class _Unanswered:
    detail: str = ""

    def __bool__(self) -> bool:
        return False


class NoReading(_Unanswered):
    """The main system could not read the question, so the reader may try. It is falsy."""


class Refused(_Unanswered):
    """The main system will not answer, so the reader must not either. It is falsy."""


class Fallback(Generic[T]):
    """Asks `core` first, and the reader only when `core` returns `NoReading`.

    Args:
        core: Takes the question, and returns its own answer, `NoReading` or `Refused`.
        deadline: Seconds that the reader may take, waiting and retries included, counted from when `core`
            returns. Past it comes a `Failure`.
    """

    def __init__(
        self,
        core: Callable[[str], T | NoReading | Refused | type[NoReading] | type[Refused]],
        reader: "Reader",
        *,
        deadline: float | None = None,
    ) -> None:
        if not callable(core) or inspect.iscoroutinefunction(core):
            raise InputError(f"The core {core!r} is not a plain function. Pass one that returns its answer.")
        if deadline is not None and not 0 < deadline <= threading.TIMEOUT_MAX:
            raise InputError(f"The deadline {deadline!r} is out of range. Give seconds above 0, or None.")
        self._core, self._reader, self._deadline = core, reader, deadline
        self._pool = DaemonPool(_MAX_THREADS)

    def ask(self, question: str) -> T | Refused | Result:
        """The core's answer or refusal, unchanged; or else the reader's `Answer`, `Decline` or `Failure`."""
        first = self._core(question)
        if first is Refused:
            return Refused()
        if first is not NoReading and not isinstance(first, NoReading):
            return first  # type: ignore[return-value]  # `is` does not narrow a class out of a union
        try:
            if self._deadline is None:
                return self._reader.ask(question)
            return self._ask_within(self._deadline, question)
        except SourceUnavailable as error:
            return Failure(question=question, detail=str(error))

    __call__ = ask

    def _ask_within(self, seconds: float, question: str) -> Result:
        end, context = time.monotonic() + seconds, copy_context()

        def read() -> Result:
            with time_limit(end - time.monotonic()):
                return self._reader.ask(question)

        # The limit tells a source to stop retrying. The thread covers what no source can interrupt,
        # such as a stalled disk or name lookup.
        future = self._pool.submit(lambda: context.run(read))
        if wait([future], timeout=seconds).done:
            return future.result()
        future.cancel()
        raise SourceUnavailable(f"The facts were not read within the deadline of {seconds:g} s.")
