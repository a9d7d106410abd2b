"""The words that stand for the answer: "who", "which French river", "in which year"."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from onefact.reader.english.chart import Chart, rule
from onefact.reader.english.descriptions import description
from onefact.reader.english.patterns import Rule
from onefact.reader.english.syntax import Asked, Descriptor, Many, OtherName, Thing
from onefact.reader.english.things import afterwords
from onefact.reader.english.vocabulary import NUMBERS
from onefact.reader.logic.forms import Sort

asked = Rule[Asked]("asked")
asked.means("[who|whom] (@exclamations)", Asked(Sort.AGENT))
asked.means("[where|whereabouts] (@exclamations)", Asked(Sort.PLACE))
asked.means("when (@exclamations)", Asked(Sort.DATE))
asked.means("[which|what] (@exclamations)", Asked())
asked.means("[which|what|the] year", Asked(Sort.YEAR))
asked.means("[which|what] [place|location]", Asked(Sort.PLACE))
asked.means("[which|what] date", Asked(Sort.DATE))


@asked.pattern("where in {name}")
def _where_in(_: Chart, place: Thing) -> Asked:
    return Asked(Sort.PLACE, (OtherName(place, is_place=True),))


@asked.pattern("[which|what] (one) of (the) {asked_noun}")
def _one_of(_: Chart, noun: Asked) -> Asked:
    return replace(noun, many=None)


@asked.pattern("[which|what] (@kinds_of) {asked_noun}")
def _which(_: Chart, noun: Asked) -> Asked | None:
    return None if noun.noun and noun.noun.words[0] in ("year", "date") else noun


@asked.pattern("[which|what] {number} {asked_noun}")
def _which_several(_: Chart, expected: int, noun: Asked) -> Asked | None:
    return replace(noun, many=Many(expected=expected)) if noun.many else None


@asked.pattern("how many (different) {asked_noun}")
def _how_many(_: Chart, noun: Asked) -> Asked | None:
    return replace(noun, many=Many(counted=True)) if noun.many else None


@rule
def number(chart: Chart, start: int) -> Iterator[tuple[int, int]]:
    word = chart.words[start]
    if (found := NUMBERS.get(word, int(word) if word.isdecimal() and len(word) < 3 else 0)) > 1:
        yield start + 1, found


quantifier = Rule[Many]("quantifier")
quantifier.means("the", Many())
quantifier.means("[@some] (of) (the)", Many(is_every=True))
quantifier.means("[@every] (the)", Many(is_every=True))
quantifier.means("(a|the) list of (@every) (the)", Many(is_every=True))
quantifier.means("(a|the) [@whole_list] (@every) (the)", Many(must_be_closed=True, is_every=True))
quantifier.pattern("(@every) (the) {number} (of) (the)")(lambda _, expected: Many(expected=expected))


@rule
def asked_noun(chart: Chart, start: int) -> Iterator[tuple[int, Asked]]:
    """A noun with all that describes it: "French river that flows through Paris"."""
    for position, claims in description(chart, start):
        if claims and isinstance(noun := claims[-1], Descriptor):
            for end, more in afterwords(chart, position):
                yield (
                    end,
                    Asked(Sort.ANYTHING, claims[:-1] + more, noun, many=Many() if noun.is_plural else None),
                )


asked_last = Rule[Asked]("asked_last")


@asked_last.pattern("{asked}")
def _alone(_: Chart, answer: Asked) -> Asked:
    return answer


@asked_last.pattern("{list_and} [which|what] other {asked_noun}", "{list_and} {asked} (else)")
def _besides(_: Chart, known: tuple[Thing, ...], answer: Asked) -> Asked:
    return replace(answer, besides=known)


owner = Rule[Asked]("owner")
owner.means("whose", Asked())
owner.pattern("{asked} 's")(_alone)


class Lead(NamedTuple):
    """The words before a noun that asks for its value: "What is", "Who was", "Name"."""

    asked: Asked = Asked()
    past: bool | None = False
    is_list: bool = False


lead = Rule[Lead]("lead")
lead.means("name", Lead(past=None))
lead.means("list", Lead(past=None, is_list=True))
lead.means("[@leads]", Lead(past=None))
who_is = Rule[Lead]("who_is")
who_is.pattern("who {be}")(lambda _, past: Lead(past=past))


@lead.pattern("{asked} {be}")
def _what_is(_: Chart, answer: Asked, past: bool) -> Lead:
    return Lead(answer, past)


@lead.pattern("{asked} {be} [@leads]")
def _what_is_the_name_of(_: Chart, answer: Asked, past: bool) -> Lead:
    return Lead(replace(answer, sort=Sort.ANYTHING), past)
