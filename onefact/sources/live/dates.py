"""Undoes what Wikibase does to a date when it writes RDF."""

import re

from onefact.model import Precision, Time
from onefact.model.facts import time_fields

_DATE = re.compile(r"([+-]?\d+)(?:-(\d\d))?(?:-(\d\d))?")
# Earlier Julian dates are written unconverted.
_FIRST_CONVERTED_YEAR = -4712


def stated_time(written: str, precision: int, julian: bool, *, converted: bool = True) -> Time | None:
    """RDF moves a Julian day into the Gregorian calendar, and counts 1 BCE as year 0.

    A date that it cannot express, such as year 0, is not `converted` but written as the dump has it.
    """
    if not (parts := _DATE.match(written)):
        return None
    year, month, day = (int(part or converted) for part in parts.groups())
    if converted and julian and precision >= Precision.DAY and year >= _FIRST_CONVERTED_YEAR:
        year, month, day = _julian_date(_day_number(year, month, day))
    if converted and year <= 0 and precision >= Precision.YEAR:
        year -= 1
    return Time(*time_fields(year, month, day, precision), julian)


def _day_number(year: int, month: int, day: int) -> int:
    """Days from 1 March of year 0, Julian, to a Gregorian date. A year from March ends on its leap day."""
    year, month = divmod(12 * year + month - 3, 12)
    return 365 * year + year // 4 - year // 100 + year // 400 + (153 * month + 2) // 5 + day + 1


def _julian_date(day_number: int) -> tuple[int, int, int]:
    year = (4 * day_number + 3) // 1461
    day_of_year = day_number - 1461 * year // 4
    month = (5 * day_of_year + 2) // 153
    day = day_of_year - (153 * month + 2) // 5 + 1
    year, month = divmod(12 * year + month + 2, 12)
    return year, month + 1, day
