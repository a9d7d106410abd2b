"""What the store and the memory source do alike, given the records and indexes that each holds."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache

from onefact.model import Item, ItemId, Property, PropertyId
from onefact.sources import surroundings
from onefact.sources.protocol import DESCRIBING_PROPERTIES, Edge, Source, Span, Statements, joined
from onefact.sources.surroundings import Junction
from onefact.text import name_key

MAX_SIMILAR_PROPERTIES = 5
_MIN_SIMILARITY = 70
_CACHED_ITEMS = 1 << 14
_UNKNOWN = Statements((), complete=False)


def index_property_names(properties: Iterable[Property]) -> dict[str, list[PropertyId]]:
    """The properties that bear each `name_key`: those with it as their label first, then by number."""
    ordered = sorted(properties, key=lambda property: int(property.id[1:]))
    labels = [(property.label, property.id) for property in ordered]
    aliases = [(alias, property.id) for property in ordered for alias in property.aliases]
    index: dict[str, list[PropertyId]] = {}
    for name, property_id in labels + aliases:
        if (key := name_key(name)) and property_id not in (bearers := index.setdefault(key, [])):
            bearers.append(property_id)
    return index


class LocalSource(Source, ABC):
    def __init__(self, *, selective: bool) -> None:
        self._selective = selective
        self._junction = lru_cache(_CACHED_ITEMS)(self._read_junction)

    @abstractmethod
    def _property_bearers(self, keys: Collection[str] | None) -> Mapping[str, Sequence[PropertyId]]:
        """The entries of `index_property_names` for at least these keys, or all of them."""

    @abstractmethod
    def _outline(self, item: ItemId) -> tuple[Item, Collection[PropertyId]] | None:
        """The item without its statements, and the properties for which it has some."""

    @abstractmethod
    def _held(self, edges: Collection[Edge]) -> dict[Edge, Statements]:
        """The replies for the edges that have statements."""

    def _may_lack(self, item: ItemId, property_id: PropertyId | None = None) -> bool:
        """Whether a selective source may lack the item's statements for this property, or for any."""
        return not self._outline(item)

    def properties_named(self, spans: Collection[Span]) -> Mapping[Span, tuple[Property, ...]]:
        index = self._property_bearers({span.key for span in spans})
        bearers = {span: index[span.key] for span in spans if span.key in index}
        found = self.properties({key for ids in bearers.values() for key in ids})
        return {span: tuple(found[key] for key in ids if key in found) for span, ids in bearers.items()}

    def similar_properties(self, key: str) -> Sequence[Property]:
        from rapidfuzz.fuzz import ratio
        from rapidfuzz.process import extract

        index = self._property_bearers(None)
        matches = extract(key, list(index), scorer=ratio, score_cutoff=_MIN_SIMILARITY, limit=None)
        ranked = sorted((-score, name) for name, score, _ in matches)
        ids = list(dict.fromkeys(one for _, name in ranked for one in index[name]))[:MAX_SIMILAR_PROPERTIES]
        return list(filter(None, map(self.properties(ids).get, ids)))

    def statements(self, edges: Collection[Edge]) -> Mapping[Edge, Statements]:
        reply = self._held(edges)
        for edge in edges if self._selective else ():
            if edge.inverse or self._may_lack(edge.item, edge.property):
                reply[edge] = reply.get(edge, _UNKNOWN)._replace(complete=False)
        return reply

    def statements_of(self, items: Collection[ItemId]) -> Mapping[ItemId, Statements]:
        reply = {}
        for item in items:
            outline = self._outline(item)
            found = joined(self._own(item, outline[1] if outline else ()))
            if self._selective and self._may_lack(item):
                found = found._replace(complete=False)
            if found.statements or not found.complete:
                reply[item] = found
        return reply

    def describe(self, items: Collection[ItemId]) -> Mapping[ItemId, Item]:
        return surroundings.describe(items, lambda ids: list(filter(None, map(self._junction, ids))))

    def close(self) -> None:
        self._junction.cache_clear()

    def _own(self, item: ItemId, properties: Iterable[PropertyId]) -> dict[PropertyId, Statements]:
        replies = self.statements([Edge(item, key) for key in properties])
        return {edge.property: reply for edge, reply in replies.items()}

    def _read_junction(self, item: ItemId) -> Junction | None:
        if not (outline := self._outline(item)):
            return None
        bare, properties = outline
        replies = self._own(item, [key for key in DESCRIBING_PROPERTIES if key in properties])
        statements = {key: reply.statements for key, reply in replies.items()}
        return Junction.of(
            bare._replace(statements=statements, complete=all(r.complete for r in replies.values()))
        )
