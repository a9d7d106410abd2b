"""Says whether a claimed thing or place is certainly another than a stated one.

Being different ids is not enough: Highgate is London, and lung cancer is cancer.
"""

from onefact.linking.words import ARTICLES
from onefact.model import ItemId
from onefact.reader.executor import properties
from onefact.reader.executor.facts import Facts
from onefact.reader.executor.is_a import is_kind
from onefact.reader.executor.places import CONTINENTS, may_lie_overseas, sprawls
from onefact.reader.logic.findings import Chain
from onefact.reader.logic.kinds import FAMILY_OF, SETTLEMENTS
from onefact.relations import singular
from onefact.sources.protocol import CONTINENT, COUNTRY, INSTANCE_OF, LOCATED_IN
from onefact.text import name_key

_MAJOR_CITY = 40


def is_other_item(stated: ItemId, claimed: ItemId, typed: str, facts: Facts) -> bool:
    """Whether two things are neither kinds, parts, owners nor other names of each other.

    `typed` is the key of the claimed one's name, which may be short for the other's: krona, Anne.
    """
    ties = [
        any(statement.value == other for statement in facts.statements(one, properties.OVERLAPS))
        or (other in facts.places(one) and not is_kind(other, "country", facts))
        for one, other in ((stated, claimed), (claimed, stated))
    ]
    # A river may flow into a lake, and on to the sea.
    ties.append(is_kind(claimed, "lake", facts) and is_kind(stated, "sea", facts))
    own, label, short = (
        set(_bare_words(text or "")) for text in (facts.label(stated), facts.label(claimed), typed)
    )
    return not (any(ties) or own <= label or label <= own or (short and short <= own))


def _bare_words(label: str) -> list[str]:
    """In the singular and without articles, so that a pair matches its members: the Wachowskis."""
    return [singular(word) for word in name_key(label).split() if word not in ARTICLES]


def is_or_was(country: ItemId, claimed: ItemId, facts: Facts) -> bool:
    """Whether a country is the claimed one, or an ended one that bore its name: the Russian Empire."""
    name, label = (name_key(facts.label(one) or "") for one in (claimed, country))
    return country == claimed or (bool(name) and name in label and facts.has_ended(country))


def is_peer(subject: ItemId, claimed: ItemId, facts: Facts) -> bool:
    """Whether two places are of one level. A country's neighbours are countries, not seas or provinces."""
    own, other = ({s.value for s in facts.described(one, INSTANCE_OF)} for one in (subject, claimed))
    level = _level(subject, facts)
    return level == _level(claimed, facts) and (level is not None or not own.isdisjoint(other))


def lies_apart(place: ItemId, claimed: ItemId, facts: Facts) -> Chain | None:
    """The statements which show that a place is outside another, if any do."""
    around, around_claimed = facts.places(place), facts.places(claimed)
    if place == claimed or claimed in around or place in around_claimed:
        return None
    if claimed in CONTINENTS:
        stated = {one: chain for one, chain in around.items() if chain[-1].property == CONTINENT}
        is_sure = all(
            one in CONTINENTS and not may_lie_overseas(chain, facts) for one, chain in stated.items()
        )
        apart = is_sure and CONTINENTS[claimed] not in {CONTINENTS[one] for one in stated}
        return next(iter(stated.values()), None) if apart else None
    if facts.has_ended(place) or facts.has_ended(claimed) or not _has_borders(claimed, facts):
        return None
    own, other = _countries(place, facts), _countries(claimed, facts)
    known = facts.item(place)
    if not (own and other and known):
        return None
    if own.keys().isdisjoint(other):
        is_compact = _has_borders(place, facts) or any(
            FAMILY_OF.get(one) == "structure" for one in facts.classes(place)
        )
        is_far = not may_share_continent(place, claimed, facts)
        is_listed = is_far if sprawls(place, facts) else known.whole or is_compact
        return next(iter(own.values())) if is_listed else None
    # One major city does not lie in another, and neither does any part of it.
    city = next((one for one in (place, *around) if _is_major_city(one, facts)), None)
    if city and city not in around_claimed and _is_major_city(claimed, facts):
        return around.get(city) or facts.described(place, INSTANCE_OF)[:1]
    return _in_sister_division(place, claimed, facts)


def _is_major_city(place: ItemId, facts: Facts) -> bool:
    return is_kind(place, "city", facts) and facts.sitelinks(place) >= _MAJOR_CITY


def may_share_continent(place: ItemId, other: ItemId, facts: Facts) -> bool:
    own, theirs = _continents(place, facts), _continents(other, facts)
    return not (own and theirs and own.isdisjoint(theirs))


def _continents(place: ItemId, facts: Facts) -> set[ItemId]:
    return {CONTINENTS[one] for one in facts.places(place) if one in CONTINENTS}


def _has_borders(place: ItemId, facts: Facts) -> bool:
    """Whether it is a country, a division or a settlement, and not a loose region such as Scandinavia."""
    classes = facts.classes(place)
    return not SETTLEMENTS.isdisjoint(classes) or any(
        FAMILY_OF.get(one) in ("country", "division") for one in classes
    )


def _countries(place: ItemId, facts: Facts) -> dict[object, Chain]:
    """Every country that the place is, or is or was in."""
    found: dict[object, Chain] = {}
    for one, chain in ((place, ()), *facts.places(place).items()):
        if is_kind(one, "country", facts):
            found.setdefault(one, chain)
        if not chain or chain[-1].property != CONTINENT:
            found |= {s.value: (*chain, s) for s in facts.described(one, COUNTRY) if s.value not in found}
    return found


def _in_sister_division(place: ItemId, claimed: ItemId, facts: Facts) -> Chain | None:
    """The chain from the place to a division of the same class as one around the other: Ohio and Texas."""
    own, other = (
        {
            one: chain
            for one, chain in ((start, ()), *facts.places(start).items())
            if all(s.property == LOCATED_IN for s in chain)
        }
        for start in (place, claimed)
    )
    levels = {_level(one, facts) for one in other.keys() - own.keys()} - {None}
    shared = {_level(one, facts) for one in other.keys() & own.keys()}
    return next(
        (chain for one, chain in own.items() if one not in other and _level(one, facts) in levels - shared),
        None,
    )


def _level(division: ItemId, facts: Facts) -> str | None:
    return next((name for name in ("state", "province", "country") if is_kind(division, name, facts)), None)
