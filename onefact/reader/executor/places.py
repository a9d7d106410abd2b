"""Finds the place at the level asked for: the city, the country, or simply "where"."""

from collections.abc import Iterable, Sequence

from onefact.model import Blank, ItemId, Statement
from onefact.reader.executor.facts import Facts
from onefact.reader.executor.values import Member
from onefact.reader.forms import Asks, Join
from onefact.reader.kinds import SETTLEMENTS, Kind
from onefact.reader.problems import Cause, Problem
from onefact.relations import ENCLOSING
from onefact.sources.protocol import CONTINENT, COUNTRY, LOCATED_IN

UNITED_KINGDOM = "Q145"
CONSTITUENT_COUNTRIES = frozenset({"Q21", "Q22", "Q25", "Q26"})
"""England, Scotland, Wales and Northern Ireland, which are countries as the United Kingdom is."""


def nearest(found: Sequence[Member], facts: Facts) -> list[Member]:
    """The values of the most exact locating property. A country places a town, but not a stadium."""
    groups = ([member for member in found if member.step.property == one] for one in ENCLOSING)
    first = next(filter(None, groups), [])
    if first and first[0].step.property == COUNTRY:
        return [] if SETTLEMENTS.isdisjoint(facts.classes(first[0].records[0].subject)) else first
    return first


def most_specific(found: list[Member], facts: Facts) -> list[Member]:
    """Without the places that hold another of them: a town and its county are one answer."""
    holders = {place for one in found if isinstance(one.value, str) for place in facts.places(one.value)}
    return [member for member in found if member.value not in holders] or found


def surrounding(found: Iterable[Member], facts: Facts) -> list[Member]:
    """The places around each value, where its step lifts."""
    return [
        Member(place, one.records + chain, one.step, one.certain and all(_is_sure(s, facts) for s in chain))
        for one in found
        if isinstance(one.value, str) and one.step.forward and one.step.lifts
        for place, chain in facts.places(one.value).items()
        if place != one.records[0].subject and not facts.has_ended(place)
    ]


def _is_sure(link: Statement, facts: Facts) -> bool:
    """Whether a statement places the whole of its subject, with no unknown value beside it."""
    beside = facts.edge(link.subject, link.property)
    return (
        not link.partial and beside.complete and all(s.value is not Blank.UNKNOWN for s in beside.statements)
    )


def is_at_level(kind: Kind | None, member: Member) -> bool:
    """A thing's country answers only a question for a country, though it be an island or a city too."""
    last = member.records[-1].property
    return last not in (COUNTRY, CONTINENT) or (kind is not None and kind.whole == last)


def at_one_level(direct: list[Member], lifted: list[Member], facts: Facts) -> list[Member]:
    """Merge the stated values of the asked kind with the places of that kind around the others."""
    if any(member.certain for member in direct):
        lifted = [member for member in lifted if member.certain and member.value in CONSTITUENT_COUNTRIES]
    found = [*direct, *lifted]
    sure = [member for member in found if member.certain]
    found = [member for member in found if member.certain or not _is_other_level(member, sure, facts)]
    if any(member.value in CONSTITUENT_COUNTRIES for member in found):
        return [member for member in found if member.value != UNITED_KINGDOM]
    return found


def _is_other_level(unsure: Member, sure: list[Member], facts: Facts) -> bool:
    """Whether a place of unknown kind holds a confirmed one, lies in it, or comes by another property."""
    places = {member.value for member in sure if isinstance(member.value, str)}
    if not places or not isinstance(unsure.value, str):
        return False
    if any(unsure.value in facts.places(place) or place in facts.places(unsure.value) for place in places):
        return True
    same_level = {COUNTRY, CONTINENT, *(member.records[0].property for member in sure)}
    return unsure.step.locating and unsure.records[0].property not in same_level


def too_wide(join: Join, asks: Asks, item: ItemId, only: Member, facts: Facts) -> Problem | None:
    """One county does not hold a river that crosses countries, and the UK is not a place's only country."""
    if not only.step.lifts:
        return None
    if only.value == UNITED_KINGDOM and asks.noun and item not in CONSTITUENT_COUNTRIES:
        directly = any(s.value == only.value for s in facts.described(item, LOCATED_IN))
        if not directly:
            return Problem(Cause.HOLDS_COUNTRIES, join, item, (only.value,))
    countries = [s.value for s in facts.described(item, COUNTRY) if facts.is_current(s) and not s.partial]
    standing = tuple(one for one in countries if not isinstance(one, str) or not facts.has_ended(one))
    if len(standing) > 1 and only.records[0].property == LOCATED_IN:
        return Problem(Cause.SPANS_COUNTRIES, join, item, standing)
    return None
