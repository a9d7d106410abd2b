"""The ways in which a request fails, told apart by what to do next."""

import re
import time
from email.message import Message
from email.utils import mktime_tz, parsedate_tz

from onefact.support.errors import SourceUnavailable

DEFAULT_RETRY_AFTER = 60.0

_TIMEOUT = re.compile(rb"TimeoutException|timed out|time ?out|time limit", re.IGNORECASE)
_JAVA_TIMEOUT = re.compile(rb"java\.[\w.]*TimeoutException|QueryTimeoutException")
# Blazegraph's and Java's lack of memory, and what QLever writes where it breaks off a result.
_STOPPED = re.compile(rb"MemoryManagerOutOfMemory|java\.lang\.OutOfMemoryError|!!!!>>#")
_RATE_LIMIT = re.compile(rb"rate.?limit|too many requests", re.IGNORECASE)
_LATER = "Try again later, or choose another endpoint."
_CURES = {
    401: "It wants a password, which onefact does not send. Choose another endpoint.",
    403: "It refuses this client, which may last a day. Check your contact, and do not keep trying.",
}


class Transient(SourceUnavailable):
    """The same query may work later."""

    def __init__(self, message: str, retry_after: float = 0.0) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class TooCostly(SourceUnavailable):
    """The query ran out of time or memory. A smaller one may not."""


def too_slow(address: str) -> TooCostly:
    return TooCostly(f"{address} did not finish a query in time. {_LATER}")


def past_deadline(address: str) -> SourceUnavailable:
    return SourceUnavailable(f"{address} gave no reply before the deadline. Allow longer, or try later.")


def unreachable(address: str, error: BaseException) -> Transient:
    cause = excerpt(str(getattr(error, "reason", error)).encode(errors="replace")) or type(error).__name__
    return Transient(f"The connection to {address} failed ({cause}). Check the address and the network.")


def fault_of(
    address: str, status: int, headers: Message, body: bytes, service: str = "a SPARQL 1.1 endpoint"
) -> SourceUnavailable:
    """Classify a reply that holds no whole result, whatever its status."""
    is_json = body.lstrip().startswith(b"{")
    wait, check = retry_after(headers), f"Check that the address is that of {service}."
    if wait is None and _is_timeout(status, body, is_json):
        return too_slow(address)
    if wait is None and _gave_up(status, body, is_json):
        return TooCostly(f"{address} ran out of memory or time for a query. {_LATER}")
    said = f"{address} replied {status}" + (f" ({excerpt(body)})" if body.strip() else "")
    if status == 429 or (status == 200 and not is_json and _RATE_LIMIT.search(body)):
        wait = DEFAULT_RETRY_AFTER if wait is None else wait
        return Transient(f"{said}, and wants no query for {wait:.0f} s. {_LATER}", wait)
    if status == 200 and (is_json or not body):
        return Transient(f"{address} sent a result that is cut off or malformed. {_LATER}")
    if status == 408 or status >= 500:
        return Transient(f"{said}. {_LATER}", wait or 0.0)
    if 300 <= status < 400 and (location := headers["Location"]):
        moved = excerpt(location.encode(errors="replace"))
        return SourceUnavailable(f"{address} redirects to {moved}. Give that address instead.")
    if status == 200:
        return SourceUnavailable(f"{said}, which is not a result. {check}")
    return SourceUnavailable(f"{said}. {_CURES.get(status, check)}")


def _is_timeout(status: int, body: bytes, is_json: bool) -> bool:
    if status == 429:
        # QLever's timeout, not a rate limit.
        return is_json and b'"exception"' in body and not _RATE_LIMIT.search(body)
    if status == 200:
        return bool(_JAVA_TIMEOUT.search(body))
    return status == 504 or (status == 500 and bool(_TIMEOUT.search(body)))


def _gave_up(status: int, body: bytes, is_json: bool) -> bool:
    """Whether the engine stopped a query for want of memory, or after its reply had begun."""
    if status == 500 and is_json and b'"exception"' in body:
        return True
    return status in (200, 500) and bool(_STOPPED.search(body))


def retry_after(headers: Message) -> float | None:
    """The header holds seconds or a date."""
    if (written := headers["Retry-After"]) is None:
        return None
    if re.fullmatch(r"\d{1,12}(\.\d+)?", written.strip()):
        return float(written)
    try:
        date = parsedate_tz(written)
        return max(mktime_tz(date) - time.time(), 0.0) if date else None
    except (ValueError, OverflowError):
        return None


def excerpt(body: bytes) -> str:
    text = re.sub(r"<[^<>]*>", " ", body[:2000].decode(errors="replace"))
    return "".join(filter(str.isprintable, " ".join(text.split())))[:120]
