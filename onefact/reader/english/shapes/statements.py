"""Statements, and the yes/no questions that turn them round. Both say something of a subject."""

from msgspec.structs import replace

from onefact.linking.words import PAST_AUXILIARIES
from onefact.reader.english.chart import Chart
from onefact.reader.english.patterns import Rule
from onefact.reader.english.predicates import Helper, Predicate
from onefact.reader.english.shapes.nouns import Noun
from onefact.reader.english.shapes.registry import shape, statement
from onefact.reader.english.syntax import (
    Asked,
    Assertion,
    Claim,
    Claims,
    Descriptor,
    Link,
    Origin,
    OtherName,
    Thing,
)

complement = Rule[Claims]("complement")
value = Rule[Thing]("value")
value.pattern("{thing}", "{literal}", "[a|an] {name}")(lambda _, thing: thing)
complement.pattern("{verb_phrase}")(lambda _, claims: claims)


@complement.pattern("(@copulas) [a|an] {description} {afterwords}")
def _is_a(chart: Chart, claims: Claims, more: Claims) -> Claims | None:
    """Before "of" or "in" a noun may name a relation, which `verb_phrase` reads."""
    if not claims or not isinstance(noun := claims[-1], Descriptor):
        return None
    is_relation = (node := chart.phrases.after(noun.words[-1], "of")) and node.senses
    if is_relation and any(isinstance(claim, OtherName) for claim in more):
        return None
    return claims + tuple(_placed(chart, claim) for claim in more)


def _placed(chart: Chart, claim: Claim) -> Claim:
    """In "is a city in Peru", where it lies is claimed, and so can be denied."""
    inside = Predicate(chart.phrases).then("in")
    if isinstance(claim, OtherName) and claim.is_place and inside:
        return inside.link(claim.thing, holder_is_left=True)
    return claim


@complement.pattern("(@copulas) (a|an) {description}")
def _is_from(_: Chart, claims: Claims) -> Claims | None:
    is_adjective = len(claims) == 1 and (isinstance(claims[0], Origin) or claims[0] in _SEXES)
    return claims if is_adjective else None


_SEXES = [Descriptor(word, (word,)) for word in ("male", "female")]


@complement.pattern("{be?} (one of|among) {noun_phrase}")
def _is_noun(_: Chart, past: bool | None, noun: Noun) -> Claims:
    return *noun.claims, *(noun.relation.link(owner, holder_is_left=True, past=past) for owner in noun.owners)


@complement.pattern("{be?} (a|an|the) {relation_noun} in {thing}")
def _is_custom(_: Chart, past: bool | None, noun: Predicate, place: Thing) -> Claims | None:
    """Reads "is an official language in Peru"."""
    is_custom = all(
        s.relation.subjects == ("place",) and s.relation.answer == "thing" for s in noun.node.senses[:1]
    )
    return (noun.link(place, holder_is_left=True, past=past),) if is_custom else None


@complement.pattern("{verb} {literal}")
def _dated(_: Chart, verb: Predicate, date: Thing) -> Claims:
    return (verb.link(date, holder_is_left=True),)


@complement.pattern("(@copulas) {literal} <tall|high|long|deep>")
def _measures(chart: Chart, amount: Thing, adjective: str) -> Claims | None:
    measure = Predicate(chart.phrases).then("how", adjective)
    return (measure.link(amount, holder_is_left=True),) if measure else None


@complement.pattern("(@copulas|lies|sits|stands) {literal}")
def _lies_at(chart: Chart, height: Thing) -> Claims | None:
    measure = Predicate(chart.phrases).then("how", "elevated")
    is_height = height.mention.span.key.endswith("sea level")
    return (measure.link(height, holder_is_left=True),) if measure and is_height else None


@complement.pattern("{has} {relation_noun} (named|called|of|in|at) {value}")
def _has_noun(_: Chart, past: bool, noun: Predicate, thing: Thing) -> Claims:
    link = noun.link(thing, holder_is_left=False, past=past)
    return (replace(link, within=link.is_site),)


@complement.pattern("{has} {value} as {relation_noun}")
def _has_as(chart: Chart, past: bool, thing: Thing, noun: Predicate) -> Claims:
    return _has_noun(chart, past, noun, thing)


Rule[bool]("has").pattern("<has|have|had|uses|use>")(lambda _, verb: verb == "had")


@shape(
    "{thing} {complement}",
    rule=statement,
    reads={
        "Spielberg directed Jaws.": "Holds('Spielberg', In(Join(P57, 'Jaws')))",
        "Everest is 8,849 m high.": "Holds('Everest', In(Join(^P2044|^P2048, '8,849 m')))",
        "Chopin was a Polish composer.": "Holds('Chopin', From(Polish), IsA(composer))",
    },
    refuses=["Spielberg loves Jaws.", "Jaws is overrated."],
)
def asserted(chart: Chart, subject: Thing, claims: Claims) -> Assertion:
    return Assertion(subject, claims, past=not PAST_AUXILIARIES.isdisjoint(chart.words))


@shape(
    "{noun_phrase} {be} {value}",
    rule=statement,
    reads={
        "The capital of Peru is Lima.": "Holds('Lima', In(Join(P36|^P1376, 'Peru')))",
        "Peru's population is 33 million.": "Holds('33 million', In(Join(P1082, 'Peru')))",
    },
    refuses=["The pride of Peru is Lima."],
)
def noun_asserted(chart: Chart, noun: Noun, past: bool, thing: Thing) -> Assertion:
    """A birthplace is also the country around it."""
    links = _is_noun(chart, past, noun)
    return Assertion(
        thing,
        tuple(replace(one, within=True) if isinstance(one, Link) and one.is_site else one for one in links),
    )


@shape(
    "the {head_noun} (that|which|who) {verb} {thing} {be} {value}",
    rule=statement,
    reads={
        "The language spoken by Chopin was French.": (
            "Holds(Filter('French', IsA(language)), In(Join(P37|P1412, 'Chopin')))"
        )
    },
    refuses=["The language loved by Chopin was French."],
)
def described_asserted(
    _: Chart, head: Asked, verb: Predicate, other: Thing, past: bool, thing: Thing
) -> Assertion:
    subject = thing.given((*head.claims, head.noun) if head.noun else ())
    return Assertion(subject, (verb.link(other, holder_is_left=True, past=past),))


@shape(
    "in {thing} , (a|an|the) {relation_noun} (spoken|used) {be} {value}",
    rule=statement,
    reads={"In Peru, an official language is Spanish.": "Holds('Spanish', In(Join(P37, 'Peru')))"},
    refuses=["In Peru, the director is Spielberg."],
)
def asserted_of_place(_: Chart, place: Thing, noun: Predicate, past: bool, thing: Thing) -> Assertion | None:
    of_place = any(sense.relation.subjects == ("place",) for sense in noun.node.senses)
    return Assertion(thing, (noun.link(place, holder_is_left=True, past=past),)) if of_place else None


@shape(
    "{helper} {thing} (really|actually|ever|also) {complement}",
    reads={
        "Did Spielberg direct Jaws?": "Holds('Spielberg', In(Join(P57, 'Jaws')))",
        "Is Lima the capital of Peru?": "Holds('Lima', In(Join(P36|^P1376, 'Peru')))",
        "Was Einstein born in Germany?": "Holds('Einstein', In(Join(^P19, 'Germany')))",
    },
    refuses=["Did Spielberg like Jaws?", "Should Spielberg direct Jaws?"],
)
def yes_no(_: Chart, helper: Helper, subject: Thing, claims: Claims) -> Assertion:
    return Assertion(
        subject,
        tuple(
            replace(one, past=helper.past_with(one.words)) if isinstance(one, Link) else one for one in claims
        ),
        past=helper.past or helper.is_have,
    )


@shape(
    "{helper} [they|people] <speak|use> {name} in {thing}",
    reads={"Do they speak Spanish in Peru?": "Holds('Peru', In(Join(^P37|^P1412, 'Spanish')))"},
    refuses=["Do they hate Spanish in Peru?"],
)
def spoken_yes_no(chart: Chart, helper: Helper, word: str, custom: Thing, place: Thing) -> Assertion | None:
    verb = Predicate(chart.phrases).then(word)
    return verb and Assertion(place, (verb.link(custom, holder_is_left=True, past=helper.past),))


@shape(
    "{be} {noun_phrase} {value}",
    reads={"Is Peru's capital Lima?": "Holds('Lima', In(Join(P36|^P1376, 'Peru')))"},
    refuses=["Is the pride of Peru Lima?"],
)
def noun_yes_no(chart: Chart, past: bool, noun: Noun, thing: Thing) -> Assertion:
    return noun_asserted(chart, noun, past, thing)


mutual = Rule[Predicate]("mutual")
mutual.pattern("{verb} [each other|one another]", "(@copulas) {relation_noun}")(lambda _, phrase: phrase)
mutual.pattern("(@copulas) <married|adjacent>")(lambda chart, word: Predicate(chart.phrases).then(word, "to"))
mutual.pattern("share a border")(lambda chart: Predicate(chart.phrases).then("border"))


@shape(
    "{name} and {name} {mutual}",
    rule=statement,
    reads={"Peru and Chile border each other.": "Holds('Peru', In(Join(^P47|P47, 'Chile')))"},
    refuses=["Spielberg and Jaws direct each other."],
)
def mutual_asserted(chart: Chart, one: Thing, other: Thing, phrase: Predicate) -> Assertion | None:
    link = phrase.link(other, holder_is_left=True, past="were" in chart.words or phrase.past)
    senses = tuple(sense for sense in link.senses if sense.relation.direction == "symmetric")
    return Assertion(one, (replace(link, senses=senses),)) if senses else None


@shape(
    "{helper} {name} and {name} {mutual}",
    reads={"Do Peru and Chile border each other?": "Holds('Peru', In(Join(^P47|P47, 'Chile')))"},
    refuses=["Do Spielberg and Jaws direct each other?"],
)
def mutual_yes_no(
    chart: Chart, helper: Helper, one: Thing, other: Thing, phrase: Predicate
) -> Assertion | None:
    return mutual_asserted(chart, one, other, phrase._replace(past=helper.past))


@shape(
    "is there a [border|frontier] between {name} and {name}",
    reads={"Is there a border between Peru and Chile?": "Holds('Peru', In(Join(^P47|P47, 'Chile')))"},
    refuses=["Is there a bridge between Peru and Chile?"],
)
def border_between(chart: Chart, one: Thing, other: Thing) -> Assertion | None:
    border = Predicate(chart.phrases).then("border")
    return border and mutual_asserted(chart, one, other, border)


@shape(
    "{be} it {thing} [who|that] {verb_phrase}",
    reads={"Was it Spielberg who directed Jaws?": "Holds('Spielberg', In(Join(P57, 'Jaws')))"},
    refuses=["Was it Spielberg who liked Jaws?"],
)
def cleft_yes_no(_: Chart, _past: bool, subject: Thing, claims: Claims) -> Assertion:
    return Assertion(subject, claims)


@shape(
    "[is|has] {thing} (still) <dead|deceased|died|passed away|alive|living>",
    reads={
        "Is Chopin dead?": "Holds('Chopin', IsA(dead))",
        "Is Chopin still alive?": "Holds('Chopin', IsA(alive), negated)",
    },
    refuses=["Was Chopin alive?"],
)
def is_dead(_: Chart, subject: Thing, word: str) -> Assertion:
    return Assertion(
        subject, (Descriptor(word, ("deceased", "person")),), negated=word in ("alive", "living")
    )


@shape(
    "{thing} [is|has] (still) <dead|deceased|died|passed away|alive|living>",
    rule=statement,
    reads={"Chopin is dead.": "Holds('Chopin', IsA(dead))"},
    refuses=["Chopin was alive."],
)
def asserted_dead(chart: Chart, subject: Thing, word: str) -> Assertion:
    return is_dead(chart, subject, word)
