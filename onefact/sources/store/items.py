"""Reads items from a store, and keeps the most recently used."""

from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from typing import NamedTuple

from msgspec import Raw
from msgspec.msgpack import Decoder

from onefact.model import Item, ItemId, PropertyId
from onefact.sources.protocol import (
    DESCRIBING_PROPERTIES,
    INSTANCE_OF,
    MAX_CLASS_STEPS,
    MAX_PLACE_STEPS,
    MAX_STATEMENTS,
    PLACE_PROPERTIES,
    SUBCLASS_OF,
    Statements,
)
from onefact.sources.store.connection import StoreFile
from onefact.sources.store.format import ItemRecord
from onefact.sources.store.rows import Row, statement_of

_CACHED_RECORDS = 1 << 10
_CACHED_NODES = 1 << 14
_CACHED_ANCESTRIES = 1 << 12

_decode_record = Decoder(ItemRecord).decode
_decode_rows = Decoder(list[Row]).decode


class _Node(NamedTuple):
    item: Item
    places: tuple[ItemId, ...]
    classes: tuple[ItemId, ...]
    superclasses: tuple[ItemId, ...]


def number_in(entity_id: str, letter: str) -> int | None:
    """None for an id that no store can hold."""
    digits = entity_id[1:]
    is_id = entity_id[:1] == letter and digits.isdecimal() and len(digits) <= (12 if letter == "Q" else 7)
    return int(digits) if is_id else None


def statements_in(rows: Raw, item: ItemId, property: PropertyId, revision: int | None) -> Statements:
    decoded = _decode_rows(rows)
    found = tuple([statement_of(item, property, row, revision) for row in decoded[:MAX_STATEMENTS]])
    return Statements(found, len(decoded) <= MAX_STATEMENTS)


class Items:
    def __init__(self, file: StoreFile) -> None:
        self._file = file
        self.record = lru_cache(_CACHED_RECORDS)(self._read_record)
        self._node = lru_cache(_CACHED_NODES)(self._read_node)
        self._ancestry = lru_cache(_CACHED_ANCESTRIES)(self._read_ancestry)

    def describe(self, items: Collection[ItemId]) -> dict[ItemId, Item]:
        placed = self._walk(items, MAX_PLACE_STEPS, lambda node: node.places)
        described = {item: node.item for item, node in placed.items()}
        classes = {item for node in placed.values() for item in node.classes}
        classes.update(item for item, node in placed.items() if node.superclasses)
        for item in classes:
            described.update(self._ancestry(item))
        return described

    def forget(self) -> None:
        for cache in (self.record, self._node, self._ancestry):
            cache.cache_clear()

    def _walk(
        self, start: Iterable[ItemId], steps: int, onward: Callable[[_Node], tuple[ItemId, ...]]
    ) -> dict[ItemId, _Node]:
        reached: dict[ItemId, _Node] = {}
        frontier = start
        for _ in range(steps + 1):
            following: list[ItemId] = []
            for item in frontier:
                if item not in reached and (node := self._node(item)):
                    reached[item] = node
                    following += onward(node)
            frontier = following
        return reached

    def _read_ancestry(self, item: ItemId) -> dict[ItemId, Item]:
        reached = self._walk([item], MAX_CLASS_STEPS, lambda node: node.superclasses)
        return {ancestor: node.item for ancestor, node in reached.items()}

    def _read_record(self, item: ItemId) -> tuple[int, ItemRecord] | None:
        found = self._file.query("SELECT sitelinks, record FROM items WHERE item = ?", number_in(item, "Q"))
        return (found[0][0], _decode_record(found[0][1])) if found else None

    def _read_node(self, item: ItemId) -> _Node | None:
        if (found := self.record(item)) is None:
            return None
        sitelinks, record = found
        statements, values, complete = {}, {}, True
        for property in DESCRIBING_PROPERTIES:
            if property in record.statements:
                held, whole = statements_in(record.statements[property], item, property, record.revision)
                statements[property] = held
                values[property] = tuple([s.value for s in held if isinstance(s.value, str)])
                complete &= whole
        return _Node(
            Item(item, record.label, record.description, sitelinks, statements, complete),
            tuple([place for property in PLACE_PROPERTIES for place in values.get(property, ())]),
            values.get(INSTANCE_OF, ()),
            values.get(SUBCLASS_OF, ()),
        )
