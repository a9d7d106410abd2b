"""Replays a recording of an earlier format, whose release asked for fewer facts than this one does."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from onefact.model import Item
from onefact.sources.live.edges import EDGES
from onefact.sources.live.inquiry import KeptInquiry, Key, Reply
from onefact.sources.live.items import ITEMS
from onefact.sources.live.names import NAMES
from onefact.sources.live.properties import PROPERTIES
from onefact.sources.live.replies import Replies
from onefact.sources.protocol import DESCRIBING_PROPERTIES, Edge, Namesakes, Statements


@dataclass(frozen=True)
class EarlierReplies(Replies):
    """Reads the recorded replies as the only facts known, so that a key that is lacking is not an error."""

    def get(self, inquiry: KeptInquiry[Key, Reply], keys: Collection[Key]) -> dict[Key, Reply]:
        stand_ins: dict[str, Any] = {
            PROPERTIES.kind: lambda key: None,
            NAMES.kind: lambda text: Namesakes((), complete=False),
            ITEMS.kind: lambda item: Item(item, None, None, 0, {}, complete=False),
            EDGES.kind: self._edge,
        }
        if inquiry.kind not in stand_ins:
            return super().get(inquiry, keys)
        found = self.saved(inquiry, keys)
        return {key: found[key] if key in found else stand_ins[inquiry.kind](key) for key in keys}

    def _edge(self, edge: Edge) -> Statements:
        if not edge.inverse and edge.property in DESCRIBING_PROPERTIES:
            item = self.saved(ITEMS, [edge.item]).get(edge.item)
            if item:
                return Statements(item.statements.get(edge.property, ()), item.complete)
        # A link that the recorded run never followed played no part in its answers, and plays none now.
        # One that it followed from other items may hide a rival here, so the reply is marked as cut.
        return Statements((), complete=EDGES.label(edge).partition(" ")[2] not in self._followed)

    @cached_property
    def _followed(self) -> set[str]:
        assert self.recording
        return {label.partition(" ")[2] for label in self.recording.keys(EDGES.kind)}
