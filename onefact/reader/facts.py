"""What one question knows of the source, and what it still wants to know.

Checks read facts as if all were at hand. One that is not reads as absent and is noted as wanted; the engine
fetches what a whole batch wants in one round, and runs the checks again until none wants more.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from datetime import date
from typing import TypeAlias, TypeVar, cast

from onefact.allowlists import Category
from onefact.model import Item, ItemId, Property, PropertyId, Statement, Time
from onefact.model.facts import Blank
from onefact.reader.lexicon.kinds import CATEGORIES_OF, ENDED_CLASSES, LIVING_CLASSES
from onefact.sources import Edge, Statements
from onefact.sources.protocol import (
    CONTINENT,
    COUNTRY,
    DESCRIBING_PROPERTIES,
    DISSOLVED,
    INSTANCE_OF,
    LOCATED_IN,
    MAX_CLASS_STEPS,
    MAX_PLACE_STEPS,
    SUBCLASS_OF,
)

Chain: TypeAlias = tuple[Statement, ...]
"""Statements that lead from one item to another."""

T = TypeVar("T")

_NOTHING = Statements(())


class Facts:
    def __init__(self, properties: Mapping[PropertyId, Property]) -> None:
        self.properties = properties
        self.wanted_edges: set[Edge] = set()
        self.wanted_items: set[ItemId] = set()
        self._misses = 0
        self._settled: dict[Hashable, object] = {}
        self._edges: dict[tuple[ItemId, PropertyId, bool], Statements] = {}
        self._items: dict[ItemId, Item | None] = {}
        self._surroundings: list[Mapping[ItemId, Item]] = []
        self._ancestries: dict[tuple[ItemId, PropertyId], dict[ItemId, Chain]] = {}
        self._places: dict[ItemId, dict[ItemId, Chain]] = {}
        self._categories: dict[ItemId, frozenset[Category]] = {}

    def learn_statements(self, reply: Mapping[Edge, Statements]) -> None:
        self._edges.update({edge: reply.get(edge, _NOTHING) for edge in self.wanted_edges})
        self._forget_wants()

    def learn_items(self, reply: Mapping[ItemId, Item]) -> None:
        self._items.update({item: reply.get(item) for item in self.wanted_items})
        self._surroundings.append(reply)
        self._forget_wants()

    def _forget_wants(self) -> None:
        self.wanted_edges, self.wanted_items = set(), set()

    def edge(self, item: ItemId, property_id: PropertyId, *, inverse: bool = False) -> Statements:
        found = self._edges.get((item, property_id, inverse))
        if found is not None:
            return found
        if not inverse and property_id in DESCRIBING_PROPERTIES and (known := self._items.get(item)):
            return Statements(known.statements.get(property_id, ()), known.complete)
        self.wanted_edges.add(Edge(item, property_id, inverse))
        self._misses += 1
        return _NOTHING

    def has_any(self, item: ItemId, ways: Iterable[tuple[PropertyId, bool]]) -> bool:
        replies = [self.edge(item, property_id, inverse=inverse) for property_id, inverse in ways]
        return any(reply.statements for reply in replies)

    def settled(self, key: Hashable, check: Callable[[], T]) -> T:
        """The check's result. One that wanted no facts cannot change, so it is not run again."""
        if key not in self._settled:
            misses, result = self._misses, check()
            if misses != self._misses:
                return result
            self._settled[key] = result
        return cast(T, self._settled[key])

    def statements(self, item: ItemId, properties: Iterable[PropertyId]) -> list[Statement]:
        return [statement for one in properties for statement in self.edge(item, one).statements]

    def item(self, item: ItemId) -> Item | None:
        if item not in self._items:
            self.wanted_items.add(item)
            self._misses += 1
        return self._items.get(item)

    def label(self, item: ItemId) -> str | None:
        described = self.item(item)
        return described.label if described else None

    def described(self, item: ItemId, property_id: PropertyId) -> tuple[Statement, ...]:
        known = self.item(item)
        return known.statements.get(property_id, ()) if known else ()

    def classes(self, item: ItemId) -> Mapping[ItemId, Chain]:
        """The item's classes and their ancestors, of every rank."""
        return self._ancestry(item, INSTANCE_OF, MAX_CLASS_STEPS + 1)

    def superclasses(self, item: ItemId) -> Mapping[ItemId, Chain]:
        return self._ancestry(item, SUBCLASS_OF, MAX_CLASS_STEPS)

    def _ancestry(self, item: ItemId, first: PropertyId, steps: int) -> Mapping[ItemId, Chain]:
        if self.item(item) is None:
            return {}
        if (item, first) not in self._ancestries:
            found: dict[ItemId, Chain] = {}
            level: list[tuple[ItemId, Chain]] = [(item, ())]
            for step in range(steps):
                following = first if step == 0 else SUBCLASS_OF
                level = [
                    (value, found.setdefault(value, (*chain, statement)))
                    for node, chain in level
                    for statement in self._nearby(node, following)
                    if isinstance(value := statement.value, str) and value not in found
                ]
            self._ancestries[item, first] = self._admit(found)
        return self._ancestries[item, first]

    def places(self, item: ItemId) -> Mapping[ItemId, Chain]:
        """The places that hold the item today, nearest first."""
        if self.item(item) is None:
            return {}
        if item not in self._places:
            found: dict[ItemId, Chain] = {item: ()}
            level: list[tuple[ItemId, Chain]] = [(item, ())]
            for _ in range(MAX_PLACE_STEPS):
                level = [
                    (value, found.setdefault(value, (*chain, statement)))
                    for node, chain in level
                    for statement in self._holders(node, chain, found)
                    if isinstance(value := statement.value, str) and value not in found
                ]
            del found[item]
            self._places[item] = self._admit(found)
        return self._places[item]

    def _holders(self, node: ItemId, chain: Chain, found: Mapping[ItemId, Chain]) -> Iterator[Statement]:
        # The nearest country and continent stand: France lies in Oceania too, but Paris does not.
        settled = {path[-1].property for path in found.values() if path and path[-1].subject != node}
        for property_id in (LOCATED_IN, COUNTRY, CONTINENT):
            if property_id == LOCATED_IN or property_id not in settled:
                yield from (s for s in self._nearby(node, property_id) if is_current(s))

    def _nearby(self, item: ItemId, property_id: PropertyId) -> tuple[Statement, ...]:
        known = self._items.get(item) or self._surrounding(item)
        return known.statements.get(property_id, ()) if known else ()

    def _surrounding(self, item: ItemId) -> Item | None:
        return next((reply[item] for reply in self._surroundings if item in reply), None)

    def _admit(self, found: dict[ItemId, Chain]) -> dict[ItemId, Chain]:
        """Items reached from a described one came with it, so they need no round of their own."""
        for item in found:
            if item not in self._items:
                self._items[item] = self._surrounding(item)
        return found

    def categories(self, item: ItemId) -> frozenset[Category]:
        """The broad categories of the item's classes; none if they are unknown."""
        if item not in self._categories:
            nearest: dict[Statement, int] = {}
            found = frozenset(
                category
                for ancestor, chain in self.classes(item).items()
                if ancestor in CATEGORIES_OF and nearest.setdefault(chain[0], len(chain)) == len(chain)
                for category in CATEGORIES_OF[ancestor]
            )
            if not found and self.described(item, SUBCLASS_OF):
                found = frozenset({"concept"})
            if item not in self._items:
                return found
            self._categories[item] = found
        return self._categories[item]

    def may_be(self, item: ItemId, categories: Iterable[Category]) -> bool:
        known = self.categories(item) if categories else None
        return not known or not known.isdisjoint(categories)

    def has_ended(self, item: ItemId) -> bool:
        if any(is_current(s) and s.value is not Blank.NONE for s in self.described(item, DISSOLVED)):
            return True
        classes = {
            statement.value for statement in self.described(item, INSTANCE_OF) if is_current(statement)
        }
        return not ENDED_CLASSES.isdisjoint(classes) and LIVING_CLASSES.isdisjoint(classes)


def is_current(statement: Statement) -> bool:
    ended = isinstance(statement.end, Time) or statement.end is Blank.UNKNOWN
    awaited = isinstance(statement.start, Time) and statement.start.year > date.today().year
    return not (statement.outranked or ended or awaited)
