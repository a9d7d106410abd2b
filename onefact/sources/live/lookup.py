"""What a kind of look-up must provide for its replies to be batched, cached and recorded."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from onefact.sources.live.sparql import Query, Row

Key = TypeVar("Key")
Reply = TypeVar("Reply")


@dataclass(frozen=True, kw_only=True)
class Lookup(Generic[Key, Reply]):
    kind: str
    """Its name in a recording."""
    label: Callable[[Key], str]
    """A key's name in a recording."""
    query: Callable[[Sequence[Key]], Query]
    read: Callable[[Sequence[Key], Sequence[Row], bool], Mapping[Key, Reply]]
    """A reply for every key, from the rows and whether they are complete."""
    decode: Callable[[str], Reply]
    """A reply from its JSON; raises `ValueError` for anything else."""
    capacity: int
    """The total weight of the keys of one query."""
    weight: Callable[[Key], int] = lambda key: 1
    size: Callable[[Sequence[Row]], int] = len
    """How much of the query's limit the rows have used."""
