"""Items in the notation, one a line, each parsed when it is first asked for."""

import json
import re
from collections.abc import Iterator, Mapping

from onefact.model import ItemId, PropertyId, Statement, Text
from onefact.sources.notation import DEFAULT_SITELINKS, WrittenFacts, WrittenItem
from onefact.sources.protocol import DEMONYM

# A line gives these fields first and in this order, so that names can be indexed without parsing it.
_LINE = re.compile(
    r'^(Q\d+) = \{ label = "([^"]*)"(?:, aliases = (\[[^]]*]))?(?:, sitelinks = (\d+))?.*', re.MULTILINE
)
_DEMONYM = re.compile(rf' {DEMONYM} = "([^"]*)"')


class ItemLines(Mapping[ItemId, WrittenItem]):
    def __init__(self, text: str) -> None:
        self._lines = {line[1]: line for line in _LINE.finditer(text)}
        self._parsed: dict[ItemId, WrittenItem] = {}

    def __getitem__(self, item_id: ItemId) -> WrittenItem:
        if item_id not in self._parsed:
            facts = WrittenFacts()
            facts.read(self._lines[item_id][0])
            self._parsed[item_id] = facts.items[item_id]
        return self._parsed[item_id]

    def __contains__(self, item_id: object) -> bool:
        return item_id in self._lines

    def __iter__(self) -> Iterator[ItemId]:
        return iter(self._lines)

    def __len__(self) -> int:
        return len(self._lines)

    def names(self) -> dict[ItemId, WrittenItem]:
        """Every item with only its names and sitelinks."""
        items = {}
        for item_id, line in self._lines.items():
            aliases, sitelinks = json.loads(line[3]) if line[3] else [], int(line[4] or DEFAULT_SITELINKS)
            items[item_id] = item = WrittenItem(line[2], aliases, sitelinks=sitelinks)
            if demonym := _DEMONYM.search(line[0]):
                item.statements[DEMONYM] = [Statement(item_id, DEMONYM, Text(demonym[1]))]
        return items

    def mentioning(self, value: ItemId, property_id: PropertyId) -> list[ItemId]:
        """The items whose line has `value` after `property_id`, and before the next property."""
        written = re.compile(rf' {property_id} = (?:(?! P\d+ = ).)*"{value} ')
        return [
            key for key, line in self._lines.items() if f'"{value} ' in line[0] and written.search(line[0])
        ]
