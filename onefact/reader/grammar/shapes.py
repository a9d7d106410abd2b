"""The shapes of a question. Each fixes who owns the relation and which way it runs, and reads no facts.

A shape yields the position that it reached, and the answer's description with its links.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace

from onefact.linking.words import ARTICLES, POSSESSIVE, PREPOSITIONS, QUESTION_WORDS
from onefact.reader.grammar.asking import (
    COPULAS,
    DETERMINERS,
    asked_besides,
    asked_nouns,
    asked_phrases,
    copular_leads,
    owners,
)
from onefact.reader.grammar.chart import Chart
from onefact.reader.grammar.descriptions import Claims, descriptions
from onefact.reader.grammar.predicates import (
    Predicate,
    auxiliaries,
    predicate_starts,
    predicates,
    relation_nouns,
)
from onefact.reader.grammar.things import coordinated_predicates, dated, thing_lists, things, verb_phrases
from onefact.reader.grammar.years import in_year
from onefact.reader.lexicon.kinds import kind_named
from onefact.reader.lexicon.phrasing import ANYONE, COMPANY, KINDS_OF, LIGHT_VERBS_AFTER, LIGHT_VERBS_BEFORE
from onefact.reader.parse import Asked, Claim, Descriptor, Link, Origin, Thing, Wants
from onefact.relations import is_past

Found = Iterator[tuple[int, Asked]]

_UNSAID_PREPOSITIONS = {Wants.PLACE: ("in", "at", "into"), Wants.DATE: ("in", "on")}


def asked_first(chart: Chart, start: int) -> Found:
    """Who directed Jaws? Which film starred A and B?"""
    for position, asked in asked_phrases(chart, start):
        for end, claims in verb_phrases(chart, position):
            yield end, asked.given(*claims)
        if chart.words[position] == "with" and "," in chart.gap(position):
            for middle, partners in thing_lists(chart, position + 1):
                for end, claims in verb_phrases(chart, middle):
                    yield end, replace(asked.given(*claims), besides=partners)
        if (year := in_year(chart, position)) and "," in chart.gap(position):
            for end, (link, *rest) in verb_phrases(chart, year[0]):
                if isinstance(link, Link) and not link.year:
                    yield end, asked.given(replace(link, year=year[1]), *rest)


def asked_last(chart: Chart, start: int) -> Found:
    """The Danube flows into which sea? Isfahan is a city in which country?"""
    for position, named in thing_lists(chart, start):
        for after, verbs, described in _said_of(chart, position, named):
            for end, asked in asked_phrases(chart, after):
                yield from _linked(chart, end, asked, verbs, described, holder_is_left=False)
            for end, asked in asked_besides(chart, after):
                yield from _linked(chart, end, asked, verbs, described, holder_is_left=False)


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
        described = tuple(Thing(thing.mention, thing.claims + claims) for thing in named)
        for end, verb in predicates(chart, chart.skip(position, ("that", "which"))):
            # In "a capital of", the noun is the relation and not a description.
            longer = chart.phrases.after(noun.words[-1], *verb.words)
            if not (longer and longer.senses):
                yield end, (verb._replace(past=past),), described


def inverted(chart: Chart, start: int) -> Found:
    """In which country was X born? Which sea does X flow into? Where is X?"""
    fronted = chart.words[start] if chart.words[start] in PREPOSITIONS else None
    for position, asked in asked_phrases(chart, start + bool(fronted)):
        after, past = auxiliaries(chart, position)
        if past is None:
            continue
        for middle, named in thing_lists(chart, after):
            for end, begun in predicate_starts(chart, middle):
                if (
                    not begun.words
                    and chart.words[position] in ("do", "does", "did")
                    and after == position + 1
                ):
                    continue
                for verb in _completed(begun, fronted, asked):
                    yield from _linked(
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


def noun_of(chart: Chart, start: int) -> Found:
    """What is the name of the capital of X? Who is the French author of X? The capital of X is what?"""
    for position, (asked, past) in [*copular_leads(chart, start), (start, (Asked(), False))]:
        for after, claims, noun in _described_nouns(chart, chart.skip(position, ("the",))):
            for end, named in thing_lists(chart, after + 1) if chart.words[after] == "of" else ():
                verbs = (noun._replace(past=past),)
                yield from _linked(chart, end, asked.given(*claims), verbs, named, holder_is_left=True)
                if position == start and not claims and chart.words[end] in COPULAS:
                    yield from _closing(chart, end, noun, named)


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
        yield from _linked(chart, end, asked, verbs, named, holder_is_left=True)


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
                    end, verbs = chart.skip(end, ("name",)), (noun._replace(past=past),)
                    yield from _linked(chart, end, asked.given(*claims), verbs, (thing,), holder_is_left=True)


def owner_first(chart: Chart, start: int) -> Found:
    """Which country's capital is Lima? Whose novel is Emma?"""
    for position, asked in owners(chart, start):
        options = [(end, noun, ()) for end, noun in relation_nouns(chart, position)]
        if not options and (by := Predicate(chart.phrases).then("by")):
            options = [(end, by, claims) for end, claims in descriptions(chart, position) if claims]
        for middle, verb, claims in options:
            if chart.words[middle] in COPULAS:
                verbs = (verb._replace(past=auxiliaries(chart, middle)[1]),)
                for end, thing in things(chart, middle + 1):
                    named = (Thing(thing.mention, thing.claims + claims),)
                    yield from _linked(chart, end, asked, verbs, named, holder_is_left=False)


def owner_last(chart: Chart, start: int) -> Found:
    """Lima is which country's capital?"""
    for position, thing in things(chart, start):
        for middle, asked in owners(chart, position + 1) if chart.words[position] in COPULAS else ():
            for end, noun in relation_nouns(chart, middle):
                verbs = (noun._replace(past=auxiliaries(chart, position)[1]),)
                yield from _linked(chart, end, asked, verbs, (thing,), holder_is_left=False)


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
                works = tuple(Thing(thing.mention, thing.claims + claims) for thing in named)
                yield from _linked(chart, end, asked, (by,), works, holder_is_left=False)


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
            yield from _linked(chart, end, asked, (noun._replace(past=past),), (thing,), holder_is_left=False)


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
            after = LIGHT_VERBS_BEFORE.skip(chart.words, ANYONE.skip(chart.words, after))
            for middle, named in thing_lists(chart, after):
                end = LIGHT_VERBS_AFTER.skip(chart.words, middle)
                yield from _linked(
                    chart, end, Asked(), (noun._replace(past=past),), named, holder_is_left=True
                )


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
            yield from _linked(chart, end, Asked(Wants.QUANTITY), (verb,), (thing,), holder_is_left=False)


def _linked(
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
            yield from _linked(chart, end, asked, verbs, named + more, holder_is_left=False)


def shapes_for(chart: Chart, start: int) -> tuple[Callable[[Chart, int], Found], ...]:
    """The shapes that could begin here."""
    first = chart.words[start]
    if first in QUESTION_WORDS:
        return (
            *(asked_first, inverted, noun_of, possessed_noun, owner_first),
            *(has_as, works_include, asked_relation, described, measure),
        )
    if first in PREPOSITIONS and chart.words[start + 1] in QUESTION_WORDS:
        return inverted, asked_relation, noun_lies_in
    if QUESTION_WORDS.isdisjoint(chart.words[start:]) and first != "name":
        return noun_of, possessed_noun
    return asked_last, noun_of, possessed_noun, owner_last, works_include, noun_lies_in, described
