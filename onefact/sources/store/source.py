"""The `Source` that reads a store."""

import os
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property, lru_cache, wraps
from typing import Any, TypeVar

from msgspec import DecodeError
from msgspec.msgpack import Decoder

from onefact.model import Item, ItemId, Property, PropertyId
from onefact.sources import property_names, surroundings
from onefact.sources.protocol import (
    MAX_NAMESAKES,
    Candidate,
    Edge,
    NameKind,
    Namesakes,
    SourceInfo,
    Span,
    Statements,
    in_order,
    joined,
)
from onefact.sources.store import typos
from onefact.sources.store.connection import StoreFile
from onefact.sources.store.format import InverseRecord, NameRecord, PropertyRecord, edge_key
from onefact.sources.store.items import Items, number_in, statements_in
from onefact.sources.store.rows import statement_of
from onefact.support.errors import SourceUnavailable

Keys = TypeVar("Keys")
Reply = TypeVar("Reply")

_UNKNOWN = Statements((), complete=False)
_KINDS = tuple(NameKind)
_decode_property = Decoder(PropertyRecord).decode
_decode_name = Decoder(NameRecord).decode
_decode_inverse = Decoder(InverseRecord).decode


def _reporting_damage(method: Callable[[Any, Keys], Reply]) -> Callable[[Any, Keys], Reply]:
    @wraps(method)
    def read(source: "StoreSource", keys: Keys) -> Reply:
        try:
            return method(source, keys)
        except (DecodeError, LookupError, TypeError, ValueError) as error:
            raise SourceUnavailable(source._file.damage(error)) from None

    return read


class StoreSource:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._file = StoreFile(path)
        self._items = Items(self._file)
        self.summary = summary = self._file.summary
        self.info = SourceInfo(
            "store",
            self._file.name,
            summary.fingerprint,
            summary.crowded,
            summary.selective,
            summary.snapshot,
        )

    @_reporting_damage
    def properties(self, ids: Collection[PropertyId]) -> Mapping[PropertyId, Property]:
        found = self._file.look_up("properties", "id", "record", ids)
        return {id: Property(id, *_decode_property(record)) for id, record in found.items()}

    @_reporting_damage
    def properties_named(self, spans: Collection[Span]) -> Mapping[Span, tuple[Property, ...]]:
        bearers = self._bearers({span.key for span in spans})
        found = self.properties({id for ids in bearers.values() for id in ids})
        return {span: tuple(found[id] for id in bearers[span.key]) for span in spans if span.key in bearers}

    @_reporting_damage
    def similar_properties(self, key: str) -> Sequence[Property]:
        names = property_names.nearest_names(key, self._property_names)
        ids = property_names.first_bearers(names, self._bearers(names))
        return list(map(self.properties(ids).__getitem__, ids))

    def _bearers(self, keys: Collection[str]) -> dict[str, list[PropertyId]]:
        return {
            key: ids.split() for key, ids in self._file.look_up("property_names", "key", "ids", keys).items()
        }

    @cached_property
    def _property_names(self) -> list[str]:
        return [key for (key,) in self._file.query("SELECT key FROM property_names")]

    @_reporting_damage
    def names(self, spans: Collection[Span]) -> Mapping[Span, Namesakes]:
        found = self._file.look_up("names", "key", "record", {span.key for span in spans})
        return {span: _namesakes(found[span.key]) for span in spans if span.key in found}

    @_reporting_damage
    def similar_names(self, key: str) -> Sequence[Span]:
        buckets = self._file.look_up("typos", "piece", "keys", typos.pieces_of_key(key))
        if not buckets:
            return []
        near = typos.within_reach(key, "\n".join(buckets.values()).split("\n"))
        return [Span(*pair) for pair in sorted(self._file.look_up("spellings", "key", "text", near).items())]

    @_reporting_damage
    def statements(self, edges: Collection[Edge]) -> Mapping[Edge, Statements]:
        reply, inverse = {}, {}
        for edge in edges:
            item, property, is_inverse = edge
            if is_inverse:
                value, number = number_in(item, "Q"), number_in(property, "P")
                if value is not None and number is not None:
                    inverse[edge_key(value, number)] = edge
            elif (found := self._items.record(item)) and property in (record := found[1]).statements:
                reply[edge] = statements_in(record.statements[property], item, property, record.revision)
        for key, stored in self._file.look_up("inverse", "edge", "record", inverse).items():
            reply[inverse[key]] = _inverse_statements(inverse[key].property, stored)
        if self.info.selective:
            for edge in edges:
                if edge.inverse or self._items.may_lack(edge.item, edge.property):
                    reply[edge] = reply.get(edge, _UNKNOWN)._replace(complete=False)
        return reply

    @_reporting_damage
    def statements_of(self, items: Collection[ItemId]) -> Mapping[ItemId, Statements]:
        reply = {}
        for item in items:
            if (found := self._items.record(item)) and (record := found[1]).statements:
                held = record.statements.items()
                reply[item] = joined(
                    {key: statements_in(rows, item, key, record.revision) for key, rows in held}
                )
            if self.info.selective and self._items.may_lack(item):
                reply[item] = reply.get(item, _UNKNOWN)._replace(complete=False)
        return reply

    @_reporting_damage
    def describe(self, items: Collection[ItemId]) -> Mapping[ItemId, Item]:
        return surroundings.describe(items, self._items.nodes)

    def close(self) -> None:
        self._file.close()
        self._items.forget()


open_store = StoreSource


@lru_cache(maxsize=1 << 12)
def _namesakes(record: bytes) -> Namesakes:
    complete, rows = _decode_name(record)
    candidates = [Candidate(f"Q{item}", sitelinks, _KINDS[kind]) for item, sitelinks, kind in rows]
    return Namesakes(tuple(candidates[:MAX_NAMESAKES]), complete and len(rows) <= MAX_NAMESAKES)


@lru_cache(maxsize=1 << 8)
def _inverse_statements(property: PropertyId, record: bytes) -> Statements:
    complete, rows = _decode_inverse(record)
    found = [statement_of(f"Q{subject}", property, row, revision) for subject, row, revision in rows]
    return in_order(found, complete)
