"""Puts the reader behind another question-answering system."""

import inspect
import threading
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, wait
from contextvars import copy_context
from dataclasses import dataclass
from functools import partial
from numbers import Real
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar

from onefact.model import Failure, Result
from onefact.support.daemon_pool import DaemonPool
from onefact.support.deadline import deadline as time_limit
from onefact.support.errors import InputError, SourceUnavailable

if TYPE_CHECKING:
    from onefact.reader.api import History, Reader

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


_Sign: TypeAlias = NoReading | Refused | type[NoReading] | type[Refused]


class Fallback(Generic[T]):
    """Asks `core` first, and the reader only when `core` returns `NoReading`.

    Args:
        core: Takes the question, and returns its own answer, `NoReading` or `Refused`. If it is async, the
            question must be put with `aask`.
        deadline: Seconds that the reader may take, waiting and retries included, counted from when `core`
            returns. Past it comes a `Failure`.
    """

    def __init__(
        self,
        core: Callable[[str], Awaitable[T | _Sign]] | Callable[[str], T | _Sign],
        reader: "Reader",
        *,
        deadline: float | None = None,
    ) -> None:
        if not callable(core):
            raise InputError(f"The core {core!r} is not a function. Pass one that returns its answer.")
        if not hasattr(reader, "ask"):
            raise InputError(f"{reader!r} is not a reader. Pass Reader(), Reader.open(...) or Reader.live().")
        if deadline is not None and not (
            isinstance(deadline, Real) and 0 < deadline <= threading.TIMEOUT_MAX
        ):
            raise InputError(f"The deadline {deadline!r} is out of range. Give seconds above 0, or None.")
        self._core: Callable[..., Any] = core
        self._reader, self._deadline = reader, deadline
        self._pool = DaemonPool(_MAX_THREADS)

    def ask(self, question: str, *, history: "History | None" = None) -> T | Refused | Result:
        """The core's answer or refusal, unchanged; or else the reader's `Answer`, `Decline` or `Failure`.

        The reader gets the `history`, and so does a core that has a parameter of that name.
        """
        reply = self._core_given(history)(question)
        if inspect.iscoroutine(reply):
            reply.close()
            raise InputError("The core is async. Write `await fallback.aask(question)`.")
        if not isinstance(first := self._instance(reply), NoReading):
            return first
        if self._deadline is None:
            return self._read(question, history)
        future = self._start(question, history)
        if wait([future], timeout=self._deadline).done:
            return future.result()
        future.cancel()
        return self._too_late(question)

    __call__ = ask

    async def aask(self, question: str, *, history: "History | None" = None) -> T | Refused | Result:
        """As `ask`, for a core of either kind. Whatever may block runs on another thread."""
        import asyncio

        is_async = inspect.iscoroutinefunction(self._core)
        core = self._core_given(history)
        reply = core(question) if is_async else await asyncio.to_thread(core, question)
        if not isinstance(
            first := self._instance(await reply if inspect.isawaitable(reply) else reply), NoReading
        ):
            return first
        future = asyncio.wrap_future(self._start(question, history))
        try:
            done, _ = await asyncio.wait([future], timeout=self._deadline)
        finally:
            future.cancel()
        return future.result() if done else self._too_late(question)

    def _core_given(self, history: "History | None") -> Callable[[str], Any]:
        takes_history = history is not None and "history" in inspect.signature(self._core).parameters
        return partial(self._core, history=history) if takes_history else self._core

    @staticmethod
    def _instance(reply: Any) -> T | Refused | NoReading:
        """A core may return a bare class."""
        first: T | Refused | NoReading = reply() if reply is Refused or reply is NoReading else reply
        return first

    def _read(self, question: str, history: "History | None") -> Result:
        try:
            return self._reader.ask(question, history=history) if history else self._reader.ask(question)
        except SourceUnavailable as error:
            return Failure(question=question, detail=str(error))

    def _start(self, question: str, history: "History | None") -> Future[Result]:
        start, context = time.monotonic(), copy_context()

        def read() -> Result:
            with time_limit(self._deadline and self._deadline - (time.monotonic() - start)):
                return self._read(question, history)

        # The limit tells a source to stop retrying. The thread covers what no source can interrupt,
        # such as a stalled disk or name lookup.
        return self._pool.submit(lambda: context.run(read))

    def _too_late(self, question: str) -> Failure:
        detail = f"The facts were not read within the deadline of {self._deadline:g} s."
        return Failure(question=question, detail=detail)
