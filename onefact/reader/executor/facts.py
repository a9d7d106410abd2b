"""The facts that a batch of questions has read, and those that it still wants.

The executor reads facts as if all were at hand. One that is not reads as absent and is noted as wanted. The
pipeline fetches all that is wanted in one round, and runs each question again until it wants nothing. A
result that wanted nothing depends only on the source, so it is the same in any batch.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from datetime import date
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from onefact.allowlists import Category
from onefact.model import Blank, Item, ItemId, PropertyId, Statement
from onefact.reader.executor.properties import ENDINGS
from onefact.reader.logic.findings import Chain
from onefact.reader.logic.kinds import CATEGORIES_OF, ENDED_CLASSES, KINDS, LIVING_CLASSES
from onefact.reader.logic.times import is_after
from onefact.sources import Edge, Source, Statements
from onefact.sources.protocol import (
    CONTINENT,
    DESCRIBING_PROPERTIES,
    DISSOLVED,
    INSTANCE_OF,
    LOCATED_IN,
    MAX_CLASS_STEPS,
    MAX_PLACE_STEPS,
    PLACE_PROPERTIES,
    SUBCLASS_OF,
)

P = ParamSpec("P")
T = TypeVar("T")

_VANISHED = KINDS["historical country"].classes
_NOTHING = Statements(())


def remembered(compute: Callable[Concatenate["Facts", P], T]) -> Callable[Concatenate["Facts", P], T]:
    """Keep a result for the batch if it wanted no fact, and otherwise until those that it wanted are read."""

    @wraps(compute)
    def recall(facts: "Facts", /, *arguments: P.args, **options: P.kwargs) -> T:
        key = (compute, *arguments)
        result: T | None = facts.memory.get(key)
        if result is not None:
            return result
        unfinished: T | None = facts.provisional.get(key)
        if unfinished is not None:
            facts.misses += 1
            return unfinished
        misses, result = facts.misses, compute(facts, *arguments, **options)
        (facts.memory if misses == facts.misses else facts.provisional)[key] = result
        return result

    return recall


class Facts:
    def __init__(self, today: date) -> None:
        self.today = today
        self.misses = 0
        """How many times a fact has been read that was not at hand."""
        self.memory: dict[Hashable, Any] = {}
        self.provisional: dict[Hashable, Any] = {}
        self._wanted_edges: set[Edge] = set()
        self._wanted_items: set[ItemId] = set()
        self._edges: dict[tuple[ItemId, PropertyId, bool], Statements] = {}
        self._items: dict[ItemId, Item | None] = {}

    def fetch(self, source: Source) -> None:
        """Read what is wanted. On an endpoint items wait for statements, which bring more to describe."""
        edges, items = self._wanted_edges, self._wanted_items
        self._wanted_edges, self._wanted_items, self.provisional = set(), set(), {}
        if edges:
            reply = source.statements(edges)
            self._edges |= {edge: reply.get(edge, _NOTHING) for edge in edges}
        if items and not (edges and source.info.kind == "live"):
            self._items |= dict.fromkeys(items) | dict(source.describe(items))

    def edge(self, item: ItemId, property_id: PropertyId, *, inverse: bool = False) -> Statements:
        found = self._edges.get((item, property_id, inverse))
        if found is not None:
            return found
        if not inverse and property_id in DESCRIBING_PROPERTIES and (known := self._items.get(item)):
            return Statements(known.statements.get(property_id, ()), known.complete)
        self._wanted_edges.add(Edge(item, property_id, inverse))
        self.misses += 1
        return _NOTHING

    def statements(self, item: ItemId, properties: Iterable[PropertyId]) -> list[Statement]:
        return [statement for one in properties for statement in self.edge(item, one).statements]

    def item(self, item: ItemId) -> Item | None:
        if item not in self._items:
            self._wanted_items.add(item)
            self.misses += 1
        return self._items.get(item)

    def label(self, item: ItemId) -> str | None:
        described = self.item(item)
        return described.label if described else None

    def described(self, item: ItemId, property_id: PropertyId) -> tuple[Statement, ...]:
        """The item's statements for one of `DESCRIBING_PROPERTIES`."""
        known = self.item(item)
        return known.statements.get(property_id, ()) if known else ()

    @remembered
    def classes(self, item: ItemId) -> Mapping[ItemId, Chain]:
        """The item's classes and their ancestors, of every rank, nearest first."""
        return self._climb(
            item,
            MAX_CLASS_STEPS + 1,
            lambda node, _: self.described(node, INSTANCE_OF if node is item else SUBCLASS_OF),
        )

    @remembered
    def places(self, item: ItemId) -> Mapping[ItemId, Chain]:
        """The places that hold the item today, nearest first."""
        return self._climb(item, MAX_PLACE_STEPS, self._holders)

    def _holders(self, node: ItemId, found: Mapping[ItemId, Chain]) -> Iterator[Statement]:
        # The nearest country and continent stand: France lies in Oceania too, but Paris does not.
        settled = {chain[-1].property for chain in found.values() if chain and chain[-1].subject != node}
        # A vanished state lies in no country: British India is not in the United Kingdom.
        is_state = any(one.value in _VANISHED for one in self.described(node, INSTANCE_OF))
        for property_id in [CONTINENT] if is_state and self.has_ended(node) else PLACE_PROPERTIES:
            if property_id == LOCATED_IN or property_id not in settled:
                yield from filter(self.is_current, self.described(node, property_id))

    @staticmethod
    def _climb(
        item: ItemId, steps: int, upward: Callable[[ItemId, Mapping[ItemId, Chain]], Iterable[Statement]]
    ) -> dict[ItemId, Chain]:
        """Every item within `steps` of this one, with the shortest chain that leads to it."""
        found: dict[ItemId, Chain] = {item: ()}
        level: list[tuple[ItemId, Chain]] = [(item, ())]
        while level and len(level[0][1]) < steps:
            level = [
                (value, found.setdefault(value, (*chain, statement)))
                for node, chain in level
                for statement in upward(node, found)
                if isinstance(value := statement.value, str) and value not in found
            ]
        del found[item]
        return found

    @remembered
    def categories(self, item: ItemId) -> frozenset[Category]:
        """The broad categories of the item's classes; none if they are unknown."""
        nearest: dict[Statement, int] = {}
        found = frozenset(
            category
            for ancestor, chain in self.classes(item).items()
            if ancestor in CATEGORIES_OF and nearest.setdefault(chain[0], len(chain)) == len(chain)
            for category in CATEGORIES_OF[ancestor]
        )
        return frozenset({"concept"}) if not found and self.described(item, SUBCLASS_OF) else found

    def may_be(self, item: ItemId, categories: Iterable[Category]) -> bool:
        known = self.categories(item) if categories else None
        return not known or not known.isdisjoint(categories)

    @remembered
    def has_ended(self, item: ItemId) -> bool:
        if any(self.is_current(s) and s.value is not Blank.NONE for s in self.described(item, DISSOLVED)):
            return True
        classes = {s.value for s in self.described(item, INSTANCE_OF) if self.is_current(s)}
        return not ENDED_CLASSES.isdisjoint(classes) and LIVING_CLASSES.isdisjoint(classes)

    def is_current(self, statement: Statement) -> bool:
        """Whether it has the best rank, and holds today."""
        return not (statement.outranked or self.is_over(statement) or is_after(statement.start, self.today))

    def is_over(self, statement: Statement) -> bool:
        if statement.end is not None:
            return statement.end is not Blank.NONE and not is_after(statement.end, self.today)
        return any(
            key in ENDINGS and value is not Blank.NONE and not is_after(value, self.today)
            for key, value in statement.qualifiers
        )

    def sitelinks(self, item: ItemId) -> int:
        described = self.item(item)
        return described.sitelinks if described else 0
