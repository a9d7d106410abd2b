"""What may stand before the question proper: "In 1889,", "In the film Shrek,", "Born in Ulm,"."""

from collections.abc import Iterator
from typing import NamedTuple

from onefact.reader.english.chart import Chart, rule
from onefact.reader.english.patterns import Rule
from onefact.reader.english.syntax import Claims, Descriptor, OtherName, Thing, Year
from onefact.reader.english.vocabulary import kind_named


class Opening(NamedTuple):
    year: Year | None = None
    about_subject: Claims = ()
    about_answer: Claims = ()
    besides: tuple[Thing, ...] = ()


opening = Rule[Opening]("opening")
opening.means("(@openings)", Opening())


@rule
def how_next(chart: Chart, start: int) -> Iterator[tuple[int, None]]:
    if chart.words[start] == "how":
        yield start, None


opening.pattern("[@before_how] {how_next}")(lambda *_: Opening())


@opening.pattern("{in_year}")
def _year(_: Chart, year: Year) -> Opening:
    return Opening(year=year)


@opening.pattern("[@besides] {things} ,")
def _besides(_: Chart, known: tuple[Thing, ...]) -> Opening:
    return Opening(besides=known)


@opening.pattern("[in|according to] (the) {description}")
def _in_kind(_: Chart, claims: Claims) -> Opening | None:
    """A kind that the subject must be of: "In Greek mythology"."""
    is_kind = len(claims) == 1 and isinstance(claims[0], Descriptor) and kind_named(claims[0].words)
    return Opening(about_subject=claims) if is_kind else None


@opening.pattern("[in|according to] {name} ,")
def _in_name(_: Chart, setting: Thing) -> Opening | None:
    return Opening(about_subject=(OtherName(setting, is_place=True),)) if setting.mention.candidates else None


@opening.pattern("{participle_phrase} ,")
def _participle(_: Chart, claims: Claims) -> Opening:
    return Opening(about_answer=claims)
