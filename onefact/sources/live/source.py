"""The `Source` that reads a SPARQL endpoint."""

from collections.abc import Collection, Mapping, Sequence

from onefact.model import Item, ItemId, Property, PropertyId
from onefact.sources import surroundings
from onefact.sources.live import sparql
from onefact.sources.live.edges import EDGES
from onefact.sources.live.inquiry import Key
from onefact.sources.live.items import ITEMS, RECORDS
from onefact.sources.live.names import NAMES
from onefact.sources.live.properties import PROPERTIES, PROPERTY_NAMES
from onefact.sources.live.replies import Replies
from onefact.sources.protocol import Edge, Namesakes, SourceInfo, Span, Statements
from onefact.sources.surroundings import Junction

PROBE = sparql.select("?label", "wd:P31 rdfs:label ?label", 1)


class LiveSource:
    def __init__(self, replies: Replies) -> None:
        self._replies = replies
        self.info = SourceInfo("live", replies.endpoint, fingerprint=None, crowded=True)

    @property
    def requests(self) -> int:
        """How many have been sent, retries included."""
        return self._replies.client.requests if self._replies.client else 0

    def check(self) -> None:
        """Raise `SourceUnavailable` unless the endpoint responds now. Offline or in a replay, ask nothing."""
        if self._replies.client:
            self._replies.client.select(PROBE.text)

    def properties(self, ids: Collection[PropertyId]) -> Mapping[PropertyId, Property]:
        return {key: found for key, found in self._replies.get(PROPERTIES, ids).items() if found}

    def properties_named(self, spans: Collection[Span]) -> Mapping[Span, tuple[Property, ...]]:
        bearers = self._replies.get(PROPERTY_NAMES, {span.text for span in spans if span.key})
        found = self.properties({key for ids in bearers.values() for key in ids})
        named = {
            span: tuple(found[key] for key in bearers.get(span.text, ()) if key in found) for span in spans
        }
        return {span: properties for span, properties in named.items() if properties}

    def similar_properties(self, key: str) -> Sequence[Property]:
        return ()

    def names(self, spans: Collection[Span]) -> Mapping[Span, Namesakes]:
        replies = self._replies.get(NAMES, {span.text for span in spans if span.key})
        return {span: found for span in spans if (found := replies.get(span.text)) and found != Namesakes(())}

    def similar_names(self, key: str) -> Sequence[Span]:
        return ()

    def statements(self, edges: Collection[Edge]) -> Mapping[Edge, Statements]:
        return _held(self._replies.get(EDGES, edges))

    def statements_of(self, items: Collection[ItemId]) -> Mapping[ItemId, Statements]:
        return _held(self._replies.get(RECORDS, items))

    def describe(self, items: Collection[ItemId]) -> Mapping[ItemId, Item]:
        return surroundings.describe(items, self._nodes)

    def close(self) -> None:
        if self._replies.cache:
            self._replies.cache.close()

    def _nodes(self, items: Collection[ItemId]) -> list[Junction]:
        return [Junction.of(item) for item in self._replies.get(ITEMS, items).values() if item]


def _held(replies: Mapping[Key, Statements]) -> dict[Key, Statements]:
    return {key: reply for key, reply in replies.items() if reply != Statements(())}
