"""One ordered map, over this process, a pool of processes or a Dask cluster."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from typing import Any, TypeVar

from onefact.support.errors import InputError, OnefactError

Given = TypeVar("Given")
Made = TypeVar("Made")

CHUNKS_PER_WORKER = 2


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def ordered_map(
    function: Callable[[Given], Made], chunks: Iterable[Given], *, jobs: int = 1, scheduler: str | None = None
) -> Generator[Made, None, None]:
    """Yield `function(chunk)` for each chunk, in order, reading only a few chunks ahead.

    With several jobs or a scheduler, the function, the chunks and the results must be picklable. A worker
    serves many chunks, so it may cache what it opens. Errors come in order too, whether `function` or
    `chunks` raised them. Closing the generator stops the work.
    """
    if jobs < 1:
        raise InputError(f"Cannot run {jobs} jobs. Give --jobs a number from 1 up.")
    failures: list[Exception] = []
    pending = _until_failure(chunks, failures)
    if scheduler is not None:
        from onefact.support.cluster import open_cluster

        with open_cluster(scheduler) as cluster:
            yield from _in_order(partial(cluster.submit, function), pending, cluster.threads)
    else:
        first = list(islice(pending, 2 if jobs > 1 else 0))
        if len(first) < 2:
            yield from map(function, chain(first, pending))
        else:
            with _pool(jobs) as submit:
                yield from _in_order(partial(submit, function), chain(first, pending), lambda: jobs)
    if failures:
        raise failures[0]


def _until_failure(chunks: Iterable[Given], failures: list[Exception]) -> Iterator[Given]:
    try:
        yield from chunks
    except Exception as error:
        failures.append(error)


def _in_order(
    submit: Callable[[Given], Any], chunks: Iterator[Given], workers: Callable[[], int]
) -> Iterator[Any]:
    running: deque[Any] = deque()
    for chunk in chunks:
        running.append(submit(chunk))
        if len(running) > CHUNKS_PER_WORKER * workers():
            yield running.popleft().result()
    while running:
        yield running.popleft().result()


@contextmanager
def _pool(jobs: int) -> Iterator[Callable[..., Any]]:
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    # A fork would copy locks that other threads hold, such as the progress bar's.
    pool = ProcessPoolExecutor(jobs, mp_context=get_context("spawn"), initializer=_serve_parent)

    def submit(*call: Any) -> Any:
        with _interrupts_held():
            return pool.submit(*call)

    try:
        yield submit
    except BrokenProcessPool:
        raise OnefactError("A worker process died, perhaps for lack of memory. Try fewer --jobs.") from None
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker inherits the mask, so that Ctrl-C cannot make it print a traceback while it starts."""
    import signal

    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve_parent() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""
    import multiprocessing
    import signal
    import threading

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()
