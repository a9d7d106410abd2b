"""What a shape yields: the position that it reached, and the answer's description with its links."""

from collections.abc import Iterator

from onefact.reader.grammar.chart import Chart
from onefact.reader.grammar.predicates import (
    Predicate,
)
from onefact.reader.grammar.things import dated, thing_lists
from onefact.reader.lexicon.phrasing import COMPANY
from onefact.reader.parse import Asked, Thing

Found = Iterator[tuple[int, Asked]]


def linked(
    chart: Chart,
    start: int,
    asked: Asked,
    verbs: tuple[Predicate, ...],
    named: tuple[Thing, ...],
    *,
    holder_is_left: bool,
) -> Found:
    links = tuple(verb.link(thing, holder_is_left=holder_is_left) for verb in verbs for thing in named)
    for end, dated_links in dated(chart, start, links):
        yield end, asked.given(*dated_links)
    if chart.words[start] in COMPANY and not holder_is_left:
        for end, more in thing_lists(chart, start + 1):
            yield from linked(chart, end, asked, verbs, named + more, holder_is_left=False)
