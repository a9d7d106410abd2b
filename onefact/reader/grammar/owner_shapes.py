"""Questions that ask whose something is."""

from onefact.reader.grammar.asking import (
    COPULAS,
    asked_phrases,
    owners,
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
from onefact.reader.lexicon.kinds import WORKS, kind_named
from onefact.reader.lexicon.phrasing import TITLES
from onefact.reader.parse import Descriptor


def owner_first(chart: Chart, start: int) -> Found:
    """Which country's capital is Lima? Whose novel is Emma?"""
    for position, asked in owners(chart, start):
        options: list[tuple[int, Predicate, Claims]]
        options = [(end, noun, ()) for end, noun in relation_nouns(chart, position)]
        if not options and (by := Predicate(chart.phrases).then("by")):
            options = [(end, by, claims) for end, claims in descriptions(chart, position) if _is_work(claims)]
        for middle, verb, claims in options:
            if chart.words[middle] in COPULAS:
                verbs = (verb._replace(past=auxiliaries(chart, middle)[1]),)
                for end, thing in things(chart, TITLES.skip(chart.words, middle + 1)):
                    named = (thing.given(claims),)
                    yield from linked(chart, end, asked, verbs, named, holder_is_left=False)


def _is_work(claims: Claims) -> bool:
    """Whose novel it is, is its author; whose portrait, is not its painter."""
    kind = kind_named(claims[-1].words[-1:]) if claims and isinstance(claims[-1], Descriptor) else None
    return kind is not None and kind.category in WORKS and kind.category != "sculpture"


def owner_last(chart: Chart, start: int) -> Found:
    """Lima is which country's capital?"""
    for position, thing in things(chart, start):
        for middle, asked in owners(chart, position + 1) if chart.words[position] in COPULAS else ():
            for end, noun in relation_nouns(chart, middle):
                verbs = (noun._replace(past=auxiliaries(chart, position)[1]),)
                yield from linked(chart, end, asked, verbs, (thing,), holder_is_left=False)


def has_as(chart: Chart, start: int) -> Found:
    """Which country has Lima as its capital? Which country has its capital in Lima?"""
    for position, asked in asked_phrases(chart, start):
        if chart.words[position] not in ("has", "had"):
            continue
        past = chart.words[position] == "had"
        options = [
            (end, noun, thing)
            for middle, thing in things(chart, position + 1)
            if chart.words[middle] in ("as", "for")
            for end, noun in relation_nouns(chart, middle + 1)
        ] + [
            (end, noun, thing)
            for middle, noun in relation_nouns(chart, position + 1)
            for end, thing in things(chart, chart.skip(middle, ("in", "at")))
        ]
        for end, noun, thing in options:
            yield from linked(chart, end, asked, (noun._replace(past=past),), (thing,), holder_is_left=False)


def works_include(chart: Chart, start: int) -> Found:
    """Which author's works include the novels A and B?"""
    by = Predicate(chart.phrases).then("by")
    options = [
        (end, asked, claims)
        for position, asked in owners(chart, start)
        for end, claims in descriptions(chart, position)
    ]
    options += [
        (end, asked, claims)
        for position, claims in (descriptions(chart, start + 1) if chart.words[start] == "the" else ())
        for end, asked in (asked_phrases(chart, position + 1) if chart.words[position] == "of" else ())
    ]
    for middle, asked, claims in options:
        if by and claims and chart.words[middle] in ("include", "includes", "included"):
            for end, named in thing_lists(chart, middle + 1):
                works = tuple(thing.given(claims) for thing in named)
                yield from linked(chart, end, asked, (by,), works, holder_is_left=False)
