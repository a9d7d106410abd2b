"""A source that holds a few facts in memory, for the starter and for tests."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple, Self

from onefact.model import Item, ItemId, Property, PropertyId, Text
from onefact.sources import property_names, protocol, surroundings
from onefact.sources.notation import WrittenFacts, WrittenItem
from onefact.sources.protocol import Candidate, Edge, NameKind, Namesakes, SourceInfo, Span, Statements
from onefact.sources.surroundings import Junction
from onefact.text import name_key

_MAX_EDITS = 2


class HeldFacts(NamedTuple):
    """Like `WrittenFacts`, for mappings that may read each entry on demand."""

    items: Mapping[ItemId, WrittenItem]
    properties: Mapping[PropertyId, Property]


class MemorySource:
    """Implements `Source`. Its facts never change, so threads can share it."""

    def __init__(
        self,
        facts: WrittenFacts | HeldFacts,
        *,
        crowded: bool = False,
        selective: bool = False,
        snapshot: str | None = None,
    ) -> None:
        self.facts = facts
        self._crowded = crowded
        self._selective = selective
        self._snapshot = snapshot
        self._nodes: dict[ItemId, Junction] = {}
        self._bearers: dict[str, dict[ItemId, Candidate]] = defaultdict(dict)
        self._spellings: dict[str, str] = {}
        self._edges: dict[Edge, Statements] = {}
        named = self._named_items()
        for item_id in sorted(named, key=_number):
            self._index_names(item_id, named[item_id])

    @classmethod
    def from_text(
        cls, *texts: str, crowded: bool = False, selective: bool = False, snapshot: str | None = None
    ) -> Self:
        """Read facts in the notation of `onefact.sources.notation`. A later text adds to an earlier one.

        The options are the fields of `SourceInfo`.
        """
        facts = WrittenFacts()
        for text in texts:
            facts.read(text)
        return cls(facts, crowded=crowded, selective=selective, snapshot=snapshot)

    def _named_items(self) -> Mapping[ItemId, WrittenItem]:
        """The items, of which only the names and sitelinks are read."""
        return self.facts.items

    def _possible_subjects(self, inverse: Edge) -> Iterable[ItemId]:
        """At least every item that has a statement on the edge."""
        return self.facts.items

    def _index_names(self, item_id: ItemId, item: WrittenItem) -> None:
        demonyms = [
            s.value.text for s in item.statements.get(protocol.DEMONYM, ()) if isinstance(s.value, Text)
        ]
        for kind, name in protocol.names_of(filter(None, [item.label]), item.title, item.aliases, demonyms):
            if key := name_key(name):
                self._bearers[key].setdefault(item_id, Candidate(item_id, item.sitelinks, kind))
                if item.sitelinks > protocol.OBSCURE_SITELINKS and kind is not NameKind.DEMONYM:
                    self._spellings.setdefault(key, name)

    def _along(self, edge: Edge) -> Statements:
        if edge not in self._edges:
            subjects = self._possible_subjects(edge) if edge.inverse else [edge.item]
            written = (self.facts.items[key].statements for key in subjects if key in self.facts.items)
            found = [s for held in written for s in held.get(edge.property, ())]
            self._edges[edge] = protocol.in_order(
                [s for s in found if not edge.inverse or s.value == edge.item]
            )
        return self._edges[edge]

    @cached_property
    def info(self) -> SourceInfo:
        items = self.facts.items
        content = [
            *(
                repr((key, i.label, sorted(i.aliases), i.description, i.title, i.sitelinks, i.whole))
                for key, i in items.items()
            ),
            *(repr(s) for i in items.values() for held in i.statements.values() for s in held),
            *(repr((p.id, p.label, sorted(p.aliases))) for p in self.facts.properties.values()),
        ]
        prominent = sum(item.sitelinks > protocol.OBSCURE_SITELINKS for item in items.values())
        return SourceInfo(
            kind="store",
            location="",
            fingerprint=hashlib.sha256("\n".join(sorted(content)).encode()).hexdigest(),
            crowded=self._crowded or prominent >= protocol.CROWDED_ITEMS,
            selective=self._selective,
            snapshot=self._snapshot,
        )

    def properties(self, ids: Collection[PropertyId]) -> Mapping[PropertyId, Property]:
        return {key: self.facts.properties[key] for key in ids if key in self.facts.properties}

    @cached_property
    def _property_names(self) -> dict[str, list[PropertyId]]:
        return property_names.index_property_names(self.facts.properties.values())

    def properties_named(self, spans: Collection[Span]) -> Mapping[Span, tuple[Property, ...]]:
        return {
            span: tuple(self.properties(ids).values())
            for span in spans
            if (ids := self._property_names.get(span.key))
        }

    def similar_properties(self, key: str) -> Sequence[Property]:
        names = property_names.nearest_names(key, list(self._property_names))
        return list(self.properties(property_names.first_bearers(names, self._property_names)).values())

    def names(self, spans: Collection[Span]) -> Mapping[Span, Namesakes]:
        return {span: self._namesakes(span.key) for span in spans if span.key in self._bearers}

    def _namesakes(self, key: str) -> Namesakes:
        found = sorted(self._bearers[key].values(), key=lambda candidate: -candidate.sitelinks)
        return Namesakes(tuple(found[: protocol.MAX_NAMESAKES]), len(found) <= protocol.MAX_NAMESAKES)

    def similar_names(self, key: str) -> Sequence[Span]:
        from rapidfuzz.distance import OSA

        return [
            Span(known, text)
            for known, text in self._spellings.items()
            if OSA.distance(key, known, score_cutoff=_MAX_EDITS) <= _MAX_EDITS
        ]

    def statements(self, edges: Collection[Edge]) -> Mapping[Edge, Statements]:
        reply = {}
        for edge in edges:
            if self._selective and (edge.inverse or edge.item not in self.facts.items):
                reply[edge] = self._along(edge)._replace(complete=False)
            elif (found := self._along(edge)).statements:
                reply[edge] = found
        return reply

    def _is_whole(self, item: ItemId) -> bool:
        return item in self.facts.items and self.facts.items[item].whole

    def statements_of(self, items: Collection[ItemId]) -> Mapping[ItemId, Statements]:
        reply = {}
        for item in items:
            written = self.facts.items.get(item)
            found = protocol.joined(self._own(item, written.statements if written else ()))
            if self._selective and not written:
                found = found._replace(complete=False)
            if found.statements or not found.complete:
                reply[item] = found
        return reply

    def _own(self, item: ItemId, properties: Collection[PropertyId]) -> dict[PropertyId, Statements]:
        replies = self.statements([Edge(item, key) for key in properties])
        return {edge.property: reply for edge, reply in replies.items()}

    def describe(self, items: Collection[ItemId]) -> Mapping[ItemId, Item]:
        return surroundings.describe(items, lambda ids: [self._node(i) for i in ids if i in self.facts.items])

    def _node(self, item_id: ItemId) -> Junction:
        if item_id not in self._nodes:
            written = self.facts.items[item_id]
            replies = self._own(item_id, protocol.DESCRIBING_PROPERTIES)
            item = Item(
                id=item_id,
                label=written.label or written.title,
                description=written.description,
                sitelinks=written.sitelinks,
                statements={key: reply.statements for key, reply in replies.items() if reply.statements},
                complete=all(reply.complete for reply in replies.values()),
                whole=written.whole,
            )
            self._nodes[item_id] = Junction.of(item)
        return self._nodes[item_id]

    def close(self) -> None:
        """There is nothing to release."""


def _number(item_id: ItemId) -> int:
    return int(item_id[1:])
