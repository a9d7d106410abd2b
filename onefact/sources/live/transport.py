"""One request, which ends in a whole reply or a fault within its time limit."""

import gzip
import threading
import zlib
from concurrent.futures import Future
from contextlib import suppress
from email.message import Message
from functools import cache
from http.client import HTTPException, HTTPResponse, IncompleteRead
from math import inf
from typing import NamedTuple, cast
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPRedirectHandler, OpenerDirector, Request, build_opener

import msgspec

from onefact.sources.live import faults
from onefact.sources.live.sparql import Solution

MAX_REPLY_BYTES = 128 << 20
_CHUNK_BYTES = 1 << 16


class _Results(msgspec.Struct):
    bindings: list[Solution]


class _Selected(msgspec.Struct):
    head: dict[str, msgspec.Raw]
    results: _Results


class Response(NamedTuple):
    status: int
    headers: Message
    body: bytes


def select(address: str, user_agent: str, query: str, seconds: float) -> tuple[list[Solution], Message]:
    """The rows of a SPARQL query, and the headers of its reply."""
    form, accept = urlencode({"query": query}).encode(), {"Accept": "application/sparql-results+json"}
    response = send(address, Request(address, form, accept), user_agent, seconds)
    # When its time is up Virtuoso gives the rows that it has so far, and says so only here.
    if "X-SQL-State" in response.headers:
        raise faults.too_slow(address)
    if response.status == 200:
        with suppress(ValueError, RecursionError):
            return msgspec.json.decode(response.body, type=_Selected).results.bindings, response.headers
    raise faults.fault_of(address, *response)


def send(address: str, request: Request, user_agent: str, seconds: float, lines: float = inf) -> Response:
    """Whatever its status. A download that is wanted only for its first `lines` may be redirected."""
    request.add_header("User-Agent", user_agent)
    request.add_header("Accept-Encoding", "gzip")
    outcome: Future[Response] = Future()
    abandoned = threading.Event()

    def work() -> None:
        try:
            with _open(request, seconds, follow=lines < inf) as reply:
                stream = gzip.GzipFile(fileobj=reply) if reply.peek(2).startswith(b"\x1f\x8b") else reply
                body, left = bytearray(), lines
                while left > 0 and not abandoned.is_set() and (chunk := stream.read1(_CHUNK_BYTES)):
                    body += chunk
                    left -= chunk.count(b"\n")
                    if len(body) > MAX_REPLY_BYTES:
                        raise faults.TooCostly(
                            f"{address} sent more than {MAX_REPLY_BYTES >> 20} MB at once."
                        )
                outcome.set_result(Response(reply.status, reply.headers, bytes(body)))
        except (EOFError, IncompleteRead):
            outcome.set_exception(faults.cut_off(address))
        except (OSError, HTTPException, zlib.error, UnicodeError) as error:
            stalled = isinstance(getattr(error, "reason", error), TimeoutError)
            outcome.set_exception(faults.too_slow(address) if stalled else faults.unreachable(address, error))
        except Exception as error:
            outcome.set_exception(error)

    # A socket's timeout bounds neither a name look-up nor a trickling reply, so a thread does the work.
    threading.Thread(target=work, daemon=True).start()
    try:
        return outcome.result(seconds)
    except TimeoutError:
        raise faults.too_slow(address) from None
    finally:
        abandoned.set()


class _NoRedirects(HTTPRedirectHandler):
    """urllib would follow one without the query, and the reply would mislead."""

    def redirect_request(self, *redirect: object, **details: object) -> None:
        return None


def _open(request: Request, seconds: float, *, follow: bool) -> HTTPResponse:
    try:
        return cast(HTTPResponse, _opener(follow).open(request, timeout=seconds))
    except HTTPError as error:
        return cast(HTTPResponse, error)


@cache
def _opener(follow: bool) -> OpenerDirector:
    return build_opener() if follow else build_opener(_NoRedirects)
