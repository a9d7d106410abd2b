"""The `Source` that reads a SPARQL endpoint."""

from collections.abc import Callable, Collection, Mapping, Sequence

from onefact.model import Item, ItemId, Property, PropertyId
from onefact.sources.live import sparql
from onefact.sources.live.edges import EDGES
from onefact.sources.live.items import ITEMS, STEPS, SURROUNDINGS
from onefact.sources.live.names import NAMES
from onefact.sources.live.properties import PROPERTIES
from onefact.sources.live.replies import Replies
from onefact.sources.protocol import Edge, Namesakes, SourceInfo, Span, Statements

_PROBE = sparql.select("?label", "wd:P31 rdfs:label ?label", 1)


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
            self._replies.client.select(_PROBE.text)

    def properties(self, ids: Collection[PropertyId]) -> Mapping[PropertyId, Property]:
        return {key: found for key, found in self._replies.get(PROPERTIES, ids).items() if found}

    def properties_named(self, spans: Collection[Span]) -> Mapping[Span, tuple[Property, ...]]:
        raise NotImplementedError

    def similar_properties(self, key: str) -> Sequence[Property]:
        return ()

    def statements_of(self, items: Collection[ItemId]) -> Mapping[ItemId, Statements]:
        raise NotImplementedError

    def names(self, spans: Collection[Span]) -> Mapping[Span, Namesakes]:
        replies = self._replies.get(NAMES, {span.text for span in spans if span.key})
        return {span: found for span in spans if (found := replies.get(span.text)) and found != Namesakes(())}

    def similar_names(self, key: str) -> Sequence[Span]:
        return ()

    def statements(self, edges: Collection[Edge]) -> Mapping[Edge, Statements]:
        replies = self._replies.get(EDGES, edges)
        return {edge: found for edge, found in replies.items() if found != Statements(())}

    def describe(self, items: Collection[ItemId]) -> Mapping[ItemId, Item]:
        described, missing = _walk(items, lambda ids: self._replies.saved(ITEMS, ids))
        if not missing:
            return described
        # This usually leaves the second walk nothing to request. If not, it goes a step at a time.
        self._replies.foresee(SURROUNDINGS, ITEMS, missing)
        return _walk(items, lambda ids: self._replies.get(ITEMS, ids))[0]

    def close(self) -> None:
        if self._replies.cache:
            self._replies.cache.close()


def _walk(
    start: Collection[ItemId], look_up: Callable[[set[ItemId]], Mapping[ItemId, Item | None]]
) -> tuple[dict[ItemId, Item], set[ItemId]]:
    """The items that `STEPS` reach, and the ids for which `look_up` had no reply."""
    reached = set(start)
    replies = dict(look_up(reached))
    for properties in STEPS:
        onward = {
            statement.value
            for item in filter(None, replies.values())
            for key in properties
            for statement in item.statements.get(key, ())
            if isinstance(statement.value, str)
        }
        replies |= look_up(onward - reached)
        reached |= onward
    return {
        key: item._replace(whole=True) for key, item in sorted(replies.items()) if item
    }, reached - replies.keys()
