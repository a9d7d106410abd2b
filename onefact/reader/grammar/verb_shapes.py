"""Questions whose verb names the relation."""

from collections.abc import Iterator
from dataclasses import replace

from onefact.linking.words import ARTICLES, PREPOSITIONS
from onefact.reader.grammar.asking import (
    COPULAS,
    asked_besides,
    asked_nouns,
    asked_phrases,
    copular_leads,
)
from onefact.reader.grammar.chart import Chart
from onefact.reader.grammar.descriptions import descriptions
from onefact.reader.grammar.found import Found, linked
from onefact.reader.grammar.predicates import (
    Predicate,
    auxiliaries,
    predicate_starts,
    predicates,
)
from onefact.reader.grammar.things import coordinated_predicates, thing_lists, things, verb_phrases
from onefact.reader.grammar.years import in_year
from onefact.reader.parse import Asked, Descriptor, Link, Thing, Wants
from onefact.relations import is_past

_UNSAID_PREPOSITIONS = {Wants.PLACE: ("in", "at", "into"), Wants.DATE: ("in", "on"), Wants.YEAR: ("in",)}


def asked_first(chart: Chart, start: int) -> Found:
    """Who directed Jaws? Which film starred A and B?"""
    for position, asked in asked_phrases(chart, start):
        for end, claims in verb_phrases(chart, position):
            yield end, asked.given(*claims)
        if chart.words[position] == "with" and "," in chart.gap(position):
            for middle, partners in thing_lists(chart, position + 1):
                for end, claims in verb_phrases(chart, middle):
                    yield end, replace(asked.given(*claims), besides=partners)
        if year := in_year(chart, position):
            for end, (link, *rest) in verb_phrases(chart, year[0]):
                if isinstance(link, Link) and not link.year:
                    yield end, asked.given(replace(link, year=year[1]), *rest)


def asked_last(chart: Chart, start: int) -> Found:
    """The Danube flows into which sea? Porto is a city in which country?"""
    for position, named in thing_lists(chart, start):
        # "Einstein was born where?"
        for after, begun in predicate_starts(chart, position):
            for end, asked in asked_phrases(chart, after) if chart.words[after] in ("where", "when") else ():
                for verb in _completed(begun, None, asked) if begun.past is not None else ():
                    yield from linked(chart, end, asked, (verb,), named, holder_is_left=False)
        for after, verbs, subjects in _said_of(chart, position, named):
            for end, asked in (*asked_phrases(chart, after), *asked_besides(chart, after)):
                yield from linked(chart, end, asked, verbs, subjects, holder_is_left=False)


def _said_of(
    chart: Chart, start: int, named: tuple[Thing, ...]
) -> Iterator[tuple[int, tuple[Predicate, ...], tuple[Thing, ...]]]:
    for end, verbs in coordinated_predicates(chart, start):
        if verbs[0].words != ("of",):
            yield end, verbs, named
    if chart.words[start] not in COPULAS:
        return
    past = auxiliaries(chart, start)[1]
    opening = chart.skip(start + 1, ("both", "all"))
    for position, claims in descriptions(chart, chart.skip(opening, ARTICLES)):
        noun = claims[-1] if claims else None
        if not isinstance(noun, Descriptor) or (
            chart.words[opening] == "the" and chart.words[position] == "of"
        ):
            continue
        subjects = tuple(thing.given(claims) for thing in named)
        for end, verb in predicates(chart, chart.skip(position, ("that", "which"))):
            # In "a capital of", the noun is the relation and not a description.
            longer = chart.phrases.after(noun.words[-1], *verb.words)
            if not (longer and longer.senses):
                yield end, (verb._replace(past=past),), subjects


def inverted(chart: Chart, start: int) -> Found:
    """In which country was X born? Which sea does X flow into? Where is X?"""
    fronted = chart.words[start] if chart.words[start] in PREPOSITIONS else None
    for position, asked in asked_phrases(chart, start + bool(fronted)):
        after, past = auxiliaries(chart, position)
        if past is None:
            continue
        needs_verb = chart.words[after - 1] in ("do", "does", "did")
        for middle, named in thing_lists(chart, after):
            for end, begun in predicate_starts(chart, middle):
                if not begun.words and needs_verb:
                    continue
                for verb in _completed(begun, fronted, asked):
                    yield from linked(
                        chart, end, asked, (verb._replace(past=past),), named, holder_is_left=False
                    )


def _completed(begun: Predicate, fronted: str | None, asked: Asked) -> Iterator[Predicate]:
    if begun.words and begun.words[-1] in PREPOSITIONS and fronted in (None, begun.words[-1]):
        options = [begun]
    else:
        missing = (fronted,) if fronted else _UNSAID_PREPOSITIONS.get(asked.wants)
        options = list(filter(None, map(begun.then, missing))) if missing else [begun]
        # "Which city was X born?"
        if not missing and begun.words and asked.noun and is_past(begun.words[-1]):
            options += filter(None, [begun.then("in")])
    yield from [verb for verb in options if verb.node.senses and verb.words != ("of",)][:1]


def described(chart: Chart, start: int) -> Found:
    """Name the author who wrote Emma. What is the river that flows through Rome?"""
    for position, (lead, _) in copular_leads(chart, start):
        if chart.words[position] == "the" and not lead.noun:
            for end, asked in asked_nouns(chart, position + 1):
                yield end, replace(asked, wants=lead.wants)


def measure(chart: Chart, start: int) -> Found:
    """How high is Everest?"""
    verb = (
        Predicate(chart.phrases).then(*chart.words[start : start + 2])
        if chart.words[start] == "how"
        else None
    )
    if verb and chart.words[start + 2] in COPULAS:
        for end, thing in things(chart, start + 3):
            yield from linked(chart, end, Asked(Wants.QUANTITY), (verb,), (thing,), holder_is_left=False)
