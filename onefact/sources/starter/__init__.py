"""The well-known items that `Reader()` reads with no download.

The TOML files here are in the notation of `onefact.sources.notation`, one item a line (see `lines`). An item
lists all of its values for a property or leaves the property out, since part of a list would look unique;
classes and `_SAMPLED` are the exceptions. Sitelink counts are round stand-ins, one for each kind of thing.
"""

import hashlib
from collections.abc import Collection, Iterable, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import cast

from onefact.model import ItemId
from onefact.sources.memory import MemorySource
from onefact.sources.notation import WrittenFacts, WrittenItem
from onefact.sources.protocol import Edge, SourceInfo, Statements
from onefact.sources.starter.lines import ItemLines

__all__ = ["open_starter"]

_SNAPSHOT = "2025-06-01"
# Position held, educated at, occupation, cast member, award received and member of.
_SAMPLED = ("P39", "P69", "P106", "P161", "P166", "P463")
# Spouse, citizenship, official language, currency, child, border, founder, part and sibling.
_SHORT_LISTS = ("P26", "P27", "P37", "P38", "P40", "P47", "P112", "P527", "P3373")
# Who has an item as their father is known in full where that item lists its children, and so on.
_MIRRORS = {"P22": "P40", "P25": "P40", "P47": "P47", "P463": "P527", "P3373": "P3373"}
_CAPITAL, _SPOUSE = "P36", "P26"


class StarterSource(MemorySource):
    def __init__(self, properties: str, items: str) -> None:
        self._texts, self._lines = (properties, items), ItemLines(items)
        # The items are only read, which `ItemLines` does on demand.
        facts = WrittenFacts(cast(dict[ItemId, WrittenItem], self._lines))
        facts.read(properties)
        super().__init__(facts)

    @cached_property
    def info(self) -> SourceInfo:
        fingerprint = hashlib.sha256("".join(self._texts).encode()).hexdigest()
        return SourceInfo("starter", "", fingerprint, crowded=False, snapshot=_SNAPSHOT)

    def statements(self, edges: Collection[Edge]) -> Mapping[Edge, Statements]:
        # In a whole record, a list that was left out would otherwise look empty.
        lists = (e for e in edges if not e.inverse and e.property in _SHORT_LISTS and e.item in self._lines)
        left_out = [edge for edge in lists if self._lines[edge.item].whole]
        return dict.fromkeys(left_out, Statements((), complete=False)) | {
            edge: reply._replace(complete=reply.complete and self._lists_all(edge))
            for edge, reply in super().statements(edges).items()
        }

    def _lists_all(self, edge: Edge) -> bool:
        """Whether the values held are all that there are. Ridley Scott's few films here are not."""
        if not edge.inverse:
            return edge.property not in _SAMPLED
        mirror = _MIRRORS.get(edge.property)
        return edge.property in (_CAPITAL, _SPOUSE) or (
            edge.item in self._lines and mirror in self._lines[edge.item].statements
        )

    def _named_items(self) -> Mapping[ItemId, WrittenItem]:
        return self._lines.names()

    def _possible_subjects(self, inverse: Edge) -> Iterable[ItemId]:
        return self._lines.mentioning(inverse.item, inverse.property)


@cache
def open_starter() -> StarterSource:
    texts = {file.stem: file.read_text("utf-8") for file in sorted(Path(__file__).parent.glob("*.toml"))}
    return StarterSource(texts.pop("properties"), "".join(texts.values()))
