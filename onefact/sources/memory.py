"""A source that holds a few facts in memory, for the starter and for tests."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Literal, Self

from onefact.model import Item, ItemId, Property, PropertyId, Statement, Text
from onefact.sources import protocol
from onefact.sources.notation import WrittenFacts, WrittenItem
from onefact.sources.protocol import Candidate, Edge, NameKind, Namesakes, SourceInfo, Span, Statements
from onefact.text import name_key

_CLOSING_PARENTHESIS = re.compile(r"\s+\([^()]*\)$")
_MAX_EDITS = 2


class MemorySource:
    """Implements `Source`. Nothing changes after it is made, so threads can share it."""

    def __init__(
        self, facts: WrittenFacts, *, crowded: bool = False, kind: Literal["starter", "store"] = "store"
    ) -> None:
        self.facts = facts
        self._crowded = crowded
        self._kind = kind
        self._bearers: dict[str, dict[ItemId, NameKind]] = defaultdict(dict)
        self._spellings: dict[str, str] = {}
        self._edges: dict[Edge, list[Statement]] = defaultdict(list)
        for item_id in sorted(facts.items, key=_number):
            self._index(item_id, facts.items[item_id])

    @classmethod
    def from_text(cls, *texts: str, crowded: bool = False) -> Self:
        """Read facts in the notation of `onefact.sources.notation`. A later text adds to an earlier one.

        `crowded` makes the reader as wary of chance names as it is on the whole of Wikidata.
        """
        facts = WrittenFacts()
        for text in texts:
            facts.read(text)
        return cls(facts, crowded=crowded)

    def _index(self, item_id: ItemId, item: WrittenItem) -> None:
        for name, kind in _names(item):
            if key := name_key(name):
                self._bearers[key].setdefault(item_id, kind)
                if item.sitelinks > protocol.OBSCURE_SITELINKS and kind is not NameKind.DEMONYM:
                    self._spellings.setdefault(key, name)
        for property_id, statements in item.statements.items():
            for statement in sorted(statements, key=lambda s: (not s.preferred, repr(s))):
                self._edges[Edge(item_id, property_id)].append(statement)
                if isinstance(statement.value, str):
                    self._edges[Edge(statement.value, property_id, inverse=True)].append(statement)

    @cached_property
    def info(self) -> SourceInfo:
        items = self.facts.items
        content = [
            *(
                repr((key, i.label, sorted(i.aliases), i.description, i.title, i.sitelinks))
                for key, i in items.items()
            ),
            *(repr(statements) for edge, statements in self._edges.items() if not edge.inverse),
            *(repr((p.id, p.label, sorted(p.aliases))) for p in self.facts.properties.values()),
        ]
        prominent = sum(item.sitelinks > protocol.OBSCURE_SITELINKS for item in items.values())
        return SourceInfo(
            kind=self._kind,
            location="",
            fingerprint=hashlib.sha256("\n".join(sorted(content)).encode()).hexdigest(),
            crowded=self._crowded or prominent >= protocol.CROWDED_ITEMS,
        )

    def properties(self, ids: Collection[PropertyId]) -> Mapping[PropertyId, Property]:
        return {key: self.facts.properties[key] for key in ids if key in self.facts.properties}

    def names(self, spans: Collection[Span]) -> Mapping[Span, Namesakes]:
        return {span: self._namesakes(span.key) for span in spans if span.key in self._bearers}

    def _namesakes(self, key: str) -> Namesakes:
        found = [Candidate(i, self.facts.items[i].sitelinks, kind) for i, kind in self._bearers[key].items()]
        found.sort(key=lambda candidate: -candidate.sitelinks)
        return Namesakes(tuple(found[: protocol.MAX_NAMESAKES]), len(found) <= protocol.MAX_NAMESAKES)

    def similar_names(self, key: str) -> Sequence[Span]:
        from rapidfuzz.distance import OSA

        return [
            Span(known, text)
            for known, text in self._spellings.items()
            if OSA.distance(key, known, score_cutoff=_MAX_EDITS) <= _MAX_EDITS
        ]

    def statements(self, edges: Collection[Edge]) -> Mapping[Edge, Statements]:
        return {
            edge: Statements(tuple(found[: protocol.MAX_STATEMENTS]), len(found) <= protocol.MAX_STATEMENTS)
            for edge in edges
            if (found := self._edges.get(edge))
        }

    def describe(self, items: Collection[ItemId]) -> Mapping[ItemId, Item]:
        reached = self._within(items, protocol.PLACE_PROPERTIES, protocol.MAX_PLACE_STEPS)
        reached = self._within(reached, [protocol.INSTANCE_OF], 1)
        reached = self._within(reached, [protocol.SUBCLASS_OF], protocol.MAX_CLASS_STEPS)
        return {key: self._described(key) for key in sorted(reached & self.facts.items.keys(), key=_number)}

    def _within(self, items: Iterable[ItemId], along: Sequence[PropertyId], steps: int) -> set[ItemId]:
        reached = frontier = set(items)
        for _ in range(steps):
            replies = self.statements([Edge(item, property_id) for item in frontier for property_id in along])
            values = (statement.value for reply in replies.values() for statement in reply.statements)
            frontier = {value for value in values if isinstance(value, str)} - reached
            reached = reached | frontier
        return reached

    def _described(self, item_id: ItemId) -> Item:
        item = self.facts.items[item_id]
        replies = self.statements([Edge(item_id, key) for key in protocol.DESCRIBING_PROPERTIES])
        return Item(
            id=item_id,
            label=item.label or item.title,
            description=item.description,
            sitelinks=item.sitelinks,
            statements={edge.property: reply.statements for edge, reply in replies.items()},
            complete=all(reply.complete for reply in replies.values()),
        )

    def close(self) -> None:
        """There is nothing to release."""


def _names(item: WrittenItem) -> Iterator[tuple[str, NameKind]]:
    if item.label:
        yield item.label, NameKind.LABEL
    if item.title:
        yield item.title, NameKind.TITLE
        yield _CLOSING_PARENTHESIS.sub("", item.title), NameKind.TITLE
    for alias in sorted(item.aliases):
        yield alias, NameKind.ALIAS
    for statement in item.statements.get(protocol.DEMONYM, ()):
        if isinstance(statement.value, Text):
            yield statement.value.text, NameKind.DEMONYM


def _number(item_id: ItemId) -> int:
    return int(item_id[1:])
