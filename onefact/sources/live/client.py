"""Sends requests in turn, and retries those that may yet work."""

import logging
from collections.abc import Callable
from typing import TypeVar

from tenacity import RetryCallState, Retrying, retry_if_exception_type, wait_exponential

from onefact.sources.live import faults
from onefact.sources.live.sparql import Row
from onefact.sources.live.transport import post
from onefact.sources.live.turns import Clock, Turns, can_wait
from onefact.support.deadline import time_left

MAX_ATTEMPTS = 4
TIMEOUTS_FORGIVEN = 2
"""How often a batch that was too costly may be halved."""
# A little over the longest limit of a public service, so that its own verdict comes first.
TIMEOUT = 65.0

T = TypeVar("T")

_BACK_OFF = wait_exponential(multiplier=0.5)
_LONG_PAUSE = 10.0
_log = logging.getLogger(__name__)


class Client:
    def __init__(
        self, address: str, user_agent: str, turns: Turns, clock: Clock, timeout: float = TIMEOUT
    ) -> None:
        self.address = address
        self.user_agent = user_agent
        self._turns = turns
        self._clock = clock
        self._timeout = timeout
        self.requests = 0

    def select(self, query: str) -> list[Row]:
        return self.send(lambda seconds: post(self.address, self.user_agent, query, seconds))

    def send(self, request: Callable[[float], T]) -> T:
        """`request` makes one attempt within the seconds that it is given."""
        retrying = Retrying(
            retry=retry_if_exception_type(faults.Transient),
            wait=_pause,
            stop=_gives_up,
            sleep=self._sleep,
            reraise=True,
        )
        return retrying(lambda: self._attempt(request))

    def _attempt(self, request: Callable[[float], T]) -> T:
        with self._turns.take():
            left = time_left()
            if left == 0:
                raise faults.past_deadline(self.address)
            self.requests += 1
            try:
                return request(min(self._timeout, left or self._timeout))
            except faults.TooCostly:
                if time_left() == 0:
                    raise faults.past_deadline(self.address) from None
                raise

    def _sleep(self, seconds: float) -> None:
        if seconds >= _LONG_PAUSE:
            _log.warning("Waiting %.0f s, as %s asked.", seconds, self.address)
        self._clock.sleep(seconds)


def _pause(state: RetryCallState) -> float:
    fault = state.outcome.exception() if state.outcome else None
    return max(_BACK_OFF(state), fault.retry_after if isinstance(fault, faults.Transient) else 0.0)


def _gives_up(state: RetryCallState) -> bool:
    return state.attempt_number >= MAX_ATTEMPTS or not can_wait(_pause(state))
