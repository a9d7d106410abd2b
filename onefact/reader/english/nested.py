"""Things that a question describes and does not name, such as "the director of Jaws"."""

from collections.abc import Iterator

from msgspec.structs import replace

from onefact.linking.words import POSSESSIVE
from onefact.reader.english.chart import RULES, Chart, rule
from onefact.reader.english.focus import focused
from onefact.reader.english.patterns import Rule
from onefact.reader.english.predicates import Predicate, completed, relation_noun
from onefact.reader.english.syntax import Asked, Claims, Descriptor, Link, Origin, Thing
from onefact.reader.english.vocabulary import KIN_NOUNS, head_kind
from onefact.reader.logic.forms import Sort

MAX_FACTS = 4

nested = Rule[Thing]("nested")


def described(asked: Asked, link: Link) -> Thing | None:
    """The one thing that is linked in this way. A phrase with no verb of its own has no tense."""
    found = focused(asked.given(link)) if link.thing.depth < MAX_FACTS - 1 else None
    return Thing(link.thing.mention, via=found) if found and not found.many else None


def owned(noun: Predicate, owner: Thing) -> Thing | None:
    return described(Asked(), replace(noun.link(owner, holder_is_left=True), past=None))


@rule
def kin_noun(chart: Chart, start: int) -> Iterator[tuple[int, list[Predicate]]]:
    """A relative who is two facts away, as the two nouns: a paternal grandmother is a father's mother."""
    if found := KIN_NOUNS.match(chart.words, start):
        nouns = [Predicate(chart.phrases).then(noun, "of") for noun in found[1]]
        if all(nouns):
            yield found[0], list(filter(None, nouns))


@nested.pattern("the {relation_noun} of {thing}")
def _noun_of(_: Chart, noun: Predicate, owner: Thing) -> Thing | None:
    return owned(noun, owner)


@nested.pattern("the {description} {relation_noun} of {thing}")
def _national_noun_of(_: Chart, claims: Claims, noun: Predicate, owner: Thing) -> Thing | None:
    """Reads "the American director of Jaws"."""
    found = owned(noun, owner) if claims and all(isinstance(one, Origin) for one in claims) else None
    return found and found.given(claims)


@nested.pattern("the {kin_noun} of {thing}")
def _kin_of(_: Chart, nouns: list[Predicate], owner: Thing) -> Thing | None:
    middle = owned(nouns[0], owner)
    return middle and owned(nouns[1], middle)


@nested.pattern("the {head_noun} (that|which|who) {verb} {thing}")
def _subject_relative(chart: Chart, head: Asked, verb: Predicate, thing: Thing) -> Thing | None:
    """Reads "the man who painted X" and "the sport played by X". "The city of X" is X itself."""
    if verb.node.senses[0].is_locating and verb.node.senses[0].left_is_subject:
        return None
    link = verb.link(thing, holder_is_left=True)
    return described(head, replace(link, past=None) if link.is_passive else link)


@nested.pattern("the {head_noun} [that|which] [has|contains] {thing}")
def _container(chart: Chart, head: Asked, thing: Thing) -> Thing | None:
    inside = Predicate(chart.phrases).then("in")
    is_place = head.noun and (kind := head_kind(head.noun.words)) and kind.category == "place"
    return described(head, inside.link(thing, holder_is_left=False)) if inside and is_place else None


@nested.pattern("the {head_noun} {relative} {thing} {verb_start}")
def _object_relative(_: Chart, head: Asked, joint: str, thing: Thing, begun: Predicate) -> Thing | None:
    """Reads "the country where X was born", "the country X is in" and "the party to which X belongs"."""
    if begun.past is None:
        return None
    place = Asked(Sort.PLACE) if joint == "where" else head
    verb = completed(begun, None if joint in ("", "where") else joint, place)
    return described(head, verb.link(thing, holder_is_left=False)) if verb else None


relative = Rule[str]("relative")
relative.means("(that|which|who|whom)", "")
relative.means("where", "where")
relative.pattern("{preposition} [which|whom]")(lambda _, preposition: preposition)

head_noun = Rule[Asked]("head_noun")
head_noun.means("[one|person|guy]", Asked(Sort.AGENT))
head_noun.means("place", Asked(Sort.PLACE))


@head_noun.pattern("{description}")
def _kind(chart: Chart, claims: Claims) -> Asked | None:
    noun = claims[-1] if claims else None
    if not isinstance(noun, Descriptor) or noun.words[-1] in ("person", "guy") or noun.is_plural:
        return None
    is_relation = (node := chart.phrases.after(*noun.words, "of")) and node.senses
    return Asked(Sort.ANYTHING, claims[:-1], noun) if head_kind(noun.words) or is_relation else None


def possessed(chart: Chart, start: int, owner: Thing) -> Iterator[tuple[int, Thing]]:
    """What follows a thing as a run of possessives: "'s husband", "'s husband's father"."""
    if chart.words[start] != POSSESSIVE:
        return
    steps = [(end, [noun]) for end, noun in relation_noun(chart, start + 1)] + RULES["kin_noun"](
        chart, start + 1
    )
    for end, nouns in steps:
        thing: Thing | None = owner
        for noun in nouns:
            thing = thing and owned(noun, thing)
        if thing:
            chart.spend()
            yield end, thing
            yield from possessed(chart, end, thing)
