"""Chooses the link from which a description's values are found, and the meanings that fit what is asked."""

from collections.abc import Iterator

from msgspec.structs import replace

from onefact.reader.english.syntax import Asked, Assertion, Claim, Descriptor, Link, Many, Thing, Year
from onefact.reader.english.vocabulary import head_kind, is_plural
from onefact.reader.logic.forms import Const, Sort
from onefact.relations import Sense, is_past

_ANSWERS = {
    Sort.AGENT: ("any", "person", "agent"),
    Sort.PLACE: ("any", "place", "agent"),
    Sort.DATE: ("any", "date"),
    Sort.YEAR: ("any", "date"),
    Sort.QUANTITY: ("any", "quantity"),
}
LITERALS = ("date", "quantity", "text")


def focused(asked: Asked) -> Asked | None:
    """With `link` set to the first link whose values can be listed, and the other claims left as tests."""
    for link in asked.claims:
        if isinstance(link, Link) and (senses := tuple(_finding_senses(link, asked))):
            others = tuple([_fitted(claim, asked) for claim in asked.claims if claim is not link])
            if any(isinstance(other, Link) and not other.senses for other in others):
                return None
            # The asked noun chooses among a phrase's meanings: "Which instrument does X play?"
            if asked.noun and (named := [s for s in senses if _is_named_by(link, s, asked.noun)]):
                senses = tuple(s for s in named if not s.is_locating) or senses
            is_plural_noun = (
                link.holder_is_left and link.words[-1] == "of" and any(map(is_plural, link.words))
            )
            many = asked.many or (Many() if is_plural_noun else None)
            # People say "who" of countries too: "Who are Chile's neighbours?"
            joins_places = all(
                s.relation.direction == "symmetric" and s.relation.answer == "place" for s in senses
            )
            sort = Sort.ANYTHING if joins_places and asked.sort is Sort.AGENT else asked.sort
            return replace(asked, sort=sort, link=replace(link, senses=senses), claims=others, many=many)
    return None


def _is_named_by(link: Link, sense: Sense, noun: Descriptor) -> bool:
    return noun.words in sense.nouns and link.holder_is_value(sense)


def _fitted(claim: Claim, asked: Asked) -> Claim:
    if not isinstance(claim, Link):
        return claim
    return replace(claim, senses=tuple(s for s in claim.senses if _has_needed_kind(s, claim, asked)))


def _has_needed_kind(sense: Sense, link: Link, asked: Asked) -> bool:
    if not sense.needs:
        return True
    nouns = [one.words for one in (asked.noun, *link.thing.claims) if isinstance(one, Descriptor)]
    return any(
        words[-1] in sense.needs or ((kind := head_kind(words)) and kind.name in sense.needs)
        for words in nouns
    )


def _finding_senses(link: Link, asked: Asked) -> Iterator[Sense]:
    """The meanings of the link that can give the sort of value asked for."""
    for sense in link.senses:
        relation = sense.relation
        if not link.holder_is_value(sense):
            fits = relation.direction != "forward" and asked.sort in (Sort.ANYTHING, Sort.AGENT, Sort.PLACE)
        elif sense.is_locating and not asked.noun and asked.sort is not Sort.PLACE:
            fits = False
        elif asked.sort is Sort.ANYTHING:
            # "What was X born in?" asks for no date; "What is X's date of birth?" does.
            fits = relation.answer not in LITERALS or (link.holder_is_left and not asked.noun)
        else:
            fits = relation.answer in _ANSWERS[asked.sort]
        # "When does the museum open?" asks about its hours, and not the day it first opened.
        recurs = relation.answer == "date" and not (
            link.past is not False or link.words[-1] in ("of", "to", "from") or is_past(link.words[0])
        )
        if fits and not recurs and _has_needed_kind(sense, link, asked):
            yield sense


def checkable(assertion: Assertion) -> Assertion | None:
    """With only those meanings of each link that can join its two sides. A literal is always a value."""
    subject, claims = assertion.subject, []
    for claim in assertion.claims:
        claim = claim.link or claim if isinstance(claim, Year) else claim
        if isinstance(claim, Link):
            literal = subject.literal or claim.thing.literal
            senses = tuple(sense for sense in claim.senses if _joins(sense, claim, literal, subject))
            if not senses or (subject.literal and claim.thing.literal):
                return None
            claim = replace(claim, senses=senses)
        elif subject.literal:
            return None
        claims.append(claim)
    return replace(assertion, claims=tuple(claims))


def _joins(sense: Sense, link: Link, literal: Const | None, subject: Thing) -> bool:
    if literal is None:
        return sense.relation.answer not in LITERALS
    answer = "date" if literal.is_date else "quantity"
    return sense.relation.answer == answer and link.holder_is_value(sense) == bool(subject.literal)
