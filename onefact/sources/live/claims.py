"""Statement nodes: the pattern that reads their parts, one a row, and the `Statement` made from those."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

from onefact.model import Blank, PropertyId, Quantity, Statement, Text, Time, Value
from onefact.model.facts import Qualifier, sorted_qualifiers
from onefact.sources.live import sparql
from onefact.sources.live.dates import stated_time
from onefact.sources.live.sparql import LANGUAGES, Solution
from onefact.sources.protocol import APPLIES_TO_PART, DATE_QUALIFIERS

READ_TYPES = tuple(
    f"wikibase:{name}" for name in ("WikibaseItem", "Time", "Quantity", "String", "Monolingualtext")
)
COLUMNS = "?subject ?property ?statement ?rank ?link ?value ?time ?precision ?calendar ?amount ?unit"
IS_PART = 'CONTAINS(STR(IF(?link = rdf:type, ?value, ?link)), "/P")'
"""True of the rows that name a property: those of the value and of each qualifier."""
# In RDF an external id looks like any string, and a blank has no type, so the property must say what is read.
PARTS = f"""?statement wikibase:rank ?rank . ?statement ?link ?value .
BIND(STRAFTER(STR(IF(?link = rdf:type, ?value, ?link)), "/P") AS ?number)
BIND(COALESCE(IRI(CONCAT("{sparql.ENTITY}P", ?number)), ?link) AS ?used)
OPTIONAL {{ ?used wikibase:propertyType ?type }}
OPTIONAL {{ ?value wikibase:timeValue ?time }}
OPTIONAL {{ ?value wikibase:timePrecision ?precision }}
OPTIONAL {{ ?value wikibase:timeCalendarModel ?calendar }}
OPTIONAL {{ ?value wikibase:quantityAmount ?amount }}
OPTIONAL {{ ?value wikibase:quantityUnit ?unit }}
FILTER(!BOUND(?type) || ?type IN ({", ".join(READ_TYPES)}))"""

_JULIAN, _NO_UNIT = "wd:Q1985786", "Q199"
_STRING = "http://www.w3.org/2001/XMLSchema#string"
_GUID = re.compile(r".*/([Qq]\d+)-([0-9A-Fa-f]{8}(?:-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12})")


class StatementNode:
    """The rows of one statement node."""

    def __init__(self, rows: Sequence[Solution]) -> None:
        self.rows = rows
        self.subject = sparql.entity_id(rows[0]["subject"])
        self.property = rows[0]["property"].value
        self._by_link: dict[str, list[Solution]] = defaultdict(list)
        self._marks = {sparql.shortened(rows[0]["rank"])}
        for row in rows:
            if (link := sparql.shortened(row["link"])) == "rdf:type":
                self._marks.add(sparql.shortened(row["value"]))
            else:
                self._by_link[link].append(row)

    @property
    def is_preferred(self) -> bool:
        return "wikibase:PreferredRank" in self._marks

    @property
    def is_best(self) -> bool:
        return "wikibase:BestRank" in self._marks

    def value(self) -> Value | None:
        """None for a kind of value that the reader does not use."""
        if f"ps:{self.property}" in self._by_link:
            return next(self._values("ps", self.property), None)
        return Blank.NONE if f"wdno:{self.property}" in self._marks else None

    def statement(self, *, has_preferred: bool, revision: int | None) -> Statement | None:
        if "wikibase:DeprecatedRank" in self._marks or not self.subject or (value := self.value()) is None:
            return None
        guid = _GUID.fullmatch(self.rows[0]["statement"].value)
        qualifiers = set(self._qualifiers())
        start, end, moment = (_date(qualifiers, key) for key in DATE_QUALIFIERS)
        return Statement(
            self.subject,
            self.property,
            value,
            preferred=self.is_preferred,
            outranked=has_preferred and not self.is_preferred,
            id=f"{guid[1]}${guid[2]}" if guid else None,
            revision=revision,
            start=start,
            end=end,
            moment=moment,
            partial=any(key == APPLIES_TO_PART for key, _ in qualifiers),
            qualifiers=sorted_qualifiers(pair for pair in qualifiers if pair[0] not in DATE_QUALIFIERS),
        )

    def _qualifiers(self) -> Iterator[Qualifier]:
        for link in self._by_link:
            role, _, key = link.partition(":")
            if role == "pq":
                yield from ((key, value) for value in self._values(role, key))
        for mark in self._marks:
            role, _, key = mark.partition(":")
            if role == "wdno" and (key != self.property or f"ps:{key}" in self._by_link):
                yield key, Blank.NONE

    def _values(self, role: str, key: PropertyId) -> Iterator[Value]:
        """A date or quantity is read from its full node, which has the precision or the unit."""
        full = self._by_link.get(f"{role}v:{key}", ())
        yield from filter(None, map(_full_value, full))
        for term in (row["value"] for row in self._by_link[f"{role}:{key}"]):
            if term.type == "bnode" or (term.type == "uri" and "/.well-known/genid/" in term.value):
                yield Blank.UNKNOWN
            elif term.type == "uri":
                if (item := sparql.entity_id(term)).startswith("Q"):
                    yield item
            elif term.language in LANGUAGES or not (full or term.language or _is_typed(term)):
                yield Text(term.value)


def nodes_in(rows: Iterable[Solution]) -> list[StatementNode]:
    nodes = defaultdict(list)
    for row in rows:
        nodes[row["statement"].value].append(row)
    return [StatementNode(found) for found in nodes.values()]


def own_statements(nodes: Sequence[StatementNode], revision: int | None) -> list[Statement]:
    """From all the nodes of one subject for one property."""
    has_preferred = any(node.is_preferred for node in nodes)
    return list(
        filter(None, (one.statement(has_preferred=has_preferred, revision=revision) for one in nodes))
    )


def _date(qualifiers: Iterable[Qualifier], key: PropertyId) -> Time | Blank | None:
    """A qualifier with several different values gives none for certain, and so is unknown."""
    match [value for one, value in qualifiers if one == key]:
        case []:
            return None
        case [Time() | Blank() as date]:
            return date
    return Blank.UNKNOWN


def _is_typed(term: sparql.RdfTerm) -> bool:
    return term.datatype not in (None, _STRING)


def _full_value(row: Solution) -> Value | None:
    if "time" in row:
        julian = sparql.shortened(row["calendar"]) == _JULIAN
        precision = int(row["precision"].value)
        return stated_time(row["time"].value, precision, julian, converted=_is_typed(row["time"]))
    if "amount" in row:
        unit = sparql.entity_id(row["unit"])
        return Quantity(format(Decimal(row["amount"].value), "f"), None if unit in ("", _NO_UNIT) else unit)
    return None
