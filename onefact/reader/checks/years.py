"""Confirms a year that dates a thing, or one that dates a fact."""

from datetime import date

from onefact.model import Blank, ItemId, Precision, Statement, Time
from onefact.reader.checks import ties
from onefact.reader.checks.verdicts import Confirmed, Doubt, Verdict
from onefact.reader.facts import Facts
from onefact.reader.parse import Year

_CENTURY = 100


def confirm_year(claim: Year, item: ItemId, facts: Facts) -> Verdict:
    # A person belongs to the centuries of their life, and to no one year.
    lived = (ties.BORN, ties.DIED) if claim.last - claim.first + 1 == _CENTURY else ()
    dates = facts.statements(item, claim.properties or (*ties.DATES, *lived))
    if not claim.properties and dates and dates[0].property in ties.DATES:
        dates = [statement for statement in dates if statement.property == dates[0].property]
    years = [_year(statement.value) for statement in dates]
    for statement, year in zip(dates, years, strict=True):
        if year is not None and claim.first <= year <= claim.last:
            return Confirmed((statement,))
    return Doubt.REFUTED if years and None not in years and not lived else Doubt.UNKNOWN


def held_in(claim: Year, statement: Statement, *, began: bool) -> Verdict:
    """Whether the statement's own dates say that it held in the year, or if `began`, that it started then."""
    start, end, moment = map(_year, (statement.start, statement.end, statement.moment))
    if moment is not None or (began and start is not None):
        year = start if moment is None else moment
        return Confirmed() if year is not None and claim.first <= year <= claim.last else Doubt.REFUTED
    if (start is not None and start > claim.last) or (end is not None and end < claim.first):
        return Doubt.REFUTED
    open_ended = statement.end in (None, Blank.NONE) and not statement.outranked
    if (
        not began
        and start is not None
        and (end is not None or (open_ended and claim.first <= date.today().year))
    ):
        return Confirmed()
    return Doubt.UNKNOWN


def _year(value: object) -> int | None:
    return value.year if isinstance(value, Time) and value.precision >= Precision.YEAR else None
