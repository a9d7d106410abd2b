"""Executes `Compare` and `Elapsed`, from the values that their operands have."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from onefact.model import Blank, Precision, Quantity, Time
from onefact.reader.executor import properties
from onefact.reader.executor.facts import Facts
from onefact.reader.logic.findings import Finding, Years
from onefact.reader.logic.forms import Compare, Elapsed
from onefact.reader.logic.problems import Cause, Problem
from onefact.reader.logic.times import Day, bounds
from onefact.reader.logic.units import amount_in, last_place

_OLDEST_AGE = 105
_HEIGHTS = {"P2044": "P2048"}
"""A mountain's elevation is its height."""
_Range = tuple[Any, Any]
"""Two numbers, or two days."""


def compare(query: Compare, operands: Sequence[Finding]) -> Finding | Problem:
    """The operand that stands out, if it does so at the precision that each is stated."""
    first = _values(operands[0])[0]
    known = list(filter(None, (_range(one, first) for one in operands)))
    subjects = tuple(one.subject for one in operands)
    measured = {_HEIGHTS.get(one.records[0].property, one.records[0].property) for one in operands}
    is_mixed = isinstance(first, Quantity) and len(measured) > 1
    if is_mixed or len(known) < len(operands) or len(set(subjects)) < len(subjects):
        return Problem(Cause.NOT_COMPARABLE, query, values=subjects)
    order = sorted(range(len(known)), key=known.__getitem__, reverse=query.greatest)
    best = known[order[0]]
    if not all(best[0] > known[i][1] if query.greatest else best[1] < known[i][0] for i in order[1:]):
        return Problem(Cause.TOO_CLOSE, query, values=subjects)
    records = tuple(record for index in order for record in operands[index].records)
    if query.polar:
        return Finding(order[0] == 0, records, kind="yes_no")
    return Finding(subjects[order[0]], records)


def _values(operand: Finding) -> list[object]:
    return [member.value for member in operand.members] or [operand.value]


def _range(operand: Finding, like: object) -> _Range | None:
    """The least and the most that the operand could be. One that the source hedges has no bounds."""
    stated = [member.records[0] for member in operand.members] or filter(None, [operand.statement])
    if any(map(properties.is_hedged, stated)):
        return None
    ranges = [_bounds(value, like) for value in _values(operand)]
    known = list(filter(None, ranges))
    return (min(one[0] for one in known), max(one[1] for one in known)) if len(known) == len(ranges) else None


def _bounds(value: object, like: object) -> _Range | None:
    """In the unit of `like`; None if that is another sort of value."""
    if isinstance(value, Time) and isinstance(like, Time):
        return bounds(value)
    if isinstance(value, Years):
        return value.least, value.most
    if not (isinstance(value, Quantity) and isinstance(like, Quantity)):
        return None
    # A converted amount is no more exact than it was in its own unit.
    rounding = 0 if value.unit == like.unit else last_place(value.amount) / 2
    amount, slack = (amount_in(one, like.unit) for one in (value, Quantity(str(rounding), value.unit)))
    return None if amount is None or slack is None else (amount - slack, amount + slack)


def elapsed(query: Elapsed, start: Finding, end: Finding | None, facts: Facts) -> Finding | Problem:
    """The whole years between two dates, or from one to a given year or to today."""
    subject, today = start.subject, facts.today
    deaths = [s for s in facts.statements(subject, properties.SIGNS_OF_END) if s.value is not Blank.NONE]
    began = _range(start, Time(0))
    until = _range(end, Time(0)) if end else bounds(Time(query.year) if query.year else _time(today))
    if not (began and until):
        return Problem(Cause.IMPRECISE, query, subject)
    (first, last), (soonest, latest) = began, until
    years = Years(_whole_years(last, soonest), _whole_years(first, latest))
    ended = [bounds(s.value)[1] for s in deaths if isinstance(s.value, Time)]
    is_person = "person" in facts.categories(subject)
    if end is None and query.year is None:
        is_over = bool(deaths) or facts.has_ended(subject) or (is_person and years.least > _OLDEST_AGE)
    else:
        is_over = bool(ended) and max(ended) < soonest
    if is_over or years.most < 0 or soonest > bounds(_time(today))[0]:
        return Problem(Cause.NOT_THEN, query, subject)
    if years.most - years.least > 1:
        return Problem(Cause.IMPRECISE, query, subject)
    records = start.records + (end.records if end else ())
    return Finding(Years(max(years.least, 0), years.most), records, subject=subject)


def _time(day: date) -> Time:
    return Time(day.year, day.month, day.day, Precision.DAY)


def _whole_years(start: Day, end: Day) -> int:
    # There is no year 0 between 1 BCE and 1 CE.
    return end[0] - start[0] - (end[1:] < start[1:]) - (start[0] < 0 < end[0])
