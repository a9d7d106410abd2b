"""Finds the place at the level asked for: the city, the country, or simply "where"."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from onefact.model import Blank, ItemId, Statement
from onefact.reader.executor.facts import Facts
from onefact.reader.executor.is_a import check_kind, is_kind
from onefact.reader.executor.properties import BORDERS
from onefact.reader.logic.findings import Chain, Doubt, Member
from onefact.reader.logic.forms import Asks, Join
from onefact.reader.logic.kinds import FAR_FLUNG, KINDS, OUTLYING, SETTLEMENTS, Kind
from onefact.reader.logic.problems import Cause, Problem
from onefact.relations import ENCLOSING
from onefact.sources.protocol import CONTINENT, COUNTRY, LOCATED_IN
from onefact.text import name_key

_FAME_RATIO, _WELL_KNOWN = 8, 15
"""A place helps if it has an eighth of the subject's sitelinks, or 15."""

_EARTH, _ON_FEATURE = "Q2", "P706"
CONTINENTS = {one: one for one in ("Q15", "Q46", "Q48", "Q49", "Q18", "Q51")} | dict.fromkeys(
    ("Q538", "Q55643", "Q3960"), "Q538"
)
"""Each continent's id, with one id for the three that mean Oceania or Australia."""
UNITED_KINGDOM = "Q145"
CONSTITUENT_COUNTRIES = frozenset({"Q21", "Q22", "Q25", "Q26"})
"""England, Scotland, Wales and Northern Ireland, which are countries as the United Kingdom is."""


def nearest(found: Sequence[Member], facts: Facts) -> list[Member]:
    """The places that best say where a thing is: the nearest that a reader would know."""
    subject = found[0].records[0].subject
    is_country = is_kind(subject, "country", facts)
    along = [CONTINENT] if is_country and subject not in CONSTITUENT_COUNTRIES else ENCLOSING
    groups = [[member for member in found if member.step.property == one] for one in along]
    # A country places a town, but not a stadium.
    if COUNTRY in along and SETTLEMENTS.isdisjoint(facts.classes(subject)):
        groups = list(takewhile(lambda group: not group or group[0].step.property != COUNTRY, groups))
    for group in filter(None, groups):
        helpful = [_first_helpful(member, subject, facts) for member in group]
        if all(helpful):
            return list(filter(None, helpful))
    return []


def _first_helpful(member: Member, subject: ItemId, facts: Facts) -> Member | None:
    """The value or the first place around it that is well enough known, and not named after the subject."""
    name = name_key(facts.label(subject) or "")
    least = min(facts.sitelinks(subject) // _FAME_RATIO, _WELL_KNOWN)
    for one in (member, *surrounding([member], facts)):
        if not isinstance(one.value, str):
            return one
        label = facts.label(one.value)
        is_namesake = bool(name) and name in name_key(label or "")
        if label and not is_namesake and one.value != _EARTH and facts.sitelinks(one.value) >= least:
            return one
    return None


def peers(found: Sequence[Member], facts: Facts) -> Sequence[Member]:
    """A country's neighbours are countries, unless the question names another kind."""
    if not found or found[0].step.property != BORDERS:
        return found
    first = found[0].records[0]
    if not is_kind(first.subject if found[0].step.forward else str(first.value), "country", facts):
        return found
    kinds = [(one, check_kind(facts, KINDS["country"], str(one.value))) for one in found]
    return [member for member, verdict in kinds if verdict is not Doubt.REFUTED]


def sprawls(place: ItemId, facts: Facts) -> bool:
    """Whether it may cross more countries than its record names, as a river or a desert may."""
    return any(is_kind(place, name, facts) for name in ("body of water", "mountain range", "desert"))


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


def may_lie_overseas(records: Chain, facts: Facts) -> bool:
    """Whether a continent came by way of a far-flung country, and the place may be off its mainland."""
    chain = [link for link in records if link.property in (LOCATED_IN, COUNTRY, CONTINENT)]
    if len(chain) < 2 or chain[-1].property != CONTINENT or chain[-1].subject not in FAR_FLUNG:
        return False
    place = chain[0].subject
    divisions = {one: links for one, links in facts.places(place).items() if links[-1].property == LOCATED_IN}
    if not OUTLYING.isdisjoint({place, *divisions}):
        return True
    is_capital = is_kind(place, "capital", facts)
    return chain[-1].subject not in divisions and not is_capital


def lies_only_partly(chain: Chain, facts: Facts) -> bool:
    """Whether it passes a country on several continents, or an island or feature in several countries."""
    features = {link.value for link in chain if link.property == _ON_FEATURE}
    for link in chain:
        kind = {CONTINENT: "country", COUNTRY: "island"}.get(link.property)
        if kind and (link.subject in features or is_kind(link.subject, kind, facts)):
            current = filter(facts.is_current, facts.described(link.subject, link.property))
            if len({CONTINENTS.get(str(one.value), one.value) for one in current}) > 1:
                return True
    return False


def too_wide(join: Join, asks: Asks, item: ItemId, only: Member, facts: Facts) -> Problem | None:
    """One county does not hold a river that crosses countries, and the UK is not a place's only country."""
    if not only.step.lifts:
        return None
    if may_lie_overseas(only.records, facts):
        return Problem(Cause.CONTINENT_UNSURE, join, item)
    if only.value == UNITED_KINGDOM and asks.noun and item not in CONSTITUENT_COUNTRIES:
        directly = any(s.value == only.value for s in facts.described(item, LOCATED_IN))
        if not directly:
            return Problem(Cause.HOLDS_COUNTRIES, join, item, (only.value,))
    countries = [s.value for s in facts.described(item, COUNTRY) if facts.is_current(s) and not s.partial]
    standing = tuple(one for one in countries if not isinstance(one, str) or not facts.has_ended(one))
    if len(standing) > 1 and only.records[0].property == LOCATED_IN:
        return Problem(Cause.SPANS_COUNTRIES, join, item, standing)
    return None
