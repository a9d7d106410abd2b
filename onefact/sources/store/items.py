"""Reads items from a store, and keeps the most recently used."""

from collections.abc import Collection
from functools import lru_cache

from msgspec import Raw
from msgspec.msgpack import Decoder

from onefact.model import Item, ItemId, PropertyId
from onefact.sources.protocol import DESCRIBING_PROPERTIES, Statements, in_order
from onefact.sources.store.connection import StoreFile
from onefact.sources.store.format import BRIEF_PROPERTIES, ItemRecord
from onefact.sources.store.rows import StoredRow, statement_of
from onefact.sources.surroundings import Junction

_CACHED_RECORDS = 1 << 10
_CACHED_NODES = 1 << 14

_decode_record = Decoder(ItemRecord).decode
_decode_rows = Decoder(list[StoredRow]).decode


def number_in(entity_id: str, letter: str) -> int | None:
    """None for an id that no store can hold."""
    digits = entity_id[1:]
    is_id = entity_id[:1] == letter and digits.isdecimal() and len(digits) <= (12 if letter == "Q" else 7)
    return int(digits) if is_id else None


def statements_in(rows: Raw, item: ItemId, property: PropertyId, revision: int | None) -> Statements:
    return in_order([statement_of(item, property, row, revision) for row in _decode_rows(rows)])


class Items:
    def __init__(self, file: StoreFile) -> None:
        self._file = file
        self.record = lru_cache(_CACHED_RECORDS)(self._read_record)
        self._node = lru_cache(_CACHED_NODES)(self._read_node)

    def nodes(self, items: Collection[ItemId]) -> list[Junction]:
        return list(filter(None, map(self._node, items)))

    def may_lack(self, item: ItemId, property: PropertyId | None = None) -> bool:
        """Whether a selective store may lack the item's statements for this property, or for any."""
        found = self.record(item)
        return not found or (found[1].brief and property not in BRIEF_PROPERTIES)

    def forget(self) -> None:
        self.record.cache_clear()
        self._node.cache_clear()

    def _read_record(self, item: ItemId) -> tuple[int, ItemRecord] | None:
        found = self._file.query("SELECT sitelinks, record FROM items WHERE item = ?", number_in(item, "Q"))
        return (found[0][0], _decode_record(found[0][1])) if found else None

    def _read_node(self, item: ItemId) -> Junction | None:
        if (found := self.record(item)) is None:
            return None
        sitelinks, record = found
        statements, complete = {}, True
        for property in DESCRIBING_PROPERTIES:
            if rows := record.statements.get(property):
                statements[property], uncut = statements_in(rows, item, property, record.revision)
                complete &= uncut
        whole = record.revision is not None
        return Junction.of(
            Item(item, record.label, record.description, sitelinks, statements, complete, whole)
        )
