"""A time limit that a caller sets and a source, further down the same thread, keeps to."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_remaining: ContextVar[Callable[[], float] | None] = ContextVar("onefact_deadline", default=None)


@contextmanager
def deadline(seconds: float | None, *, clock: Callable[[], float] = time.monotonic) -> Iterator[None]:
    """Inside, a source that would wait or retry past `seconds` raises `SourceUnavailable` instead.

    None sets no limit, and an inner limit never extends an outer one.
    """
    if seconds is None:
        yield
        return
    outer, end = _remaining.get(), clock() + seconds
    token = _remaining.set(lambda: end - clock() if outer is None else min(outer(), end - clock()))
    try:
        yield
    finally:
        _remaining.reset(token)


def time_left() -> float | None:
    """Seconds until the deadline, never negative; None when there is none."""
    remaining = _remaining.get()
    return None if remaining is None else max(remaining(), 0.0)
