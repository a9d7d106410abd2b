"""What may stand before the question proper: "In 1889,", "In the film Shrek,", "Born in Ulm,"."""

from collections.abc import Iterator
from typing import NamedTuple

from onefact.reader.grammar.chart import Chart
from onefact.reader.grammar.descriptions import Claims, descriptions
from onefact.reader.grammar.things import names, thing_lists, verb_phrases
from onefact.reader.grammar.years import in_year
from onefact.reader.lexicon.kinds import kind_named
from onefact.reader.lexicon.phrasing import BESIDES, OPENINGS
from onefact.reader.parse import Descriptor, OtherName, Thing, Year
from onefact.relations import is_past


class Opening(NamedTuple):
    year: Year | None = None
    about_subject: Claims = ()
    about_answer: Claims = ()
    besides: tuple[Thing, ...] = ()


def openings(chart: Chart) -> Iterator[tuple[int, Opening]]:
    first = chart.words[0]
    if year := in_year(chart, 0):
        yield year[0], Opening(year=year[1])
        return
    yield OPENINGS.skip(chart.words, 0), Opening()
    if (after := BESIDES.skip(chart.words, 0)) > 0:
        yield from (
            (end, Opening(besides=known)) for end, known in thing_lists(chart, after) if "," in chart.gap(end)
        )
    elif first == "in" or chart.words[:2] == ["according", "to"]:
        start = 1 if first == "in" else 2
        for end, claims in descriptions(chart, chart.skip(start, ("the",))):
            if len(claims) == 1 and isinstance(claims[0], Descriptor) and kind_named(claims[0].words):
                yield end, Opening(about_subject=claims)
        for end, thing in names(chart, start):
            if "," in chart.gap(end) and thing.mention.candidates:
                yield end, Opening(about_subject=(OtherName.of(thing, is_place=True),))
    elif is_past(first) or first.endswith("ing"):
        for end, claims in verb_phrases(chart, 0):
            if "," in chart.gap(end):
                yield end, Opening(about_answer=claims)
