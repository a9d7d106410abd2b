"""The walk behind `Source.describe`: from some items to those that place and class them."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple, Self, TypeAlias

from onefact.model import Item, ItemId, PropertyId
from onefact.sources.protocol import (
    INSTANCE_OF,
    MAX_CLASS_STEPS,
    MAX_PLACE_STEPS,
    PLACE_PROPERTIES,
    SUBCLASS_OF,
)


class Junction(NamedTuple):
    """An item and the items that each kind of step leads to."""

    item: Item
    places: tuple[ItemId, ...]
    classes: tuple[ItemId, ...]
    superclasses: tuple[ItemId, ...]

    @classmethod
    def of(cls, item: Item) -> Self:
        def values(*properties: PropertyId) -> tuple[ItemId, ...]:
            held = item.statements
            return tuple([s.value for key in properties for s in held.get(key, ()) if type(s.value) is str])

        return cls(item, values(*PLACE_PROPERTIES), values(INSTANCE_OF), values(SUBCLASS_OF))


FindJunctions: TypeAlias = Callable[[set[ItemId]], Collection[Junction]]
"""Gives the nodes of those items that exist."""


def describe(items: Collection[ItemId], find: FindJunctions) -> Mapping[ItemId, Item]:
    """Walk a step at a time, calling `find` once a step and never twice for an item."""
    asked = set(items)
    nodes = list(find(asked)) if asked else []

    def add(reached: set[ItemId]) -> Collection[Junction]:
        if not (new := reached - asked):
            return ()
        asked.update(new)
        found = find(new)
        nodes.extend(found)
        return found

    latest: Collection[Junction] = nodes
    for _ in range(MAX_PLACE_STEPS):
        if not (latest := add({place for node in latest for place in node.places})):
            break
    add({item for node in nodes for item in node.classes})
    latest = nodes
    for _ in range(MAX_CLASS_STEPS):
        latest = add({item for node in latest for item in node.superclasses})
    return {node.item.id: node.item for node in nodes}
