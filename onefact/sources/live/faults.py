"""The ways in which a request fails, told apart by what to do next."""

import re
import time
from email.message import Message
from email.utils import mktime_tz, parsedate_tz

import msgspec

from onefact.support.errors import SourceUnavailable

DEFAULT_RETRY_AFTER, LONG_WAIT = 60.0, 10.0
OTHER_WAYS = (
    "The other ways to facts are another --endpoint, a local store (see `onefact store --help`) "
    "and the built-in starter."
)

_TIMEOUT = re.compile(rb"TimeoutException|timed out|time ?out|time limit", re.IGNORECASE)
_JAVA_TIMEOUT = re.compile(rb"java\.[\w.]*TimeoutException|QueryTimeoutException")
# Blazegraph's, Java's and Virtuoso's lack of memory, and what QLever writes where it breaks off a result.
_STOPPED = re.compile(rb"MemoryManagerOutOfMemory|java\.lang\.OutOfMemoryError|Error SQ200|!!!!>>#")
_RATE_LIMIT = re.compile(rb"rate.?limit|too many requests", re.IGNORECASE)
_MARKUP = re.compile(r"<(style|script)\b.*?(?:</\1>|$)|<[^<>]*>", re.IGNORECASE | re.DOTALL)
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


class Unreachable(Transient):
    """No reply came at all."""


class TooCostly(SourceUnavailable):
    """The query ran out of time or memory, or its reply was cut off. A smaller one may work."""


def busy(address: str, seconds: float) -> Transient:
    return Transient(f"{address} is busy, and wants no request for {spoken(seconds)}. {OTHER_WAYS}", seconds)


def cut_off(address: str) -> TooCostly:
    return TooCostly(f"{address} sent a reply that is cut off. {_LATER}")


def too_slow(address: str) -> TooCostly:
    return TooCostly(f"{address} did not finish a query in time. {_LATER}")


def past_deadline(address: str) -> SourceUnavailable:
    return SourceUnavailable(f"{address} gave no reply before the deadline. Allow longer, or try later.")


def unreachable(address: str, error: BaseException) -> Transient:
    cause = excerpt(str(getattr(error, "reason", error)).encode(errors="replace")) or type(error).__name__
    return Unreachable(f"The connection to {address} failed ({cause}). Check the address and the network.")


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
    if status == 429 or (status == 200 and not is_json and _RATE_LIMIT.search(body)):
        return busy(address, DEFAULT_RETRY_AFTER if wait is None else wait)
    if status == 200 and (is_json or not body):
        return Transient(f"{address} sent no result. {_LATER}") if _is_whole(body) else cut_off(address)
    said = f"{address} replied {status}" + (f" ({words})" if (words := excerpt(body)) else "")
    if status == 408 or status >= 500:
        return busy(address, wait) if wait else Transient(f"{said}. {_LATER}")
    if 300 <= status < 400 and (location := headers["Location"]):
        moved = excerpt(location.encode(errors="replace"))
        return SourceUnavailable(f"{address} redirects to {moved}. Give that address instead.")
    if status == 200:
        return SourceUnavailable(f"{said}, which is not a result. {check}")
    return SourceUnavailable(f"{said}. {_CURES.get(status, check)}")


def _is_whole(json: bytes) -> bool:
    try:
        return bool(msgspec.json.decode(json or b"0", type=msgspec.Raw))
    except (ValueError, RecursionError):
        return False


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


def spoken(seconds: float) -> str:
    if seconds < 100:
        return f"{max(seconds, 1):.0f} s"
    return f"{seconds / 60:.0f} min" if seconds <= 3600 else f"{seconds / 3600:.1f} hours"


def excerpt(body: bytes) -> str:
    text = _MARKUP.sub(" ", body[:20_000].decode(errors="replace"))
    return "".join(filter(str.isprintable, " ".join(text.split())))[:120]
