"""Asks `wbgetentities` for records, for their revisions, and for the items of Wikipedia titles."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from urllib.parse import quote, urlencode
from urllib.request import Request

import msgspec
from more_itertools import chunked, constrained_batches

from onefact.sources.dump.entities import parse_entity
from onefact.sources.dump.schema import EmptyMap, Entity
from onefact.sources.fetch.supplier import REFUSED, Supplied, others_needed
from onefact.sources.live import faults, transport
from onefact.sources.live.client import TIMEOUTS_FORGIVEN, Client
from onefact.support.errors import SourceUnavailable

DEFAULT_API = "https://www.wikidata.org/w/api.php"
BATCH, SMALL_BATCH = 50, 20
"""Twenty real records usually come within `SLOW_SECONDS`, and so come sooner than fifty."""
SLOW_SECONDS, REST_SECONDS = 1.0, 5.0
"""Wikimedia's Robot policy asks for such a rest after a request that was so slow."""

_BYTES_A_RECORD, _RECORDS_A_SECOND = 9000, 20
_MAX_TITLE_BYTES = 6000
_SERVICE = "Wikidata's entity API"
_WAITS = {"maxlag": 5.0, "readonly": 5.0, "ratelimited": faults.DEFAULT_RETRY_AFTER}
"""The errors that pass, and how many seconds to wait where the reply does not say."""
_log = logging.getLogger(__name__)


class _Head(msgspec.Struct):
    id: str = ""
    title: str = ""
    lastrevid: int | None = None
    missing: str | bool | None = None


class _ApiError(msgspec.Struct):
    code: str
    info: str = ""


class _ApiReply(msgspec.Struct):
    entities: dict[str, msgspec.Raw] | EmptyMap | None = None
    error: _ApiError | None = None


class _NoSuchEntity(SourceUnavailable):
    """One id that the API cannot take fails its whole batch. An id that is merely absent does not."""


@dataclass
class ApiSupplier:
    client: Client
    _size: int = BATCH

    def estimate(self, chosen: int) -> tuple[float, float, float]:
        records = chosen + others_needed(chosen)
        return records / SMALL_BATCH, records * _BYTES_A_RECORD, records / _RECORDS_A_SECOND

    def items_of(self, titles: Sequence[str]) -> tuple[list[str], list[str]]:
        batches = constrained_batches(titles, _MAX_TITLE_BYTES, BATCH, lambda title: len(quote(f"{title}|")))
        heads = [head for batch in batches for head in self._by_title(batch)]
        ids = [head.id for head in heads if head.missing is None]
        unknown = []
        for title in (head.title for head in heads if head.missing is not None):
            # The API follows Wikipedia's redirects only for a title that is sent alone.
            found = [head.id for head in self._by_title([title], normalize="1") if head.missing is None]
            ids += found
            unknown += [] if found else [title]
        return ids, unknown

    def latest(self, ids: Sequence[str]) -> Iterator[dict[str, Supplied]]:
        for batch in chunked(ids, BATCH):
            replies = self._by_id(batch, props="info").items()
            yield {key: Supplied(head.id, head.lastrevid) for key, (head, _) in replies}

    def records(self, ids: Sequence[str], *, whole: bool) -> Iterator[dict[str, Supplied]]:
        start = 0
        while batch := ids[start : start + self._size]:
            start, found = start + len(batch), {}
            for key, (head, record) in self._by_id(batch, languages="en|mul").items():
                try:
                    found[key] = _parsed(record) if head.missing is None else Supplied(None, head.lastrevid)
                except (ValueError, RecursionError) as error:
                    _log.warning("The record of %s cannot be read (%s).", key, error)
            yield found

    def _by_title(self, titles: Sequence[str], **options: str) -> list[_Head]:
        replies = self._get(sites="enwiki", titles="|".join(titles), props="info", **options)
        return [head for head, _ in replies.values()]

    def _by_id(
        self, ids: Sequence[str], patience: int = TIMEOUTS_FORGIVEN, /, **options: str
    ) -> dict[str, tuple[_Head, bytes]]:
        """Halves a batch that fails, and asks again for what a reply left out to stay within its size."""
        try:
            replies = self._get(ids="|".join(ids), **options)
        except (_NoSuchEntity, faults.TooCostly) as fault:
            if isinstance(fault, faults.TooCostly):
                if not patience:
                    raise
                patience -= 1
            elif len(ids) == 1:
                return {ids[0]: (_Head(lastrevid=REFUSED.revision, missing=True), b"")}
            halves = filter(None, (ids[: len(ids) // 2], ids[len(ids) // 2 :]))
            return {
                key: one for half in halves for key, one in self._by_id(half, patience, **options).items()
            }
        if not (found := {key: replies[key] for key in ids if key in replies}):
            raise SourceUnavailable(
                f"{self.client.address} sent none of the entities that were asked for. "
                f"Check that it is {_SERVICE}."
            )
        lacking = [key for key in ids if key not in found]
        return found | self._by_id(lacking, **options) if lacking else found

    def _get(self, **parameters: str) -> dict[str, tuple[_Head, bytes]]:
        # No `maxlag` is sent: it also counts the query service's lag, which can last hours and which
        # reading does not add to.
        encoded = urlencode({"format": "json", "action": "wbgetentities", **parameters})
        address = self.client.address
        return self.client.send(partial(self._attempt, f"{address}{'&' if '?' in address else '?'}{encoded}"))

    def _attempt(self, url: str, seconds: float) -> dict[str, tuple[_Head, bytes]]:
        client, began = self.client, self.client.turns.clock.now()
        try:
            response = transport.send(client.address, Request(url), client.user_agent, seconds)
        finally:
            if (took := client.turns.clock.now() - began) > SLOW_SECONDS:
                client.turns.delay(REST_SECONDS)
            self._size = BATCH if took * BATCH / self._size < SLOW_SECONDS else SMALL_BATCH
        try:
            reply = msgspec.json.decode(response.body, type=_ApiReply)
            if response.status == 200 and reply.entities is not None:
                records = dict(reply.entities).items()
                return {key: (msgspec.json.decode(raw, type=_Head), bytes(raw)) for key, raw in records}
        except (ValueError, RecursionError):
            reply = _ApiReply()
        if reply.error and response.status == 200:
            raise self._fault(reply.error, faults.retry_after(response.headers))
        raise faults.fault_of(client.address, *response, service=_SERVICE)

    def _fault(self, error: _ApiError, wait: float | None) -> SourceUnavailable:
        said = f"{self.client.address} replied {faults.excerpt(f'{error.code}: {error.info}'.encode())!r}."
        if error.code == "no-such-entity":
            return _NoSuchEntity(said)
        if error.code in _WAITS or error.code.startswith("internal_api_error"):
            return faults.Transient(f"{said} Try again later.", wait or _WAITS.get(error.code, 0.0))
        return SourceUnavailable(f"{said} Check that it is {_SERVICE}.")


def _parsed(record: bytes) -> Supplied:
    entity = msgspec.json.decode(record, type=Entity)
    return Supplied(entity.id, entity.lastrevid, parse_entity(entity))
