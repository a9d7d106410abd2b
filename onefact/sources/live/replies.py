"""Finds each key's reply in the recording, else the cache, else the endpoint.

Replies are kept key by key, so one serves every later batch that holds its key.
"""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import msgspec

from onefact.sources.live.cache import Cache
from onefact.sources.live.client import Client
from onefact.sources.live.inquiry import KeptInquiry, Key, Reply
from onefact.sources.live.recording import Recording
from onefact.sources.unsaved import NotSaved
from onefact.support.errors import InputError


@dataclass(frozen=True)
class Replies:
    """Offline there is no client, and in a replay no cache either."""

    endpoint: str
    client: Client | None = None
    cache: Cache | None = None
    recording: Recording | None = None

    def get(self, inquiry: KeptInquiry[Key, Reply], keys: Collection[Key]) -> dict[Key, Reply]:
        found = self.saved(inquiry, keys)
        if not (lacking := set(keys) - found.keys()):
            return found
        if self.client is None:
            raise self._not_saved(_name(inquiry, next(iter(lacking))))
        for fetched in inquiry.replies(self.client, sorted(lacking, key=inquiry.label)):
            if self.cache:
                self.cache.put(self.endpoint, {_name(inquiry, k): _json(r) for k, r in fetched.items()})
            found |= self._recorded(inquiry, {key: fetched[key] for key in fetched if key in lacking})
        return found

    def saved(self, inquiry: KeptInquiry[Key, Reply], keys: Collection[Key]) -> dict[Key, Reply]:
        """The replies that need no request."""
        found: dict[Key, Reply] = {}
        unrecorded: dict[Key, Reply] = {}
        for key in sorted(keys, key=inquiry.label):
            if self.recording and (text := self.recording.get(inquiry.kind, inquiry.label(key))):
                found[key] = _from_recording(self.recording, inquiry, text)
            elif key in inquiry.known():
                unrecorded[key] = inquiry.known()[key]
            elif self.cache and (text := self.cache.get(self.endpoint, _name(inquiry, key))):
                with suppress(ValueError, RecursionError):
                    unrecorded[key] = inquiry.decode(text)
        return found | self._recorded(inquiry, unrecorded)

    def _not_saved(self, name: str) -> NotSaved:
        if self.cache:
            return NotSaved(f"{self.cache.why_lacking(self.endpoint, name)} Ask it once without --offline.")
        return NotSaved(
            f"{self.recording and self.recording.path} lacks a reply that this question needs. "
            "Record it with the same questions, options and release."
        )

    def _recorded(self, inquiry: KeptInquiry[Key, Reply], replies: dict[Key, Reply]) -> dict[Key, Reply]:
        recording, is_replay = self.recording, self.cache is None
        if not recording or is_replay:
            return replies
        kept = recording.keep(inquiry.kind, {inquiry.label(k): _json(r) for k, r in replies.items()})
        return {key: _from_recording(recording, inquiry, kept[inquiry.label(key)]) for key in replies}


def _name(inquiry: KeptInquiry[Key, Any], key: Key) -> str:
    return f"{inquiry.kind} {inquiry.label(key)}"


def _json(reply: object) -> str:
    return msgspec.json.encode(reply).decode()


def _from_recording(recording: Recording, inquiry: KeptInquiry[Any, Reply], text: str) -> Reply:
    try:
        return inquiry.decode(text)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{recording.path} holds a damaged {inquiry.kind} reply. Restore the file, or record again."
        ) from error
