"""Fetches the facts that a judge may consult."""

from collections.abc import Collection

from onefact.harness.scoring.attempt import Node
from onefact.model import Item
from onefact.sources import Source, Span
from onefact.sources.protocol import INSTANCE_OF, PLACE_PROPERTIES, SUBCLASS_OF, NameKind
from onefact.text import name_key

_LONGEST_NAME = 250


def fetch_nodes(source: Source | None, items: Collection[str]) -> dict[str, Node]:
    if source is None or not items:
        return {}
    return {key: _node(item) for key, item in source.describe(sorted(items)).items()}


def _node(item: Item) -> Node:
    links = {
        via: tuple(
            statement.value
            for statement in item.statements[via]
            if isinstance(statement.value, str) and not (statement.outranked and via in PLACE_PROPERTIES)
        )
        for via in (INSTANCE_OF, SUBCLASS_OF, *PLACE_PROPERTIES)
        if via in item.statements
    }
    return Node(label=item.label, links=links)


def bearers(source: Source | None, names: Collection[str]) -> dict[str, tuple[list[str], bool]]:
    """The items that bear each name, most prominent first, and whether that is all of them."""
    spans = [
        Span(key, name) for name in sorted(names) if len(name) <= _LONGEST_NAME and (key := name_key(name))
    ]
    if source is None or not spans:
        return {}
    return {
        span.text: ([c.item for c in found.candidates if c.kind != NameKind.DEMONYM], found.complete)
        for span, found in source.names(spans).items()
    }


def link_unique(source: Source | None, names: Collection[str]) -> dict[str, str]:
    """The item of each name that exactly one item bears."""
    return {
        name: items[0]
        for name, (items, complete) in bearers(source, names).items()
        if complete and len(items) == 1
    }
