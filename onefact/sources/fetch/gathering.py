"""Gets the chosen items' records, and those that reading them needs."""

import sys
import time
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field

from onefact.model import Item, ItemId, PropertyId
from onefact.sources import surroundings
from onefact.sources.dump.entities import ParsedItem
from onefact.sources.fetch.records import Records
from onefact.sources.fetch.supplier import Supplier
from onefact.sources.live.faults import spoken
from onefact.sources.protocol import PLACE_PROPERTIES, SUBCLASS_OF
from onefact.sources.rows import items_in, other_qualifiers
from onefact.sources.store.format import CLASSING_PROPERTIES
from onefact.sources.store.progress import Progress
from onefact.sources.surroundings import Junction

_ANY_ITEM = Item("", None, None, 0, {})
"""The walk is wanted only for the records that it asks for."""


@dataclass
class Gatherer:
    supplier: Supplier
    records: Records
    on_progress: Callable[[Progress], None]
    needed: dict[str, None] = field(default_factory=dict)
    """The chosen items first."""
    downloaded: int = 0
    unchanged: int = 0

    def gather(self, chosen: Collection[ItemId], properties: Collection[PropertyId]) -> None:
        reached, used = set(chosen), set(properties)

        def junctions(items: set[ItemId]) -> list[Junction]:
            found = []
            for item in self._items("Fetching their values, classes and places", sorted(items)):
                qualifiers = (f"P{number}" for number, _ in _qualifiers(item))
                used.update(item.statements, qualifiers)
                steps = (PLACE_PROPERTIES, CLASSING_PROPERTIES, [SUBCLASS_OF])
                found.append(Junction(_ANY_ITEM, *(_values(item, keys) for keys in steps)))
            return found

        for item in self._items("Fetching the chosen items", chosen, whole=True):
            reached.update(_values(item, item.statements), _ids(value for _, value in _qualifiers(item)))
        surroundings.describe(reached, junctions)
        self._update("Fetching properties", sorted(used), whole=True)

    def _items(self, step: str, keys: Collection[ItemId], *, whole: bool = False) -> Iterator[ParsedItem]:
        self._update(step, keys, whole=whole)
        entities = (self.records.get(key).entity for key in keys if self.records.is_current(key))
        return (entity for entity in entities if isinstance(entity, ParsedItem))

    def _update(self, step: str, keys: Collection[str], *, whole: bool) -> None:
        """Make the kept records the latest, downloading those that are not."""
        records = self.records
        stale = dict.fromkeys(
            key for key in keys if key not in self.needed and not records.is_current(key, whole=whole)
        )
        self.needed |= dict.fromkeys(keys)
        began, due = time.monotonic(), len(stale)

        def report(settled: Iterable[str]) -> None:
            """The time left is a lower bound, as each record may name more."""
            for key in settled:
                del stale[key]
            total, left = len(self.needed), len(stale)
            detail = f"{total - left:,} of {total:,} records"
            if 0 < left < due:
                detail += f", at least {spoken(left * (time.monotonic() - began) / (due - left))} left"
            self.on_progress(Progress(step, detail, total - left, total))

        report(())
        for latest in self.supplier.latest([key for key in stale if records.get(key).revision]):
            same = {key: kept for key, one in latest.items() if one[:2] == (kept := records.get(key))[:2]}
            records.put(same, whole=whole)
            self.unchanged += len(same)
            report(same)
        for batch in self.supplier.records(list(stale), whole=whole):
            records.put(batch, whole=whole)
            self.downloaded += len(batch)
            report(batch)


def _qualifiers(item: ParsedItem) -> Iterator[tuple[int, object]]:
    return (pair for rows in item.statements.values() for row in rows for pair in other_qualifiers(row))


def _values(item: ParsedItem, properties: Iterable[PropertyId]) -> tuple[ItemId, ...]:
    return _ids(row[1] for key in properties for row in item.statements.get(key, ()))


def _ids(values: Iterable[object]) -> tuple[ItemId, ...]:
    return tuple(sys.intern(f"Q{number}") for number in items_in(values))
