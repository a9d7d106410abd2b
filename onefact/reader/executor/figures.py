"""Sets a claimed date or figure beside a stated one. Support needs the fact inside what the words mean,
and a contradiction needs it well outside all that they could."""

from dataclasses import replace

from onefact.model import Precision, Quantity, Statement, Time, Value
from onefact.reader.executor import properties
from onefact.reader.logic.forms import Amount, Const, Period, Step
from onefact.reader.logic.times import Day, bounds
from onefact.reader.logic.units import amount_in

_FAR_OFF, _FAR_OFF_IF_CHANGING = 0.1, 0.25
_LARGEST_EXACT = 1000
"""Below this, a fixed number with no unit is never rounded: an atomic number, the floors of a tower."""
_LAST_JULIAN_YEAR, _LEAST_SHIFT, _MOST_SHIFT = 1923, 7, 18
"""The calendars differ by 10 to 13 days. The rest is slack for the lengths of months."""


def is_same(claimed: Const, stated: Value, step: Step) -> bool:
    for meaning in claimed.meanings:
        if isinstance(meaning, Period) and isinstance(stated, Time):
            start, end = bounds(stated)
            if any(first <= start and end <= last for first, last in _days(meaning, stated)):
                return True
        elif isinstance(meaning, Amount) and _shortfall(meaning, stated, step) == 0:
            return True
    return False


def is_other(claimed: Const, statement: Statement, step: Step) -> bool:
    stated, meanings = statement.value, claimed.meanings + claimed.possible
    if properties.is_hedged(statement):
        return False
    if isinstance(stated, Time):
        periods = [one for one in meanings if isinstance(one, Period)]
        return not claimed.rough and all(_is_other_date(one, stated, step) for one in periods)
    # A figure with no unit rules out no height, as it may be in feet.
    has_unit = isinstance(stated, Quantity) and bool(stated.unit)
    amounts = [one for one in meanings if isinstance(one, Amount) and bool(one.unit) == has_unit]
    margin = _FAR_OFF_IF_CHANGING if step.time != "fixed" or claimed.rough else _FAR_OFF
    return bool(amounts) and all((_shortfall(one, stated, step) or 0) > margin for one in amounts)


def _shortfall(claimed: Amount, stated: Value, step: Step) -> float | None:
    """By what share the stated value misses the interval; None if they measure different things."""
    if not isinstance(stated, Quantity):
        return None
    amount = amount_in(stated, stated.unit if claimed.unit is None else claimed.unit or None)
    if amount is None:
        return None
    is_exact = not stated.unit and step.time == "fixed" and abs(amount) < _LARGEST_EXACT
    if is_exact and claimed.figure is not None:
        return float(amount != claimed.figure) if claimed.unit is None else None
    nearest = min(max(amount, claimed.least), claimed.most)
    return 0 if nearest == amount else abs(amount - nearest) / max(abs(amount), abs(nearest))


def _days(period: Period, near: Time) -> list[tuple[Day, Day]]:
    """The first and last day of the period, or of those of its returns that lie around a date."""
    turns = (near.year - period.first.year) // period.every if period.every else 0
    shifts = {(turns + more) * period.every for more in (-1, 0, 1)}
    ends = [[replace(end, year=end.year + shift) for end in (period.first, period.last)] for shift in shifts]
    return [(bounds(first)[0], bounds(last)[1]) for first, last in ends]


def _is_other_date(claimed: Period, stated: Time, step: Step) -> bool:
    """The claim may be in the other calendar, which moves the day and, at its turn, the month or year."""
    start, end = bounds(stated)
    for first, last in _days(claimed, stated):
        gap = max(_day_number(start) - _day_number(last), _day_number(first) - _day_number(end))
        are_days = claimed.first.precision == stated.precision == Precision.DAY
        may_be_julian = stated.julian or stated.year <= _LAST_JULIAN_YEAR
        is_shifted = may_be_julian and (_LEAST_SHIFT if are_days else 0) <= gap <= _MOST_SHIFT
        is_later_release = step.earliest and end < first and first[0] <= stated.year + 1
        is_in_making = step.spread and max(start[0] - last[0], first[0] - end[0]) <= step.spread
        if gap <= 0 or is_shifted or is_later_release or is_in_making:
            return False
    return True


def _day_number(day: Day) -> int:
    """As if every month had 31 days."""
    year, month, day_of_month = day
    return (year * 12 + month) * 31 + day_of_month
