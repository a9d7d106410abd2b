"""Named things with the words that describe them, and the clauses that tie one thing to another."""

from collections.abc import Iterator
from dataclasses import replace

from onefact.linking import Mention
from onefact.linking.words import ARTICLES, AUXILIARIES, POSSESSIVE, PREPOSITIONS
from onefact.reader.grammar.chart import Chart, rule
from onefact.reader.grammar.descriptions import Claims, descriptions
from onefact.reader.grammar.predicates import Predicate, predicates
from onefact.reader.grammar.years import in_year, lifespan, year_at
from onefact.reader.lexicon.kinds import head_kind, is_kind_word, kind_named
from onefact.reader.lexicon.phrasing import REMAINS, TITLES, YEAR, is_qualifier
from onefact.reader.parse import Descriptor, Link, OtherName, Thing

_MAX_OTHER_NAMES = 2
_RELATIVE_PRONOUNS = ("who", "which", "that")


@rule
def names(chart: Chart, start: int) -> Iterator[tuple[int, Thing]]:
    """A name and what stands before it: "the 1975 film Jaws", "the island of Crete", "the Ebro river"."""
    with_article = [mention.end for mention in chart.mentions_at.get(start, ()) if mention.candidates]
    for position, claims in _leads(chart, start):
        for mention in chart.mentions_at.get(position, ()):
            if not (mention.candidates or mention.marked or position == start or claims):
                continue
            if _is_no_name(chart, mention):
                continue
            # Among capitals, "Happy Days set" is not a set.
            if chart.sentence.cased and not mention.marked and any(isinstance(c, OtherName) for c in claims):
                continue
            if position > start and not claims and mention.end in with_article:
                continue
            yield mention.end, Thing(mention, claims)
            for end, noun in _noun_after(chart, mention.end):
                yield end, Thing(mention, (*claims, noun))


def _leads(chart: Chart, start: int) -> Iterator[tuple[int, Claims]]:
    """Each place where the name itself may begin, with what has been said of it by then."""
    words = chart.words
    opening = chart.skip(REMAINS.skip(words, start), ARTICLES)
    if opening > start:
        yield start, ()
    for end, claims in descriptions(chart, opening):
        last = claims[-1] if claims else None
        kind = head_kind(last.words) if isinstance(last, Descriptor) else None
        if kind or not isinstance(last, Descriptor) or chart.sentence.cased:
            yield end, claims
        if kind is None:
            continue
        takes_of = words[end] == "of" and _takes_of(chart, kind.category, end)
        named = end + 1 if takes_of else TITLES.skip(words, end)
        yield from ((position, claims) for position in sorted({named, chart.skip(named, ("the",))} - {end}))
        # "an album in 1973 called"
        if (year := in_year(chart, end)) and (named := TITLES.skip(words, year[0])) > year[0]:
            yield named, (*claims, year[1])


@rule
def _noun_after(chart: Chart, start: int) -> Iterator[tuple[int, Descriptor]]:
    """ "the Ebro river", "La Fenice opera house"."""
    for end, claims in descriptions(chart, start) if is_kind_word(chart.words[start]) else ():
        noun = claims[0] if len(claims) == 1 else None
        if isinstance(noun, Descriptor) and (kind_named(noun.words) or not chart.sentence.capitals[start]):
            yield end, noun


def _is_no_name(chart: Chart, mention: Mention) -> bool:
    """ "the island", "step" and "1980" name things too, but in a question they are grammar."""
    words = [word for word in chart.words[mention.start : mention.end] if word not in ARTICLES]
    if len(words) != 1:
        return not words
    if YEAR.fullmatch(words[0]):
        return chart.words[mention.start - 1] == "in"
    return not mention.marked and (kind_named(tuple(words)) is not None or is_qualifier(words[0]))


def _takes_of(chart: Chart, category: str | None, position: int) -> bool:
    """ "The city of Paris" is Paris, but "the capital of Mexico" is not Mexico."""
    relation = chart.phrases.after(chart.words[position - 1], "of")
    return category in ("place", "character") and not (
        relation and any(s.relation.time == "succession" for s in relation.senses)
    )


@rule
def things(chart: Chart, start: int) -> Iterator[tuple[int, Thing]]:
    for position, thing in names(chart, start):
        for end, claims in afterwords(chart, position):
            yield end, thing.given(claims)


@rule
def thing_lists(chart: Chart, start: int) -> Iterator[tuple[int, tuple[Thing, ...]]]:
    """One thing, or "A, B and C"."""
    start = chart.skip(start, ("both",))
    yield from ((end, (thing,)) for end, thing in things(chart, start))
    for end, thing in _listed(chart, start):
        yield from ((last, (thing, *rest)) for last, rest in _list_tails(chart, end))


@rule
def _listed(chart: Chart, start: int) -> Iterator[tuple[int, Thing]]:
    """A member of a list. A comma after it starts the next, so only a year may follow."""
    # The plainest linked reading of each member, and its bare name, keep a long list from having thousands.
    plainest = sorted(names(chart, start), key=lambda one: (one[1].mention.is_prominent, -len(one[1].claims)))
    linked = {end: thing for end, thing in plainest if thing.mention.candidates}
    unlinked = {
        end: thing
        for end, thing in plainest
        if not thing.mention.candidates
        and not thing.claims
        and "," not in thing.mention.span.text
        and (end not in linked or linked[end].claims)
    }
    for end, thing in (*linked.items(), *unlinked.items()):
        yield end, thing
        if year := in_year(chart, end) or ("(" in chart.gap(end) and year_at(chart, end)):
            yield year[0], thing.given((year[1],))


@rule
def _list_tails(chart: Chart, start: int) -> Iterator[tuple[int, tuple[Thing, ...]]]:
    if chart.words[start] == "and":
        yield from ((end, (thing,)) for end, thing in _listed(chart, start + 1))
    elif "," in chart.gap(start) or ";" in chart.gap(start) or _between_quotations(chart, start):
        for end, thing in _listed(chart, start):
            if _between_quotations(chart, start):
                yield end, (thing,)
            yield from ((last, (thing, *rest)) for last, rest in _list_tails(chart, end))


@rule
def listed_before_and(chart: Chart, start: int) -> Iterator[tuple[int, tuple[Thing, ...]]]:
    """ "A, B and", where a question word is the last of the list."""
    for end, thing in _listed(chart, start):
        if chart.words[end] == "and":
            yield end + 1, (thing,)
        elif "," in chart.gap(end):
            yield from ((last, (thing, *rest)) for last, rest in listed_before_and(chart, end))


def _between_quotations(chart: Chart, position: int) -> bool:
    return (
        0 < position < chart.size and not chart.is_plain(position - 1) and chart.sentence.is_quoted(position)
    )


@rule
def afterwords(chart: Chart, start: int) -> Iterator[tuple[int, Claims]]:
    """Every run of claims that follows a name or an asked noun, the empty one first."""
    yield start, ()
    if start < chart.size:
        for position, claims in _afterword(chart, start):
            for end, more in afterwords(chart, position):
                if sum(isinstance(claim, OtherName) for claim in claims + more) <= _MAX_OTHER_NAMES:
                    yield end, claims + more


def _afterword(chart: Chart, start: int) -> Iterator[tuple[int, Claims]]:
    word, gap = chart.words[start], chart.gap(start)
    set_off = "," in gap or "(" in gap
    if span := lifespan(chart, start):
        yield span
    elif (set_off or word in ("of", "from")) and (year := year_at(chart, chart.skip(start, ("of", "from")))):
        yield year[0], (year[1],)
    if word in ("in", "of", "from") or "," in gap or not chart.sentence.cased:
        yield from _other_names(chart, start)
    if set_off and (word in ARTICLES or "(" in gap):
        for end, claims in descriptions(chart, chart.skip(start, ARTICLES)):
            if claims and isinstance(claims[-1], Descriptor):
                yield end, claims
    if word in _RELATIVE_PRONOUNS:
        yield from verb_phrases(chart, start + 1)
    elif word == "and":
        # "directed by X and starring Y"
        if chart.words[start + 1].endswith(("ed", "ing")):
            yield from _verb_phrase(chart, start + 1)
    elif word not in AUXILIARIES and (word == "by" or word not in PREPOSITIONS):
        yield from _verb_phrase(chart, start)


def _other_names(chart: Chart, start: int) -> Iterator[tuple[int, Claims]]:
    """ "in the state of Texas", ", Australia", "of Shakespeare"."""
    word = chart.words[start]
    for end, thing in names(chart, chart.skip(start, ("in", "of", "from"))):
        linked = thing.mention.candidates or thing.mention.marked
        if linked and chart.words[end] != POSSESSIVE and (word in PREPOSITIONS or not thing.claims):
            yield end, (OtherName.of(thing, is_place=word not in ("of", "from")),)


@rule
def verb_phrases(chart: Chart, start: int) -> Iterator[tuple[int, Claims]]:
    """What is said of the thing on the left: "wrote A and B", "was born in 1950 and directed C"."""
    for end, claims in _verb_phrase(chart, start):
        yield end, claims
        if chart.words[end] == "and" or "," in chart.gap(end):
            yield from (
                (last, claims + more) for last, more in verb_phrases(chart, chart.skip(end, ("and",)))
            )


@rule
def _verb_phrase(chart: Chart, start: int) -> Iterator[tuple[int, Claims]]:
    for position, verbs in coordinated_predicates(chart, start):
        for end, objects in thing_lists(chart, position):
            links = tuple(verb.link(thing, holder_is_left=True) for verb in verbs for thing in objects)
            yield from dated(chart, end, links)
            yield from _role_in(chart, end, links)
        dates = tuple(sense.relation.id for sense in verbs[0].node.senses if sense.relation.answer == "date")
        if dates and len(verbs) == 1 and (year := year_at(chart, chart.skip(position, ("the",)))):
            yield year[0], (replace(year[1], properties=dates),)


def _role_in(chart: Chart, start: int, links: tuple[Link, ...]) -> Iterator[tuple[int, Claims]]:
    """ "played Batman in the film X": whoever it was is also in the film's cast."""
    roles = tuple(sense for sense in links[-1].senses if sense.subjects == ("character",))
    acted = Predicate(chart.phrases).then(links[-1].words[0], "in") if roles else None
    if acted and acted.node.senses and chart.words[start] == "in":
        for end, work in things(chart, start + 1):
            yield end, (replace(links[-1], senses=roles), *links[:-1], acted.link(work, holder_is_left=True))


@rule
def coordinated_predicates(chart: Chart, start: int) -> Iterator[tuple[int, tuple[Predicate, ...]]]:
    """ "directed", or "wrote, directed and starred in"."""
    for end, predicate in predicates(chart, start):
        yield end, (predicate,)
        if chart.words[end] == "and" or "," in chart.gap(end):
            for last, more in coordinated_predicates(chart, chart.skip(end, ("and",))):
                yield last, (predicate, *more)


def dated(chart: Chart, start: int, links: tuple[Link, ...]) -> Iterator[tuple[int, tuple[Link, ...]]]:
    """The links as they are, and with the year of a following "in 1975"."""
    yield start, links
    if (year := in_year(chart, start)) and not links[-1].year:
        yield year[0], tuple(replace(link, year=link.year or year[1]) for link in links)
