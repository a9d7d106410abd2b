"""Runs calls on a Dask cluster, and reports its faults in one line."""

import logging
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import partial
from time import monotonic
from typing import Any
from uuid import uuid4

from onefact.support.errors import InputError, OnefactError

CONNECT_SECONDS = 10
WORKER_WAIT_SECONDS = 60
_RECOUNT_SECONDS = 5
_ADVICE = "Check the address, and that the scheduler and its workers run with onefact installed."


class _Call:
    """Dask searches a task's arguments for other tasks, and rebuilds their tuples. It leaves these alone."""

    def __init__(self, function: Callable[[Any], Any], argument: Any) -> None:
        self._call = partial(function, argument)

    def __call__(self) -> Any:
        return self._call()


class Cluster:
    def __init__(self, client: Any) -> None:
        self._client = client
        self._threads, self._counted_at = 1, float("-inf")

    def submit(self, function: Callable[[Any], Any], argument: Any) -> Any:
        with warnings.catch_warnings():
            # The data travels with its task so that Dask can send it again if a worker is lost.
            warnings.filterwarnings("ignore", "Sending large graph")
            return self._client.submit(_Call(function, argument), key=f"onefact-{uuid4().hex}")

    def threads(self) -> int:
        if monotonic() - self._counted_at > _RECOUNT_SECONDS:
            self._threads, self._counted_at = max(1, sum(self._client.nthreads().values())), monotonic()
        return self._threads


@contextmanager
def open_cluster(address: str) -> Iterator[Cluster]:
    try:
        import distributed
    except ImportError:
        raise InputError("--scheduler needs Dask. Install it with: pip install 'onefact[dask]'") from None
    # Made in two steps, since a client that failed to connect must still be closed or it hangs at exit.
    client: Any = distributed.Client.__new__(distributed.Client)
    try:
        client.__init__(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, NotImplementedError) as error:
        client.close()
        raise InputError(f"Cannot reach Dask at {address!r}: {_first_line(error)}. {_ADVICE}") from None
    with _unlogged("distributed.client"), client:
        try:
            client.wait_for_workers(1, timeout=WORKER_WAIT_SECONDS)
        except TimeoutError:
            raise InputError(f"The Dask scheduler at {address!r} has no workers. {_ADVICE}") from None
        try:
            yield Cluster(client)
        except OnefactError:
            raise
        except Exception as error:
            lost = isinstance(error, CancelledError | distributed.KilledWorker | ImportError | OSError)
            if lost or client.status != "running" or "deserializ" in str(error):
                raise OnefactError(f"Dask at {address!r} failed: {_first_line(error)}. {_ADVICE}") from None
            raise


@contextmanager
def _unlogged(name: str) -> Iterator[None]:
    """Dask logs a traceback for a lost connection, which is reported here in one line."""
    logger = logging.getLogger(name)
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        logger.setLevel(level)


def _first_line(error: Exception) -> str:
    return str(error).partition("\n")[0].rstrip(".") or type(error).__name__
