"""Finds each key's reply in the recording, else the cache, else the endpoint.

Replies are kept key by key, so one serves every later batch that holds its key.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import msgspec

from onefact.sources.live.cache import Cache
from onefact.sources.live.client import TIMEOUTS_FORGIVEN, Client
from onefact.sources.live.faults import TooCostly
from onefact.sources.live.lookup import Key, Lookup, Reply
from onefact.sources.live.recording import VERSION, Recording
from onefact.sources.unsaved import NotSaved
from onefact.support.errors import InputError, SourceUnavailable


@dataclass(frozen=True)
class Replies:
    """Offline there is no client, and in a replay no cache either."""

    endpoint: str
    client: Client | None = None
    cache: Cache | None = None
    recording: Recording | None = None

    def get(self, lookup: Lookup[Key, Reply], keys: Collection[Key]) -> dict[Key, Reply]:
        found = self.saved(lookup, keys)
        for batch in _batches(lookup, set(keys) - found.keys()):
            for fetched in self._fetch(lookup, batch, TIMEOUTS_FORGIVEN):
                found |= self._recorded(lookup, self._cached(lookup, fetched))
        return found

    def saved(self, lookup: Lookup[Key, Reply], keys: Collection[Key]) -> dict[Key, Reply]:
        """The replies that need no request."""
        found: dict[Key, Reply] = {}
        cached: dict[Key, Reply] = {}
        for key in sorted(keys, key=lookup.label):
            if self.recording and (text := self.recording.get(lookup.kind, lookup.label(key))):
                found[key] = _from_recording(self.recording, lookup, text)
            elif self.cache and (text := self.cache.get(self.endpoint, _cache_key(lookup, key))):
                with suppress(ValueError, RecursionError):
                    cached[key] = lookup.decode(text)
        return found | self._recorded(lookup, cached)

    def _fetch(
        self, lookup: Lookup[Key, Reply], keys: Sequence[Key], patience: int
    ) -> Iterator[Mapping[Key, Reply]]:
        """Halves a batch that is cut or too costly, so that one crowded key does not spoil the others."""
        try:
            replies, complete = self._request(lookup, keys)
        except TooCostly:
            if not patience:
                raise
            patience -= 1
        else:
            if complete or len(keys) == 1:
                yield replies
                return
        middle = len(keys) // 2
        for half in filter(None, (keys[:middle], keys[middle:])):
            yield from self._fetch(lookup, half, patience)

    def _request(self, lookup: Lookup[Key, Reply], keys: Sequence[Key]) -> tuple[Mapping[Key, Reply], bool]:
        if self.client is None:
            raise self._not_saved()
        query = lookup.query(keys)
        rows = self.client.select(query.text)
        try:
            complete = lookup.size(rows) < query.limit
            return lookup.read(keys, rows, complete), complete
        except (LookupError, ValueError, ArithmeticError) as error:
            raise SourceUnavailable(
                f"{self.endpoint} sent rows that do not fit the query. Check that it serves Wikidata's RDF."
            ) from error

    def _not_saved(self) -> NotSaved:
        if self.recording and not self.cache:
            return NotSaved(
                f"{self.recording.path} lacks a reply that this question needs. "
                "Record it with the same questions, options and release."
            )
        return NotSaved("The cache lacks a reply that this question needs. Ask it once without --offline.")

    def _cached(self, lookup: Lookup[Key, Reply], replies: Mapping[Key, Reply]) -> Mapping[Key, Reply]:
        if self.cache:
            self.cache.put(self.endpoint, {_cache_key(lookup, k): _json(r) for k, r in replies.items()})
        return replies

    def _recorded(self, lookup: Lookup[Key, Reply], replies: Mapping[Key, Reply]) -> dict[Key, Reply]:
        if not (recording := self.recording):
            return dict(replies)
        kept = recording.keep(lookup.kind, {lookup.label(k): _json(r) for k, r in replies.items()})
        return {key: _from_recording(recording, lookup, kept[lookup.label(key)]) for key in replies}


def _batches(lookup: Lookup[Key, Any], keys: Collection[Key]) -> Iterator[list[Key]]:
    batch: list[Key] = []
    load = 0
    for key in sorted(keys, key=lookup.label):
        weight = lookup.weight(key)
        if batch and load + weight > lookup.capacity:
            yield batch
            batch, load = [], 0
        batch.append(key)
        load += weight
    if batch:
        yield batch


def _cache_key(lookup: Lookup[Key, Any], key: Key) -> str:
    return f"{VERSION} {lookup.kind} {lookup.label(key)}"


def _json(reply: object) -> str:
    return msgspec.json.encode(reply).decode()


def _from_recording(recording: Recording, lookup: Lookup[Any, Reply], text: str) -> Reply:
    try:
        return lookup.decode(text)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{recording.path} holds a damaged {lookup.kind} reply. Restore the file, or record again."
        ) from error
