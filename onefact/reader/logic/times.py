"""Compares dates no more finely than they are stated."""

from datetime import date

from onefact.model import Precision, Time

Day = tuple[int, int, int]

_YEARS_IN = {Precision.DECADE: 10, Precision.CENTURY: 100}


def bounds(time: Time) -> tuple[Day, Day]:
    """The first and last day that the date could mean."""
    if time.precision >= Precision.YEAR:
        return (time.year, time.month or 1, time.day or 1), (time.year, time.month or 12, time.day or 31)
    years = _YEARS_IN.get(Precision(max(time.precision, Precision.CENTURY)), 0)
    years *= 10 ** max(0, Precision.CENTURY - time.precision)
    return (time.year - years, 1, 1), (time.year + years, 12, 31)


def is_after(time: object, today: date) -> bool:
    """Whether it is a date that lies wholly in the future."""
    return isinstance(time, Time) and bounds(time)[0] > (today.year, today.month, today.day)


def refines(time: Time, other: object) -> bool:
    """Whether `time` is the same date as `other`, only finer: 20 June 1975 and 1975."""
    if not isinstance(other, Time):
        return False
    finer = time.precision > other.precision >= Precision.YEAR
    return finer and time.year == other.year and other.month in (0, time.month)
