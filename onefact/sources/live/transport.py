"""One request, which ends in whole rows or a fault within its time limit."""

import threading
import zlib
from concurrent.futures import Future
from contextlib import suppress
from functools import cache
from http.client import HTTPException, HTTPResponse
from typing import cast
from urllib.error import HTTPError
from urllib.request import HTTPRedirectHandler, OpenerDirector, build_opener

import msgspec
from SPARQLWrapper import JSON, POST, SPARQLWrapper

from onefact.sources.live import faults
from onefact.sources.live.sparql import Row, Term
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


def post(address: str, user_agent: str, query: str, seconds: float) -> list[Row]:
    """A socket's timeout bounds neither a name look-up nor a trickling reply, so a thread does the work."""
    outcome: Future[list[Row]] = Future()
    abandoned = threading.Event()

    def work() -> None:
        try:
            outcome.set_result(_exchange(address, _Request(address, user_agent, query, seconds), abandoned))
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
        self.setQuery(query)
        self._seconds = seconds

    def _query(self) -> tuple[HTTPResponse, str]:
        try:
            return _opener().open(self._createRequest(), timeout=self._seconds), JSON
        except HTTPError as error:
            return cast(HTTPResponse, error), JSON


@cache
def _opener() -> OpenerDirector:
    return build_opener(_NoRedirects)


def _exchange(address: str, request: _Request, abandoned: threading.Event) -> list[Row]:
    with request.query().response as response:
        body = _body(address, response, abandoned)
    if response.status == 200:
        with suppress(ValueError, RecursionError):
            return msgspec.json.decode(body, type=_Reply).results.bindings
    raise faults.fault_of(address, response.status, response.headers, body)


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
