"""The `Source` that reads a store."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property, lru_cache, wraps
from typing import Any, TypeVar

from msgspec import DecodeError
from msgspec.msgpack import Decoder

from onefact.model import Item, ItemId, Property, PropertyId
from onefact.sources import protocol
from onefact.sources.local import LocalSource
from onefact.sources.protocol import Candidate, Edge, NameKind, Namesakes, SourceInfo, Span, Statements
from onefact.sources.rows import StoredRow, statement_of
from onefact.sources.store import format, typos
from onefact.sources.store.connection import StoreFile
from onefact.support.errors import SourceUnavailable

Keys = TypeVar("Keys")
Reply = TypeVar("Reply")

_CACHED_RECORDS = 1 << 10
_KINDS = tuple(NameKind)
_decode_item = Decoder(format.ItemRecord).decode
_decode_rows = Decoder(list[StoredRow]).decode
_decode_name = Decoder(format.NameRecord).decode
_decode_inverse = Decoder(format.InverseRecord).decode
_decode_property = Decoder(format.PropertyRecord).decode


def _reporting_damage(method: Callable[[Any, Keys], Reply]) -> Callable[[Any, Keys], Reply]:
    @wraps(method)
    def read(source: "StoreSource", keys: Keys) -> Reply:
        try:
            return method(source, keys)
        except (DecodeError, LookupError, TypeError, ValueError) as error:
            raise SourceUnavailable(source._file.damage(error)) from None

    return read


class StoreSource(LocalSource):
    def __init__(self, path: protocol.StrPath) -> None:
        self._file = StoreFile(path)
        self.summary = self._file.summary
        self._record = lru_cache(_CACHED_RECORDS)(self._read_record)
        super().__init__(selective=self.summary.selective)

    @cached_property
    def info(self) -> SourceInfo:
        facts = self.summary
        return SourceInfo(
            "store",
            self._file.name,
            facts.fingerprint,
            facts.crowded,
            facts.selective,
            facts.snapshot,
            facts.pages,
        )

    @_reporting_damage
    def properties(self, ids: Collection[PropertyId]) -> Mapping[PropertyId, Property]:
        found = self._file.look_up("properties", "id", "record", ids)
        return {id: Property(id, *_decode_property(record)) for id, record in found.items()}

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

    def close(self) -> None:
        super().close()
        self._file.close()
        self._record.cache_clear()

    @_reporting_damage
    def _property_bearers(self, keys: Collection[str] | None) -> Mapping[str, Sequence[PropertyId]]:
        if keys is None:
            return self._all_property_bearers
        found = self._file.look_up("property_names", "key", "ids", keys)
        return {key: ids.split() for key, ids in found.items()}

    @cached_property
    def _all_property_bearers(self) -> Mapping[str, Sequence[PropertyId]]:
        return {key: ids.split() for key, ids in self._file.query("SELECT key, ids FROM property_names")}

    def _outline(self, item: ItemId) -> tuple[Item, Collection[PropertyId]] | None:
        if not (found := self._record(item)):
            return None
        sitelinks, record = found
        whole = record.revision is not None
        return Item(item, record.label, record.description, sitelinks, {}, True, whole), record.statements

    def _may_lack(self, item: ItemId, property_id: PropertyId | None = None) -> bool:
        found = self._record(item)
        return not found or (found[1].brief and property_id not in format.BRIEF_PROPERTIES)

    @_reporting_damage
    def _held(self, edges: Collection[Edge]) -> dict[Edge, Statements]:
        reply, inverse = {}, {}
        for edge in edges:
            item, property, is_inverse = edge
            if is_inverse:
                value, number = _number_in(item, "Q"), _number_in(property, "P")
                if value is not None and number is not None:
                    inverse[format.edge_key(value, number)] = edge
            elif (found := self._record(item)) and property in (record := found[1]).statements:
                rows = _decode_rows(record.statements[property])
                reply[edge] = protocol.in_order(
                    [statement_of(item, property, row, record.revision) for row in rows]
                )
        for key, stored in self._file.look_up("inverse", "edge", "record", inverse).items():
            reply[inverse[key]] = _inverse_statements(inverse[key].property, stored)
        return reply

    @_reporting_damage
    def _read_record(self, item: ItemId) -> tuple[int, format.ItemRecord] | None:
        found = self._file.query("SELECT sitelinks, record FROM items WHERE item = ?", _number_in(item, "Q"))
        return (found[0][0], _decode_item(found[0][1])) if found else None


open_store = StoreSource


def _number_in(entity_id: str, letter: str) -> int | None:
    """None for an id that no store can hold."""
    digits = entity_id[1:]
    is_id = entity_id[:1] == letter and digits.isdecimal() and len(digits) <= (12 if letter == "Q" else 7)
    return int(digits) if is_id else None


@lru_cache(maxsize=1 << 12)
def _namesakes(record: bytes) -> Namesakes:
    complete, rows = _decode_name(record)
    candidates = [Candidate(f"Q{item}", sitelinks, _KINDS[kind]) for item, sitelinks, kind in rows]
    return Namesakes(tuple(candidates), complete)


@lru_cache(maxsize=1 << 8)
def _inverse_statements(property: PropertyId, record: bytes) -> Statements:
    complete, rows = _decode_inverse(record)
    found = [statement_of(f"Q{subject}", property, row, revision) for subject, row, revision in rows]
    return protocol.in_order(found, complete)
