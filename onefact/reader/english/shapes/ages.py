"""Questions for an age or a duration."""

from collections.abc import Iterable

from onefact.reader.english.chart import Chart
from onefact.reader.english.patterns import Rule
from onefact.reader.english.predicates import Predicate, completed
from onefact.reader.english.shapes.registry import shape
from onefact.reader.english.syntax import Asked, Duration, Link, Thing, Year
from onefact.reader.logic.forms import Sort


def date_of(thing: Thing, phrases: Iterable[Predicate | None]) -> Asked | None:
    """The date that any of these phrases gives for the thing."""
    known = [phrase for phrase in phrases if phrase]
    senses = tuple(s for phrase in known for s in phrase.node.senses if s.relation.answer == "date")
    return Asked(Sort.DATE, link=Link(known[0].words, senses, thing, False, past=True)) if senses else None


def _date_by(chart: Chart, thing: Thing, *verbs: str) -> Asked | None:
    return date_of(thing, (Predicate(chart.phrases).then(verb, "in") for verb in verbs))


def lifetime(chart: Chart, thing: Thing) -> Duration | None:
    born, died = _date_by(chart, thing, "born"), _date_by(chart, thing, "died")
    return Duration(born, died, same_subject=True) if born and died else None


how_old = Rule[Thing]("how_old")
how_old.pattern("[how old|what age] was {thing}", "[how old|what age] {thing} was")(lambda _, thing: thing)

_AT_DEATH = "[when he died|when she died|when they died|when he passed away|when she passed away|@at_death]"


@shape(
    f"{{how_old}} {_AT_DEATH}",
    "[at what age|how old] did {thing} [die|pass away]",
    "[what age] did {thing} [die|pass away] (at)",
    "{thing} [died|passed away] at what age",
    f"(what was) {{possessor}} age {_AT_DEATH}",
    "how [long|many years] did {thing} live (for)",
    "(to) what age did {thing} live (to)",
    "{thing} lived to what age",
    reads={
        "How old was Mozart when he died?": (
            "Elapsed(One(Filter(Join(P569, 'Mozart'), Asks(date))), One(Filter(Join(P570, 'Mozart'), "
            "Asks(date))))"
        ),
        "At what age did Mozart die?": (
            "Elapsed(One(Filter(Join(P569, 'Mozart'), Asks(date))), One(Filter(Join(P570, 'Mozart'), "
            "Asks(date))))"
        ),
    },
    refuses=["How old was Mozart when he married?", "How old was Mozart?"],
)
def age_at_death(chart: Chart, thing: Thing) -> Duration | None:
    return lifetime(chart, thing)


@shape(
    "[how old|what age|how many years old] is {thing}",
    "[how old|what age] {thing} is",
    "(what is) {possessor} age",
    "what is the age of {thing}",
    reads={"How old is Adele?": "Elapsed(One(Filter(Join(P569|P571, 'Adele'), Asks(date))))"},
    refuses=["How old is Adele in spirit?"],
)
def age_today(chart: Chart, thing: Thing) -> Duration | None:
    born = _date_by(chart, thing, "born", "created")
    return Duration(born) if born else None


@shape(
    "{how_old} {in_year}",
    reads={"How old was Mozart in 1780?": "Elapsed(One(Filter(Join(P569|P571, 'Mozart'), Asks(date))))"},
    refuses=["How old was Mozart in the 1780s?"],
)
def age_in_year(chart: Chart, thing: Thing, year: Year) -> Duration | None:
    born = _date_by(chart, thing, "born", "created")
    return Duration(born, year=year.test.first) if born and year.test.first == year.test.last else None


@shape(
    "{how_old} when {thing} {verb_start}",
    reads={
        "How old was Spielberg when Jaws was released?": (
            "Elapsed(One(Filter(Join(P569, 'Spielberg'), Asks(date))), One(Filter(Join(P577, 'Jaws'), "
            "Asks(date))))"
        )
    },
    refuses=["How old was Spielberg when Jaws was praised?"],
)
def age_at_event(chart: Chart, thing: Thing, other: Thing, begun: Predicate) -> Duration | None:
    born = _date_by(chart, thing, "born")
    then = date_of(other, [completed(begun, None, Asked(Sort.DATE))]) if begun.words else None
    return Duration(born, then) if born and then else None


@shape(
    "(for) how [long|many years] did {thing} [last|exist|go on] (for)",
    reads={
        "How long did Prussia last?": (
            "Elapsed(One(Filter(Join(P571|P580, 'Prussia'), Asks(date))), One(Filter(Join(P582|P576, "
            "'Prussia'), Asks(date))))"
        )
    },
    refuses=["How long did Prussia rule?"],
)
def duration(chart: Chart, thing: Thing) -> Duration | None:
    start, end = _date_by(chart, thing, "began", "created"), _date_by(chart, thing, "ended", "dissolved")
    return Duration(start, end, same_subject=True) if start and end else None
