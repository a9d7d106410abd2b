"""Says whether a claimed value is a stated one, and whether it is certainly another.

Being different ids is not enough for the second: Highgate is London, and lung cancer is cancer.
"""

from decimal import Decimal

from onefact.linking.words import ARTICLES
from onefact.model import ItemId, Precision, Quantity, Statement, Time, Value
from onefact.reader.executor import properties
from onefact.reader.executor.facts import Facts
from onefact.reader.executor.is_a import check_kind
from onefact.reader.executor.places import CONTINENTS, may_lie_overseas
from onefact.reader.logic.findings import Chain, Confirmed
from onefact.reader.logic.forms import Const
from onefact.reader.logic.kinds import FAMILY_OF, KINDS, SETTLEMENTS
from onefact.reader.logic.times import Day, bounds
from onefact.reader.logic.units import amount_in
from onefact.relations import singular
from onefact.sources.protocol import CONTINENT, COUNTRY, INSTANCE_OF, LOCATED_IN
from onefact.text import name_key

_ROUGHLY, _FAR_OFF, _FAR_OFF_COUNT = 0.05, 0.1, 0.25
"""How far a rough figure may be off; and how far off a fixed, or a changing, one must be to be wrong."""
_MAJOR_CITY = 40
_LAST_JULIAN_YEAR, _LEAST_SHIFT, _MOST_SHIFT = 1923, 7, 18
"""The calendars differ by 10 to 13 days. The rest is slack for the lengths of months."""


def is_same_literal(claimed: Const, stated: Value) -> bool:
    """A year matches a full date in it, and a figure matches whatever rounds to it."""
    value = claimed.value
    if isinstance(value, Time) and isinstance(stated, Time):
        (first, last), (start, end) = bounds(value), bounds(stated)
        return first <= start and end <= last
    if isinstance(value, Quantity) and isinstance(stated, Quantity):
        amount = amount_in(stated, value.unit or stated.unit)
        target = Decimal(value.amount)
        # A figure of one digit and zeros, such as 100, is not taken to stand for anything from 50 up.
        rounding = min(
            10.0 ** int(target.normalize().as_tuple().exponent) / 2, max(float(target) * _ROUGHLY, 0.5)
        )
        slack = max(rounding, float(target) * _ROUGHLY) if claimed.rough else rounding
        return amount is not None and abs(amount - float(target)) <= slack
    return False


def is_other_literal(claimed: Const, statement: Statement, *, changes: bool) -> bool:
    value, stated = claimed.value, statement.value
    if any(key in properties.HEDGES for key, _ in statement.qualifiers):
        return False
    if isinstance(value, Time) and isinstance(stated, Time):
        return not claimed.rough and is_other_date(value, stated)
    if isinstance(value, Quantity) and isinstance(stated, Quantity) and bool(value.unit) == bool(stated.unit):
        amount, target = amount_in(stated, value.unit), float(value.amount)
        is_exact = not (stated.unit or changes or claimed.rough)
        margin = 0 if is_exact else _FAR_OFF_COUNT if changes or claimed.rough else _FAR_OFF
        return amount is not None and abs(amount - target) > margin * max(amount, target)
    return False


def is_other_date(claimed: Time, stated: Time) -> bool:
    """The claim may be in the other calendar, which moves the day and, at its turn, the month or year."""
    (first, last), (start, end) = (map(_day_number, bounds(time)) for time in (claimed, stated))
    gap = max(start - last, first - end)
    if gap <= 0 or not (stated.julian or stated.year <= _LAST_JULIAN_YEAR):
        return gap > 0
    are_days = claimed.precision == stated.precision == Precision.DAY
    return gap > _MOST_SHIFT or (are_days and gap < _LEAST_SHIFT)


def _day_number(day: Day) -> int:
    """As if every month had 31 days."""
    year, month, day_of_month = day
    return (year * 12 + month) * 31 + day_of_month


def may_be_later_release(claimed: Const, stated: Value) -> bool:
    """Whether a claimed date is in the stated year or the next, and later: a general release, say."""
    if not (isinstance(claimed.value, Time) and isinstance(stated, Time)):
        return False
    return bounds(stated)[1] < bounds(claimed.value)[0] and claimed.value.year <= stated.year + 1


def is_other_item(stated: ItemId, claimed: ItemId, facts: Facts) -> bool:
    """Whether two things are neither kinds, parts, owners nor other names of each other."""
    ties = [
        statement.value == other
        for one, other in ((stated, claimed), (claimed, stated))
        for statement in facts.statements(one, properties.OVERLAPS)
    ]
    words, other_words = (set(_bare_words(facts.label(one) or "")) for one in (stated, claimed))
    return not any(ties) and not (words <= other_words or other_words <= words)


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
        # A river or a range may cross more countries than a partial record names.
        is_compact = _has_borders(place, facts) or any(
            FAMILY_OF.get(one) == "structure" for one in facts.classes(place)
        )
        return next(iter(own.values())) if known.whole or is_compact else None
    if all(_is(one, "city", facts) and facts.sitelinks(one) >= _MAJOR_CITY for one in (place, claimed)):
        return facts.described(place, INSTANCE_OF)[:1]
    return _in_sister_division(place, claimed, facts)


def _is(item: ItemId, kind: str, facts: Facts) -> bool:
    return isinstance(check_kind(facts, KINDS[kind], item), Confirmed)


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
        if _is(one, "country", facts):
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
    return next((name for name in ("state", "province", "country") if _is(division, name, facts)), None)
