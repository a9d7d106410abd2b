"""Statement nodes: the pattern that reads their parts, one a row, and the `Statement` made from those."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from decimal import Decimal

from onefact.model import Blank, PropertyId, Quantity, Statement, Text, Time, Value
from onefact.sources.live import sparql
from onefact.sources.live.dates import stated_time
from onefact.sources.live.sparql import LANGUAGES, Row
from onefact.sources.protocol import MAX_STATEMENTS, Statements

COLUMNS = "?subject ?property ?statement ?link ?value ?time ?precision ?calendar ?unit"

_DATED = ("P580", "P582", "P585")
_PART = "P518"
_JULIAN, _NO_UNIT = "wd:Q1985786", "Q199"
_STRING = "http://www.w3.org/2001/XMLSchema#string"
_GUID = re.compile(r".*/([Qq]\d+)-([0-9A-Fa-f]{8}(?:-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12})")
_FULL_VALUES = """OPTIONAL { ?value wikibase:timeValue ?time }
OPTIONAL { ?value wikibase:timePrecision ?precision }
OPTIONAL { ?value wikibase:timeCalendarModel ?calendar }
OPTIONAL { ?value wikibase:quantityUnit ?unit }"""


def held(subjects: str, property_id: PropertyId) -> str:
    claim = sparql.prefixed("p", property_id)
    return f'{subjects} ?subject {claim} ?statement BIND("{property_id}" AS ?property)'


def parts(properties: Collection[PropertyId], *other_links: str) -> str:
    """Every statement gives at least one row, for its rank. One marked `?inverse` also says if it is best."""
    links = [
        *other_links,
        "wikibase:rank",
        f"pq:{_PART}",
        *(f"{role}:{key}" for key in _DATED for role in ("pq", "pqv")),
        *(f"{role}:{key}" for key in sorted(properties) for role in ("ps", "psv")),
    ]
    blanks = (f"wdno:{key}" for key in sorted({*properties, *_DATED, _PART}))
    return (
        f"?statement ?link ?value .\n{_FULL_VALUES}\n"
        f"FILTER(?link IN ({', '.join(links)}) || ?value IN ({', '.join(blanks)})"
        " || (BOUND(?inverse) && ?value = wikibase:BestRank))"
    )


class Claim:
    """The rows of one statement node."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.rows = rows
        self.subject = sparql.entity_id(rows[0]["subject"])
        self.property = rows[0]["property"].value
        self._by_link: dict[str, list[Row]] = defaultdict(list)
        self._marks = set()
        for row in rows:
            self._by_link[sparql.shortened(row["link"])].append(row)
            self._marks.add(sparql.shortened(row["value"]))

    @property
    def is_preferred(self) -> bool:
        return "wikibase:PreferredRank" in self._marks

    @property
    def is_best(self) -> bool:
        return "wikibase:BestRank" in self._marks

    def value(self) -> Value | None:
        """None for a kind of value that the reader does not use."""
        if not (simple := self._by_link[f"ps:{self.property}"]):
            # A date that is not one, such as year 0, is left out of the RDF.
            return Blank.NONE if f"wdno:{self.property}" in self._marks else Blank.UNKNOWN
        term = simple[0]["value"]
        if term.type == "bnode" or (term.type == "uri" and "/.well-known/genid/" in term.value):
            return Blank.UNKNOWN
        if term.type == "uri":
            return item if (item := sparql.entity_id(term)).startswith("Q") else None
        if term.language:
            return Text(term.value) if term.language in LANGUAGES else None
        if term.datatype in (None, _STRING):
            return Text(term.value)
        full = next(iter(self._by_link[f"psv:{self.property}"]), {})
        return _quantity(term.value, full) if "unit" in full else _time(full)

    def statement(self, *, has_preferred: bool, revision: int | None) -> Statement | None:
        if "wikibase:DeprecatedRank" in self._marks or not self.subject or (value := self.value()) is None:
            return None
        guid = _GUID.fullmatch(self.rows[0]["statement"].value)
        start, end, moment = map(self._date, _DATED)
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
            partial=bool(self._by_link[f"pq:{_PART}"]) or f"wdno:{_PART}" in self._marks,
        )

    def _date(self, qualifier: PropertyId) -> Time | Blank | None:
        """A qualifier with several different values gives none for certain, and so is unknown."""
        dates: set[Time | Blank] = {_time(row) or Blank.UNKNOWN for row in self._by_link[f"pqv:{qualifier}"]}
        if len({row["value"] for row in self._by_link[f"pq:{qualifier}"]}) > len(dates):
            dates.add(Blank.UNKNOWN)
        if f"wdno:{qualifier}" in self._marks:
            dates.add(Blank.NONE)
        return Blank.UNKNOWN if len(dates) > 1 else next(iter(dates), None)


def claims_in(rows: Iterable[Row]) -> list[Claim]:
    nodes = defaultdict(list)
    for row in rows:
        nodes[row["statement"].value].append(row)
    return [Claim(found) for found in nodes.values()]


def own_statements(claims: Sequence[Claim], revision: int | None) -> Statements:
    """From all the claims of one subject for one property."""
    has_preferred = any(claim.is_preferred for claim in claims)
    return ordered(claim.statement(has_preferred=has_preferred, revision=revision) for claim in claims)


def ordered(statements: Iterable[Statement | None], *, complete: bool = True) -> Statements:
    kept = sorted(filter(None, statements), key=lambda s: (s.outranked, int(s.subject[1:]), repr(s)))
    return Statements(tuple(kept[:MAX_STATEMENTS]), complete and len(kept) <= MAX_STATEMENTS)


def _time(row: Row) -> Time | None:
    if "time" not in row:
        return None
    julian = sparql.shortened(row["calendar"]) == _JULIAN
    return stated_time(row["time"].value, int(row["precision"].value), julian)


def _quantity(amount: str, row: Row) -> Quantity:
    unit = sparql.entity_id(row["unit"])
    return Quantity(format(Decimal(amount), "f"), None if unit in ("", _NO_UNIT) else unit)
