"""The few hundred well-known items that `Reader()` reads with no download.

The TOML files here are in the notation of `onefact.sources.notation`. An item lists all of today's values
for a property or leaves the property out, since part of a list would look unique. Classes and occupations
are the exception. Sitelink counts are round stand-ins, one for each kind of thing.
"""

from collections.abc import Collection, Mapping
from functools import cache
from importlib.resources import files

from onefact.sources.memory import MemorySource
from onefact.sources.notation import WrittenFacts
from onefact.sources.protocol import Edge, Statements

__all__ = ["open_starter"]

_CAPITAL, _SPOUSE, _OCCUPATION = "P36", "P26", "P106"


class StarterSource(MemorySource):
    def statements(self, edges: Collection[Edge]) -> Mapping[Edge, Statements]:
        found = super().statements(edges)
        return {edge: reply._replace(complete=_is_whole(edge)) for edge, reply in found.items()}


def _is_whole(edge: Edge) -> bool:
    """The starter holds one film by Ridley Scott, which must not look like his only one."""
    return edge.property in (_CAPITAL, _SPOUSE) if edge.inverse else edge.property != _OCCUPATION


@cache
def open_starter() -> StarterSource:
    facts = WrittenFacts()
    for file in sorted(files(__name__).iterdir(), key=lambda file: file.name):
        if file.name.endswith(".toml"):
            facts.read(file.read_text(encoding="utf-8"))
    return StarterSource(facts, kind="starter")
