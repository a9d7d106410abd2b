"""Wikidata's values, statements, items and properties, as far as the reader uses them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import Enum, IntEnum
from typing import NamedTuple, TypeAlias

ItemId: TypeAlias = str
"""Such as "Q42"."""

PropertyId: TypeAlias = str
"""Such as "P31"."""


class Precision(IntEnum):
    CENTURY = 7
    DECADE = 8
    YEAR = 9
    MONTH = 10
    DAY = 11


@dataclass(frozen=True, slots=True)
class Time:
    """A date as the JSON dump states it: in its own calendar, with 44 BCE as year -44.

    `month` and `day` are 0 where `precision` does not reach them.
    """

    year: int
    month: int = 0
    day: int = 0
    precision: int = Precision.YEAR
    julian: bool = False


def time_fields(year: int, month: int, day: int, precision: int) -> tuple[int, int, int, int]:
    """The first fields of a `Time` from a dump's date, whose precision and digits may not agree."""
    month = month if precision >= Precision.MONTH else 0
    day = day if precision >= Precision.DAY and month else 0
    if not day:
        precision = min(precision, Precision.MONTH.value if month else Precision.YEAR.value)
    return year, month, day, precision


@dataclass(frozen=True, slots=True)
class Quantity:
    amount: str
    """A plain decimal with no plus sign, such as "8848.86"."""
    unit: ItemId | None = None


@dataclass(frozen=True, slots=True)
class Text:
    """A string, or a monolingual text in `en` or `mul`."""

    text: str


class Blank(Enum):
    """A statement that holds no value."""

    UNKNOWN = "somevalue"
    NONE = "novalue"


Value: TypeAlias = ItemId | Time | Quantity | Text | Blank
Qualifier: TypeAlias = tuple[PropertyId, Value]


def sorted_qualifiers(qualifiers: Iterable[Qualifier]) -> tuple[Qualifier, ...]:
    """Without repeats, and in the order that every source gives: by the property's number, then by value."""
    return tuple(sorted(set(qualifiers), key=lambda pair: (int(pair[0][1:]), repr(pair[1]))))


class Statement(NamedTuple):
    """A statement that is not deprecated."""

    subject: ItemId
    property: PropertyId
    value: Value
    preferred: bool = False
    outranked: bool = False
    """Of normal rank, while the subject has a preferred statement for the property."""
    id: str | None = None
    """As the JSON dump writes it: "Q42$F078E5B3-…"."""
    revision: int | None = None
    start: Time | Blank | None = None
    """P580."""
    end: Time | Blank | None = None
    """P582. `Blank.UNKNOWN` has ended; `Blank.NONE` has not."""
    moment: Time | Blank | None = None
    """P585."""
    partial: bool = False
    """Limited by P518, "applies to part"."""
    qualifiers: tuple[Qualifier, ...] = ()
    """All but P580, P582 and P585, as `sorted_qualifiers` gives them. Format 1 of a store keeps none."""


class Item(NamedTuple):
    id: ItemId
    label: str | None
    """The `en` label, else the `mul` one, else the English Wikipedia title."""
    description: str | None
    sitelinks: int
    statements: Mapping[PropertyId, tuple[Statement, ...]]
    """Only those that class and place the item: see `Source.describe`."""
    complete: bool = True
    """None of `statements` was cut."""
    whole: bool = False
    """The source holds the item's whole record, so a short list in it can be taken as closed."""


class Property(NamedTuple):
    id: PropertyId
    label: str
    aliases: tuple[str, ...] = ()
