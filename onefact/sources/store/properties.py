"""Reads properties from a store, by id or by name."""

from collections.abc import Collection, Mapping
from functools import cached_property

from msgspec.msgpack import Decoder

from onefact.model import Property, PropertyId
from onefact.sources import property_names
from onefact.sources.protocol import Span
from onefact.sources.store.connection import StoreFile
from onefact.sources.store.format import PropertyRecord

_decode = Decoder(PropertyRecord).decode


class Properties:
    def __init__(self, file: StoreFile) -> None:
        self._file = file
        self._indexed = file.summary.format > 1

    def by_id(self, ids: Collection[PropertyId]) -> dict[PropertyId, Property]:
        found = self._file.look_up("properties", "id", "record", ids)
        return {id: Property(id, *_decode(record)) for id, record in found.items()}

    def named(self, spans: Collection[Span]) -> dict[Span, tuple[Property, ...]]:
        bearers = self._bearers({span.key for span in spans})
        found = self.by_id({id for ids in bearers.values() for id in ids})
        return {span: tuple(found[id] for id in bearers[span.key]) for span in spans if span.key in bearers}

    def similar(self, key: str) -> list[Property]:
        names = property_names.nearest_names(key, self._names)
        ids = property_names.first_bearers(names, self._bearers(names))
        found = self.by_id(ids)
        return [found[id] for id in ids]

    def _bearers(self, keys: Collection[str]) -> Mapping[str, list[PropertyId]]:
        if not self._indexed:
            return {key: self._index[key] for key in keys if key in self._index}
        found = self._file.look_up("property_names", "key", "ids", keys)
        return {key: ids.split() for key, ids in found.items()}

    @cached_property
    def _names(self) -> list[str]:
        if not self._indexed:
            return list(self._index)
        return [key for (key,) in self._file.query("SELECT key FROM property_names")]

    @cached_property
    def _index(self) -> dict[str, list[PropertyId]]:
        """Stands in for the table that format 1 lacks."""
        rows = self._file.query("SELECT id, record FROM properties")
        return property_names.index_property_names(Property(id, *_decode(record)) for id, record in rows)
