"""Questions that ask for the value of a noun: the capital of X."""

from typing import NamedTuple

from msgspec.structs import replace

from onefact.reader.english.asking import Lead
from onefact.reader.english.chart import Chart
from onefact.reader.english.nested import owned
from onefact.reader.english.patterns import Rule
from onefact.reader.english.predicates import Helper, Predicate, completed
from onefact.reader.english.shapes.registry import answer_then, shape, then_answer
from onefact.reader.english.syntax import Asked, Claim, Claims, Clause, Descriptor, Link, Many, Origin, Thing
from onefact.reader.english.vocabulary import head_kind, kind_named
from onefact.reader.logic.forms import Sort
from onefact.sources.protocol import CONTINENT

Things = tuple[Thing, ...]


class Noun(NamedTuple):
    """A relation's noun, with what is said of its value and the things that have it."""

    claims: Claims
    relation: Predicate
    owners: Things = ()
    many: Many | None = None
    through: Predicate | None = None
    """For a relative two facts away, the noun that is followed first."""

    def of(self, *owners: Thing) -> "Noun | None":
        reached = [owned(self.through, owner) if self.through else owner for owner in owners]
        return self._replace(owners=tuple(filter(None, reached))) if all(reached) else None

    def asked_as(self, asked: Asked, past: bool | None) -> Clause:
        return answer_then(
            self.relation, self.owners, replace(asked.given(*self.claims), many=self.many or asked.many), past
        )


described_noun = Rule[Noun]("described_noun")
noun_phrase = Rule[Noun]("noun_phrase")
placed_noun = Rule[Link]("placed_noun")


@described_noun.pattern("{description} {relation_noun}")
def _described(_: Chart, claims: Claims, relation: Predicate) -> Noun | None:
    """Reads "French author" and "actress mother", but not "art director", which is another job."""
    kin = all("person" in sense.relation.subjects for sense in relation.node.senses)
    fits = all(isinstance(claim, Origin) or (kin and _is_calling(claim)) for claim in claims)
    return Noun(claims, relation) if fits else None


@described_noun.pattern("{kin_noun}")
def _kin(_: Chart, nouns: list[Predicate]) -> Noun:
    return Noun((), nouns[1], through=nouns[0])


@described_noun.pattern("{number} {relation_noun}")
def _numbered(_: Chart, expected: int, relation: Predicate) -> Noun:
    return Noun((), relation, many=Many(expected=expected))


def _is_calling(claim: Claim) -> bool:
    kind = kind_named(claim.words) if isinstance(claim, Descriptor) else None
    return kind is not None and kind.category == "person"


@noun_phrase.pattern("(the) {described_noun} of {things}")
def _of(_: Chart, noun: Noun, owners: Things) -> Noun | None:
    return noun.of(*owners)


@noun_phrase.pattern("{several} {noun_phrase}")
def _every(_: Chart, many: Many, noun: Noun) -> Noun:
    return noun._replace(many=many)


Rule[Many]("several").pattern("{quantifier}")(lambda _, many: many if many != Many() else None)


@noun_phrase.pattern("(the) {described_noun} (used|called) (over) in {thing}")
def _in(_: Chart, noun: Noun, place: Thing) -> Noun | None:
    """A place's custom is also "in" it, unlike its capital or its mayor: "the currency in Peru"."""
    relations = [sense.relation for sense in noun.relation.node.senses]
    is_custom = any(one.subjects == ("place",) and one.answer in ("thing", "quantity") for one in relations)
    return noun._replace(owners=(place,)) if is_custom else None


@noun_phrase.pattern("(the) {demonym_place} {described_noun}")
def _national(_: Chart, place: Thing, noun: Noun) -> Noun | None:
    """An office or emblem of a country: "the German chancellor"."""
    is_national = all(sense.relation.time == "succession" for sense in noun.relation.node.senses)
    return noun._replace(owners=(place,)) if is_national and not noun.claims else None


@noun_phrase.pattern("{possessor} {described_noun}")
def _possessed(_: Chart, owner: Thing, noun: Noun) -> Noun | None:
    return noun.of(owner)


@noun_phrase.pattern("{possessor} {described_noun} ('s) [name|names]")
def _possessed_name(chart: Chart, owner: Thing, noun: Noun) -> Noun | None:
    return (
        _possessed(chart, owner, noun) if noun.relation.node.senses[0].relation.answer == "person" else None
    )


@noun_phrase.pattern("(the) {described_noun} ('s) name of {thing}")
def _name_of(chart: Chart, noun: Noun, owner: Thing) -> Noun | None:
    """Reads "the father's name of X", as forms put it."""
    return _possessed_name(chart, owner, noun)


@noun_phrase.pattern("the <cause|place|date|year> of {possessor} <birth|death|burial>")
def _of_event(chart: Chart, aspect: str, owner: Thing, event: str) -> Noun | None:
    """The cause of X's death is X's cause of death."""
    relation = Predicate(chart.phrases).then(aspect, "of", event, "of")
    return Noun((), relation._replace(past=None), (owner,)) if relation and relation.node.senses else None


@shape(
    "{lead?} {noun_phrase}",
    reads={
        "What is the capital of Peru?": "One(Join(P36|^P1376, 'Peru'))",
        "Who was Emma's French mother?": "One(Filter(Join(P25, 'Emma'), Asks(agent), From(French)))",
        "peru capital": "One(Join(P36|^P1376, 'peru'))",
    },
    refuses=["Who was Jaws's art director?"],
)
def noun_asked(_: Chart, lead: Lead | None, noun: Noun) -> Clause:
    asked, past, is_list = lead or Lead(past=None)
    return noun.asked_as(replace(asked, many=Many()) if is_list else asked, past)


@shape(
    "{noun_phrase} {be} {asked?}",
    reads={
        "The capital of Peru is which city?": "One(Filter(Join(P36|^P1376, 'Peru'), Asks(city)))",
        "Peru's capital is": "One(Join(P36|^P1376, 'Peru'))",
    },
    refuses=["The capital of Peru is lovely"],
)
def noun_first(_: Chart, noun: Noun, past: bool, asked: Asked | None) -> Clause | None:
    return None if noun.claims else noun.asked_as(asked or Asked(), past)


@shape(
    "{asked} {noun_phrase} {be}",
    reads={"what the capital of Peru is": "One(Join(P36|^P1376, 'Peru'))"},
    refuses=["what the capital of Peru directed"],
)
def noun_indirect(_: Chart, asked: Asked, noun: Noun, past: bool) -> Clause:
    return noun.asked_as(asked, past)


@shape(
    "{preposition?} [which|what] {asked_relation} {helper} (@anyone) (@light_verbs_before) "
    "{things} {light_verb?}",
    reads={
        "What currency do they use in Peru?": "One(Join(P38, 'Peru'))",
        "What nationality was Chopin?": "Nationality(Join(P27, 'Chopin'))",
    },
    refuses=["What currency does Peru hate?", "Why currency is Peru?"],
)
def relation_asked(
    _: Chart, fronted: str | None, noun: Predicate, helper: Helper, things: Things, light_verb: str | None
) -> Clause | None:
    senses = noun.node.senses
    if fronted not in (None, "of", "in") or all(sense.left_is_subject for sense in senses):
        return None
    # With "in", a question about a place asks where the thing is, which `inverted` reads.
    if senses[0].relation.answer == "place" and (fronted == "in" or light_verb):
        return None
    return answer_then(noun, things, Asked(), helper.past)


Rule[Predicate]("asked_relation").pattern("{relation_noun}", "[@kinds_of] {relation_noun}")(
    lambda _, noun: noun
)
Rule[str]("light_verb").pattern("<@light_verbs_after>")(lambda _, verb: verb)


@placed_noun.pattern("the {relation_noun} of {thing}")
def _placed(_: Chart, noun: Predicate, thing: Thing) -> Link:
    link = noun.link(thing, holder_is_left=True)
    # What holds a river's mouth or a country's capital is another fact.
    senses = [s for s in link.senses if s.relation.answer == "place" and "place" not in s.relation.subjects]
    return replace(link, senses=tuple(senses), within=True)


@shape(
    "in {asked} {helper} {placed_noun} (located|situated)",
    reads={"In which city are the headquarters of Nokia?": "One(Filter(Join(P159, 'Nokia'), Asks(city)))"},
    refuses=["In which city are the dreams of Nokia?"],
)
def noun_lies_in(_: Chart, asked: Asked, _helper: Helper, link: Link) -> Clause:
    return Clause(asked.given(link))


@shape(
    "{placed_noun} [@copulas] in {asked} (located|situated)",
    reads={"The grave of Chopin is in which city?": "One(Filter(Join(P119, 'Chopin'), Asks(city)))"},
    refuses=["The piano of Chopin is in which city?"],
)
def noun_lies_in_last(_: Chart, link: Link, asked: Asked) -> Clause:
    return Clause(asked.given(link))


@shape(
    "{lead?} (the) {head_noun} of <birth|death> of {thing}",
    "{lead?} {possessor} {head_noun} of <birth|death>",
    reads={
        "What was Chopin's country of birth?": "One(Filter(Join(P19, 'Chopin'), Asks(country)))",
        "What is the city of death of Chopin?": "One(Filter(Join(P20, 'Chopin'), Asks(city)))",
    },
    refuses=["What was Chopin's opera of birth?"],
)
def kind_of_birthplace(chart: Chart, _lead: Lead | None, *parts: Asked | Thing | str) -> Clause | None:
    asked = next(part for part in parts if isinstance(part, Asked))
    thing = next(part for part in parts if isinstance(part, Thing))
    kind = head_kind(asked.noun.words) if asked.noun else None
    verb = Predicate(chart.phrases).then("born" if "birth" in parts else "died", "in")
    return then_answer([thing], [verb], asked, True) if verb and kind and kind.category == "place" else None


@shape(
    "[which|what] {asked_relation} {things} [use|uses|have|has]",
    reads={"what currency Peru uses": "One(Join(P38, 'Peru'))"},
    refuses=["what currency Peru hates"],
)
def relation_asked_indirectly(chart: Chart, noun: Predicate, things: Things) -> Clause | None:
    return relation_asked(chart, None, noun, Helper(past=False, needs_verb=False), things, None)


@shape(
    "[which|what] {head_noun} is {name}",
    "{name} is [which|what] {head_noun}",
    reads={"what county is Fresno": "One(Filter(Join(within, 'Fresno'), Asks(county)))"},
    refuses=["what film is Jaws", "what river is Paris"],
)
def division_asked(chart: Chart, *parts: Asked | Thing) -> Clause | None:
    """People leave out the last "in" where the kind asked for can only be one that holds the thing."""
    asked = next(part for part in parts if isinstance(part, Asked))
    thing = next(part for part in parts if isinstance(part, Thing))
    kind = kind_named(asked.noun.words) if asked.noun else None
    inside = Predicate(chart.phrases).then("in")
    holds = kind and (kind.family == "division" or kind.whole == CONTINENT)
    return then_answer([thing], [inside], asked, past=False) if inside and holds else None


@shape(
    "{relation_noun} (for) {name}",
    "{possessor} {relation_noun} [who|what|where|when]",
    reads={
        "capital peru": "One(Join(P36|^P1376, 'peru'))",
        "peru capital what": "One(Join(P36|^P1376, 'peru'))",
    },
    refuses=["pride peru"],
)
def keywords(chart: Chart, *parts: Predicate | Thing) -> Clause | None:
    """With a capital and no "for", "President Obama" and "director Nolan" are names."""
    noun = next(part for part in parts if isinstance(part, Predicate))
    owner = next(part for part in parts if isinstance(part, Thing))
    is_title = parts[0] is noun and any(
        s.relation.answer == "person" and "person" in s.relation.subjects for s in noun.node.senses
    )
    return None if is_title or owner.claims else answer_then(noun, [owner], Asked(), past=None)


@shape(
    "{name} {verb_start} <year|date|place|city|country>",
    "(the) <year|date|place|city|country> {name} {verb_start}",
    reads={
        "Nokia founded year": "One(Filter(Join(P571, 'Nokia'), Asks(year)))",
        "the year Chopin died": "One(Filter(Join(P570, 'Chopin'), Asks(year)))",
    },
    refuses=["Nokia loved year"],
)
def keywords_with_verb(_: Chart, *parts: Thing | Predicate | str) -> Clause | None:
    begun = next(part for part in parts if isinstance(part, Predicate))
    thing = next(part for part in parts if isinstance(part, Thing))
    word = next(part for part in parts if isinstance(part, str))
    sort = {"year": Sort.YEAR, "date": Sort.DATE}.get(word, Sort.PLACE)
    verb = completed(begun, None, Asked(sort)) if begun.words and begun.past else None
    asked = Asked(noun=Descriptor(word, (word,))) if word in ("city", "country") else Asked(sort)
    return then_answer([thing], [verb], asked) if verb else None
