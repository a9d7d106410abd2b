"""Years, decades, centuries and lifespans."""

import re

from onefact.linking.words import POSSESSIVE
from onefact.reader.english.chart import RULES, Chart
from onefact.reader.english.syntax import Year
from onefact.reader.english.vocabulary import ORDINAL, YEAR
from onefact.reader.logic.forms import Dated

_BORN, _DIED = "P569", "P570"
_BEFORE_DECADE = ("the", "which", "what", "a")
_SHORT_DECADE = re.compile(r"([3-9]0)s")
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
