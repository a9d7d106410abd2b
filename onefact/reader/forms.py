"""The logical form of a question: what it asks, in ids and values.

`english` builds forms and `executor` runs them. A term stands for a set of values, a test for a condition on
one value, and a query for what is asked about a term.
"""

from enum import Enum, auto
from typing import TypeAlias

from msgspec import Struct

from onefact.allowlists import AnswerKind, Cardinality, Category, Timing
from onefact.model import ItemId, PropertyId
from onefact.reader.kinds import Kind
from onefact.sources import Candidate


class Node(Struct, frozen=True, cache_hash=True):
    """Any part of a form. Equal nodes share their evaluation."""


class Sort(Enum):
    """The broad sort of value that a question word asks for."""

    ANYTHING = auto()
    AGENT = auto()
    PLACE = auto()
    DATE = auto()
    YEAR = auto()
    DAY = auto()
    """A day and a month, as of a birthday."""
    QUANTITY = auto()


class Former(Enum):
    """What the past tense asks for, of a relation in which one value follows another."""

    VALUE = auto()
    """What was the capital of X? Unless X has ended, that is a former capital, and does not say which."""
    OWNER = auto()
    """Which country was X in? Unless something has ended, that is not today's."""


class Role(Node, frozen=True):
    """What a relation's noun says of one end of the statement: a son is a child who is male."""

    kind: Kind
    of_subject: bool
    presumed: bool = False
    """It holds unless a statement refutes it."""


class Step(Node, frozen=True, kw_only=True):
    """One property, followed in one direction, with the allowlist's rules for it."""

    property: PropertyId
    forward: bool
    """From the statement's subject to its value."""
    answer: AnswerKind = "any"
    time: Timing = "fixed"
    dated_by: tuple[PropertyId, ...] = ()
    symmetric: bool = False
    strict: bool = True
    owners: tuple[Category, ...] = ()
    """The categories that can have the property."""
    subjects: tuple[Category, ...] = ()
    """What the statement's subject must be for this step to apply; empty for anything."""
    locating: bool = False
    """One of several properties that together say where a thing is."""
    lifts: bool = False
    """The places around the value count too: born in Ulm is born in Germany."""
    values: Cardinality = "some"
    """How many values the step has, and so whether the source can be trusted to hold them all."""
    earliest: bool = False
    """Of several dates, the first is meant."""
    never_of: tuple[Kind, ...] = ()
    """Kinds of subject to which the step does not apply."""
    shares: PropertyId | None = None
    """The statement's two ends must agree on this property, as a sequel shares its series."""
    counted_by: PropertyId | None = None
    """A property that states the number of values."""
    role: Role | None = None
    former: Former | None = None


class Named(Node, frozen=True):
    """The items that bear a name, most prominent first. It has none if the name is not known."""

    candidates: tuple[Candidate, ...]
    key: str
    complete: bool = True
    marked: bool = True
    """Set off as a name by capitals or quotation marks."""
    plain: bool = True
    """Not a fragment of a longer run of capitals, nor lower-case words among capitalised ones."""
    respelt: bool = False
    """Corrected by a change that could also have turned one real name into another."""
    symbol: str = ""
    """A mark that is typed as part of the name, as in A*."""

    @property
    def items(self) -> list[ItemId]:
        return [candidate.item for candidate in self.candidates]


class Dated(Node, frozen=True):
    """Has a date from `first` to `last`, in one of `properties`; by default, in any that dates a thing."""

    first: int
    last: int
    properties: tuple[PropertyId, ...] = ()


class Join(Node, frozen=True):
    """The values one step away from the one value of `of`. The steps are the phrase's possible meanings."""

    steps: tuple[Step, ...]
    of: "Term"
    past: bool = False
    year: Dated | None = None
    began: bool = False
    """The fact must have begun in `year`, and not merely held then."""
    of_is_topic: bool = False
    """The question says something about `of`, so a value of the wrong kind shows that a namesake is meant."""


class Filter(Node, frozen=True):
    """The values of `of` that pass every test."""

    of: "Term"
    tests: tuple["Test", ...]


class Label(Node, frozen=True):
    """Regular expressions for the folded label of a class, by how the item is tied to that class."""

    own: str
    inherited: str
    genre: str


class Class(Node, frozen=True):
    """A kind, a class picked out by its label, or either. It holds without evidence on `implied_by`."""

    kind: Kind | None = None
    label: Label | None = None
    implied_by: frozenset[PropertyId] = frozenset()
    described: str = ""
    """A regular expression for a term of a description that confirms it."""


class IsA(Node, frozen=True):
    """Belongs to every class of at least one alternative. The last class of each is its head."""

    alternatives: tuple[tuple[Class, ...], ...]
    head: Kind | None = None


class Asks(Node, frozen=True):
    """Is of the asked sort and kind. A place of another kind gives way to one around it."""

    sort: Sort
    noun: IsA | None = None


class From(Node, frozen=True):
    """Lies in, or comes from, one of `places`."""

    places: tuple[ItemId, ...]
    wider: tuple[ItemId, ...] = ()
    """The country that holds the place: a British citizen is not thereby English, but may be."""
    is_country: bool = False
    described: str = ""


class TiedTo(Node, frozen=True):
    """Some statement ties the value to a named thing; if `is_place`, one that puts it there."""

    other: "Term"
    is_place: bool = False


class In(Node, frozen=True):
    """Is one of a join's values."""

    term: Join


class Except(Node, frozen=True):
    """Is not the named thing, which must itself be among the values."""

    term: "Term"


class One(Node, frozen=True):
    """The only value of a term."""

    term: "Term"


class Nationality(Node, frozen=True):
    """The word for the people of a term's only value. Countries in `worded` need no statement for it."""

    term: "Term"
    worded: frozenset[ItemId]


Term: TypeAlias = Named | Join | Filter
Test: TypeAlias = Asks | IsA | From | Dated | TiedTo | In | Except
Query: TypeAlias = One | Nationality


def split(term: Term) -> tuple[Named | Join, tuple[Test, ...]]:
    """A term's name or join, and the tests on it."""
    if isinstance(term, Filter):
        core, tests = split(term.of)
        return core, tests + term.tests
    return term, ()


def anchor(term: Term) -> Named:
    """The name from which a term's values are reached."""
    return term if isinstance(term, Named) else anchor(term.of)


def children(node: Node) -> tuple[Node, ...]:
    """The terms and tests directly inside a node."""
    match node:
        case Filter(of, tests):
            return of, *tests
        case Join(of=of, year=year):
            return (of, year) if year else (of,)
        case TiedTo(term) | In(term) | Except(term) | One(term) | Nationality(term):
            return (term,)
    return ()


def nodes(node: Node) -> list[Node]:
    """The node, and every term and test inside it, outermost first."""
    found = [node]
    for child in children(node):
        found += nodes(child)
    return found
