"""Walks a logical form: its parts, its first name and the length of its chain."""

from collections.abc import Callable
from functools import lru_cache

from msgspec.structs import replace

from onefact.reader.logic.forms import (
    Adjacent,
    All,
    Compare,
    Const,
    Count,
    Describe,
    Elapsed,
    Except,
    Extreme,
    Filter,
    Holds,
    In,
    Join,
    N,
    Named,
    Nationality,
    Node,
    One,
    Query,
    Term,
    Test,
    TiedTo,
)

_CHILDREN: dict[type[Node], tuple[str, ...]] = {
    Filter: ("of", "tests"),
    Join: ("of", "year"),
    TiedTo: ("other",),
    Adjacent: ("term", "other"),
    Holds: ("member", "tests"),
    Elapsed: ("start", "end"),
    Compare: ("among",),
    Extreme: ("among",),
    **dict.fromkeys((In, Except, One, Nationality, All, Count, Describe), ("term",)),
}
"""The fields of each node that hold further terms, tests or queries."""


def split(term: Term) -> tuple[Named | Const | Join, tuple[Test, ...]]:
    """A term's name, constant or join, and the tests on it."""
    if isinstance(term, Filter):
        core, tests = split(term.of)
        return core, tests + term.tests
    return term, ()


def anchor(node: Node) -> Named:
    """The first name in a form, from which its values are reached."""
    return node if isinstance(node, Named) else next(one for one in nodes(node) if isinstance(one, Named))


def operands(query: Compare | Elapsed) -> tuple[One | Elapsed, ...]:
    return query.among if isinstance(query, Compare) else tuple(filter(None, (query.start, query.end)))


def children(node: Node) -> list[Node]:
    """The terms, tests and queries directly inside a node."""
    found: list[Node] = []
    for field in _CHILDREN.get(type(node), ()):
        held = getattr(node, field)
        found += held if isinstance(held, tuple) else [held] if held else ()
    return found


def with_children(node: N, change: Callable[[Node], Node]) -> N:
    """The node with each child changed."""
    held = {field: getattr(node, field) for field in _CHILDREN.get(type(node), ())}
    changed = {
        field: tuple(map(change, one)) if isinstance(one, tuple) else one and change(one)
        for field, one in held.items()
    }
    return replace(node, **changed) if changed else node


@lru_cache(maxsize=1 << 10)
def nodes(node: Node) -> tuple[Node, ...]:
    """The node, and all that are inside it, outermost first."""
    found, waiting = [], [node]
    while waiting:
        found.append(waiting.pop())
        if type(found[-1]) in _CHILDREN:
            waiting += reversed(children(found[-1]))
    return tuple(found)


def is_nested_in(child: Node, parent: Node) -> bool:
    """Whether the child is a join that stands where a name could, as a middle step of a chain does."""
    is_join = isinstance(child, Join | Filter) and isinstance(split(child)[0], Join)
    return is_join and isinstance(parent, Join | TiedTo | Except | Holds)


@lru_cache(maxsize=1 << 10)
def chain_length(query: Query) -> int:
    """The number of middle steps."""
    holders = [node for node in nodes(query) if isinstance(node, Join | TiedTo | Except | Holds)]
    return sum(is_nested_in(children(node)[0], node) for node in holders)


def is_one_fact(query: Query) -> bool:
    """Whether it asks for one value that is one step from a name."""
    return isinstance(query, One | Nationality) and not chain_length(query)
