"""Turns a property's claims into the rows that a store keeps."""

import re
from typing import Any

from msgspec.msgpack import encode

from onefact.model import Precision
from onefact.sources.dump.schema import MAX_ITEM_NUMBER, Claim, Content, Qualifiers, Snak
from onefact.sources.store.rows import NO_VALUE, OUTRANKED, PARTIAL, PREFERRED, UNKNOWN_VALUE, Row, RowValue

_KEPT_DATATYPES = frozenset({"wikibase-item", "time", "quantity", "string", "monolingualtext", None})
_TIME = re.compile(r"([+-]?\d{1,18})-(\d\d)-(\d\d)")
_JULIAN = "/Q1985786"


def rows_of(subject: str, claims: list[Claim]) -> list[Row]:
    """The statements that are not deprecated, in an order that does not depend on the dump's."""
    if not claims or claims[0].mainsnak.datatype not in _KEPT_DATATYPES:
        return []
    normal = 0
    for claim in claims:
        if claim.rank == "preferred":
            normal = OUTRANKED
    rows: list[Row] = []
    for claim in claims:
        if claim.rank == "deprecated" or (value := _value(claim.mainsnak)) is None:
            continue
        flags = PREFERRED if claim.rank == "preferred" else normal
        dates = None
        if qualifiers := claim.qualifiers:
            flags |= PARTIAL if qualifiers.part else 0
            dates = _dates(qualifiers)
        rows.append((flags, value, claim.id and claim.id.removeprefix(subject), dates))
    if len(rows) > 1:
        rows.sort(key=encode)
        if normal:
            rows.sort(key=lambda row: row[0] & OUTRANKED)
    return rows


def number_of(entity_id: str, highest: int = MAX_ITEM_NUMBER) -> int:
    digits = entity_id[1:]
    if not (digits.isascii() and digits.isdigit() and len(digits) < 20 and int(digits) <= highest):
        raise ValueError(f"{entity_id[:40]!r} is not a Wikidata id")
    return int(digits)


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
        if content.entity_type != "item" or content.id[:1] not in "Q":
            return None
        return content.number or number_of(content.id)
    if kind == "time":
        return _time(content)
    if kind == "quantity":
        unit = None if content.unit == "1" else number_of(content.unit.rpartition("/")[2])
        return content.amount.removeprefix("+"), unit
    return content.text if kind == "monolingualtext" and content.language in ("en", "mul") else None


def _time(content: Content) -> RowValue:
    match = _TIME.match(content.time)
    if match is None or content.precision is None or not 0 <= content.precision <= 14:
        raise ValueError(f"{content.time[:40]!r} is not a time with a precision")
    precision = int(content.precision)
    month = int(match[2]) if precision >= Precision.MONTH else 0
    day = int(match[3]) if precision >= Precision.DAY else 0
    return int(match[1]), month, day, precision, content.calendarmodel.endswith(_JULIAN)


def _dates(qualifiers: Qualifiers) -> tuple[Any, Any, Any] | None:
    if not (qualifiers.start or qualifiers.end or qualifiers.moment):
        return None
    return _date(qualifiers.start), _date(qualifiers.end), _date(qualifiers.moment)


def _date(snaks: tuple[Snak, ...]) -> RowValue | None:
    """A qualifier with several different dates gives none for certain, and so is unknown."""
    if not snaks:
        return None
    date = _value(snaks[0])
    if len(snaks) > 1 and any(_value(snak) != date for snak in snaks):
        return UNKNOWN_VALUE
    return date if date is NO_VALUE or (isinstance(date, tuple) and len(date) > 2) else UNKNOWN_VALUE
