"""The `Source` that reads a SPARQL endpoint."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TypeVar

from onefact.model import Blank, Item, ItemId, Property, PropertyId, Statement, Text
from onefact.sources import surroundings
from onefact.sources.live import sparql
from onefact.sources.live.edges import EDGES, RECORDS
from onefact.sources.live.items import ITEMS
from onefact.sources.live.names import NAMES
from onefact.sources.live.properties import PROPERTIES, PROPERTY_NAMES, READABLE
from onefact.sources.live.replies import Replies
from onefact.sources.protocol import Edge, Namesakes, SourceInfo, Span, Statements
from onefact.sources.surroundings import Node

PROBE = sparql.select("?label", "wd:P31 rdfs:label ?label", 1)

Key = TypeVar("Key")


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
        return self._readable(self._replies.get(EDGES, edges))

    def statements_of(self, items: Collection[ItemId]) -> Mapping[ItemId, Statements]:
        return self._readable(self._replies.get(RECORDS, items))

    def describe(self, items: Collection[ItemId]) -> Mapping[ItemId, Item]:
        described = surroundings.describe(items, self._nodes)
        held = (found for item in described.values() for found in item.statements.values())
        if not (unread := self._unread_properties(held)):
            return described
        return {
            key: item._replace(
                statements={p: _without(unread, found) for p, found in item.statements.items()}
            )
            for key, item in described.items()
        }

    def close(self) -> None:
        if self._replies.cache:
            self._replies.cache.close()

    def _nodes(self, items: Collection[ItemId]) -> list[Node]:
        return [Node.of(item) for item in self._replies.get(ITEMS, items).values() if item]

    def _readable(self, replies: Mapping[Key, Statements]) -> dict[Key, Statements]:
        """Less the values of types that are not read, and less the keys that then have nothing."""
        if unread := self._unread_properties(reply.statements for reply in replies.values()):
            replies = {
                key: Statements(_without(unread, found), uncut) for key, (found, uncut) in replies.items()
            }
        return {key: reply for key, reply in replies.items() if reply != Statements(())}

    def _unread_properties(self, groups: Iterable[Iterable[Statement]]) -> set[PropertyId]:
        """In RDF an external id looks like any string, and a blank has no type, so the property must say."""
        doubtful = {
            key
            for statements in groups
            for statement in statements
            for key, value in ((statement.property, statement.value), *statement.qualifiers)
            if isinstance(value, Text | Blank)
        }
        return {key for key, readable in self._replies.get(READABLE, doubtful).items() if not readable}


def _without(properties: Collection[PropertyId], statements: Iterable[Statement]) -> tuple[Statement, ...]:
    return tuple(
        statement._replace(
            qualifiers=tuple(pair for pair in statement.qualifiers if pair[0] not in properties)
        )
        for statement in statements
        if statement.property not in properties
    )
