"""Taking turns at a host: one query at a time, paced, and none while the host has asked for quiet."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from onefact.sources.live import faults
from onefact.support.atomic import write_atomic
from onefact.support.deadline import time_left
from onefact.support.errors import InputError, SourceUnavailable

# Wikimedia allows a client 200 requests and 30 errors a minute.
PUBLIC_INTERVAL, PUBLIC_INTERVAL_AFTER_ERROR = 0.31, 2.1
MAX_WAIT = 120.0
MAX_QUIET = 24 * 3600.0

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Clock:
    now: Callable[[], float] = time.monotonic
    sleep: Callable[[float], None] = time.sleep


class Turns:
    """`notice` is a file through which a request for quiet reaches the user's other processes."""

    def __init__(self, host: str, *, paced: bool, clock: Clock, notice: Path | None = None) -> None:
        self._host = host
        self._paced = paced
        self.clock = clock
        self._notice = notice
        self._lock = threading.Lock()
        self._next = clock.now()

    @contextmanager
    def take(self, longest_wait: float = MAX_WAIT) -> Iterator[None]:
        left = time_left()
        if not self._lock.acquire(timeout=-1 if left is None else min(left, threading.TIMEOUT_MAX)):
            raise faults.past_deadline(self._host)
        try:
            self._wait(longest_wait)
            self.delay(PUBLIC_INTERVAL * self._paced)
            try:
                yield
            except SourceUnavailable as fault:
                self.delay(PUBLIC_INTERVAL_AFTER_ERROR * self._paced)
                if isinstance(fault, faults.Transient) and fault.retry_after:
                    self._keep_quiet(min(fault.retry_after, MAX_QUIET))
                raise
        finally:
            self._lock.release()

    def _wait(self, longest: float) -> None:
        if (seconds := max(self._next - self.clock.now(), self._noticed())) > 0:
            if not can_wait(seconds, longest):
                raise SourceUnavailable(str(faults.busy(self._host, seconds)))
            self.pause(seconds)

    def pause(self, seconds: float) -> None:
        if seconds >= faults.LONG_WAIT:
            _log.warning("%s is busy. Waiting %s. %s", self._host, faults.spoken(seconds), faults.OTHER_WAYS)
        self.clock.sleep(seconds)

    def delay(self, seconds: float) -> None:
        self._next = max(self._next, self.clock.now() + seconds)

    def _keep_quiet(self, seconds: float) -> None:
        self.delay(seconds)
        if self._notice:
            with suppress(OSError, InputError):
                self._notice.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                write_atomic(self._notice, str(time.time() + seconds))

    def _noticed(self) -> float:
        try:
            seconds = float(self._notice.read_text()) - time.time() if self._notice else 0.0
        except (OSError, ValueError):
            return 0.0
        return seconds if seconds <= MAX_QUIET else 0.0


def can_wait(seconds: float, longest: float) -> bool:
    left = time_left()
    return seconds <= longest and (left is None or seconds < left)
