"""What the reader needs from a source of facts.

Each method takes a whole batch, so that one reader serves a local file and a remote endpoint alike. A key
that a reply leaves out has nothing, for certain. A reply marked incomplete was cut short, and never means
unique or absent. Every method is safe to call from several threads, gives the same reply whatever order the
facts were written in, and raises `SourceUnavailable` when it cannot read.
"""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import IntEnum
from os import PathLike
from typing import Literal, NamedTuple, Protocol, TypeAlias

from onefact.model import Item, ItemId, Property, PropertyId, Statement

StrPath: TypeAlias = str | PathLike[str]

MAX_NAMESAKES = 40
MAX_STATEMENTS = 300

INSTANCE_OF, SUBCLASS_OF = "P31", "P279"
LOCATED_IN, COUNTRY, CONTINENT = "P131", "P17", "P30"
DISSOLVED = "P576"
DEMONYM = "P1549"
DATE_QUALIFIERS = ("P580", "P582", "P585")
"""Those that give a statement's `start`, `end` and `moment`."""
APPLIES_TO_PART = "P518"

PLACE_PROPERTIES = (LOCATED_IN, COUNTRY, CONTINENT)
DESCRIBING_PROPERTIES = (INSTANCE_OF, SUBCLASS_OF, *PLACE_PROPERTIES, DISSOLVED)
MAX_PLACE_STEPS = 6
MAX_CLASS_STEPS = 3

OBSCURE_SITELINKS = 3
CROWDED_ITEMS = 10_000

_CLOSING_PARENTHESIS = re.compile(r" \([^()]*\)$")


class Span(NamedTuple):
    """Words of a question that may be a name."""

    key: str
    """`name_key(text)`."""
    text: str


class NameKind(IntEnum):
    """How an item bears a name. Where it bears it in several ways, the lowest counts."""

    LABEL = 0
    TITLE = 1
    """The English Wikipedia title, whole or without its closing parenthesis: "Jaws (film)", "Jaws"."""
    ALIAS = 2
    DEMONYM = 3
    """An English value of P1549."""


def names_of(
    labels: Iterable[str], title: str | None, aliases: Iterable[str], demonyms: Iterable[str]
) -> list[tuple[NameKind, str]]:
    """All the names of an item, best first."""
    names = [(NameKind.LABEL, label) for label in labels]
    if title is not None:
        names += (NameKind.TITLE, title), (NameKind.TITLE, _CLOSING_PARENTHESIS.sub("", title))
    names += [(NameKind.ALIAS, alias) for alias in sorted(aliases)]
    return names + [(NameKind.DEMONYM, demonym) for demonym in demonyms]


class Candidate(NamedTuple):
    item: ItemId
    sitelinks: int
    kind: NameKind


class Namesakes(NamedTuple):
    candidates: tuple[Candidate, ...]
    """Most sitelinks first, then by item number. When cut, no item left out has more than the last."""
    complete: bool = True


def ranked(candidates: Iterable[Candidate]) -> Namesakes:
    distinct: dict[str, Candidate] = {}
    for candidate in sorted(candidates, key=lambda c: (-c.sitelinks, int(c.item[1:]), c.kind)):
        distinct.setdefault(candidate.item, candidate)
    return Namesakes(tuple(distinct.values())[:MAX_NAMESAKES], len(distinct) <= MAX_NAMESAKES)


class Edge(NamedTuple):
    """The statements of `item` for `property`; if `inverse`, those that have `item` as their value."""

    item: ItemId
    property: PropertyId
    inverse: bool = False


class Statements(NamedTuple):
    statements: tuple[Statement, ...]
    complete: bool = True


def in_order(statements: list[Statement], complete: bool = True) -> Statements:
    """An edge's reply, in the order of every source: outranked ones last, else by subject and value."""
    if len(statements) > 1:
        statements = sorted(statements, key=_place)
    return Statements(tuple(statements[:MAX_STATEMENTS]), complete and len(statements) <= MAX_STATEMENTS)


def _place(statement: Statement) -> tuple[object, ...]:
    """Subjects compare as numbers, as they do where a store cuts an inverse edge."""
    subject, _, value, _, outranked, statement_id, _, start, end, moment, _, qualifiers = statement
    details = repr(statement[7:]) if start or end or moment or qualifiers else ""
    return outranked, len(subject), subject, repr(value), details, statement_id or ""


def joined(replies: Mapping[PropertyId, Statements]) -> Statements:
    """One item's replies for several properties as one, in the order of `Source.statements_of`."""
    ordered = [replies[key] for key in sorted(replies, key=lambda key: int(key[1:]))]
    statements = tuple([statement for reply in ordered for statement in reply.statements])
    return Statements(statements, all(reply.complete for reply in ordered))


WIKIDATA_PAGES = "https://www.wikidata.org/wiki/"


class SourceInfo(NamedTuple):
    kind: Literal["starter", "store", "live"]
    location: str
    """The store's path or the endpoint's address; empty for the starter."""
    fingerprint: str | None
    """SHA-256 of the content, in hexadecimal; None for an endpoint."""
    crowded: bool
    """So large that a phrase can name something by chance.

    True of an endpoint, and of a file with `CROWDED_ITEMS` items of more than `OBSCURE_SITELINKS` sitelinks.
    """
    selective: bool = False
    """Holds chosen items only, as a fetched store does: it lacks incoming statements and obscure namesakes.

    It marks as incomplete every inverse edge, and every edge of an item that it lacks.
    """
    snapshot: str | None = None
    """The ISO day on which the facts were current, where that is known."""
    pages: str = WIKIDATA_PAGES
    """What goes before an item's id in the address that cites it."""


class Source(Protocol):
    @property
    def info(self) -> SourceInfo: ...

    def properties(self, ids: Collection[PropertyId]) -> Mapping[PropertyId, Property]:
        """Labels and aliases, in `en` and `mul`."""

    def properties_named(self, spans: Collection[Span]) -> Mapping[Span, tuple[Property, ...]]:
        """The properties that have each span as their label, then as an alias; each group by number.

        A source that knows properties' types leaves out those whose values are never read, such as ids.
        """

    def similar_properties(self, key: str) -> Sequence[Property]:
        """A few properties with a name spelt like `key`, nearest first. An endpoint gives none."""

    def names(self, spans: Collection[Span]) -> Mapping[Span, Namesakes]:
        """The items that each span names, at most `MAX_NAMESAKES` of them."""

    def similar_names(self, key: str) -> Sequence[Span]:
        """A short list of prominent names for typo correction to measure against `key`.

        It holds those within one edit of a key of 8 characters, or two of a key of 16, and may hold others.
        An endpoint gives none.
        """

    def statements(self, edges: Collection[Edge]) -> Mapping[Edge, Statements]:
        """Statements of every rank but deprecated, as `in_order` sorts and cuts them."""

    def statements_of(self, items: Collection[ItemId]) -> Mapping[ItemId, Statements]:
        """Each item's own statements by property number, at most `MAX_STATEMENTS` for each property."""

    def describe(self, items: Collection[ItemId]) -> Mapping[ItemId, Item]:
        """These items with their `DESCRIBING_PROPERTIES`, and likewise the items that place and class them.

        Those are the items within `MAX_PLACE_STEPS` along `PLACE_PROPERTIES`; the P31 values of all so far;
        and whatever is within `MAX_CLASS_STEPS` along P279 of all so far.
        """

    def close(self) -> None: ...
