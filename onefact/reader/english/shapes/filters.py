"""Questions that pick from a list: by several constraints, from the value's side, or by a superlative."""

from msgspec.structs import replace

from onefact.reader.english.asking import Lead
from onefact.reader.english.chart import Chart
from onefact.reader.english.focus import focused
from onefact.reader.english.patterns import Rule
from onefact.reader.english.predicates import Predicate, completed
from onefact.reader.english.shapes.comparisons import Scale, operand
from onefact.reader.english.shapes.nouns import Noun
from onefact.reader.english.shapes.registry import answer_then, shape, then_answer
from onefact.reader.english.syntax import (
    Asked,
    Claims,
    Clause,
    Link,
    Many,
    OtherName,
    Superlative,
    Thing,
    Year,
)
from onefact.reader.english.vocabulary import head_kind
from onefact.reader.logic.forms import Sort
from onefact.reader.logic.kinds import WORKS

Things = tuple[Thing, ...]

constraint = Rule[Claims]("constraint")
constraint.pattern("(that|which) (is|are|was|were) {period}")(lambda _, year: (year,))


@constraint.pattern("(that|which) {verb_start} {period}")
def _made_in(_: Chart, begun: Predicate, year: Year) -> Claims | None:
    """Reads "that came out before 2000"."""
    verb = completed(begun, None, Asked(Sort.DATE)) if begun.words else None
    dates = tuple(
        sense.relation.id for sense in (verb.node.senses if verb else ()) if sense.relation.answer == "date"
    )
    return (replace(year, test=replace(year.test, properties=dates)),) if dates else None


@constraint.pattern(
    "(that|which) [has|have|had|has got] {things} [in it|in them]",
    "[with|has both|have both] {things} (in it|in them)",
)
def _cast(chart: Chart, actors: Things) -> Claims | None:
    stars = Predicate(chart.phrases).then("star")
    return tuple(stars.link(one, holder_is_left=True) for one in actors) if stars else None


@constraint.pattern("whose {relation_noun} {be} {thing}")
def _whose(_: Chart, noun: Predicate, past: bool, thing: Thing) -> Claims:
    return (noun.link(thing, holder_is_left=False, past=past),)


@constraint.pattern("where {thing} {be} (the|a|an) {relation_noun}")
def _where(chart: Chart, thing: Thing, past: bool, noun: Predicate) -> Claims:
    return _whose(chart, noun, past, thing)


@constraint.pattern("(that|which) <has|have|had|with|uses|use> {thing} [as|for] {relation_noun}")
def _having(chart: Chart, verb: str, thing: Thing, noun: Predicate) -> Claims:
    return _whose(chart, noun, verb == "had", thing)


constraints = Rule[Claims]("constraints")
constraints.pattern("{constraint} {afterwords}")(lambda _, first, more: first + more)
constraints.pattern("{constraint} {afterwords} (and) {constraints}")(
    lambda _, first, more, rest: first + more + rest
)


@shape(
    "{asked} {constraints}",
    reads={
        "Which country has Lima as its capital?": "One(Filter(Join(^P36|P1376, 'Lima'), Asks(country)))",
        "Which films by Nolan are from the 90s?": (
            "All(Filter(Join(^P50|^P57|^P86|^P170|^P175, 'Nolan'), Asks(films), Dated(the 90s)))"
        ),
    },
    refuses=["Which country has Lima as its pride?", "Which films are from the 90s?"],
)
def constrained(chart: Chart, asked: Asked, claims: Claims) -> Clause | None:
    picked = _with_maker(chart, replace(asked, claims=asked.claims + claims))
    if asked.noun:
        return Clause(picked)
    # People say "who" of countries too: "Who uses the forint as money?"
    is_of_places = all(isinstance(one, Link) and "place" in one.senses[0].relation.subjects for one in claims)
    is_owned = all(isinstance(one, Link) and not one.holder_is_left for one in claims)
    return Clause(replace(picked, sort=Sort.ANYTHING) if is_of_places else picked) if is_owned else None


@shape(
    "{lead?} (the|any|a|all|all the|@some) {asked_noun} {constraints?}",
    reads={
        "novels by Austen before 1815": (
            "All(Filter(Join(^P50|^P57|^P86|^P170|^P175, 'Austen'), Asks(novels), Dated(before 1815)))"
        ),
        "the Kubrick films": (
            "All(Filter(Join(^P57|^P86|^P170|^P161, 'Kubrick'), Asks(films), TiedTo('Kubrick')))"
        ),
    },
    refuses=["films from the 80s"],
)
def bare_constrained(chart: Chart, lead: Lead | None, asked: Asked, claims: Claims | None) -> Clause | None:
    every = asked.claims + (claims or ())
    picked = _with_maker(chart, replace(asked, claims=every))
    says_enough = len(every) > 1 or (asked.many and (lead is None or picked.claims != every))
    return Clause(picked) if says_enough and focused(picked) and not (lead and lead.asked.noun) else None


def _with_maker(chart: Chart, asked: Asked) -> Asked:
    """With no relation named, "Nolan films" are found among those that he made or was in, and then tested."""
    kind = head_kind(asked.noun.words) if asked.noun else None
    makers = [one.thing for one in asked.claims if isinstance(one, OtherName) and not one.is_place]
    by, stars = (Predicate(chart.phrases).then(word) for word in ("by", "star"))
    if not (kind and kind.category in WORKS and by and stars and makers) or focused(asked):
        return asked
    link = by.link(next((one for one in makers if one.mention.candidates), makers[0]), holder_is_left=True)
    senses = (*link.senses, *stars.node.senses)
    return asked.given(
        replace(link, senses=tuple(one for one in senses if kind.category in one.relation.subjects))
    )


@shape(
    "where {be} {thing} (the|a|an) {relation_noun}",
    reads={"Where is Lima the capital?": "One(Filter(Join(^P36|P1376, 'Lima'), Asks(place)))"},
    refuses=["Where is Lima the pride?"],
)
def where_is_it_the(_: Chart, past: bool, thing: Thing, noun: Predicate) -> Clause:
    return then_answer([thing], [noun], Asked(Sort.PLACE), past)


extreme = Rule[Scale]("extreme")
extreme.pattern("(the) {comparative}")(lambda _, scale: scale)


@extreme.pattern("(the) <first|last>")
def _in_turn(chart: Chart, word: str) -> Scale | None:
    born = Predicate(chart.phrases).then("born", "in")
    return born and Scale((born,), greatest=word == "last")


@shape(
    "{lead?} {extreme} (of) (the) {asked_noun}",
    reads={
        "What is the largest country bordering Peru?": (
            "Extreme(All(Filter(Join(^P47|P47, 'Peru'), Asks(country)), must_be_closed), greatest)"
        )
    },
    refuses=["What is the largest country?"],
)
def extreme_described(chart: Chart, lead: Lead | None, scale: Scale, asked: Asked) -> Superlative | None:
    among = focused(replace(asked, many=Many(must_be_closed=True)))
    if not (among and among.link) or (lead and lead.asked.noun):
        return None
    by, is_in_turn = operand(chart, among.link.thing, scale), not {"first", "last"}.isdisjoint(chart.words)
    return (
        Superlative(among, by.link, scale.greatest, is_in_turn) if isinstance(by, Asked) and by.link else None
    )


@shape(
    "{lead?} {extreme} {relation_noun} of {thing}",
    "{lead?} {possessor} {extreme} {relation_noun}",
    reads={
        "Who was Henry's first wife?": (
            "Extreme(All(Filter(Join(P26|^P26, 'Henry'), Asks(agent)), must_be_closed))"
        )
    },
    refuses=["Who was Henry's favourite wife?"],
)
def extreme_noun(chart: Chart, lead: Lead | None, *parts: Scale | Predicate | Thing) -> Superlative | None:
    scale = next(part for part in parts if isinstance(part, Scale))
    noun = next(part for part in parts if isinstance(part, Predicate))
    owner = next(part for part in parts if isinstance(part, Thing))
    # The first wife is the first of all that there have been.
    is_dated = any(sense.relation.answer == "date" for sense in scale.phrases[0].node.senses)
    if any(
        sense.relation.time == "succession" or sense.relation.values == "one" for sense in noun.node.senses
    ):
        return None
    clause = answer_then(noun, [owner], lead.asked if lead else Asked(), past=is_dated)
    return extreme_described(chart, None, scale, clause.asked.given(*clause.links))


@shape(
    "which of {noun_phrase} [is|was|has] {scale}",
    reads={
        "Which of Peru's neighbours is the largest?": (
            "Extreme(All(Join(P47|^P47, 'Peru'), must_be_closed), greatest)"
        )
    },
    refuses=["Which of Peru's neighbours is the nicest?"],
)
def extreme_chosen(chart: Chart, noun: Noun, scale: Scale) -> Superlative | None:
    clause = noun.asked_as(Asked(), past=None)
    return (
        extreme_described(chart, None, scale, clause.asked.given(*clause.links)) if not scale.kind else None
    )
