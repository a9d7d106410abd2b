"""Questions that compare named things by a date or a quantity."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from onefact.reader.english.chart import Chart, rule
from onefact.reader.english.patterns import PATTERN_WORDS, Rule
from onefact.reader.english.predicates import Helper, Predicate, completed
from onefact.reader.english.shapes.ages import date_of, lifetime
from onefact.reader.english.shapes.registry import shape, statement
from onefact.reader.english.syntax import Asked, Claims, Comparison, Descriptor, Duration, Link, Thing
from onefact.reader.english.vocabulary import MEASURES, PhraseTable
from onefact.reader.logic.forms import Sort

Things = tuple[Thing, ...]


class Scale(NamedTuple):
    """What is compared. With no phrases, it is how long each lived."""

    phrases: tuple[Predicate, ...]
    greatest: bool
    kind: Claims = ()
    until_today: bool = False
    """It is the time since the phrases' date, which a thing that has ended does not have."""


def _comparatives() -> PhraseTable[tuple[list[str], bool]]:
    entries: dict[str, tuple[list[str], bool]] = {}
    for entry in MEASURES["comparatives"]:
        for pick in ("greatest", "least"):
            for word in entry[pick]:
                entries.setdefault(word, ([], pick == "greatest"))[0].extend(entry["by"])
    return PhraseTable(entries.items())


_COMPARATIVES = _comparatives()
PATTERN_WORDS.update(_COMPARATIVES.words)
_MORE = ("more", "larger", "bigger", "greater", "higher", "longer", "largest", "biggest", "highest")
_SIZES = "<" + "|".join((*_MORE, "less", "fewer", "smaller", "lower", "shorter", "smallest", "lowest")) + ">"


@rule
def comparative(chart: Chart, start: int) -> Iterator[tuple[int, Scale]]:
    if found := _COMPARATIVES.match(chart.words, start):
        end, (phrases, greatest) = found
        if known := tuple(filter(None, (Predicate(chart.phrases).then(*one.split()) for one in phrases))):
            yield end, Scale(known, greatest)


scale = Rule[Scale]("scale")
scale.pattern("(the) {comparative} (one|of the two)")(lambda _, found: found)
scale.means("[lived|live] (the) [longer|longest]", Scale((), greatest=True))


@scale.pattern("(been) around (the) [longer|longest]")
def _around(chart: Chart) -> Scale | None:
    begun = tuple(filter(None, (Predicate(chart.phrases).then(verb, "in") for verb in ("born", "created"))))
    return Scale(begun, greatest=True, until_today=True) if begun else None


@scale.pattern("the {comparative} {description}")
def _of_kind(_: Chart, found: Scale, kind: Claims) -> Scale | None:
    return found._replace(kind=kind) if kind and isinstance(kind[-1], Descriptor) else None


@scale.pattern(f"(a|the) {_SIZES} (by|in|in terms of) {{relation_noun}}")
def _by_noun(_: Chart, size: str, noun: Predicate) -> Scale | None:
    return Scale((noun,), size in _MORE) if noun.node.senses[0].relation.answer == "quantity" else None


@scale.pattern(f"the {_SIZES} {{description}} [by|in|in terms of] {{relation_noun}}")
def _of_kind_by_noun(chart: Chart, size: str, kind: Claims, noun: Predicate) -> Scale | None:
    found = _by_noun(chart, size, noun)
    return found and _of_kind(chart, found, kind)


@scale.pattern("{verb_start} <first|earlier|earliest|sooner|later|last|more recently|most recently>")
def _by_date(_: Chart, begun: Predicate, order: str) -> Scale | None:
    verb = completed(begun, None, Asked(Sort.DATE)) if begun.words else None
    return Scale((verb,), greatest=order.endswith(("later", "last", "recently"))) if verb else None


options = Rule[Things]("options")
options.pattern(
    "{name} or (in) {name}",
    "{name} , {name} or {name}",
    "[of|out of|between] {name} [and|or] {name}",
    "[of|out of|between] {name} , {name} [and|or] {name}",
)(lambda _, *things: things)

chooser = Rule[Claims]("chooser")
chooser.means("[who|which|what] (one|of the two|of these|of them) ('s)", ())


@chooser.pattern("[which|what] {description}")
def _which_kind(_: Chart, kind: Claims) -> Claims | None:
    return kind if kind and isinstance(kind[-1], Descriptor) else None


_VERBS = "(is|was|has|had|has been|has got)"


@shape(
    f"{{chooser}} {_VERBS} {{scale}} {{options}}",
    reads={
        "Who is older, Mozart or Haydn?": (
            "Compare(One(Filter(Join(P569|P571|P577|P580, 'Mozart'), Asks(date))), "
            "One(Filter(Join(P569|P571|P577|P580, 'Haydn'), Asks(date))))"
        ),
        "Which film came out first, Jaws or Duel?": (
            "Compare(One(Filter(Join(P577, Filter('Jaws', IsA(film))), Asks(date))), One(Filter(Join(P577, "
            "Filter('Duel', IsA(film))), Asks(date))))"
        ),
    },
    refuses=["Who is better, Mozart or Haydn?", "Which is the longest river?"],
)
def which_of(chart: Chart, kind: Claims, found: Scale, things: Things) -> Comparison | None:
    operands = [operand(chart, thing.given(kind + found.kind), found) for thing in things]
    return Comparison(tuple(filter(None, operands)), found.greatest) if all(operands) else None


@shape(
    f"{{options}} {{chooser}} {_VERBS} {{scale}}",
    reads={
        "Between Peru and Chile, which is bigger in area?": (
            "Compare(One(Filter(Join(P2046, 'Peru'), Asks(quantity))), One(Filter(Join(P2046, 'Chile'), "
            "Asks(quantity))), greatest)"
        ),
        "Peru or Chile, which is bigger in area?": (
            "Compare(One(Filter(Join(P2046, 'Peru'), Asks(quantity))), One(Filter(Join(P2046, 'Chile'), "
            "Asks(quantity))), greatest)"
        ),
    },
    refuses=["Peru or Chile, which is nicer?"],
)
def options_first(chart: Chart, things: Things, kind: Claims, found: Scale) -> Comparison | None:
    return which_of(chart, kind, found, things)


@shape(
    f"{{chooser}} {{options}} {_VERBS} {{scale}}",
    reads={
        "Which of Peru and Chile is bigger in area?": (
            "Compare(One(Filter(Join(P2046, 'Peru'), Asks(quantity))), One(Filter(Join(P2046, 'Chile'), "
            "Asks(quantity))), greatest)"
        )
    },
    refuses=["Which of Peru and Chile is nicer?"],
)
def options_between(chart: Chart, kind: Claims, things: Things, found: Scale) -> Comparison | None:
    return which_of(chart, kind, found, things)


@shape(
    "{helper} {options} (have) {scale}",
    reads={
        "Is Mozart or Haydn older?": (
            "Compare(One(Filter(Join(P569|P571|P577|P580, 'Mozart'), Asks(date))), "
            "One(Filter(Join(P569|P571|P577|P580, 'Haydn'), Asks(date))))"
        ),
        "Does Peru or Chile have more people?": (
            "Compare(One(Filter(Join(P1082, 'Peru'), Asks(quantity))), One(Filter(Join(P1082, 'Chile'), "
            "Asks(quantity))), greatest)"
        ),
    },
    refuses=["Is Mozart or Haydn better?"],
)
def either_or(chart: Chart, _helper: Helper, things: Things, found: Scale) -> Comparison | None:
    return which_of(chart, (), found, things)


@shape(
    "do {comparative} live in {options}",
    reads={
        "Do more people live in Peru or in Chile?": (
            "Compare(One(Filter(Join(P1082, 'Peru'), Asks(quantity))), One(Filter(Join(P1082, 'Chile'), "
            "Asks(quantity))), greatest)"
        )
    },
    refuses=["Do more birds live in Peru or in Chile?"],
)
def more_live_in(chart: Chart, found: Scale, things: Things) -> Comparison | None:
    return which_of(chart, (), found, things) if "populous" in found.phrases[0].words else None


than = Rule[Scale]("than")
than.pattern(f"{_VERBS} (have) {{scale}} than")(lambda _, found: found)


@than.pattern("{verb_start} <before|after>")
def _before(chart: Chart, begun: Predicate, order: str) -> Scale | None:
    return _by_date(chart, begun, "later" if order == "after" else "first")


@shape(
    "{helper} {name} {than} {name}",
    reads={
        "Is Mozart older than Haydn?": (
            "Compare(One(Filter(Join(P569|P571|P577|P580, 'Mozart'), Asks(date))), "
            "One(Filter(Join(P569|P571|P577|P580, 'Haydn'), Asks(date))), polar)"
        ),
        "Did Jaws come out before Duel?": (
            "Compare(One(Filter(Join(P577, 'Jaws'), Asks(date))), One(Filter(Join(P577, 'Duel'), "
            "Asks(date))), polar)"
        ),
    },
    refuses=["Is Mozart better than Haydn?"],
)
def is_more_than(
    chart: Chart, _helper: Helper | None, one: Thing, found: Scale, other: Thing
) -> Comparison | None:
    compared = which_of(chart, (), found, (one, other))
    return compared and replace(compared, polar=True)


@shape(
    "{name} {than} {name}",
    rule=statement,
    reads={
        "Mozart is older than Haydn.": (
            "Compare(One(Filter(Join(P569|P571|P577|P580, 'Mozart'), Asks(date))), "
            "One(Filter(Join(P569|P571|P577|P580, 'Haydn'), Asks(date))), polar)"
        )
    },
    refuses=["Mozart is better than Haydn."],
)
def asserted_more_than(chart: Chart, one: Thing, found: Scale, other: Thing) -> Comparison | None:
    return is_more_than(chart, None, one, found, other)


def operand(chart: Chart, thing: Thing, found: Scale) -> Asked | Duration | None:
    if not found.phrases:
        return lifetime(chart, thing)
    if any(sense.relation.answer == "date" for sense in found.phrases[0].node.senses):
        date = date_of(thing, found.phrases)
        return Duration(date) if date and found.until_today else date
    links = [
        phrase.link(thing, holder_is_left=phrase.words[-1] == "of", past=False) for phrase in found.phrases
    ]
    senses = tuple(sense for link in links for sense in link.senses if sense.relation.answer == "quantity")
    return (
        Asked(Sort.QUANTITY, link=Link(links[0].words, senses, thing, links[0].holder_is_left))
        if senses
        else None
    )
