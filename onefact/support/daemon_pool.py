"""Threads that a caller can walk away from.

`ThreadPoolExecutor` joins its threads at exit, so one stalled call would keep the program from ending.
"""

import os
import threading
import weakref
from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from typing import Any, TypeAlias, TypeVar

T = TypeVar("T")

_Calls: TypeAlias = SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None]


class DaemonPool:
    """Runs calls on at most `size` threads, which start on demand and end when the pool is dropped."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._jobs: _Calls = SimpleQueue()
        self._idle = threading.Semaphore(0)
        self._unstarted = threading.Semaphore(self._size)
        self._process = os.getpid()
        weakref.finalize(self, self._jobs.put, None)

    def submit(self, call: Callable[[], T]) -> Future[T]:
        if self._process != os.getpid():  # threads do not survive a fork
            self._start_afresh()
        future: Future[T] = Future()
        self._jobs.put((future, call))
        if not self._idle.acquire(blocking=False) and self._unstarted.acquire(blocking=False):
            threading.Thread(target=_work, args=(self._jobs, self._idle), name="onefact", daemon=True).start()
        return future


def _work(jobs: _Calls, idle: threading.Semaphore) -> None:
    while job := jobs.get():
        _run(*job, idle)
        del job  # an idle thread must not keep its last caller alive
    jobs.put(None)


def _run(future: Future[T], call: Callable[[], T], idle: threading.Semaphore) -> None:
    if not future.set_running_or_notify_cancel():
        idle.release()
        return
    # The thread counts as idle before the caller wakes, so that the caller's next call reuses it.
    try:
        result = call()
    except BaseException as error:
        idle.release()
        future.set_exception(error)
    else:
        idle.release()
        future.set_result(result)
