"""The words that stand for the answer: "who", "which French river", "in which year"."""

from collections.abc import Iterator
from dataclasses import replace

from onefact.linking.words import POSSESSIVE
from onefact.reader.grammar.chart import Chart, rule
from onefact.reader.grammar.descriptions import descriptions
from onefact.reader.grammar.predicates import auxiliaries
from onefact.reader.grammar.things import afterwords, listed_before_and, names
from onefact.reader.lexicon.kinds import head_kind
from onefact.reader.lexicon.phrasing import LEADS
from onefact.reader.parse import Asked, Descriptor, OtherName, Wants
from onefact.relations import singular

_PRONOUNS = {"who": Wants.AGENT, "whom": Wants.AGENT, "where": Wants.PLACE, "when": Wants.DATE}
_TIME_NOUNS = {"year": Wants.YEAR, "date": Wants.DATE}
DETERMINERS = ("which", "what")
COPULAS = ("is", "was", "are", "were")


@rule
def asked_phrases(chart: Chart, start: int) -> Iterator[tuple[int, Asked]]:
    word, following = chart.words[start : start + 2]
    if word in _PRONOUNS:
        yield start + 1, Asked(_PRONOUNS[word])
        # "Where in Canada"
        for end, thing in names(chart, start + 2) if (word, following) == ("where", "in") else ():
            yield end, Asked(Wants.PLACE, (OtherName.of(thing, is_place=True),))
    elif word in DETERMINERS and following in _TIME_NOUNS:
        yield start + 2, Asked(_TIME_NOUNS[following])
    elif word in DETERMINERS:
        yield start + 1, Asked()
        one_of = chart.skip(start + 1, ("one",))
        if chart.words[one_of] == "of":
            yield from asked_nouns(chart, chart.skip(one_of + 1, ("the",)))
        else:
            yield from (found for found in asked_nouns(chart, start + 1) if not _is_plural(found[1]))


@rule
def asked_besides(chart: Chart, start: int) -> Iterator[tuple[int, Asked]]:
    """ "India and which other country"."""
    for position, known in listed_before_and(chart, start):
        if chart.words[position] in DETERMINERS and chart.words[position + 1] == "other":
            yield from (
                (end, replace(asked, besides=known)) for end, asked in asked_nouns(chart, position + 2)
            )
        else:
            for end, asked in asked_phrases(chart, position):
                yield chart.skip(end, ("else",)), replace(asked, besides=known)


@rule
def asked_nouns(chart: Chart, start: int) -> Iterator[tuple[int, Asked]]:
    for position, claims in descriptions(chart, start):
        noun = claims[-1] if claims else None
        if isinstance(noun, Descriptor):
            for end, more in afterwords(chart, position):
                yield end, Asked(Wants.ANYTHING, claims[:-1] + more, noun)


def _is_plural(asked: Asked) -> bool:
    """One answer to "which countries" would pass for them all."""
    words = asked.noun.words if asked.noun else ("",)
    kind = head_kind(words)
    return singular(words[-1]) != words[-1] and not (kind and words[-1] in kind.last_words)


@rule
def owners(chart: Chart, start: int) -> Iterator[tuple[int, Asked]]:
    """ "whose", "which country's"."""
    if chart.words[start] == "whose":
        yield start + 1, Asked()
    for end, asked in asked_phrases(chart, start):
        if chart.words[end] == POSSESSIVE:
            yield end + 1, asked


@rule
def copular_leads(chart: Chart, start: int) -> Iterator[tuple[int, tuple[Asked, bool]]]:
    """ "What is", "Who was", "What is the name of", "Name"; and whether it speaks of the past."""
    if chart.words[start] == "name":
        yield start + 1, (Asked(), False)
    for position, asked in asked_phrases(chart, start):
        if chart.words[position] in COPULAS:
            past = bool(auxiliaries(chart, position)[1])
            yield position + 1, (asked, past)
            if (end := LEADS.skip(chart.words, position + 1)) > position + 1:
                yield end, (replace(asked, wants=Wants.ANYTHING), past)
