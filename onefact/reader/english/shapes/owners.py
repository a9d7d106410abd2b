"""Questions that ask whose something is."""

from onefact.reader.english.chart import Chart
from onefact.reader.english.predicates import Predicate
from onefact.reader.english.shapes.registry import shape, then_answer
from onefact.reader.english.syntax import Asked, Claims, Clause, Descriptor, Thing
from onefact.reader.english.vocabulary import kind_named
from onefact.reader.logic.kinds import WORKS


@shape(
    "{owner} {relation_noun} {be} (@titles) {thing}",
    reads={"Which country's capital is Lima?": "One(Filter(Join(^P36|P1376, 'Lima'), Asks(country)))"},
    refuses=["Which country's pride is Lima?"],
)
def whose_noun(_: Chart, asked: Asked, noun: Predicate, past: bool, thing: Thing) -> Clause:
    return then_answer([thing], [noun], asked, past)


@shape(
    "{owner} {description} {be} (@titles) {thing}",
    reads={
        "Whose painting is Guernica?": "One(Join(P50|P57|P86|P170|P175, Filter('Guernica', IsA(painting))))"
    },
    refuses=["Whose statue is David?", "Whose house is Monticello?"],
)
def whose_work(chart: Chart, asked: Asked, claims: Claims, past: bool, thing: Thing) -> Clause | None:
    """A novel is its author's, but a statue is its subject's."""
    kind = kind_named(claims[-1].words[-1:]) if claims and isinstance(claims[-1], Descriptor) else None
    by = Predicate(chart.phrases).then("by")
    if not (by and kind and kind.category in WORKS and kind.category != "sculpture"):
        return None
    return then_answer([thing.given(claims)], [by], asked, past)


@shape(
    "{asked} <has|had> {relation_noun} (in|at) {thing}",
    reads={"Which country has its capital in Lima?": "One(Filter(Join(^P36|P1376, 'Lima'), Asks(country)))"},
    refuses=["Which country has its embassy in Lima?"],
)
def has_noun(_: Chart, asked: Asked, verb: str, noun: Predicate, thing: Thing) -> Clause:
    return then_answer([thing], [noun], asked, verb == "had")


@shape(
    "{owner} {description} [include|includes|included] {things}",
    reads={
        "Whose novels include Emma and Persuasion?": (
            "One(Filter(Join(P50|P57|P86|P170|P175, Filter('Emma', IsA(novels))), "
            "In(Join(P50|P57|P86|P170|P175, Filter('Persuasion', IsA(novels))))))"
        )
    },
    refuses=["Whose include Emma?"],
)
def works_include(chart: Chart, asked: Asked, claims: Claims, works: tuple[Thing, ...]) -> Clause | None:
    by = Predicate(chart.phrases).then("by")
    return then_answer([work.given(claims) for work in works], [by], asked) if by and claims else None


@shape(
    "the {description} of {asked} [include|includes|included] {things}",
    reads={
        "The novels of which writer include Emma?": (
            "One(Filter(Join(P50, Filter('Emma', IsA(novels))), Asks(writer)))"
        )
    },
    refuses=["The of which writer include Emma?"],
)
def works_of_include(chart: Chart, claims: Claims, asked: Asked, works: tuple[Thing, ...]) -> Clause | None:
    return works_include(chart, asked, claims, works)
