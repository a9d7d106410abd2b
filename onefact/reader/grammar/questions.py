"""Whole questions: the parses that account for every word."""

from collections.abc import Iterator
from dataclasses import replace

from onefact.reader.grammar.chart import Chart
from onefact.reader.grammar.openings import Opening, openings
from onefact.reader.grammar.shapes import shapes_for
from onefact.reader.lexicon.kinds import head_kind
from onefact.reader.lexicon.phrasing import CLOSINGS, NOW, is_plural
from onefact.reader.parse import Asked, Claim, Descriptor, Link, Parse, Wants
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
    found: list[Parse] = []
    for start, opening in openings(chart):
        for shape in shapes_for(chart, start):
            for end, asked in shape(chart, start):
                chart.spend()
                chart.found_relation |= bool(asked.claims)
                chart.furthest = max(chart.furthest, end)
                if _is_last(chart, end) and (parse := _parse(asked, opening)) and parse not in found:
                    found.append(parse)
    return found


def _is_last(chart: Chart, position: int) -> bool:
    return (
        position <= chart.size and CLOSINGS.skip(chart.words, NOW.skip(chart.words, position)) == chart.size
    )


def _parse(asked: Asked, opening: Opening) -> Parse | None:
    """Choose the first link from which the candidate answers can be listed."""
    claims = asked.claims + opening.about_answer
    for link in claims:
        if isinstance(link, Link) and (senses := tuple(_finding_senses(link, asked))):
            if (opening.year and link.year) or _asks_for_several(link):
                return None
            thing = link.thing.given(opening.about_subject)
            others = tuple(_fitted(claim, asked) for claim in claims if claim is not link)
            main = replace(link, senses=senses, thing=thing, year=opening.year or link.year)
            return Parse(main, replace(asked, claims=others, besides=asked.besides + opening.besides))
    return None


def _asks_for_several(link: Link) -> bool:
    """One answer to "Who are the founders of X?" would pass for them all."""
    return link.holder_is_left and link.words[-1] == "of" and any(map(is_plural, link.words))


def _fitted(claim: Claim, asked: Asked) -> Claim:
    if not isinstance(claim, Link):
        return claim
    return replace(
        claim, senses=tuple(s for s in claim.senses if not s.needs or _names_kind(s.needs, claim, asked))
    )


def _names_kind(kinds: tuple[str, ...], link: Link, asked: Asked) -> bool:
    nouns = [claim.words for claim in (asked.noun, *link.thing.claims) if isinstance(claim, Descriptor)]
    return any(words[-1] in kinds or ((kind := head_kind(words)) and kind.name in kinds) for words in nouns)


def _finding_senses(link: Link, asked: Asked) -> Iterator[Sense]:
    for sense in link.senses:
        relation = sense.relation
        if sense.needs and not _names_kind(sense.needs, link, asked):
            continue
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
