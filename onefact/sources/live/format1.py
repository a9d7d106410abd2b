"""Replays a recording of format 1, whose release asked for fewer facts than this one does."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from onefact.model import Item, ItemId, PropertyId
from onefact.sources.live.edges import EDGES
from onefact.sources.live.items import ITEMS
from onefact.sources.live.lookup import Key, Lookup, Reply
from onefact.sources.live.names import NAMES
from onefact.sources.live.properties import PROPERTIES, READABLE
from onefact.sources.live.replies import Replies
from onefact.sources.protocol import DESCRIBING_PROPERTIES, Edge, Namesakes, Statements


@dataclass(frozen=True)
class Format1Replies(Replies):
    """Reads the recorded replies as the only facts known, so that a key that is lacking is not an error."""

    def get(self, lookup: Lookup[Key, Reply], keys: Collection[Key]) -> dict[Key, Reply]:
        stand_ins: dict[str, Any] = {
            PROPERTIES.kind: lambda key: None,
            READABLE.kind: lambda key: True,
            NAMES.kind: lambda text: Namesakes((), complete=False),
            ITEMS.kind: self._item,
            EDGES.kind: self._edge,
        }
        if lookup.kind not in stand_ins:
            return super().get(lookup, keys)
        found = self.saved(lookup, keys)
        return {key: found[key] if key in found else stand_ins[lookup.kind](key) for key in keys}

    def _item(self, item: ItemId) -> Item:
        return Item(item, None, None, 0, {}, complete=False)

    def _edge(self, edge: Edge) -> Statements:
        if not edge.inverse and edge.property in DESCRIBING_PROPERTIES:
            item = self.saved(ITEMS, [edge.item]).get(edge.item)
            if item:
                return Statements(item.statements.get(edge.property, ()), item.complete)
        # A link that the recorded run never followed played no part in its answers, and plays none now.
        # One that it followed from other items may hide a rival here, so the reply is marked as cut.
        return Statements((), complete=(edge.property, edge.inverse) not in self._followed)

    @cached_property
    def _followed(self) -> set[tuple[PropertyId, bool]]:
        assert self.recording
        links = (label.partition(" ")[2] for label in self.recording.keys(EDGES.kind))
        return {(link.removeprefix("^"), link.startswith("^")) for link in links}
