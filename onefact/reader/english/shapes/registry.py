"""The `shape` decorator, which adds a sentence shape to the grammar together with its examples."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from onefact.reader.english.patterns import Builder, Rule
from onefact.reader.english.predicates import Predicate
from onefact.reader.english.syntax import Asked, Clause, Thing, Tree


class Shape(NamedTuple):
    name: str
    build: Callable[..., object]
    reads: Mapping[str, str]
    """Questions, each with the form that this shape gives it, as `--explain` prints it."""
    refuses: Sequence[str]
    """Similar questions that this shape must not read."""
    is_statement: bool


SHAPES: list[Shape] = []
clause = Rule[Clause | Tree]("clause")
statement = Rule[Clause | Tree]("statement")
"""Read only where a claim is to be checked, or the question asks whether it is true."""


def shape(
    *patterns: str, reads: Mapping[str, str], refuses: Sequence[str], rule: Rule[Clause | Tree] = clause
) -> Callable[[Builder], Builder]:
    def add(build: Builder) -> Builder:
        SHAPES.append(Shape(build.__name__, build, reads, refuses, rule is statement))
        return rule.pattern(*patterns)(build)

    return add


def answer_then(verb: Predicate, things: Iterable[Thing], asked: Asked, past: bool | None) -> Clause:
    """The answer stands before the phrase: *it* is the capital of Peru."""
    return Clause(asked, tuple(replace(verb.link(thing, holder_is_left=True), past=past) for thing in things))


def then_answer(
    things: Sequence[Thing], verbs: Iterable[Predicate], asked: Asked, past: bool | None = None
) -> Clause:
    """The answer stands after the phrase: Lima is the capital of *it*."""
    links = tuple(verb.link(thing, holder_is_left=False, past=past) for verb in verbs for thing in things)
    return Clause(asked, links)
