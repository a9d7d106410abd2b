"""A source that holds a few facts in memory, for the starter and for tests."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Self

from onefact.model import Item, ItemId, Property, PropertyId, Text
from onefact.sources import protocol
from onefact.sources.local import LocalSource, index_property_names
from onefact.sources.notation import WrittenFacts, WrittenItem
from onefact.sources.protocol import Candidate, Edge, NameKind, Namesakes, SourceInfo, Span, Statements
from onefact.text import name_key

_MAX_EDITS = 2


class MemorySource(LocalSource):
    """Its facts never change, so threads can share it."""

    def __init__(
        self,
        facts: WrittenFacts,
        *,
        crowded: bool = False,
        selective: bool = False,
        snapshot: str | None = None,
    ) -> None:
        super().__init__(selective=selective)
        self.facts = facts
        self._crowded = crowded
        self._snapshot = snapshot
        self._bearers: dict[str, list[Candidate]] = defaultdict(list)
        self._spellings: dict[str, str] = {}
        self._edges: dict[Edge, Statements] = {}
        named = self._named_items()
        for item_id in sorted(named, key=lambda key: int(key[1:])):
            self._index_names(item_id, named[item_id])

    @classmethod
    def from_text(cls, *texts: str, **options: Any) -> Self:
        """Read facts in the notation of `onefact.sources.notation`. A later text adds to an earlier one.

        The options are the fields of `SourceInfo`.
        """
        facts = WrittenFacts()
        for text in texts:
            facts.read(text)
        return cls(facts, **options)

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
                self._bearers[key].append(Candidate(item_id, item.sitelinks, kind))
                if item.sitelinks > protocol.OBSCURE_SITELINKS and kind is not NameKind.DEMONYM:
                    self._spellings.setdefault(key, name)

    def _held(self, edges: Collection[Edge]) -> dict[Edge, Statements]:
        for edge in (edge for edge in edges if edge not in self._edges):
            subjects = self._possible_subjects(edge) if edge.inverse else [edge.item]
            written = (self.facts.items[key].statements for key in subjects if key in self.facts.items)
            found = (s for held in written for s in held.get(edge.property, ()))
            self._edges[edge] = protocol.in_order(
                [s for s in found if not edge.inverse or s.value == edge.item]
            )
        return {edge: self._edges[edge] for edge in edges if self._edges[edge].statements}

    def _outline(self, item: ItemId) -> tuple[Item, Collection[PropertyId]] | None:
        if not (one := self.facts.items.get(item)):
            return None
        bare = Item(item, one.label or one.title, one.description, one.sitelinks, {}, whole=one.whole)
        return bare, one.statements

    def _property_bearers(self, keys: Collection[str] | None) -> Mapping[str, Sequence[PropertyId]]:
        return self._property_names

    @cached_property
    def info(self) -> SourceInfo:
        items = self.facts.items
        content = [repr((p.id, p.label, sorted(p.aliases))) for p in self.facts.properties.values()]
        for key, i in items.items():
            content.append(
                repr((key, i.label, sorted(i.aliases), i.description, i.title, i.sitelinks, i.whole))
            )
            content += (repr(statement) for held in i.statements.values() for statement in held)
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
        return index_property_names(self.facts.properties.values())

    def names(self, spans: Collection[Span]) -> Mapping[Span, Namesakes]:
        return {span: protocol.ranked(self._bearers[span.key]) for span in spans if span.key in self._bearers}

    def similar_names(self, key: str) -> Sequence[Span]:
        from rapidfuzz.distance import OSA

        return [
            Span(known, text)
            for known, text in self._spellings.items()
            if OSA.distance(key, known, score_cutoff=_MAX_EDITS) <= _MAX_EDITS
        ]
