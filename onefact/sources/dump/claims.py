"""Turns a property's claims into the rows that a store keeps."""

import re
from functools import lru_cache
from operator import attrgetter
from typing import Any

from msgspec.msgpack import Encoder

from onefact.model.facts import time_fields
from onefact.sources.dump.schema import (
    MAX_ITEM_NUMBER,
    MAX_PROPERTY_NUMBER,
    READ_DATATYPES,
    Content,
    DumpClaim,
    Snak,
)
from onefact.sources.protocol import APPLIES_TO_PART, DATE_QUALIFIERS
from onefact.sources.rows import (
    NO_VALUE,
    OUTRANKED,
    PARTIAL,
    PREFERRED,
    UNKNOWN_VALUE,
    RowValue,
    StoredRow,
)

_TIME = re.compile(r"([+-]?\d{1,18})-(0\d|1[0-2])-([0-2]\d|3[01])")
_AMOUNT = re.compile(r"[+-]?[0-9]+(?:\.[0-9]+)?")
_UNIT = re.compile(r"\bQ([0-9]{1,11})$")
_JULIAN = "/Q1985786"

_encode = Encoder().encode
_rank = attrgetter("rank")


def rows_of(subject: str, claims: list[DumpClaim]) -> list[StoredRow]:
    """The statements that are not deprecated, in an order that does not depend on the dump's."""
    if not claims or claims[0].mainsnak.datatype not in READ_DATATYPES:
        return []
    several = len(claims) > 1
    normal = OUTRANKED if several and "preferred" in map(_rank, claims) else 0
    rows: list[StoredRow] = []
    for claim in claims:
        rank = claim.rank
        if rank == "deprecated" or (value := _value(claim.mainsnak)) is None:
            continue
        flags = normal if rank == "normal" else PREFERRED
        details = None
        if qualifiers := claim.qualifiers:
            flags |= PARTIAL if qualifiers.get(APPLIES_TO_PART) else 0
            details = _details(qualifiers)
        rows.append((flags, value, claim.id and claim.id.removeprefix(subject), details))
    if several:
        rows.sort(key=_encode)
        if normal:
            rows.sort(key=lambda row: row[0] & OUTRANKED)
    return rows


def number_of(entity_id: str, highest: int = MAX_ITEM_NUMBER) -> int:
    digits = entity_id[1:]
    if not (digits.isascii() and digits.isdigit() and len(digits) < 20 and int(digits) <= highest):
        raise ValueError(f"{entity_id[:40]!r} is not a Wikidata id")
    return int(digits)


@lru_cache(maxsize=1 << 14)
def property_number(property: str) -> int:
    if property[:1] != "P":
        raise ValueError(f"{property[:40]!r} is not a property's id")
    return number_of(property, MAX_PROPERTY_NUMBER)


def _value(snak: Snak) -> RowValue | None:
    """None for a kind of value that is not kept."""
    if snak.datavalue is None:
        if snak.snaktype == "value":
            raise ValueError("a statement has no datavalue")
        return UNKNOWN_VALUE if snak.snaktype == "somevalue" else NO_VALUE
    kind, content = snak.datavalue.type, snak.datavalue.value
    if isinstance(content, str):
        return content if kind == "string" else None
    if kind == "wikibase-entityid":
        if content.number:
            return content.number if content.entity_type == "item" else None
        return number_of(content.id) if content.id[:1] in "Q" else None
    if kind == "time":
        return _time(content)
    if kind == "quantity":
        return _quantity(content)
    return content.text if kind == "monolingualtext" and content.language in ("en", "mul") else None


def _quantity(content: Content) -> RowValue:
    if not _AMOUNT.fullmatch(content.amount):
        raise ValueError(f"{content.amount[:40]!r} is not an amount")
    amount = content.amount.removeprefix("+")
    if content.unit == "1":
        return amount, None
    # Wikibase takes any address as a unit, and an amount means nothing without a known one.
    unit = _UNIT.search(content.unit)
    return (amount, int(unit[1])) if unit else UNKNOWN_VALUE


def _time(content: Content) -> RowValue:
    match = _TIME.match(content.time)
    if match is None or content.precision is None or not 0 <= content.precision <= 14:
        raise ValueError(f"{content.time[:40]!r} is not a time with a precision")
    fields = time_fields(int(match[1]), int(match[2]), int(match[3]), int(content.precision))
    return *fields, content.calendarmodel.endswith(_JULIAN)


def _details(qualifiers: dict[str, tuple[Snak, ...]]) -> tuple[Any, ...] | None:
    """The last field of a `StoredRow`."""
    dates = [_date(snaks) if (snaks := qualifiers.get(key)) else None for key in DATE_QUALIFIERS]
    others = [
        (property_number(key), value)
        for key, snaks in qualifiers.items()
        if key not in DATE_QUALIFIERS
        for snak in snaks
        if snak.datatype in READ_DATATYPES and (value := _qualifier_value(snak)) is not None
    ]
    if others:
        return *dates, sorted(others, key=_encode)
    return None if dates == [None, None, None] else tuple(dates)


def _qualifier_value(snak: Snak) -> RowValue | None:
    """One that cannot be read still qualifies its statement, and is no reason to refuse a dump."""
    try:
        return _value(snak)
    except ValueError:
        return UNKNOWN_VALUE


@lru_cache(maxsize=1 << 12)
def _date(snaks: tuple[Snak, ...]) -> RowValue:
    """A qualifier with several different dates gives none for certain, and so is unknown."""
    date = _value(snaks[0])
    if len(snaks) > 1 and any(_value(snak) != date for snak in snaks):
        return UNKNOWN_VALUE
    return date if isinstance(date, bool) or (isinstance(date, tuple) and len(date) > 2) else UNKNOWN_VALUE
