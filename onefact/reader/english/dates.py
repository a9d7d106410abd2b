"""Reads a date as the periods that it may mean. The libraries tried know no year before 1, and guess."""

import re
from calendar import monthrange, weekday
from collections.abc import Iterator

from onefact.model import Precision, Time
from onefact.reader.english.vocabulary import LISTS, MEASURES, any_of
from onefact.reader.logic.forms import Const, Period

MONTHS = {
    word: number
    for number, month in enumerate(LISTS["months"], 1)
    for word in (month, month[:3], *(["sept"] if month[:3] == "sep" else []))
}
_WEEKDAYS = {word: number for number, day in enumerate(MEASURES["weekdays"]) for word in (day, day[:3])}

_PARTS = {
    "weekday": rf"(?:(?P<weekday>{any_of(_WEEKDAYS)})\.?,? )?",
    "day": r"(?:the )?(?P<day>\d{1,2})(?:st|nd|rd|th)?",
    "month": rf"(?P<month>{any_of(MONTHS)})\b\.?",
    "year": r"(?:the year )?(?P<ad>a\.?d\.? ?)?(?P<mark>[-−–'])?(?P<year>\d{1,4})",
    "era": r"(?: ?(?:(?P<bc>b\.? ?c(?:\.? ?e)?)|(?P<ce>a\.? ?d|c\.? ?e)))?",
    "then": r"(?:,? (?:of |in )?|[-/,]|(?<=\.))",
}
_ROUGH = rf"(?:(?P<rough>{any_of(MEASURES['rough'])})\.? ?)?"
# They are compiled on first use, as most questions hold no date.
_LAYOUTS = [
    _ROUGH + layout.format(**_PARTS) + r"(?!\w|[,./']\d| \d{3}\b)"
    for layout in (
        r"{weekday}(?P<year>\d{{4}})([-/. ]) ?(?P<month>\d\d?)[-/. ] ?(?P<day>\d\d?)",
        r"{weekday}(?P<day>\d\d?)[-/.] ?(?P<either>\d\d?)[-/.] ?(?P<year>\d{{4}}|\d\d)",
        r"(?P<year>\d{{4}}),?[- ]{month}[- ]{day}",
        r"{weekday}{day}(?:\.? (?:day )?(?:of )?|[-/]){month}(?:{then}{year}{era})?",
        r"{weekday}{month} ?{day}(?:{then}{year})?",
        r"{month}(?:{then}{year}{era})?",
        r"(?:the )?(?P<century>\d\d?)(?:st|nd|rd|th)[- ]century{era}",
        r"(?:the )?(?P<mark>')?(?P<decade>\d{{1,3}}0)'?s",
        r"{year}{era}",
    )
]
_LEAP_YEAR, _CENTURY = 2000, 100


def read_date(text: str) -> tuple[int, Const] | None:
    """The length and meaning of the date that opens the text, which is in lower case, if it can exist."""
    matches = filter(None, (re.match(layout, text) for layout in _LAYOUTS))
    if not (match := max(matches, key=lambda one: one.end(), default=None)):
        return None
    parts = {name: part for name, part in match.groupdict().items() if part}
    meant, possible = _long_period(parts) if parts.keys() & {"century", "decade"} else _days(parts)
    return (match.end(), Const(meant, possible, "rough" in parts)) if meant else None


def _long_period(parts: dict[str, str]) -> tuple[tuple[Period, ...], tuple[Period, ...]]:
    if "century" in parts:
        last = int(parts["century"]) * _CENTURY
        first, last = (-last, 99 - last) if "bc" in parts else (last - 99, last)
        return (Period(Time(first), Time(last)),), (Period(Time(first - 1), Time(last)),)
    first = int(parts["decade"])
    decade = Period(Time(first), Time(first + 9), _CENTURY if first < _CENTURY else 0)
    century = Period(Time(first), Time(first + 99))
    if first % _CENTURY or not first:
        return (decade,), ()
    # "The 1700s" is a century. "The 1900s" is first of all a decade.
    return ((century,), ()) if first < 1900 else ((decade,), (century,))


def _days(parts: dict[str, str]) -> tuple[tuple[Period, ...], tuple[Period, ...]]:
    """What the parts mean, and what else they could."""
    month = MONTHS.get(parts.get("month", "")) or int(parts.get("month") or parts.get("either") or 0)
    day = int(parts.get("day", 0))
    orders = dict.fromkeys([(month, day), (day, month)] if "either" in parts else [(month, day)])
    precision = Precision.YEAR + bool(parts.keys() & {"month", "either"}) + ("day" in parts)
    meant: list[Period] = []
    possible: list[Period] = []
    for year, every, is_meant in _years(parts):
        dates = [Time(year, *order, precision) for order in orders]
        periods = [Period(date, date, every) for date in dates if _exists(date, every, parts.get("weekday"))]
        (meant if is_meant else possible).extend(periods)
    if "year" not in parts and day:
        # "August 14" may be a month of the year 14, or of '14.
        date = Time(day, month, 0, Precision.MONTH)
        if day > monthrange(_LEAP_YEAR, month)[1]:
            return ((Period(date, date, _CENTURY),) if day > 31 else ()), ()
        possible.append(Period(date, date))
    if parts.keys() == {"year"} and int(parts["year"]) <= 31:
        # It may be a day of the month, in any year.
        possible.append(Period(Time(_LEAP_YEAR), Time(_LEAP_YEAR), 1))
    return tuple(meant), tuple(possible)


def _years(parts: dict[str, str]) -> Iterator[tuple[int, int, bool]]:
    """Each year, with the years after which it comes round again, and whether it is the plain meaning."""
    year, mark = int(parts.get("year", _LEAP_YEAR)), parts.get("mark")
    is_short = len(parts.get("year", "")) == 2 and not parts.keys() & {"ad", "bc", "ce"}
    if "year" not in parts:
        yield year, 1, True
    elif is_short and (mark == "'" or "either" in parts):
        yield year, _CENTURY, True
    elif year and mark and mark != "'":
        # Astronomers count a year 0, so their -43 is 44 BCE.
        yield from ((-year, 0, True), (-year - 1, 0, False))
    elif year:
        yield -year if "bc" in parts else year, 0, True
        yield from [(year, _CENTURY, False)] if is_short else []


def _exists(date: Time, every: int, named_day: str | None) -> bool:
    if date.precision == Precision.YEAR or not 1 <= date.month <= 12:
        return date.precision == Precision.YEAR
    # The Julian calendar has a leap day in every fourth year.
    days = monthrange(_LEAP_YEAR + (date.year > 0 and date.year % 4), date.month)[1]
    if date.precision == Precision.DAY and not 1 <= date.day <= days:
        return False
    if not named_day:
        return True
    is_gregorian = not every and date.year > 0 and date.day <= monthrange(date.year, date.month)[1]
    return is_gregorian and weekday(date.year, date.month, date.day) == _WEEKDAYS[named_day]
