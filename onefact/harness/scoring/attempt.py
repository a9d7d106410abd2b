"""The one signature of scorers and judging rules: `judge(attempt) -> bool | Verdict`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias


@dataclass(frozen=True, slots=True, kw_only=True)
class Node:
    """What Wikidata says of an item's kind and whereabouts."""

    label: str | None
    links: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Item ids by property: P31 and P279 of any rank, and P131, P17 and P30 of the best rank."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Attempt:
    """An answer to be judged. A decline is never judged."""

    answer: str
    golds: tuple[str, ...]
    question: str = ""
    answer_id: str | None = None
    nodes: Mapping[str, Node] = field(default_factory=dict)
    """The answer's item and those that class and place it, by id. It may hold others."""
    items: Mapping[str, str] = field(default_factory=dict)
    """For `equivalent_v2`: the item that a gold or a short answer most likely names, by that text."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Step:
    """An item on the way from an answer to a gold."""

    id: str
    label: str | None
    via: str | None = None
    """The property that led here; None for the answer itself."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Verdict:
    """A verdict with its grounds. It is truthy when the answer is right."""

    right: bool
    chain: tuple[Step, ...] = ()

    def __bool__(self) -> bool:
        return self.right


Judge: TypeAlias = Callable[[Attempt], bool | Verdict]
