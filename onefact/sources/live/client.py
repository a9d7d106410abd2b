"""Sends requests in turn, and retries those that may yet work."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import TypeVar

from tenacity import RetryCallState, Retrying, retry_if_exception_type, wait_exponential

from onefact.sources.live import faults, transport
from onefact.sources.live.sparql import Solution
from onefact.sources.live.turns import MAX_WAIT, Turns, can_wait
from onefact.support.deadline import time_left

MAX_ATTEMPTS = 4
TIMEOUTS_FORGIVEN = 2
"""How often a batch that was too costly may be halved."""
# A little over the longest limit of a public service, so that its own verdict comes first.
TIMEOUT = 65.0

T = TypeVar("T")

_BACK_OFF = wait_exponential(multiplier=0.5, max=60)


@dataclass
class Client:
    address: str
    user_agent: str
    turns: Turns
    timeout: float = TIMEOUT
    patience: float = 0.0
    """The seconds of an outage that it waits out, however many attempts that takes."""
    requests: int = 0
    has_connected: bool = False
    narrow_until: float = 0
    """No `Inquiry.wider` query is tried before this many requests."""

    def select(self, query: str) -> tuple[list[Solution], bool]:
        """The rows, and whether the server cut them at a limit of its own, as Virtuoso may."""
        rows, headers = self.send(partial(transport.select, self.address, self.user_agent, query))
        if headers.get("Server", "").startswith("Virtuoso"):
            # Each nested subquery doubles the time and memory that it takes to plan a query.
            self.narrow_until = inf
        return rows, "X-SPARQL-MaxRows" in headers

    def send(self, request: Callable[[float], T]) -> T:
        """`request` makes one attempt within the seconds that it is given."""
        retrying = Retrying(
            retry=retry_if_exception_type(faults.Transient),
            wait=_pause,
            stop=self._gives_up,
            sleep=self.turns.pause,
            reraise=True,
        )
        return retrying(lambda: self._attempt(request))

    def _attempt(self, request: Callable[[float], T]) -> T:
        with self.turns.take(max(MAX_WAIT, self.patience)):
            left = time_left()
            if left == 0:
                raise faults.past_deadline(self.address)
            self.requests += 1
            try:
                reply = request(min(self.timeout, left or self.timeout))
            except faults.TooCostly:
                if time_left() == 0:
                    raise faults.past_deadline(self.address) from None
                raise
        self.has_connected = True
        return reply

    def _gives_up(self, state: RetryCallState) -> bool:
        """A host that has never answered is more likely misspelt than down."""
        pause, is_there = (
            _pause(state),
            self.has_connected or not isinstance(_fault(state), faults.Unreachable),
        )
        if is_there and can_wait(pause, self.patience - state.idle_for):
            return False
        return state.attempt_number >= MAX_ATTEMPTS or not can_wait(pause, MAX_WAIT)


def _fault(state: RetryCallState) -> BaseException | None:
    return state.outcome.exception() if state.outcome else None


def _pause(state: RetryCallState) -> float:
    return max(_BACK_OFF(state), getattr(_fault(state), "retry_after", 0.0))
