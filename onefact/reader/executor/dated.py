"""Checks `Dated`: a year that dates a thing, or one that dates a statement."""

from onefact.model import Blank, ItemId, Precision, Statement, Time
from onefact.reader.executor import properties
from onefact.reader.executor.descriptions import check_description
from onefact.reader.executor.facts import Facts
from onefact.reader.logic.findings import Confirmed, Doubt, TestResult
from onefact.reader.logic.forms import Dated
from onefact.reader.logic.kinds import WORKS

_CENTURY = 100
_LASTING_YEARS = 30


def check_dated(test: Dated, item: ItemId, facts: Facts) -> TestResult:
    # A person belongs to the centuries of their life, and to no one year.
    lived = (properties.BORN, properties.DIED) if test.last - test.first + 1 == _CENTURY else ()
    dates = facts.statements(item, test.properties or (*properties.DATES, *lived))
    if not test.properties and dates and dates[0].property in properties.DATES:
        dates = [statement for statement in dates if statement.property == dates[0].property]
    if not dates and test.first == test.last and properties.RELEASED in (test.properties or properties.DATES):
        is_work = not WORKS.isdisjoint(facts.categories(item))
        return check_description(f"{test.first} .*", item, facts) if is_work else Doubt.UNKNOWN
    years = [year_of(statement.value) for statement in dates]
    for statement, year in zip(dates, years, strict=True):
        if year is not None and test.first <= year <= test.last:
            # A film of 1979 is no film of the eighties for having reached another country in 1980.
            is_later = statement.property == properties.RELEASED and min(filter(None, years)) < test.first
            return Doubt.UNKNOWN if is_later and test.first < test.last else Confirmed((statement,))
    return Doubt.REFUTED if years and None not in years and not lived else Doubt.UNKNOWN


def held_in(
    period: Dated, statement: Statement, facts: Facts, *, began: bool, lasting: bool = False
) -> TestResult:
    """Whether the statement's own dates say that it held in the period, or if `began`, that it began then.

    A `lasting` fact, such as a capital, is taken to have held for some decades before an end with no start.
    """
    start, end, moment = map(year_of, (statement.start, statement.end, statement.moment))
    if moment is not None or (began and start is not None):
        year = start if moment is None else moment
        return Confirmed() if year is not None and period.first <= year <= period.last else Doubt.REFUTED
    if (start is not None and start > period.last) or (end is not None and end < period.first):
        return Doubt.REFUTED
    ongoing = statement.end in (None, Blank.NONE) and not (statement.outranked or facts.is_over(statement))
    lasted = end is not None or (ongoing and period.first <= facts.today.year)
    had_begun = start is not None or (lasting and end is not None and period.first >= end - _LASTING_YEARS)
    return Confirmed() if not began and had_begun and lasted else Doubt.UNKNOWN


def year_of(value: object) -> int | None:
    return value.year if isinstance(value, Time) and value.precision >= Precision.YEAR else None
