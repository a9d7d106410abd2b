"""One request, which ends in a whole reply or a fault within its time limit."""

import threading
import zlib
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from email.message import Message
from functools import cache
from http.client import HTTPException, HTTPResponse
from typing import NamedTuple, cast
from urllib.error import HTTPError
from urllib.request import HTTPRedirectHandler, OpenerDirector, Request, build_opener

import msgspec
from SPARQLWrapper import JSON, POST, SPARQLWrapper

from onefact.sources.live import faults
from onefact.sources.live.sparql import Row, Term, form_encoded
from onefact.support.errors import SourceUnavailable

MAX_REPLY_BYTES = 128 << 20
_CHUNK_BYTES = 1 << 16


class _Head(msgspec.Struct):
    vars: list[str]


class _Results(msgspec.Struct):
    bindings: list[dict[str, Term]]


class _Reply(msgspec.Struct):
    head: _Head
    results: _Results


class Page(NamedTuple):
    status: int
    headers: Message
    body: bytes


def post(address: str, user_agent: str, query: str, seconds: float) -> list[Row]:
    """Run a SPARQL query."""
    request = _Request(address, user_agent, query, seconds)
    page = _page(address, seconds, lambda: request.query().response)
    if page.status == 200:
        with suppress(ValueError, RecursionError):
            return msgspec.json.decode(page.body, type=_Reply).results.bindings
    raise faults.fault_of(address, *page)


def get(address: str, user_agent: str, parameters: str, seconds: float) -> Page:
    """Whatever its status. `parameters` are already encoded."""
    url = f"{address}{'&' if '?' in address else '?'}{parameters}"
    request = Request(url, headers={"User-Agent": user_agent, "Accept-Encoding": "gzip"})
    return _page(address, seconds, lambda: _open(request, seconds))


def _page(address: str, seconds: float, send: Callable[[], HTTPResponse]) -> Page:
    """A socket's timeout bounds neither a name look-up nor a trickling reply, so a thread does the work."""
    outcome: Future[Page] = Future()
    abandoned = threading.Event()

    def work() -> None:
        try:
            with send() as response:
                outcome.set_result(
                    Page(response.status, response.headers, _body(address, response, abandoned))
                )
        except (OSError, HTTPException, zlib.error, UnicodeError) as error:
            stalled = isinstance(getattr(error, "reason", error), TimeoutError)
            outcome.set_exception(faults.too_slow(address) if stalled else faults.unreachable(address, error))
        except Exception as error:
            outcome.set_exception(error)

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


class _Request(SPARQLWrapper):
    """One query. The base class truncates timeouts to whole seconds and drops the headers of some errors."""

    def __init__(self, address: str, user_agent: str, query: str, seconds: float) -> None:
        super().__init__(address, returnFormat=JSON, agent=user_agent)
        self.setMethod(POST)
        self.setOnlyConneg(True)
        self.addCustomHttpHeader("Accept", "application/sparql-results+json")
        self.addCustomHttpHeader("Accept-Encoding", "gzip")
        # setQuery would search the text for its type, which takes longer than the endpoint does to run it.
        self.queryString = query
        self._seconds = seconds

    def _getRequestEncodedParameters(self, query: object = None) -> str:  # noqa: N802
        return f"query={form_encoded(self.queryString)}"

    def _query(self) -> tuple[HTTPResponse, str]:
        return _open(self._createRequest(), self._seconds), JSON


def _open(request: Request, seconds: float) -> HTTPResponse:
    try:
        return cast(HTTPResponse, _opener().open(request, timeout=seconds))
    except HTTPError as error:
        return cast(HTTPResponse, error)


@cache
def _opener() -> OpenerDirector:
    return build_opener(_NoRedirects)


def _body(address: str, response: HTTPResponse, abandoned: threading.Event) -> bytes:
    body = bytearray()
    while len(body) <= MAX_REPLY_BYTES and not abandoned.is_set() and (chunk := response.read1(_CHUNK_BYTES)):
        body += chunk
    whole = _unpacked(bytes(body))
    if max(len(body), len(whole)) > MAX_REPLY_BYTES:
        raise SourceUnavailable(
            f"{address} sent more than {MAX_REPLY_BYTES >> 20} MB for one query. Choose another endpoint."
        )
    return whole


def _unpacked(body: bytes) -> bytes:
    if not body.startswith(b"\x1f\x8b"):
        return body
    return zlib.decompressobj(wbits=31).decompress(body, MAX_REPLY_BYTES + 1)
