"""Questions that leave out what the last one said: "And Peru?", "When?", "Capital?", "The 1975 one"."""

import dataclasses
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from onefact.linking import Mention, Salience
from onefact.linking.words import FUNCTION_WORDS, PREPOSITIONS
from onefact.reader.english.chart import END, Chart, rule
from onefact.reader.english.meaning import with_thing
from onefact.reader.english.nested import nested, owned
from onefact.reader.english.patterns import Rule
from onefact.reader.english.predicates import Predicate, completed, relation_noun
from onefact.reader.english.shapes.nouns import Noun, noun_phrase
from onefact.reader.english.shapes.registry import then_answer
from onefact.reader.english.syntax import Asked, Claims, Clause, Descriptor, OtherName, Thing
from onefact.reader.english.vocabulary import LISTS, PhraseTable, head_kind
from onefact.reader.logic.forms import Asks, Compare, Holds, Join, Named, Sort
from onefact.reader.logic.kinds import WORKS
from onefact.reader.logic.readings import Reading
from onefact.reader.logic.traversal import chain_length, nodes
from onefact.text import name_key

T = TypeVar("T")

_LEADS, _ENDS = (
    PhraseTable((one, None) for one in LISTS[name]) for name in ("follow_up_leads", "follow_up_ends")
)
_CORRECTION = re.compile(r"\b(?:I|i) (?:mean|meant|was asking about|am asking about)\b")
_CHOSEN = Salience(-1, was_given=True)
"""What a fragment carries over from the last question outranks all else that was spoken of."""
_RELEASE = "P577"


def without_correction(text: str) -> str:
    """In a follow-up, "I meant" says nothing about the asker."""
    return _CORRECTION.sub("", text)


def starts(chart: Chart) -> list[int]:
    """Each place where the question proper may begin."""
    found = [0]
    while chart.context.referents and (end := _LEADS.skip(chart.words, found[-1])) > found[-1]:
        found.append(end)
    return found


def is_end(chart: Chart, position: int) -> bool:
    return chart.size in (position, _ENDS.skip(chart.words, position) if chart.context.referents else None)


@rule
def implied(chart: Chart, start: int) -> Iterator[tuple[int, Thing]]:
    """An owner that is left unsaid, as in "Who is the director?"."""
    refers = any(one.salience and one.end == start for some in chart.mentions_at.values() for one in some)
    # "The film" is a film that was spoken of, but "the director" may also be its director.
    refers &= not ((kind := head_kind((chart.words[start - 1],))) and kind.category == "person")
    referents = () if refers or chart.sentence.is_claim else chart.context.referents
    return ((start, Thing(one.mention(start, start, ""))) for one in referents[:6] if one.candidates)


noun_phrase.pattern("the {described_noun} {implied}")(lambda _, noun, owner: noun.of(owner))
noun_phrase.pattern("the {described_noun} ('s) name {implied}")(lambda _, noun, owner: noun.of(owner))
nested.pattern("the {relation_noun} {implied}")(lambda _, noun, owner: owned(noun, owner))


@rule
def last_subject(chart: Chart, start: int) -> Iterator[tuple[int, Thing]]:
    """What the last question's statement is about: the thing that it named, or else its answer."""
    if not (join := _last_join(chart)):
        yield from implied(chart, start)
    else:
        is_focus = not any(step.forward for step in join.steps)
        for one in chart.context.referents:
            if one.age == 0 and one.is_focus == is_focus:
                yield start, Thing(dataclasses.replace(one.mention(start, start, ""), salience=_CHOSEN))
                return


def _last_join(chart: Chart) -> Join | None:
    last = chart.context.last
    if not last or isinstance(last.query, Compare) or chain_length(last.query):
        return None
    return next((node for node in nodes(last.query) if isinstance(node, Join)), None)


fragment = Rule[Clause]("fragment")


@fragment.pattern("{described_noun} {implied}")
def _noun(chart: Chart, noun: Noun, owner: Thing) -> Clause | None:
    """After "Who is her mother?", "Father?" asks about the same person."""
    join, last = _last_join(chart), chart.context.last
    is_parallel = join and last and last.words[join.steps[0]].endswith(" of")
    same = [
        one
        for _, one in last_subject(chart, owner.mention.start)
        if one.mention.candidates == owner.mention.candidates
    ]
    found = noun.of(same[0] if is_parallel and same else owner)
    return found.asked_as(Asked(), past=None) if found else None


@fragment.pattern(
    "{preposition?} {asked} (was that|was this|did that happen|was it|is that|exactly) {last_subject}",
    "{preposition?} {asked} [for|about] {thing}",
)
def _same_verb(chart: Chart, fronted: str | None, asked: Asked, thing: Thing) -> Clause | None:
    """Reads "When?" after "Where was he born?"."""
    join, last = _last_join(chart), chart.context.last
    if not (join and last) or asked.claims:
        return None
    words = last.words[join.steps[0]].split()
    begun = Predicate(chart.phrases).then(*(words[:-1] if words[-1] in PREPOSITIONS else words))
    verb = completed(begun, fronted, asked) if begun and begun.words else None
    is_dated = verb and any(sense.relation.answer == "date" for sense in verb.node.senses)
    if asked.sort in (Sort.DATE, Sort.YEAR) and not is_dated and _RELEASE in join.steps[0].dated_by:
        verb = Predicate(chart.phrases).then("released", "in")
    says_more = fronted or asked.noun or asked.sort not in (Sort.ANYTHING, Sort.AGENT)
    return then_answer([thing], [verb], asked, past=True) if verb and says_more else None


@fragment.pattern("{verb_start} {asked?} {last_subject}", "{verb_start} {asked} {implied}")
def _same_subject(chart: Chart, begun: Predicate, asked: Asked | None, thing: Thing) -> Clause | None:
    """Reads "And died?" after "Where was he born?"."""
    last = chart.context.last
    sorts = (node.sort for node in (nodes(last.query) if last else ()) if isinstance(node, Asks))
    asked = asked or Asked(next(sorts, Sort.ANYTHING))
    verb = completed(begun, None, asked) if begun.words else None
    return then_answer([thing], [verb], asked, past=True) if verb else None


@fragment.pattern("{asked} {verb_start} {last_subject}")
def _asked_first(chart: Chart, asked: Asked, begun: Predicate, thing: Thing) -> Clause | None:
    return _same_subject(chart, begun, asked, thing) if asked.sort is not Sort.AGENT else None


def swapped(chart: Chart) -> Iterator[Reading]:
    """The last question, about another thing or another bearer of its name."""
    last = chart.context.last
    if last is None or isinstance(last.query, Compare):
        return
    named = [node for node in nodes(last.query) if isinstance(node, Named)]
    slots = dict.fromkeys(named if isinstance(last.query, Holds) else named[:1])
    # Either side of "Does Spain border France?" would take "and Portugal?", which goes on about Spain.
    if any(step.symmetric for node in nodes(last.query) if isinstance(node, Join) for step in node.steps):
        slots = dict.fromkeys(list(slots)[-1:])
    for thing in _replacements(chart, last.subject):
        name = dataclasses.replace(thing.mention, salience=thing.mention.salience or _CHOSEN)
        yield from (with_thing(last, old, replace(thing, mention=name)) for old in slots)


def _replacements(chart: Chart, name: Mention) -> list[Thing]:
    """A whole name is read before a choice among namesakes, and that before a name with more said of it."""

    def whole(find: Callable[[Chart, int], Iterable[tuple[int, T]]]) -> list[T]:
        return [one for start in starts(chart) for end, one in find(chart, start) if is_end(chart, end)]

    others = [] if len(whole(fragment)) + len(whole(_the_noun)) else whole(_other)
    bare = [one for one in others if one.mention.is_prominent and not (one.claims or one.mention.salience)]
    referring = [one for one in others if one.mention.salience]
    linked = [one for one in others if one.mention.candidates]
    return bare or [*whole(partial(_choices, name)), *referring] or linked or others


def _the_noun(chart: Chart, start: int) -> list[tuple[int, Predicate]]:
    return relation_noun(chart, start + 1) if chart.words[start] == "the" else []


_other = Rule[Thing]("other_thing")


@_other.pattern("(in|of|for|with|to|by) {name} ('s)")
def _other_name(chart: Chart, thing: Thing) -> Thing | None:
    name = thing.mention
    is_chat = name.span.key in LISTS["interjections"] or name.span.key in LISTS["follow_up_leads"]
    is_name = name.salience or name.is_prominent or name.marked or len(chart.sentence.words) > 1
    return thing if is_name and not is_chat else None


_described = Rule[Claims]("described_one")


@_described.pattern("the {description} <one|version|remake> {afterwords}")
def _one(_: Chart, claims: Claims, _word: str, more: Claims) -> Claims | None:
    return claims + more or None


@_described.pattern(
    "(the) {description} {afterwords}", "the one [that|which] [is|'s] (a|an|the) {description} {afterwords}"
)
def _of_kind(chart: Chart, claims: Claims, more: Claims) -> Claims | None:
    noun = claims[-1] if claims else None
    was_settled = any(one.age == 0 and one.is_focus and one.candidates for one in chart.context.referents)
    if not isinstance(noun, Descriptor) or not (kind := head_kind(noun.words)):
        return claims + more if claims and not isinstance(noun, Descriptor | OtherName) else None
    # After an answer, "the director" asks for more. After a decline, it chooses.
    asks_for_more = (
        (node := chart.phrases.after(*noun.words, "of")) and node.senses and kind.category not in WORKS
    )
    return None if was_settled and asks_for_more else claims + more


def _choices(name: Mention, chart: Chart, start: int) -> Iterator[tuple[int, Thing]]:
    """Bearers of the last question's name: "the 1975 one", "the other one", "the democratic republic"."""
    if len(name.candidates) < 2:
        return
    words = [word for word in chart.words[start:] if word != END and word not in FUNCTION_WORDS]
    whole = dataclasses.replace(name, start=start, end=chart.size, salience=None)
    if words in (["other"], ["other", *name.span.key.split()]):
        taken = {
            one.candidates[0].item
            for one in chart.context.referents
            if one.age == 0 and len(one.candidates) == 1
        }
        left = tuple(one for one in name.candidates if one.item not in taken)
        yield from (
            [(chart.size, Thing(dataclasses.replace(whole, candidates=left)))]
            if left != name.candidates
            else ()
        )
        return
    labelled = [one for one in chart.context.rivals if {*words} < {*name_key(one.traits.label).split()}]
    if len(words) > 1 and len(labelled) == 1:
        yield chart.size, Thing(dataclasses.replace(whole, candidates=labelled[0].candidates))
    else:
        yield from ((end, Thing(whole, claims)) for end, claims in _described(chart, start))
