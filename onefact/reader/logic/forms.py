"""The logical form of a question: what it asks, in ids and values.

`english` builds forms and `executor` runs them. A term stands for a set of values, a test for a condition on
one value, and a query for what is asked about a term.
"""

from enum import Enum, auto
from typing import TypeAlias, TypeVar

from msgspec import Struct

from onefact.allowlists import Cardinality, Category, Timing, ValueKind
from onefact.model import ItemId, PropertyId, Time
from onefact.reader.logic.kinds import Kind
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
    answer: ValueKind = "any"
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
    subject_values: Cardinality = "some"
    """The same for the statement's subject, whichever way the step runs."""
    earliest: bool = False
    """Of several dates, the first is meant."""
    spread: int = 0
    """The years by which a true date may differ from the stated one, as a work takes years to make."""
    open_for: tuple[Category, ...] = ()
    """Categories of subject whose list is never closed."""
    reflexive: bool = False
    """A value that is its own subject counts, as Germany is Germany's country."""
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


class Period(Node, frozen=True):
    """The days from one date to another, and again after every `every` years, as March 14 or '75 is."""

    first: Time
    last: Time
    every: int = 0


class Amount(Node, frozen=True):
    """An interval. Its unit is None if the words give none, and empty if they count people."""

    least: float
    most: float
    unit: ItemId | None
    figure: float | None = None
    """The number as typed, unless it is rough or a bound."""


class Const(Node, frozen=True):
    """A date or a figure that a claim states."""

    meanings: tuple[Period | Amount, ...]
    possible: tuple[Period | Amount, ...] = ()
    """Less likely meanings, which bear nothing out but stand in the way of a contradiction."""
    rough: bool = False

    @property
    def is_date(self) -> bool:
        return isinstance(self.meanings[0], Period)


class Dated(Node, frozen=True):
    """Has a date from `first` to `last`, in one of `properties`; by default, in any that dates a thing."""

    first: int
    last: int
    properties: tuple[PropertyId, ...] = ()


class Join(Node, frozen=True):
    """The values one step away from the one value of `of`. The steps are the phrase's possible meanings."""

    steps: tuple[Step, ...]
    of: "Term"
    past: bool | None = False
    """None if the words have no tense: today's value is meant, or else the only one that there has been."""
    year: Dated | None = None
    began: bool = False
    """The fact must have begun in `year`, and not merely held then."""
    accepts_parts: bool = False
    """A value that applies to only a part of its subject counts, as it does in a list."""
    of_is_topic: bool = False
    """The question says something about `of`, so a value of the wrong kind shows that a namesake is meant."""


class Filter(Node, frozen=True):
    """The values of `of` that pass every test."""

    of: "Term"
    tests: tuple["Test", ...]


class Label(Node, frozen=True):
    """The folded label of a class, which may go on with one of `endings`: "horror", or "horror film"."""

    key: str
    endings: frozenset[str]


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
    presumed: bool = False
    """It only helps to say which thing is named, so any tie will do. Otherwise a maker must have made it."""


class In(Node, frozen=True):
    """Is one of a join's values."""

    term: Join


class Except(Node, frozen=True):
    """Is not the named thing, which must itself be among the values."""

    term: "Term"


class One(Node, frozen=True):
    """The only value of a term; if `or_list`, all of them where several share the role."""

    term: "Term"
    or_list: bool = False
    unit: ItemId | None = None
    """The unit in which a quantity is wanted."""


class Nationality(Node, frozen=True):
    """The word for the people of a term's only value. Countries in `worded` need no statement for it."""

    term: "Term"
    worded: frozenset[ItemId]


class All(Node, frozen=True):
    """Every value of a term. The question may say how many there are, or insist on all of them."""

    term: "Term"
    expected: int | None = None
    must_be_closed: bool = False


class Count(Node, frozen=True):
    """The number of a term's values."""

    term: "Term"


class Adjacent(Node, frozen=True):
    """The value of a term just before `other` was its value, or just after."""

    term: "Term"
    other: Named
    later: bool


class Describe(Node, frozen=True):
    """The description of a named thing."""

    term: "Term"
    sort: Sort


class Holds(Node, frozen=True):
    """Whether `member` passes every test; if `negated`, whether it does not."""

    member: "Term"
    tests: tuple["Test", ...]
    negated: bool = False
    past: bool | None = None
    """The tense in which the member is said to be of a kind; None if the words have none."""


class Elapsed(Node, frozen=True):
    """The whole years from one date to another, to a year, or else to today."""

    start: One
    end: One | None = None
    year: int | None = None
    same_subject: bool = False


class Compare(Node, frozen=True):
    """The subject of the greatest or least operand; if `polar`, whether that is the first."""

    among: tuple[One | Elapsed, ...]
    greatest: bool
    polar: bool = False


class Extreme(Node, frozen=True):
    """The member of a closed list with the greatest or least value along `by`."""

    among: All
    by: tuple[Step, ...]
    greatest: bool
    is_in_turn: bool
    """The list's own statements are ordered by their starts, if their relation changes."""


Term: TypeAlias = Named | Const | Join | Filter
Test: TypeAlias = Asks | IsA | From | Dated | TiedTo | In | Except
Lookup: TypeAlias = One | Nationality | All | Count | Adjacent | Describe
"""The queries that start from one name."""
Query: TypeAlias = Lookup | Holds | Elapsed | Compare | Extreme

N = TypeVar("N", bound=Node)
