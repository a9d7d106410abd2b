"""Turns a parsed question into a logical form, and notes which words each node accounts for."""

from functools import lru_cache

from msgspec.structs import replace

from onefact.linking import Mention
from onefact.linking.demonyms import NATIONALITY_OF
from onefact.linking.words import PREPOSITIONS
from onefact.model import PropertyId
from onefact.reader.english import syntax
from onefact.reader.english.classes import is_a
from onefact.reader.english.vocabulary import (
    IMPLIED_KINDS,
    LISTS,
    PRESUMED_NOUNS,
    TELLING_NOUNS,
    head_kind,
)
from onefact.reader.logic import forms, traversal
from onefact.reader.logic.forms import Former, Node, Role, Sort, Step
from onefact.reader.logic.kinds import KINDS
from onefact.reader.logic.readings import Reading
from onefact.relations import ENCLOSING, Sense, singular
from onefact.sources import Span

_ANYTHING = syntax.Thing(Mention(0, 0, Span("", ""), marked=False))
"""Stands for the thing where only a link's phrase matters."""
_WORDED_COUNTRIES = frozenset(NATIONALITY_OF)


def reading_of(tree: syntax.Tree, *, negated: bool = False) -> Reading:
    """The tree's form, from the candidates that its mentions have now."""
    builder = _Builder()
    return Reading(builder.query(tree, negated), builder.words, builder.mentions)


def with_thing(reading: Reading, old: forms.Named, thing: syntax.Thing) -> Reading:
    """The reading with another thing in place of a name. Of all that described the name, its kind stays."""
    builder = _Builder()
    builder.words.update(reading.words)
    new = builder._term(thing)

    def swap(node: Node) -> Node:
        core, tests = traversal.split(node) if isinstance(node, forms.Filter) else (node, ())
        if core != old:
            return traversal.with_children(node, swap)
        kinds = () if thing.claims else tuple(test for test in tests if isinstance(test, forms.IsA))
        return forms.Filter(new, kinds) if kinds else new

    query = traversal.with_children(reading.query, swap)
    left = {node.candidates for node in traversal.nodes(query) if isinstance(node, forms.Named)}
    kept = [one for one in reading.mentions if one.candidates in left and one.candidates != old.candidates]
    return Reading(query, builder.words, [*builder.mentions, *kept])


class _Builder:
    def __init__(self) -> None:
        self.words: dict[Node, str] = {}
        self.mentions: list[Mention] = []

    def query(self, tree: syntax.Tree, is_negated: bool) -> forms.Query:
        match tree:
            case syntax.Assertion(subject, claims, negated, past):
                member = self._term(subject)
                return forms.Holds(member, tuple(map(self._test, claims)), negated != is_negated, past)
            case syntax.Comparison(among, greatest, polar):
                # "A is not older than B" is taken as "B is older than A", as a tie is declined either way.
                return forms.Compare(tuple(map(self._operand, among)), greatest != is_negated, polar)
            case syntax.Superlative(members, by, greatest, is_in_turn):
                listed = forms.All(self._values(members), must_be_closed=True)
                return forms.Extreme(
                    listed, _steps(replace(by, thing=_ANYTHING), frozenset()), greatest, is_in_turn
                )
            case syntax.Definition(thing, sort):
                return forms.Describe(self._term(thing), sort)
            case syntax.Duration():
                return self._operand(tree)
        return self._lookup(tree)

    def _lookup(self, asked: syntax.Asked) -> forms.Lookup:
        term, link = self._values(asked), asked.link
        assert link, "the tree has been focused"
        if asked.many:
            many = asked.many
            return forms.Count(term) if many.counted else forms.All(term, many.expected, many.must_be_closed)
        if asked.neighbour:
            other = traversal.anchor(self._term(asked.neighbour.thing))
            return forms.Adjacent(term, other, asked.neighbour.later)
        if link.words[0] in LISTS["demonym_nouns"]:
            return forms.Nationality(term, _WORDED_COUNTRIES)
        # "Who" and "what" may stand for several that share a role, but "the father" and "which city" for one.
        is_bare = not any((asked.noun, asked.besides, asked.claims))
        is_open = is_bare and asked.sort in (Sort.AGENT, Sort.ANYTHING)
        if link.words[0] in LISTS["kind_nouns"]:
            return forms.One(term, is_open)
        is_noun = link.words[-1] == "of" and link.holder_is_left
        is_shared = all(_can_be_shared(sense, past=bool(link.past)) for sense in link.senses)
        # Any question may meet a few equals: the languages of a country, or the films that pass a filter.
        are_equals = not asked.besides and all(_has_equals(sense, link, asked) for sense in link.senses)
        return forms.One(term, are_equals or (is_open and is_shared and not is_noun), asked.unit)

    def _operand(self, operand: syntax.Asked | syntax.Duration) -> forms.One | forms.Elapsed:
        if isinstance(operand, syntax.Asked):
            return forms.One(self._values(operand))
        start = forms.One(self._values(operand.start))
        end = forms.One(self._values(operand.end)) if operand.end else None
        return forms.Elapsed(start, end, operand.year, operand.same_subject)

    def _values(self, asked: syntax.Asked, more: syntax.Claims = ()) -> forms.Filter:
        link, noun = asked.link, asked.noun
        assert link, "the tree has been focused"
        join = self._join(link, accepts_parts=asked.many is not None)
        is_day = link.words[0] in LISTS["day_nouns"] and asked.sort is not Sort.YEAR
        kind = is_a(noun.words, _implying(link, noun), presumed=not asked.many) if noun else None
        asks = forms.Asks(Sort.DAY if is_day else asked.sort, kind)
        tests = [
            *map(self._test, asked.claims + more),
            *(forms.Except(self._term(one)) for one in asked.besides),
        ]
        return forms.Filter(join, (self._said(asks, noun.text if noun else ""), *tests))

    def _said(self, node: forms.N, text: str) -> forms.N:
        self.words[node] = text
        return node

    def _term(self, thing: syntax.Thing) -> forms.Term:
        if thing.via:
            return self._values(thing.via, thing.claims)
        mention = thing.mention
        if thing.literal:
            return self._said(thing.literal, mention.span.text)
        self.mentions.append(mention)
        named = forms.Named(
            mention.candidates,
            mention.span.key,
            mention.complete,
            mention.marked,
            mention.plain,
            mention.respelt,
            mention.symbol,
        )
        self._said(named, mention.span.text)
        tests = tuple(self._test(claim, presumed=True) for claim in thing.claims)
        return forms.Filter(named, tests) if tests else named

    def _join(self, link: syntax.Link, *, accepts_parts: bool = False) -> forms.Join:
        kinds = (head_kind(one.words) for one in link.thing.claims if isinstance(one, syntax.Descriptor))
        named = frozenset(kind.category for kind in kinds if kind)
        steps = _steps(
            syntax.Link(link.words, link.senses, _ANYTHING, link.holder_is_left, within=link.within), named
        )
        self._said(steps[0], " ".join(link.words))
        return forms.Join(
            steps,
            self._term(link.thing),
            link.past,
            self._said(link.year.test, link.year.text) if link.year else None,
            began=link.words[-1] not in PREPOSITIONS,
            accepts_parts=accepts_parts,
            of_is_topic=not link.holder_is_left,
        )

    def _test(self, claim: syntax.Claim, *, presumed: bool = False) -> forms.Test:
        match claim:
            case syntax.Descriptor():
                return self._said(is_a(claim.words, presumed=presumed), claim.text)
            case syntax.OtherName():
                return forms.TiedTo(self._term(claim.thing), claim.is_place, presumed)
            case syntax.Link():
                return forms.In(self._join(claim))
        return self._said(claim.test, claim.text)


def _has_equals(sense: Sense, link: syntax.Link, asked: syntax.Asked) -> bool:
    relation = sense.relation
    if relation.direction == "symmetric":
        return relation.answer == "place" and any(isinstance(one, syntax.Link) for one in asked.claims)
    if link.holder_is_value(sense):
        return relation.answer == "thing" and relation.values == "few" and relation.subjects == ("place",)
    is_work = relation.inverse_values == "many" and asked.noun is not None
    return is_work or (relation.answer == "thing" and relation.subjects == ("place",))


def _can_be_shared(sense: Sense, *, past: bool) -> bool:
    """Several may have directed a film, but not hold an office, or be someone's spouse, today."""
    relation = sense.relation
    is_held_today = relation.time != "fixed" and relation.answer == "person" and not past
    return relation.time != "succession" and not is_held_today


def _implying(link: syntax.Link, noun: syntax.Descriptor) -> tuple[tuple[tuple[str, ...], PropertyId], ...]:
    """The endings of the noun that are a relation's own name, each with that relation."""
    endings = [noun.words[start:] for start in range(len(noun.words))]
    return tuple((ending, s.relation.id) for ending in endings for s in link.senses if ending in s.nouns)


@lru_cache(maxsize=1 << 12)
def _steps(link: syntax.Link, named: frozenset[object]) -> tuple[Step, ...]:
    """`named` holds the categories of the kinds that describe the link's thing."""
    return tuple(_step(link, sense, is_named=not named.isdisjoint(sense.if_named)) for sense in link.senses)


def _lifts(link: syntax.Link, sense: Sense) -> bool:
    if sense.is_locating:
        return sense.relation.id in ENCLOSING
    is_placing = sense.left_is_subject and link.words[-1] in ("in", "on", "at", "from")
    return sense.relation.answer == "place" and (link.within or is_placing)


def _former(link: syntax.Link, sense: Sense) -> Former | None:
    if sense.relation.time != "succession":
        return Former.OWNER if sense.relation.id in ENCLOSING else None
    # The question asks who or what had the office, and not where it was had.
    asks_holder = link.holder_is_left if link.words[-1] == "of" else link.holder_is_value(sense)
    return Former.VALUE if asks_holder else Former.OWNER


def _role(link: syntax.Link, sense: Sense) -> Role | None:
    if sense.is_label or {"and", "or"} & {*link.words}:
        return None
    words = link.words[1:] if link.words[0] in PREPOSITIONS else link.words
    for noun in (singular("_".join(words[:length])) for length in (2, 1)):
        if kind := TELLING_NOUNS.get(noun) or PRESUMED_NOUNS.get(noun):
            is_implied = IMPLIED_KINDS.get(sense.relation.id) == kind.name and not sense.left_is_subject
            return None if is_implied else Role(kind, sense.left_is_subject, noun in PRESUMED_NOUNS)
    return None


def _step(link: syntax.Link, sense: Sense, *, is_named: bool) -> Step:
    relation, forward = sense.relation, link.holder_is_value(sense)
    values = relation.values if forward or relation.direction == "symmetric" else relation.inverse_values
    return Step(
        property=relation.id,
        forward=forward,
        answer=relation.answer,
        time=relation.time,
        dated_by=relation.dated_by,
        symmetric=relation.direction == "symmetric",
        strict=relation.strict,
        owners=relation.subjects,
        subjects=sense.subjects + sense.if_named if is_named else sense.subjects,
        locating=sense.is_locating,
        lifts=_lifts(link, sense),
        role=_role(link, sense),
        former=_former(link, sense),
        values="many" if sense.many else values,
        subject_values="many" if sense.many or sense.is_open else relation.values,
        earliest=relation.earliest,
        never_of=tuple([KINDS[name] for name in sense.never_of if name in KINDS]),
        spread=sense.spread,
        open_for=sense.open_for,
        shares=sense.shares,
        counted_by=relation.counted_by,
    )
