"""Questions that ask for the value of a noun: the capital of X."""

from collections.abc import Iterator
from dataclasses import replace

from onefact.linking.words import POSSESSIVE, QUESTION_WORDS
from onefact.reader.grammar.asking import (
    COPULAS,
    DETERMINERS,
    asked_phrases,
    copular_leads,
)
from onefact.reader.grammar.chart import Chart
from onefact.reader.grammar.descriptions import Claims, descriptions
from onefact.reader.grammar.found import Found, linked
from onefact.reader.grammar.predicates import (
    Predicate,
    auxiliaries,
    relation_nouns,
)
from onefact.reader.grammar.things import thing_lists, things
from onefact.reader.lexicon.kinds import kind_named
from onefact.reader.lexicon.phrasing import ANYONE, KINDS_OF, LIGHT_VERBS_AFTER, LIGHT_VERBS_BEFORE
from onefact.reader.parse import Asked, Claim, Descriptor, Link, Origin, Thing


def noun_of(chart: Chart, start: int) -> Found:
    """What is the name of the capital of X? Who is the French author of X? The capital of X is what?"""
    for position, (asked, past) in [*copular_leads(chart, start), (start, (Asked(), False))]:
        for after, claims, noun in _described_nouns(chart, chart.skip(position, ("the",))):
            for end, named in thing_lists(chart, after + 1) if chart.words[after] == "of" else ():
                verbs = (noun._replace(past=past),)
                yield from linked(chart, end, asked.given(*claims), verbs, named, holder_is_left=True)
                if position == start and not claims and chart.words[end] in COPULAS:
                    yield from _closing(chart, end, noun, named)


def possessed_noun(chart: Chart, start: int) -> Found:
    """What is Peru's capital? And as a search query: peru capital."""
    leads = copular_leads(chart, start)
    if not leads and chart.words[start] not in QUESTION_WORDS:
        leads = [(start, (Asked(), False))]
    for position, (asked, past) in leads:
        for middle, thing in things(chart, position):
            if chart.words[middle] == POSSESSIVE or not (
                chart.sentence.cased or chart.words[position] in ("a", "an")
            ):
                for end, claims, noun in _described_nouns(chart, chart.skip(middle, (POSSESSIVE,))):
                    if noun.node.senses[0].relation.answer == "person":
                        end = chart.skip(end, ("name",))
                    if position == start and not claims and chart.words[end] in COPULAS:
                        yield from _closing(chart, end, noun, (thing,))
                    verbs = (noun._replace(past=past),)
                    yield from linked(chart, end, asked.given(*claims), verbs, (thing,), holder_is_left=True)


def _described_nouns(chart: Chart, start: int) -> Iterator[tuple[int, Claims, Predicate]]:
    """ "French author", "actress mother"; not "art director", which is no director who is art."""
    for position, claims in descriptions(chart, start):
        for end, noun in relation_nouns(chart, position):
            kin = all("person" in sense.relation.subjects for sense in noun.node.senses)
            if all(isinstance(claim, Origin) or (kin and _is_calling(claim)) for claim in claims):
                yield end, claims, noun


def _is_calling(claim: Claim) -> bool:
    kind = kind_named(claim.words) if isinstance(claim, Descriptor) else None
    return kind is not None and kind.category == "person"


def _closing(chart: Chart, start: int, noun: Predicate, named: tuple[Thing, ...]) -> Found:
    verbs = (noun._replace(past=auxiliaries(chart, start)[1]),)
    for end, asked in [(start + 1, Asked()), *asked_phrases(chart, start + 1)]:
        yield from linked(chart, end, asked, verbs, named, holder_is_left=True)


def asked_relation(chart: Chart, start: int) -> Found:
    """What nationality was X? What currency do they use in X?"""
    start = chart.skip(start, ("of", "in"))
    if chart.words[start] not in DETERMINERS:
        return
    for opening in {start + 1, KINDS_OF.skip(chart.words, start + 1)}:
        for position, noun in relation_nouns(chart, opening):
            after, past = auxiliaries(chart, position)
            if past is None or all(sense.left_is_subject for sense in noun.node.senses):
                continue
            # With "in", a question about a place is read as placing X, by the verb shapes.
            placing = noun.node.senses[0].relation.answer == "place"
            if placing and start and chart.words[start - 1] == "in":
                continue
            after = LIGHT_VERBS_BEFORE.skip(chart.words, ANYONE.skip(chart.words, after))
            for middle, named in thing_lists(chart, after):
                end = middle if placing else LIGHT_VERBS_AFTER.skip(chart.words, middle)
                yield from linked(
                    chart, end, Asked(), (noun._replace(past=past),), named, holder_is_left=True
                )


def noun_lies_in(chart: Chart, start: int) -> Found:
    """In which city are the headquarters of X? The grave of X is in which city?"""
    options = [
        (end, asked, link)
        for position, asked in (asked_phrases(chart, start + 1) if chart.words[start] == "in" else ())
        for end, link in _place_of(chart, auxiliaries(chart, position)[0])
    ] + [
        (end, asked, link)
        for position, link in _place_of(chart, start)
        if chart.words[position] in COPULAS and chart.words[position + 1] == "in"
        for end, asked in asked_phrases(chart, position + 2)
    ]
    for end, asked, link in options:
        yield chart.skip(end, ("located", "situated")), asked.given(link)


def _place_of(chart: Chart, start: int) -> Iterator[tuple[int, Link]]:
    for position, noun in relation_nouns(chart, start) if chart.words[start] == "the" else ():
        for end, thing in things(chart, position + 1) if chart.words[position] == "of" else ():
            link = noun.link(thing, holder_is_left=True)
            # What holds a river's mouth or a country's capital is another fact.
            senses = tuple(
                s for s in link.senses if s.relation.answer == "place" and "place" not in s.relation.subjects
            )
            yield end, replace(link, senses=senses, within=True)
