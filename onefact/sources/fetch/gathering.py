"""Gets the chosen items' records, and those that reading them needs."""

import logging
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass

import msgspec

from onefact.model import Item, ItemId, PropertyId
from onefact.sources import surroundings
from onefact.sources.dump.entities import ParsedItem, parse_entity
from onefact.sources.dump.schema import READ_DATATYPES, Entity
from onefact.sources.fetch.api import BATCH, EntityApi, Found
from onefact.sources.fetch.records import Kept, Records
from onefact.sources.protocol import INSTANCE_OF, PLACE_PROPERTIES, SUBCLASS_OF
from onefact.sources.store.rows import items_in, other_qualifiers
from onefact.sources.surroundings import Node

_decode_entity = msgspec.json.Decoder(Entity).decode
_log = logging.getLogger(__name__)


@dataclass
class FetchProgress:
    step: str = "Choosing items"
    done: int = 0
    total: int = 0
    """The records known to be needed so far. It grows as records name others."""
    seconds_left: float | None = None
    downloaded: int = 0
    unchanged: int = 0


class Gatherer:
    def __init__(
        self, api: EntityApi, records: Records, on_progress: Callable[[FetchProgress], None]
    ) -> None:
        self._api = api
        self._records = records
        self._on_progress = on_progress
        self._began = time.monotonic()
        self._nodes: dict[ItemId, Node] = {}
        self._read: set[str] = set()
        self._properties: set[PropertyId] = set()
        self.needed: set[str] = set()
        self.progress = FetchProgress()

    def gather(self, chosen: Collection[ItemId], properties: Collection[PropertyId]) -> None:
        self._get("Fetching the chosen items", chosen, with_values=True)
        self._get("Fetching their values", self.needed)
        surroundings.describe(set(self.needed), self._surroundings)
        self._get("Fetching properties", {*properties, *self._properties})

    def holds(self, item: ItemId) -> bool:
        return item in self._nodes

    def _surroundings(self, items: set[ItemId]) -> list[Node]:
        self._get("Fetching classes and places", items)
        return [self._nodes[item] for item in items if item in self._nodes]

    def _get(self, step: str, keys: Collection[str], *, with_values: bool = False) -> None:
        new = sorted(set(keys) - self._read)
        self.needed.update(new)
        self.progress.step = step
        for batch in self._made_current(new):
            self._read.update(batch)
            for key in batch:
                if key[0] == "Q" and (record := self._records.get(key).record):
                    self._note(key, parse_entity(_decode_entity(record)), with_values)
            self._report()

    def _made_current(self, keys: Sequence[str]) -> Iterator[Sequence[str]]:
        """Yield the keys a batch at a time, each once its kept record is known to be the latest."""
        yield from _batches([key for key in keys if self._records.is_current(key)])
        revisions = {key: self._records.version(key)[1] for key in keys if not self._records.is_current(key)}
        known = [key for key, revision in revisions.items() if revision]
        wanted = [key for key, revision in revisions.items() if not revision]
        for batch in _batches(known):
            latest = self._api.revisions(batch)
            same = [
                key for key in batch if (found := latest[key]) and found[:2] == self._records.version(key)
            ]
            self._records.confirm(same)
            self.progress.unchanged += len(same)
            wanted += (key for key in batch if key not in same)
            yield same
        for batch in _batches(wanted):
            self._records.put({key: _trimmed(found) for key, found in self._api.records(batch).items()})
            self.progress.downloaded += len(batch)
            yield batch

    def _note(self, key: ItemId, item: object, with_values: bool) -> None:
        if not isinstance(item, ParsedItem):
            return

        def values(*properties: PropertyId) -> tuple[ItemId, ...]:
            rows = (row for property in properties for row in item.statements.get(property, ()))
            return tuple(f"Q{number}" for number in items_in(row[1] for row in rows))

        bare = Item(key, None, None, 0, {})
        self._nodes[key] = Node(bare, values(*PLACE_PROPERTIES), values(INSTANCE_OF), values(SUBCLASS_OF))
        qualifiers = [
            pair for rows in item.statements.values() for row in rows for pair in other_qualifiers(row)
        ]
        self._properties.update(item.statements, (f"P{number}" for number, _ in qualifiers))
        if with_values:
            self.needed.update(values(*item.statements))
            self.needed.update(f"Q{number}" for number in items_in(value for _, value in qualifiers))

    def _report(self) -> None:
        progress = self.progress
        progress.done, progress.total = len(self._read), len(self.needed)
        if asked := progress.downloaded + progress.unchanged:
            progress.seconds_left = (
                (progress.total - progress.done) * (time.monotonic() - self._began) / asked
            )
        self._on_progress(progress)


def _batches(keys: Sequence[str]) -> Iterator[Sequence[str]]:
    return (keys[start : start + BATCH] for start in range(0, len(keys), BATCH))


def _trimmed(found: Found | None) -> Kept:
    """The record less its references and the statements that are not read, which are most of its bytes."""
    if found is None:
        return Kept(None, None, None)
    try:
        entity = _decode_entity(found.record)
        is_kept = parse_entity(entity) is not None
    except (ValueError, RecursionError) as error:
        _log.warning("The record of %s cannot be read (%s), and is left out.", found.id[:20], error)
        return Kept(None, None, None)
    claims = dict(entity.claims or {}).items()
    entity.claims = {
        key: held for key, held in claims if held and held[0].mainsnak.datatype in READ_DATATYPES
    }
    return Kept(found.id, found.revision, msgspec.json.encode(entity) if is_kept else None)
