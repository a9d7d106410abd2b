"""Questions for several values, or for their number, that the other shapes do not cover."""

from msgspec.structs import replace

from onefact.reader.english.asking import Lead
from onefact.reader.english.chart import Chart
from onefact.reader.english.predicates import Helper, Predicate
from onefact.reader.english.shapes.nouns import Noun
from onefact.reader.english.shapes.registry import answer_then, shape
from onefact.reader.english.syntax import Asked, Claims, Clause, Descriptor, Many, Thing
from onefact.reader.english.vocabulary import head_kind, is_plural


@shape(
    "{lead?} {quantifier} {description} [of|in] {thing}",
    reads={
        "List the states of Austria": "All(Filter(Join(P150|P527, 'Austria'), Asks(states)))",
        "Name the countries in Britain": "All(Filter(Join(P150|P527, 'Britain'), Asks(countries)))",
    },
    refuses=["List the cities of Austria", "Name the state of Austria"],
)
def parts_listed(chart: Chart, lead: Lead | None, many: Many, claims: Claims, whole: Thing) -> Clause | None:
    noun = claims[0] if len(claims) == 1 else None
    if not isinstance(noun, Descriptor) or not noun.is_plural or (lead and lead.asked.noun):
        return None
    return _parts(chart, Asked(noun=noun, many=many), whole, lead.past if lead else False)


@shape(
    "{asked} {helper} {thing} [have|got|contain|consist of]",
    "{asked} {helper} (there) in {thing}",
    reads={
        "How many states does Germany have?": "Count(Filter(Join(P150|P527, 'Germany'), Asks(states)))",
        "How many people were in Queen?": "Count(Filter(Join(P150|P527, 'Queen'), Asks(people)))",
    },
    refuses=["How many cities does Germany have?", "Which state does Germany have?"],
)
def parts_asked(chart: Chart, asked: Asked, helper: Helper, whole: Thing) -> Clause | None:
    return _parts(chart, asked, whole, helper.past) if asked.many else None


@shape(
    "{lead} [everyone|everybody] in {thing}",
    "{who_is} in {thing}",
    reads={
        "Name everyone in Queen": "All(Filter(Join(P150|P527, 'Queen'), Asks(people)))",
        "Who was in Queen?": "All(Filter(Join(P150|P527, 'Queen'), Asks(people)))",
    },
    refuses=["Name everything in Queen"],
)
def members_listed(chart: Chart, lead: Lead, whole: Thing) -> Clause | None:
    return _parts(chart, Asked(noun=Descriptor("people", ("people",)), many=Many()), whole, lead.past)


def _parts(chart: Chart, asked: Asked, whole: Thing, past: bool | None) -> Clause | None:
    """A country is made up of its divisions and a band of its members, but not of its cities or its songs."""
    kind = head_kind(asked.noun.words) if asked.noun else None
    is_part = kind and (kind.family in ("country", "division") or kind.category == "person")
    make_up = Predicate(chart.phrases).then("make", "up")
    return answer_then(make_up, [whole], asked, past) if make_up and is_part else None


@shape(
    "{thing} <has|had|have> how many {relation_noun}",
    reads={"Victoria had how many children?": "Count(Join(P40, 'Victoria'))"},
    refuses=["Victoria had how many horses?"],
)
def noun_counted_last(_: Chart, owner: Thing, verb: str, noun: Predicate) -> Clause:
    return answer_then(noun, [owner], Asked(many=Many(counted=True)), verb == "had")


@shape(
    "how many {relation_noun} {helper} {thing} (have|got|has|had)",
    "how many {relation_noun} {helper} (there) in {thing}",
    reads={"How many official languages has Belgium got?": "Count(Join(P37, 'Belgium'))"},
    refuses=["How many horses does Belgium have?"],
)
def noun_counted(_: Chart, noun: Predicate, helper: Helper, owner: Thing) -> Clause | None:
    is_literal = noun.node.senses[0].relation.answer == "quantity"
    return None if is_literal else answer_then(noun, [owner], Asked(many=Many(counted=True)), helper.past)


@shape(
    "{lead?} (the) number of {relation_noun} [of|in] {thing}",
    reads={"What is the number of official languages in Belgium?": "Count(Join(P37, 'Belgium'))"},
    refuses=["What is the number of horses in Belgium?"],
)
def number_of_noun(chart: Chart, lead: Lead | None, noun: Predicate, owner: Thing) -> Clause | None:
    return noun_counted(chart, noun, Helper(past=bool(lead and lead.past), needs_verb=False), owner)


@shape(
    "count {noun_phrase}",
    reads={"count Peru's neighbours": "Count(Join(P47|^P47, 'Peru'))"},
    refuses=["count the capital of Peru"],
)
def count_requested(_: Chart, noun: Noun) -> Clause | None:
    is_several = any(map(is_plural, noun.relation.words))
    return noun.asked_as(Asked(many=Many(counted=True)), past=None) if is_several and not noun.many else None


@shape(
    "{lead?} (the) number of {asked_noun}",
    reads={"Number of countries bordering Peru?": "Count(Filter(Join(^P47|P47, 'Peru'), Asks(countries)))"},
    refuses=["Number of country bordering Peru?"],
)
def number_of(_: Chart, _lead: Lead | None, asked: Asked) -> Clause | None:
    return Clause(replace(asked, many=Many(counted=True))) if asked.many else None
