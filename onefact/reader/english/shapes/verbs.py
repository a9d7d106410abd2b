"""Questions whose verb names the relation."""

from msgspec.structs import replace

from onefact.reader.english.asking import Lead
from onefact.reader.english.chart import Chart
from onefact.reader.english.patterns import Rule
from onefact.reader.english.predicates import Helper, Predicate, completed
from onefact.reader.english.shapes.registry import answer_then, shape, then_answer
from onefact.reader.english.syntax import Asked, Claims, Clause, Descriptor, Link, Many, Thing, Year
from onefact.reader.logic.forms import Sort
from onefact.relations import is_past

Things = tuple[Thing, ...]


@shape(
    "{asked} {verb_phrase}",
    reads={
        "Who directed Jaws?": "One(Filter(Join(P57, 'Jaws'), Asks(agent)))",
        "Who directed Jaws and Duel?": "One(Filter(Join(P57, 'Jaws'), Asks(agent), In(Join(P57, 'Duel'))))",
    },
    refuses=["Who did not direct Jaws?"],
)
def asked_first(_: Chart, asked: Asked, claims: Claims) -> Clause:
    return Clause(asked.given(*claims))


@shape(
    "{asked} , with {things} {verb_phrase}",
    reads={
        "Who, with Gates, founded Microsoft?": (
            "One(Filter(Join(P112, 'Microsoft'), Asks(agent), Except('Gates')))"
        )
    },
    refuses=["Who with Gates founded Microsoft?"],
)
def asked_with_partners(_: Chart, asked: Asked, partners: Things, claims: Claims) -> Clause:
    return Clause(replace(asked.given(*claims), besides=partners))


@shape(
    "{asked} {in_year} {verb_phrase}",
    reads={"Who in 1975 directed Jaws?": "One(Filter(Join(P57, 'Jaws', Dated(1975)), Asks(agent)))"},
    refuses=["Who in 1975 directed Jaws in 1976?"],
)
def asked_in_year(_: Chart, asked: Asked, year: Year, claims: Claims) -> Clause | None:
    link, *rest = claims
    return (
        Clause(asked.given(replace(link, year=year), *rest))
        if isinstance(link, Link) and not link.year
        else None
    )


@shape(
    "{things} {verbs} {asked_last}",
    reads={
        "Jaws was directed by whom?": "One(Filter(Join(P57, 'Jaws'), Asks(agent)))",
        "Nepal borders India and which other country?": (
            "One(Filter(Join(P47|^P47, 'Nepal'), Asks(country), Except('India')))"
        ),
    },
    refuses=["Lima of which country?"],
)
def asked_last(_: Chart, things: Things, verbs: tuple[Predicate, ...], asked: Asked) -> Clause | None:
    return then_answer(things, verbs, asked) if verbs[0].words != ("of",) else None


@shape(
    "{things} {verb_start} {asked}",
    reads={"Einstein was born where?": "One(Filter(Join(P19, 'Einstein'), Asks(place)))"},
    refuses=["Einstein where?", "Einstein was born who?"],
)
def where_or_when_last(_: Chart, things: Things, begun: Predicate, asked: Asked) -> Clause | None:
    verb = completed(begun, None, asked) if asked.sort in (Sort.PLACE, Sort.DATE) else None
    return then_answer(things, [verb], asked) if verb and begun.past is not None else None


@shape(
    "{things} {be} (both|all) [a|an] {description} (that|which) {verb} {asked_last}",
    "{things} {be} (both|all) {definite_description} (that|which) {verb} {asked_last}",
    reads={
        "Porto is a city in which country?": (
            "One(Filter(Join(within, Filter('Porto', IsA(city))), Asks(country)))"
        )
    },
    refuses=["Porto is the port of which country?"],
)
def described_subject(
    chart: Chart, things: Things, past: bool, claims: Claims, verb: Predicate, asked: Asked
) -> Clause | None:
    if not claims or not isinstance(noun := claims[-1], Descriptor):
        return None
    # In "a capital of", the noun is the relation and not a description.
    if (longer := chart.phrases.after(noun.words[-1], *verb.words)) and longer.senses:
        return None
    return then_answer([thing.given(claims) for thing in things], [verb], asked, past)


@shape(
    "{preposition?} {asked} {helper} {things} {verb_start}",
    reads={
        "Into which sea does the Danube flow?": "One(Filter(Join(P403, 'Danube'), Asks(sea)))",
        "Where was Einstein born?": "One(Filter(Join(P19, 'Einstein'), Asks(place)))",
    },
    refuses=["Which sea does the Danube?", "Which country is Lima of?"],
)
def inverted(
    _: Chart, fronted: str | None, asked: Asked, helper: Helper, things: Things, begun: Predicate
) -> Clause | None:
    verb = completed(begun, fronted, asked) if begun.words or not helper.needs_verb else None
    return then_answer(things, [verb], asked, helper.past_with(verb.words)) if verb else None


@shape(
    "{lead} {quantifier} {asked_noun}",
    reads={"Name the author who wrote Emma.": "One(Filter(Join(P50, 'Emma'), Asks(author)))"},
    refuses=["Which city is the author who wrote Emma?"],
)
def described_answer(_: Chart, lead: Lead, many: Many, described: Asked) -> Clause | None:
    # A passive participle takes its tense from the lead: "What is the currency used in Peru?"
    claims = tuple(
        replace(claim, past=lead.past) if isinstance(claim, Link) and claim.is_passive else claim
        for claim in described.claims
    )
    if lead.asked.noun or (many.expected and not described.many):
        return None
    is_several = described.many or lead.is_list or many.is_every
    return Clause(replace(described, sort=lead.asked.sort, claims=claims, many=many if is_several else None))


@shape(
    "{measure} {helper?} {thing} (be|have|got|is|was|has)",
    reads={
        "How high is Everest?": "One(Filter(Join(P2044|P2048, 'Everest'), Asks(quantity)))",
        "How many people live in Peru?": "One(Filter(Join(P1082, 'Peru'), Asks(quantity)))",
        "How many episodes does Lost have?": "One(Filter(Join(P1113, 'Lost'), Asks(quantity)))",
    },
    refuses=["How lovely is Everest?"],
)
def measured(_: Chart, measure: Predicate, helper: Helper | None, thing: Thing) -> Clause:
    past = helper.past if helper else any(map(is_past, measure.words))
    return then_answer([thing], [measure], Asked(Sort.QUANTITY), past)


@shape(
    "how {helper} {thing} <die|pass away>",
    "what killed {thing}",
    reads={
        "How did Chopin die?": "One(Join(P509, 'Chopin'))",
        "What killed Chopin?": "One(Join(P509, 'Chopin'))",
    },
    refuses=["How did Chopin live?", "Who killed Chopin?"],
)
def cause_of_death(chart: Chart, *parts: object) -> Clause | None:
    died_of = Predicate(chart.phrases).then("died", "of")
    things = [part for part in parts if isinstance(part, Thing)]
    return then_answer(things, [died_of], Asked(), past=True) if died_of else None


@shape(
    "[every|each|all the|all|the|@some] {asked_noun}",
    reads={
        "every country bordering Peru": "All(Filter(Join(^P47|P47, 'Peru'), Asks(country)))",
        "the countries that border Peru": "All(Filter(Join(^P47|P47, 'Peru'), Asks(countries)))",
    },
    refuses=["the country"],
)
def bare_list(chart: Chart, described: Asked) -> Clause:
    """What is left of "Give me every country that…" or "I need the man who…"."""
    return Clause(replace(described, many=Many()) if chart.words[0] != "the" else described)


@shape(
    "{preposition?} {asked} {things} {verb_start}",
    reads={
        "in which province Quetta is located": "One(Filter(Join(within, 'Quetta'), Asks(province)))",
        "where Galileo was born": "One(Filter(Join(P19, 'Galileo'), Asks(place)))",
        "what country Dubrovnik is in": "One(Filter(Join(within, 'Dubrovnik'), Asks(country)))",
    },
    refuses=["where Galileo"],
)
def indirect(_: Chart, fronted: str | None, asked: Asked, things: Things, begun: Predicate) -> Clause | None:
    """The order of words after "tell me" or "I wonder"."""
    verb = completed(begun, fronted, asked) if begun.past is not None else None
    return (
        then_answer(things, [verb], asked)
        if verb and (asked.noun or asked.sort is not Sort.ANYTHING)
        else None
    )


@shape(
    "what {helper} [@anyone] {verb_start} in {thing}",
    "what {helper} {people_of} {verb_start}",
    reads={
        "What do they speak in Peru?": "One(Join(P37|P1412, 'Peru'))",
        "What do you pay with in Peru?": "One(Join(P38, 'Peru'))",
    },
    refuses=["What do they direct in Peru?"],
)
def people_in(_: Chart, helper: Helper, *parts: Predicate | Thing) -> Clause | None:
    """What the people of a place speak or pay with is what the place does."""
    verb = next(part for part in parts if isinstance(part, Predicate))
    place = next(part for part in parts if isinstance(part, Thing))
    of_place = any(sense.relation.subjects == ("place",) for sense in verb.node.senses)
    is_custom = of_place and all(sense.relation.answer == "thing" for sense in verb.node.senses)
    return then_answer([place], [verb], Asked(), helper.past) if is_custom else None


Rule[Thing]("people_of").pattern(
    "(the) {demonym_place} people", "(the) people [in|of|from] {name}", "{name} people"
)(lambda _, place: place)


@shape(
    "[which|what] {asked_relation} {helper} {people_of} (speak|use)",
    reads={"What language do French people speak?": "One(Join(P37, 'French'))"},
    refuses=["What director do French people hate?"],
)
def people_asked(_: Chart, noun: Predicate, helper: Helper, place: Thing) -> Clause | None:
    is_custom = any(
        s.relation.subjects == ("place",) and s.relation.answer == "thing" for s in noun.node.senses
    )
    return answer_then(noun, [place], Asked(), helper.past) if is_custom else None


@shape(
    "{asked} {be} <located|situated> {thing}",
    reads={"Where is located Cornell?": "One(Filter(Join(within, 'Cornell'), Asks(place)))"},
    refuses=["Who is located Cornell?"],
)
def located_first(chart: Chart, asked: Asked, past: bool, verb: str, thing: Thing) -> Clause | None:
    located = Predicate(chart.phrases).then(verb, "in")
    return then_answer([thing], [located], asked, past) if located and asked.sort is Sort.PLACE else None
