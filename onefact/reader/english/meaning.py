"""Turns a parsed question into a logical form, and notes which words each node accounts for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TypeVar

from msgspec.structs import replace

from onefact.linking import Mention
from onefact.linking.words import PREPOSITIONS
from onefact.model import PropertyId
from onefact.reader import forms
from onefact.reader.english import syntax
from onefact.reader.english.openings import Opening
from onefact.reader.english.vocabulary import (
    LISTS,
    NATIONALITY_OF,
    PRESUMED_NOUNS,
    TELLING_NOUNS,
    head_kind,
    is_plural,
    kind_named,
)
from onefact.reader.forms import Class, Former, IsA, Label, Node, Role, Sort, Step
from onefact.reader.kinds import KINDS, SYNONYMS
from onefact.relations import ENCLOSING, Sense, is_past, singular

N = TypeVar("N", bound=Node)

_ANSWERS = {
    Sort.AGENT: ("any", "person", "agent"),
    Sort.PLACE: ("any", "place", "agent"),
    Sort.DATE: ("any", "date"),
    Sort.YEAR: ("any", "date"),
    Sort.QUANTITY: ("any", "quantity"),
}
_LITERALS = ("date", "quantity", "text")
_WORDED_COUNTRIES = frozenset(NATIONALITY_OF)
_GENRE_ENDINGS, _KIND_ENDINGS = "|".join(LISTS["genre_endings"]), "|".join(SYNONYMS)


@dataclass(slots=True, eq=False)
class Reading:
    """One way to understand a question."""

    asked: syntax.Asked
    link: syntax.Link
    """The relation from which the answers are found."""
    query: forms.Query = field(init=False)
    words: dict[Node, str] = field(default_factory=dict)
    """What each node of the query accounts for."""
    mentions: list[Mention] = field(default_factory=list)
    """Every name that is read, the subject's first."""

    @property
    def subject(self) -> Mention:
        return self.mentions[0]

    def build(self) -> "Reading":
        """Make the form, from the candidates that the mentions have now."""
        self.words, self.mentions, asked = {}, [], self.asked
        join = self._join(self.link)
        noun = _is_a(asked.noun.words, _implying(self.link, asked.noun)) if asked.noun else None
        sort = (
            Sort.DAY
            if self.link.words[0] in LISTS["day_nouns"] and asked.sort is not Sort.YEAR
            else asked.sort
        )
        asks = self._said(forms.Asks(sort, noun), asked.noun.text if asked.noun else "")
        tests = [*map(self._test, asked.claims), *(forms.Except(self._term(one)) for one in asked.besides)]
        term = forms.Filter(join, (asks, *tests))
        is_demonym = self.link.words[0] in LISTS["demonym_nouns"]
        self.query = forms.Nationality(term, _WORDED_COUNTRIES) if is_demonym else forms.One(term)
        return self

    def _said(self, node: N, text: str) -> N:
        self.words[node] = text
        return node

    def _term(self, thing: syntax.Thing) -> forms.Term:
        mention = thing.mention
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
        return forms.Filter(named, tuple(map(self._test, thing.claims))) if thing.claims else named

    def _join(self, link: syntax.Link) -> forms.Join:
        join = forms.Join(
            tuple([_step(link, sense) for sense in link.senses]),
            self._term(link.thing),
            link.past,
            self._said(link.year.test, link.year.text) if link.year else None,
            began=link.words[-1] not in PREPOSITIONS,
            of_is_topic=not link.holder_is_left,
        )
        return self._said(join, " ".join(link.words))

    def _test(self, claim: syntax.Claim) -> forms.Test:
        match claim:
            case syntax.Descriptor():
                return self._said(_is_a(claim.words), claim.text)
            case syntax.OtherName():
                return forms.TiedTo(self._term(claim.thing), claim.is_place)
            case syntax.Link():
                return forms.In(self._join(claim))
        return self._said(claim.test, claim.text)


def interpret(asked: syntax.Asked, opening: Opening) -> Reading | None:
    """The reading that starts from the first link whose values can be listed."""
    claims = asked.claims + opening.about_answer
    for link in claims:
        if isinstance(link, syntax.Link) and (senses := tuple(_finding_senses(link, asked))):
            # One answer to "Who are the founders of X?" would pass for them all.
            several = link.holder_is_left and link.words[-1] == "of" and any(map(is_plural, link.words))
            if several or (opening.year and link.year):
                return None
            others = tuple([_fitted(claim, asked) for claim in claims if claim is not link])
            if any(isinstance(other, syntax.Link) and not other.senses for other in others):
                return None
            thing, year = link.thing.given(opening.about_subject), opening.year or link.year
            main = replace(link, senses=senses, thing=thing, year=year)
            # The asked noun chooses among a phrase's meanings: "Which instrument does X play?"
            if asked.noun and (named := [s for s in senses if _is_named_by(main, s, asked.noun)]):
                main = replace(main, senses=tuple(s for s in named if not s.is_locating) or senses)
            return Reading(
                replace(asked, claims=others, besides=asked.besides + opening.besides), main
            ).build()
    return None


def _is_named_by(link: syntax.Link, sense: Sense, noun: syntax.Descriptor) -> bool:
    return noun.words in sense.nouns and link.holder_is_value(sense)


def _implying(link: syntax.Link, noun: syntax.Descriptor) -> tuple[tuple[tuple[str, ...], PropertyId], ...]:
    """The endings of the noun that are a relation's own name, each with that relation."""
    endings = [noun.words[start:] for start in range(len(noun.words))]
    return tuple((ending, s.relation.id) for ending in endings for s in link.senses if ending in s.nouns)


def _fitted(claim: syntax.Claim, asked: syntax.Asked) -> syntax.Claim:
    if not isinstance(claim, syntax.Link):
        return claim
    return replace(claim, senses=tuple(s for s in claim.senses if _has_needed_kind(s, claim, asked)))


def _has_needed_kind(sense: Sense, link: syntax.Link, asked: syntax.Asked) -> bool:
    if not sense.needs:
        return True
    nouns = [one.words for one in (asked.noun, *link.thing.claims) if isinstance(one, syntax.Descriptor)]
    return any(
        words[-1] in sense.needs or ((kind := head_kind(words)) and kind.name in sense.needs)
        for words in nouns
    )


def _finding_senses(link: syntax.Link, asked: syntax.Asked) -> Iterator[Sense]:
    """The meanings of the link that can give the sort of value asked for."""
    for sense in link.senses:
        relation = sense.relation
        if not link.holder_is_value(sense):
            fits = relation.direction != "forward" and asked.sort in (Sort.ANYTHING, Sort.AGENT, Sort.PLACE)
        elif sense.is_locating and not asked.noun and asked.sort is not Sort.PLACE:
            fits = False
        elif asked.sort is Sort.ANYTHING:
            # "What was X born in?" asks for no date; "What is X's date of birth?" does.
            fits = relation.answer not in _LITERALS or (link.holder_is_left and not asked.noun)
        else:
            fits = relation.answer in _ANSWERS[asked.sort]
        # "When does the museum open?" asks about its hours, and not the day it first opened.
        recurs = relation.answer == "date" and not (
            link.past or link.words[-1] in ("of", "to", "from") or is_past(link.words[0])
        )
        if fits and not recurs and _has_needed_kind(sense, link, asked):
            yield sense


def _step(link: syntax.Link, sense: Sense) -> Step:
    relation, last = sense.relation, link.words[-1]
    if sense.is_locating:
        lifts = relation.id in ENCLOSING
    else:
        inside = link.within or (sense.left_is_subject and last in ("in", "on", "at", "from"))
        lifts = inside and relation.answer == "place"
    # The question asks who or what had the office, and not where it was had.
    if relation.time == "succession" and (
        link.holder_is_left if last == "of" else link.holder_is_value(sense)
    ):
        former: Former | None = Former.VALUE
    else:
        former = Former.OWNER if relation.id in ENCLOSING or relation.time == "succession" else None
    forward = link.holder_is_value(sense)
    named = (head_kind(one.words) for one in link.thing.claims if isinstance(one, syntax.Descriptor))
    is_named = sense.if_named and any(kind and kind.category in sense.if_named for kind in named)
    values = relation.values if forward or relation.direction == "symmetric" else relation.inverse_values
    noun = singular(link.words[link.words[0] in PREPOSITIONS and len(link.words) > 1])
    kind = None if sense.is_label else TELLING_NOUNS.get(noun) or PRESUMED_NOUNS.get(noun)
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
        lifts=lifts,
        role=Role(kind, sense.left_is_subject, noun in PRESUMED_NOUNS) if kind else None,
        former=former,
        values="many" if sense.many else values,
        earliest=relation.earliest,
        never_of=tuple([KINDS[name] for name in sense.never_of if name in KINDS]),
        shares=sense.shares,
        counted_by=relation.counted_by,
    )


@lru_cache(maxsize=1 << 12)
def _is_a(words: tuple[str, ...], implying: tuple[tuple[tuple[str, ...], PropertyId], ...] = ()) -> IsA:
    """Every way to cut the words into modifiers and a head. A head is no shorter than the kind it names."""
    alternatives: list[tuple[Class, ...]] = []
    for start in range(len(words)):
        term, kind = words[start:], kind_named(words[start:])
        implied_by = frozenset(relation for ending, relation in implying if ending == term)
        # A "sovereign state" is no state, nor an "island country" an island: such kinds need their classes.
        is_level = kind and (kind.family in ("country", "division") or kind.capital_of or kind.described_as)
        described = "" if is_level else f"(?:.* )?{_term(term)}"
        head = Class(kind, None if kind else _label(term, _GENRE_ENDINGS), implied_by, described)
        alternatives += [(*modifiers, head) for modifiers in _modifiers(words[:start])]
        if kind:
            break
    return IsA(tuple(alternatives), head_kind(words))


def _modifiers(words: tuple[str, ...]) -> Iterator[tuple[Class, ...]]:
    if not words:
        yield ()
    for end in range(len(words), 0, -1):
        first = Class(
            kind_named(words[:end]),
            _label(words[:end], f"{_GENRE_ENDINGS}|(?:{_KIND_ENDINGS})s?"),
            described=f"(?:.* )?{_term(words[:end])}(?: .*)?",
        )
        yield from ((first, *rest) for rest in _modifiers(words[end:]))


def _term(words: tuple[str, ...]) -> str:
    return re.escape(" ".join((*words[:-1], singular(words[-1]))))


def _label(words: tuple[str, ...], endings: str) -> Label:
    """A label may add an ending to the words that people use: "horror film" for "horror"."""
    term = _term(words)
    genre = f"{term}(?: (?:{endings}))?"
    return Label(own=f".* {term}|{genre}", inherited=term, genre=genre)
