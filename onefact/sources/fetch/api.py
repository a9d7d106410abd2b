"""Asks `wbgetentities` for records, for their revisions, and for the items of Wikipedia titles."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple
from urllib.parse import quote, urlencode

import msgspec

from onefact.sources.dump.schema import EmptyMap
from onefact.sources.live import faults, transport
from onefact.sources.live.client import TIMEOUTS_FORGIVEN, Client
from onefact.support.errors import SourceUnavailable

DEFAULT_API = "https://www.wikidata.org/w/api.php"
BATCH = 50

_MAX_TITLE_BYTES = 6000
_SERVICE = "Wikidata's entity API"
_WAITS = {"maxlag": 5.0, "readonly": 5.0, "ratelimited": faults.DEFAULT_RETRY_AFTER}
"""The errors that pass, and how many seconds to wait where the reply does not say."""


class Found(NamedTuple):
    id: str
    """For a merged item, the one that it became."""
    revision: int | None
    record: bytes


class _Head(msgspec.Struct):
    id: str = ""
    title: str = ""
    lastrevid: int | None = None
    missing: str | bool | None = None


class _Error(msgspec.Struct):
    code: str
    info: str = ""


class _Reply(msgspec.Struct):
    entities: dict[str, msgspec.Raw] | EmptyMap | None = None
    error: _Error | None = None


class _NoSuchEntity(SourceUnavailable):
    """One id that the API cannot take fails its whole batch."""


class EntityApi:
    def __init__(self, client: Client) -> None:
        self.client = client

    def records(self, ids: Sequence[str]) -> dict[str, Found | None]:
        """For at most `BATCH` ids, with None for each that does not exist."""
        return self._by_id(ids, {"languages": "en|mul"})

    def revisions(self, ids: Sequence[str]) -> dict[str, Found | None]:
        """As `records`, but each record is only a few fields."""
        return self._by_id(ids, {"props": "info"})

    def items_of(self, titles: Sequence[str]) -> tuple[list[str], list[str]]:
        """The items of these English Wikipedia titles, and the titles that have none."""
        heads = [head for batch in _title_batches(titles) for head in self._by_title(batch)]
        ids = [head.id for head in heads if head.missing is None]
        unknown = []
        for title in (head.title for head in heads if head.missing is not None):
            # The API follows Wikipedia's redirects only for a title that is sent alone.
            found = [head.id for head in self._by_title([title], normalize="1") if head.missing is None]
            ids += found
            unknown += [] if found else [title]
        return ids, unknown

    def _by_title(self, titles: Sequence[str], **options: str) -> list[_Head]:
        replies = self._get(sites="enwiki", titles="|".join(titles), props="info", **options)
        return [head for head, _ in replies.values()]

    def _by_id(
        self, ids: Sequence[str], options: Mapping[str, str], patience: int = TIMEOUTS_FORGIVEN
    ) -> dict[str, Found | None]:
        """Halves a batch that fails, and asks again for what a reply left out to stay within its size."""
        try:
            replies = self._get(ids="|".join(ids), **options)
        except (_NoSuchEntity, faults.TooCostly) as fault:
            if isinstance(fault, faults.TooCostly):
                if not patience:
                    raise
                patience -= 1
            elif len(ids) == 1:
                return {ids[0]: None}
            halves = filter(None, (ids[: len(ids) // 2], ids[len(ids) // 2 :]))
            return {key: one for half in halves for key, one in self._by_id(half, options, patience).items()}
        found: dict[str, Found | None] = {}
        for key in replies.keys() & set(ids):
            head, record = replies[key]
            found[key] = Found(head.id or key, head.lastrevid, record) if head.missing is None else None
        if not found:
            raise SourceUnavailable(
                f"{self.client.address} sent none of the entities that were asked for. "
                f"Check that it is {_SERVICE}."
            )
        lacking = [key for key in ids if key not in found]
        return found | self._by_id(lacking, options) if lacking else found

    def _get(self, **parameters: str) -> dict[str, tuple[_Head, bytes]]:
        # No `maxlag` is sent: it also counts the query service's lag, which can last hours and which
        # reading does not add to.
        encoded = urlencode({"format": "json", "action": "wbgetentities", **parameters})
        return self.client.send(partial(self._attempt, encoded))

    def _attempt(self, parameters: str, seconds: float) -> dict[str, tuple[_Head, bytes]]:
        page = transport.get(self.client.address, self.client.user_agent, parameters, seconds)
        try:
            reply = msgspec.json.decode(page.body, type=_Reply)
            if page.status == 200 and reply.entities is not None:
                records = dict(reply.entities).items()
                return {key: (msgspec.json.decode(raw, type=_Head), bytes(raw)) for key, raw in records}
        except (ValueError, RecursionError):
            reply = _Reply()
        if reply.error and page.status == 200:
            raise self._fault(reply.error, faults.retry_after(page.headers))
        raise faults.fault_of(self.client.address, *page, service=_SERVICE)

    def _fault(self, error: _Error, wait: float | None) -> SourceUnavailable:
        said = f"{self.client.address} replied {faults.excerpt(f'{error.code}: {error.info}'.encode())!r}."
        if error.code == "no-such-entity":
            return _NoSuchEntity(said)
        if error.code in _WAITS or error.code.startswith("internal_api_error"):
            return faults.Transient(f"{said} Try again later.", wait or _WAITS.get(error.code, 0.0))
        return SourceUnavailable(f"{said} Check that it is {_SERVICE}.")


def _title_batches(titles: Sequence[str]) -> Iterator[list[str]]:
    """Short enough for an address."""
    batch: list[str] = []
    for title in titles:
        if len(batch) == BATCH or len(quote("|".join([*batch, title]))) > _MAX_TITLE_BYTES:
            yield batch
            batch = []
        batch.append(title)
    if batch:
        yield batch
