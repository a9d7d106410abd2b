"""Years, decades, centuries and lifespans."""

import re
from collections.abc import Callable

from onefact.linking.words import POSSESSIVE
from onefact.reader.english.chart import RULES, Chart
from onefact.reader.english.syntax import Year
from onefact.reader.english.vocabulary import ORDINAL, YEAR
from onefact.reader.logic.forms import Dated

_BORN, _DIED = "P569", "P570"
_BEFORE_DECADE = ("the", "which", "what", "a")
_SHORT_DECADE = re.compile(r"([3-9]0)s")
_EARLIEST, _LATEST = -9999, 9999
_BOUNDS: dict[str, Callable[[int, int], tuple[int, int]]] = {
    "before": lambda first, _: (_EARLIEST, first - 1),
    "after": lambda _, last: (last + 1, _LATEST),
    "since": lambda first, _: (first, _LATEST),
}
_DASHES = frozenset("-–—")


def year_at(chart: Chart, start: int) -> tuple[int, Year] | None:
    word = chart.words[start]
    if not word[:1].isdigit():
        return None
    if match := YEAR.fullmatch(word):
        first = int(match[1])
        if match[2] and first % 10:
            return None
        if (
            chart.words[start + 1] == POSSESSIVE
            and first % 10 == 0
            and chart.words[start - 1] in _BEFORE_DECADE
        ):
            return start + 2, Year(chart.sentence.quote(start, start + 2), Dated(first, first + 9))
        # "The 1700s" may be a century, which holds the decade too.
        span = 0 if not match[2] else 99 if first % 100 == 0 and first < 1900 else 9
        return start + 1, Year(word, Dated(first, first + span))
    if match := _SHORT_DECADE.fullmatch(word):
        return start + 1, Year(word, Dated(1900 + int(match[1]), 1909 + int(match[1])))
    if (match := ORDINAL.fullmatch(word)) and chart.words[start + 1] == "century":
        last = int(match[1]) * 100
        return start + 2, Year(chart.sentence.quote(start, start + 2), Dated(last - 99, last))
    return None


def in_year(chart: Chart, start: int) -> tuple[int, Year] | None:
    """A period after "in": "in 1975", "in the 19th century"."""
    if chart.words[start] != "in":
        # A search query leaves "in" out: "president of chile 2011".
        return year_at(chart, start) if start == chart.size - 1 and not chart.sentence.cased else None
    return year_at(chart, chart.skip(chart.skip(start + 1, ("the",)), ("year",)))


def period(chart: Chart, start: int) -> tuple[int, Year] | None:
    """When works were made: "from the 80s", "before 1815", "since 2000", "between 1990 and 1995"."""
    words, at = chart.words, chart.skip(start, ("from", "in", "of"))
    word = words[at] if words[at] in (*_BOUNDS, "between") else ""
    if not (at > start or word) or not (found := year_at(chart, chart.skip(at + bool(word), ("the",)))):
        return None
    end, (first, last) = found[0], (found[1].test.first, found[1].test.last)
    if word == "between" or words[end] == "to":
        if words[end] not in ("and", "to") or not (until := year_at(chart, end + 1)):
            return None
        end, last = until[0], until[1].test.last
    elif word:
        first, last = _BOUNDS[word](first, last)
    return end, Year(chart.sentence.quote(at, end), Dated(first, last))


RULES["period"] = lambda chart, start: list(filter(None, [period(chart, start)]))
RULES["in_year"] = lambda chart, start: list(filter(None, [in_year(chart, start)]))


def lifespan(chart: Chart, start: int) -> tuple[int, tuple[Year, Year]] | None:
    """The years of birth and death, as in "(1798-1863)"."""
    birth = year_at(chart, start)
    death = birth and year_at(chart, birth[0])
    if not birth or not death or _DASHES.isdisjoint(chart.gap(birth[0])):
        return None
    text = chart.sentence.quote(start, death[0])
    born, died = birth[1].test, death[1].test
    return death[0], (
        Year(text, Dated(born.first, born.last, (_BORN,))),
        Year(text, Dated(died.first, died.last, (_DIED,))),
    )
