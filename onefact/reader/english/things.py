"""Named things with the words that describe them, and the clauses that tie one thing to another."""

from collections.abc import Iterator

from msgspec.structs import replace

from onefact.linking import Mention
from onefact.linking.words import ARTICLES, AUXILIARIES, POSSESSIVE, PREPOSITIONS
from onefact.reader.english.chart import Chart, rule
from onefact.reader.english.descriptions import description
from onefact.reader.english.literals import literal
from onefact.reader.english.nested import nested, possessed
from onefact.reader.english.predicates import Predicate, verbs
from onefact.reader.english.syntax import Claim, Claims, Descriptor, Link, OtherName, Thing, Year
from onefact.reader.english.vocabulary import (
    DEMONYMS,
    REMAINS,
    TITLES,
    YEAR,
    head_kind,
    is_kind_word,
    is_qualifier,
    kind_named,
)
from onefact.reader.english.years import in_year, lifespan, year_at
from onefact.reader.logic.kinds import WORKS
from onefact.relations import is_gerund, is_past

_MAX_OTHER_NAMES = 2
_MAX_COMMAS = 3
_RELATIVE_PRONOUNS = ("who", "which", "that")


@rule
def name(chart: Chart, start: int) -> Iterator[tuple[int, Thing]]:
    """A name and what stands before it: "the 1975 film Jaws", "the island of Crete", "the Ebro river"."""
    if start > chart.last_mention:
        return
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
    for end, claims in description(chart, opening):
        last = claims[-1] if claims else None
        kind = head_kind(last.words) if isinstance(last, Descriptor) else None
        if (kind or not isinstance(last, Descriptor) or chart.sentence.cased) and not _may_be_title_word(
            chart, end - 1, last
        ):
            yield end, claims
        if kind is None:
            continue
        takes_of = words[end] == "of" and _takes_of(chart, kind.category, end)
        named = end + 1 if takes_of else TITLES.skip(words, end)
        yield from ((position, claims) for position in sorted({named, chart.skip(named, ("the",))} - {end}))
        # "an album in 1973 called"
        if (year := in_year(chart, end)) and (named := TITLES.skip(words, year[0])) > year[0]:
            yield named, (*claims, year[1])


def _may_be_title_word(chart: Chart, position: int, claim: Claim | None) -> bool:
    """Whether a word beside a name may belong to a longer, unknown title: "American Psycho", "Toy Story".

    A statement that the shorter title is American, or a story, would not show that it is the one meant.
    """
    if (
        chart.sentence.is_quoted(position + 1)
        or chart.sentence.is_quoted(position - 1)
        or isinstance(claim, Year | OtherName | None)
    ):
        return False
    if isinstance(claim, Descriptor):
        kind = head_kind(claim.words)
        return position > 0 and chart.sentence.capitals[position] and (kind is None or kind.category in WORKS)
    return True


@rule
def _noun_after(chart: Chart, start: int) -> Iterator[tuple[int, Descriptor]]:
    """The kind that follows a name: "the Ebro river", "La Fenice opera house", "Jaws the film"."""
    start = chart.skip(start, ("the",)) if not any(chart.sentence.capitals[start : start + 2]) else start
    for end, claims in description(chart, start) if is_kind_word(chart.words[start]) else ():
        noun = claims[0] if len(claims) == 1 else None
        if (
            isinstance(noun, Descriptor)
            and (kind_named(noun.words) or (chart.sentence.cased and not chart.sentence.capitals[start]))
            and not _may_be_title_word(chart, end - 1, noun)
        ):
            yield end, noun


def _is_no_name(chart: Chart, mention: Mention) -> bool:
    """Whether the words are grammar here, although they name things too: "the island", "step", "1980"."""
    words = [word for word in chart.words[mention.start : mention.end] if word not in ARTICLES]
    if len(words) != 1:
        return not words
    if not mention.candidates and DEMONYMS.match([*words, ""], 0):
        return True
    if YEAR.fullmatch(words[0]):
        return chart.words[mention.start - 1] == "in"
    # A claim may end in a kind that is its value: "X's occupation is actor".
    is_value = (
        chart.sentence.is_claim and mention.end == chart.size and chart.words[mention.start - 1] != "the"
    )
    return not (mention.marked or is_value) and (
        kind_named(tuple(words)) is not None or is_qualifier(words[0])
    )


def _takes_of(chart: Chart, category: str | None, position: int) -> bool:
    """Whether "of" only leads to the name, as in "the city of Paris" but not "the capital of Peru"."""
    relation = chart.phrases.after(chart.words[position - 1], "of")
    return category in ("place", "character") and not (
        relation and any(s.relation.time == "succession" for s in relation.senses)
    )


@rule
def thing(chart: Chart, start: int) -> Iterator[tuple[int, Thing]]:
    yield from _owner(chart, start)
    if chart.words[start] == "the":
        chart.descend()
        yield from nested(chart, start)
        chart.depth -= 1


@rule
def _owner(chart: Chart, start: int) -> Iterator[tuple[int, Thing]]:
    """A thing that can take "'s". In "the father of X's wife" that is X, and not the father."""
    for position, named in name(chart, start):
        for end, claims in afterwords(chart, position):
            yield end, named.given(claims)
        yield from possessed(chart, position, named)


@rule
def possessor(chart: Chart, start: int) -> Iterator[tuple[int, Thing]]:
    """A thing with its "'s", which a search query leaves out: "peru capital"."""
    is_query = not chart.sentence.cased and chart.words[start] not in ("a", "an")
    for end, named in _owner(chart, start) if is_query or POSSESSIVE in chart.words else ():
        if chart.words[end] == POSSESSIVE or is_query:
            yield chart.skip(end, (POSSESSIVE,)), named


@rule
def things(chart: Chart, start: int) -> Iterator[tuple[int, tuple[Thing, ...]]]:
    """One thing, or "A, B and C"."""
    start = chart.skip(start, ("both",))
    yield from ((end, (named,)) for end, named in thing(chart, start))
    for end, named in _listed(chart, start):
        yield from ((last, (named, *rest)) for last, rest in _list_tails(chart, end))


@rule
def _listed(chart: Chart, start: int) -> Iterator[tuple[int, Thing]]:
    """A member of a list. A comma after it starts the next, so only a year may follow."""
    # The plainest linked reading of each member, and its bare name, keep a long list from having thousands.
    plainest = sorted(name(chart, start), key=lambda one: (one[1].mention.is_prominent, -len(one[1].claims)))
    linked = {end: named for end, named in plainest if named.mention.candidates}
    unlinked = {
        end: named
        for end, named in plainest
        if not named.mention.candidates
        and not named.claims
        and "," not in named.mention.span.text
        and (end not in linked or linked[end].claims)
    }
    members = [*linked.items(), *unlinked.items()]
    if chart.sentence.text.count(",") > _MAX_COMMAS and (bare := _longest_known(chart, linked)):
        members = [bare]
    for end, named in members:
        yield end, named
        if year := in_year(chart, end) or ("(" in chart.gap(end) and year_at(chart, end)):
            yield year[0], named.given((year[1],))


def _longest_known(chart: Chart, linked: dict[int, Thing]) -> tuple[int, Thing] | None:
    """In a long list, a well-known name that runs to the next comma is read in no other way."""
    ends = (end for end in linked if end == chart.size or chart.words[end] == "and" or "," in chart.gap(end))
    end = max(
        (end for end in ends if linked[end].mention.is_prominent and not linked[end].claims), default=None
    )
    return None if end is None else (end, linked[end])


@rule
def _list_tails(chart: Chart, start: int) -> Iterator[tuple[int, tuple[Thing, ...]]]:
    if chart.words[start] == "and":
        yield from ((end, (named,)) for end, named in _listed(chart, start + 1))
    elif "," in chart.gap(start) or ";" in chart.gap(start) or _between_quotations(chart, start):
        for end, named in _listed(chart, start):
            if _between_quotations(chart, start):
                yield end, (named,)
            yield from ((last, (named, *rest)) for last, rest in _list_tails(chart, end))


@rule
def list_and(chart: Chart, start: int) -> Iterator[tuple[int, tuple[Thing, ...]]]:
    """The start of a list whose last member is a question word: "A, B and"."""
    for end, named in _listed(chart, start):
        if chart.words[end] == "and":
            yield end + 1, (named,)
        elif "," in chart.gap(end):
            yield from ((last, (named, *rest)) for last, rest in list_and(chart, end))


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
        for end, claims in description(chart, chart.skip(start, ARTICLES)):
            if claims and isinstance(claims[-1], Descriptor):
                yield end, claims
    if word in _RELATIVE_PRONOUNS:
        yield from verb_phrase(chart, start + 1)
    elif word == "and":
        # "directed by X and starring Y"
        if chart.words[start + 1].endswith(("ed", "ing")):
            yield from _one_verb_phrase(chart, start + 1)
    elif word not in AUXILIARIES and (word == "by" or word not in PREPOSITIONS):
        yield from _one_verb_phrase(chart, start)


def _other_names(chart: Chart, start: int) -> Iterator[tuple[int, Claims]]:
    """A further name after a thing: "in the state of Texas", ", Australia", "of Shakespeare"."""
    word = chart.words[start]
    for end, named in name(chart, chart.skip(start, ("in", "of", "from"))):
        linked = named.mention.candidates or named.mention.marked
        if linked and chart.words[end] != POSSESSIVE and (word in PREPOSITIONS or not named.claims):
            yield end, (OtherName(named, is_place=word not in ("of", "from")),)


@rule
def verb_phrase(chart: Chart, start: int) -> Iterator[tuple[int, Claims]]:
    """What is said of the thing on the left: "wrote A and B", "was born in 1950 and directed C"."""
    for end, claims in _one_verb_phrase(chart, start):
        yield end, claims
        if chart.words[end] == "and" or "," in chart.gap(end):
            yield from ((last, claims + more) for last, more in verb_phrase(chart, chart.skip(end, ("and",))))


@rule
def participle_phrase(chart: Chart, start: int) -> Iterator[tuple[int, Claims]]:
    """A verb phrase with no subject: "born in Ulm", "starring X"."""
    if is_past(chart.words[start]) or is_gerund(chart.words[start]):
        yield from verb_phrase(chart, start)


@rule
def _one_verb_phrase(chart: Chart, start: int) -> Iterator[tuple[int, Claims]]:
    for position, phrases in verbs(chart, start):
        for end, objects in things(chart, position):
            links = tuple(verb.link(named, holder_is_left=True) for verb in phrases for named in objects)
            yield from dated(chart, end, links)
            yield from _role_in(chart, end, links)
        dates = tuple(
            sense.relation.id for sense in phrases[0].node.senses if sense.relation.answer == "date"
        )
        if dates and len(phrases) == 1 and (year := year_at(chart, chart.skip(position, ("the",)))):
            stated = (date for end, date in literal(chart, position) if end == year[0])
            link = next((phrases[0].link(date, holder_is_left=True) for date in stated), None)
            yield year[0], (Year(year[1].text, replace(year[1].test, properties=dates), link),)


def _role_in(chart: Chart, start: int, links: tuple[Link, ...]) -> Iterator[tuple[int, Claims]]:
    """Reads "played Batman in the film X" as playing the role and being in the film's cast."""
    roles = tuple(sense for sense in links[-1].senses if sense.subjects == ("character",))
    acted = Predicate(chart.phrases).then(links[-1].words[0], "in") if roles else None
    if acted and acted.node.senses and chart.words[start] == "in":
        for end, work in thing(chart, start + 1):
            yield end, (replace(links[-1], senses=roles), *links[:-1], acted.link(work, holder_is_left=True))


def dated(chart: Chart, start: int, links: tuple[Link, ...]) -> Iterator[tuple[int, tuple[Link, ...]]]:
    """The links as they are, and with the year of a following "in 1975"."""
    yield start, links
    if (year := in_year(chart, start)) and not links[-1].year:
        yield year[0], tuple(replace(link, year=link.year or year[1]) for link in links)
