"""The few hundred well-known items that `Reader()` reads with no download."""

from functools import cache
from importlib.resources import files

from onefact.sources.memory import MemorySource
from onefact.sources.notation import WrittenFacts

__all__ = ["open_starter"]

_PARTS = ("properties", "classes", "countries", "places", "people", "works")


@cache
def open_starter() -> MemorySource:
    facts = WrittenFacts()
    for part in _PARTS:
        facts.read((files(__name__) / f"{part}.toml").read_text(encoding="utf-8"))
    return MemorySource(facts, kind="starter")
