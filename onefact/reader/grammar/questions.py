"""Whole questions: the parses that account for every word."""

from collections.abc import Iterator
from dataclasses import replace

from onefact.reader.grammar.chart import Chart
from onefact.reader.grammar.shapes import SHAPES
from onefact.reader.grammar.years import in_year
from onefact.reader.lexicon.phrasing import NOW
from onefact.reader.parse import Asked, Link, Parse, Wants, Year
from onefact.relations import Sense

_ANSWERS = {
    Wants.ANYTHING: ("any", "person", "agent", "place", "thing", "date", "quantity", "text"),
    Wants.AGENT: ("any", "person", "agent"),
    Wants.PLACE: ("any", "place", "agent"),
    Wants.DATE: ("any", "date"),
    Wants.YEAR: ("any", "date"),
    Wants.QUANTITY: ("any", "quantity"),
}
_LITERALS = ("date", "quantity", "text")


def parses(chart: Chart) -> list[Parse]:
    start, year = in_year(chart, 0) or (0, None)
    found: dict[int, Parse] = {}
    for shape in SHAPES:
        for end, asked in shape(chart, start):
            chart.spend()
            chart.found_relation |= bool(asked.claims)
            chart.furthest = max(chart.furthest, end)
            if _is_last(chart, end) and (parse := _parse(asked, year)) and parse not in found.values():
                found[len(found)] = parse
    return list(found.values())


def _is_last(chart: Chart, position: int) -> bool:
    return position <= chart.size and NOW.skip(chart.words, chart.skip(position, ("called",))) == chart.size


def _parse(asked: Asked, year: Year | None) -> Parse | None:
    """Choose the first link from which the candidate answers can be listed."""
    for link in asked.claims:
        if isinstance(link, Link) and (senses := tuple(_finding_senses(link, asked))):
            if year and link.year:
                return None
            others = tuple(claim for claim in asked.claims if claim is not link)
            return Parse(replace(link, senses=senses, year=year or link.year), replace(asked, claims=others))
    return None


def _finding_senses(link: Link, asked: Asked) -> Iterator[Sense]:
    for sense in link.senses:
        relation = sense.relation
        if not link.holder_is_value(sense):
            if relation.direction != "forward" and asked.wants in (Wants.ANYTHING, Wants.AGENT, Wants.PLACE):
                yield sense
        elif sense.is_locating and not asked.noun and asked.wants is not Wants.PLACE:
            continue
        elif relation.answer in _LITERALS and asked.wants is Wants.ANYTHING:
            # "What was X born in?" asks for no date; "What is X's date of birth?" does.
            if link.holder_is_left and not asked.noun:
                yield sense
        elif relation.answer in _ANSWERS[asked.wants]:
            yield sense
