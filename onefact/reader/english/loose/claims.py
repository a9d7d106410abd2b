"""The claims that a question makes besides its relation: kinds, nationalities, years and other names."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from onefact.linking import Mention
from onefact.linking.words import ARTICLES, FUNCTION_WORDS, POSSESSIVE, PREPOSITIONS
from onefact.reader.english.loose.guesses import Guess, phrases_beside, said_link
from onefact.reader.english.loose.names import overlap, span, touches
from onefact.reader.english.loose.words import BIRTHS, NAMERS
from onefact.reader.english.syntax import Claim, Descriptor, Link, Origin, OtherName, Thing
from onefact.reader.english.vocabulary import DEMONYMS, KIND_PHRASES, LISTS, kind_named
from onefact.reader.english.years import year_at
from onefact.relations import is_past

_MAX_DESCRIPTION = 6


class About(Enum):
    SUBJECT = auto()
    ANSWER = auto()
    FACT = auto()
    """The fact that joins the two, or either of them."""
    ANYTHING = auto()
    """It stands too far from both to say."""
    BIRTH = auto()
    """The birth of one of the two."""


class Said(NamedTuple):
    where: range
    claim: Claim
    about: About


def claims_around(guess: Guess, names: Sequence[Mention]) -> list[Said]:
    """Where two would share a word, the longer stands."""
    sketch, described = guess.sketch, description_of(guess)
    taken = [span(guess.name), *([guess.phrase.where] if guess.phrase else [])]
    taken += [sketch.asking.head] if guess.noun else []
    found = []
    said = [*_descriptions(guess, described), *_other_names(guess, names)]
    for where, claim in sorted(said, key=lambda pair: -len(pair[0])):
        if not any(overlap(where, other) for other in taken):
            taken.append(where)
            found.append(Said(where, claim, _about(guess, where, described)))
    return found


def description_of(guess: Guess) -> range:
    """The words that lead up to the name: "1975 horror film called"."""
    chart, name = guess.sketch.chart, guess.name
    end = start = name.start - (
        chart.words[name.start - 1] in ARTICLES and chart.words[name.start] not in ARTICLES
    )
    if start > 1 and chart.words[start - 1] == "of" and _is_place_word(chart.words[start - 2]):
        start -= 1
    while start > max(0, end - _MAX_DESCRIPTION):
        position = start - 1
        word = chart.words[position]
        is_verb = is_past(word) and word not in NAMERS and "-" not in chart.gap(position)
        if (word in FUNCTION_WORDS and word != POSSESSIVE) or is_verb or position in guess.sketch.asking.head:
            break
        if (guess.phrase and position in guess.phrase.where) or (start < end and "," in chart.gap(start)):
            break
        start = position
    return range(start, name.start)


def _is_place_word(word: str) -> bool:
    return (kind := kind_named((word,))) is not None and kind.category == "place"


def _about(guess: Guess, where: range, described: range) -> About:
    chart, name, asking = guess.sketch.chart, guess.name, guess.sketch.asking
    follows = where.start == name.end or (where.start == name.end + 1 and chart.words[name.end] == "in")
    is_year = year_at(chart, where.start) is not None
    if is_year and not BIRTHS.isdisjoint(chart.words[max(0, where.start - 2) : where.start]):
        return About.BIRTH
    if overlap(where, described) or (follows and (not is_year or "(" in chart.gap(where.start))):
        return About.SUBJECT
    if overlap(where, asking.phrase):
        return About.ANSWER
    parts = [range(described.start, name.end), asking.words]
    parts += [guess.phrase.where] if guess.phrase else []
    gaps = (range(min(part.stop, where.stop), max(part.start, where.start)) for part in parts)
    is_beside = any(all(_is_light(chart.words[position]) for position in gap) for gap in gaps)
    return About.FACT if is_beside else About.ANYTHING


def _is_light(word: str) -> bool:
    return word in PREPOSITIONS or word in ARTICLES or word in LISTS["months"] or word[0].isdigit()


def _other_names(guess: Guess, names: Sequence[Mention]) -> Iterator[tuple[range, Claim]]:
    chart = guess.sketch.chart
    for name in names:
        if DEMONYMS.skip(chart.words, name.start) != name.end or chart.words[name.end] in FUNCTION_WORDS:
            follows = name.start == guess.name.end and chart.gap(name.start).strip() in ("", ",")
            is_place = follows or chart.words[name.start - 1] == "in"
            yield span(name), OtherName(Thing(name), is_place and not chart.sentence.is_quoted(name.start))


def _descriptions(guess: Guess, described: range) -> Iterator[tuple[range, Claim]]:
    chart, quote = guess.sketch.chart, guess.sketch.sentence.quote
    words, asked = chart.words, guess.sketch.asking.phrase
    for start in range(chart.size):
        may_describe = start in described or start in asked
        if year := year_at(chart, start):
            yield range(start, year[0]), year[1]
        elif may_describe and (demonym := DEMONYMS.match(words, start)):
            yield range(start, demonym[0]), Origin(quote(start, demonym[0]), demonym[1])
        elif may_describe and _is_a_sex(words[start]) and not chart.sentence.capitals[start]:
            yield range(start, start + 1), Descriptor(quote(start, start + 1), (words[start],))
        elif (end := KIND_PHRASES.skip(words, start)) > start and _is_head(guess, start, end, described):
            yield range(start, end), Descriptor(quote(start, end), tuple(words[start:end]))


def _is_a_sex(word: str) -> bool:
    kind = kind_named((word,))
    return bool(kind and kind.sexes and not (kind.classes or kind.occupations))


def _is_head(guess: Guess, start: int, end: int, described: range) -> bool:
    """Whether a kind is that of the name beside it. In "film director X", only the director is."""
    words, name = guess.sketch.chart.words, guess.name
    if start == name.end:
        return guess.sketch.sentence.capitals[start] and not guess.sketch.chart.gap(start).strip()
    return start in described and all(
        w in NAMERS or w in ARTICLES or w == "of" for w in words[end : name.start]
    )


def stated_of(guess: Guess, name: Mention) -> Iterator[tuple[range, Link]]:
    """What the phrases beside another name say that it did: "directed by Kubrick"."""
    for phrase in phrases_beside(guess.sketch, name):
        if touches(guess.sketch, span(name), phrase) and not overlap(phrase.where, span(guess.name)):
            yield phrase.where, said_link(guess.sketch, name, phrase)
