"""Puts comments' times in order, in the forms that exports and spreadsheets write."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from itertools import product

_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_ONLY_AS_MILLISECONDS = 1e11
_YEAR_FIRST = re.compile(r"(\d{4})[/.](\d\d)[/.](\d\d)")
_DATE_SEPARATORS = re.compile(r"[-/.,\s]+")
_LOCAL_FORMATS = [
    f"{day} {year}{clock}"
    for day, year, clock in product(
        ("%d %m", "%m %d", "%d %b", "%b %d", "%d %B", "%B %d"),
        ("%Y", "%y"),
        ("", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p"),
    )
]


def moments(texts: Sequence[str]) -> list[float] | str:
    """A number to sort each time by, or else the first time that cannot be placed."""
    standard = [_standard(text) for text in texts]
    if None not in standard:
        return [moment for moment in standard if moment is not None]
    odd = texts[standard.index(None)]
    readings = []
    for form in _LOCAL_FORMATS:
        with suppress(ValueError):
            times = (datetime.strptime(_DATE_SEPARATORS.sub(" ", text), form) for text in texts)
            readings.append([_seconds(time) for time in times])
    # 01/02/2024 has two readings, which matters only if they order the comments differently.
    orders = {tuple(sorted(range(len(texts)), key=reading.__getitem__)) for reading in readings}
    return readings[0] if len(orders) == 1 else odd


def _standard(text: str) -> float | None:
    if _NUMBER.fullmatch(text):
        return float(text) / 1000 if float(text) > _ONLY_AS_MILLISECONDS else float(text)
    try:
        return _seconds(
            datetime.fromisoformat(_YEAR_FIRST.sub(r"\1-\2-\3", text.upper().removesuffix(" UTC")))
        )
    except ValueError:
        return None


def _seconds(time: datetime) -> float:
    return (time if time.tzinfo else time.replace(tzinfo=UTC)).timestamp()
