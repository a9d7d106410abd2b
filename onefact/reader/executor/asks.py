"""Applies `Asks`: keeps the values of a join that are, or may be, the sort and kind asked for."""

from collections.abc import Iterable, Sequence
from typing import cast

from onefact.model import ItemId, Precision, Time, Value
from onefact.reader.executor import places
from onefact.reader.executor.facts import Facts
from onefact.reader.executor.is_a import check_is_a
from onefact.reader.logic.findings import Confirmed, Doubt, Member, TestResult
from onefact.reader.logic.forms import Asks, Sort
from onefact.reader.logic.times import bounds, refines
from onefact.reader.logic.units import is_conversion
from onefact.relations import ENCLOSING
from onefact.sources.protocol import INSTANCE_OF, SUBCLASS_OF

_LEAST_PRECISION = {Sort.DATE: 0, Sort.YEAR: Precision.YEAR, Sort.DAY: Precision.DAY}


def of_asked_kind(asks: Asks, found: Sequence[Member], facts: Facts) -> list[Member]:
    if asks.sort is Sort.PLACE and found and found[0].step.locating:
        found = places.nearest(found, facts)
    if not asks.noun:
        direct = _typed(asks, places.peers(found, facts), facts)
        return _distinct(asks, places.most_specific(direct, facts) if asks.sort is Sort.PLACE else direct)
    kind = asks.noun.head
    around = places.surrounding(found, facts) if kind and kind.category == "place" else []
    direct, lifted = (
        _typed(asks, [member for member in some if places.is_at_level(kind, member)], facts)
        for some in (found, around)
    )
    # The range that a mountain names as its range outweighs what it is merely part of.
    exact = {one for classes in asks.noun.alternatives for one in classes[-1].implied_by} - set(ENCLOSING)
    if any(member.certain and member.step.property in exact for member in direct):
        direct = [member for member in direct if member.step.property in exact]
    return _distinct(asks, places.at_one_level(direct, lifted, facts))


def _typed(asks: Asks, found: Iterable[Member], facts: Facts) -> list[Member]:
    verdicts = [(member, _check(asks, member, facts)) for member in found]
    return [member.given(verdict) for member, verdict in verdicts if verdict is not Doubt.REFUTED]


def _check(asks: Asks, member: Member, facts: Facts) -> TestResult:
    value, step = member.value, member.step
    if asks.sort in _LEAST_PRECISION:
        precise = isinstance(value, Time) and value.precision >= _LEAST_PRECISION[asks.sort]
        return Confirmed() if precise else Doubt.UNKNOWN
    if not isinstance(value, str):
        return Confirmed() if asks.sort in (Sort.ANYTHING, Sort.QUANTITY) and not asks.noun else Doubt.UNKNOWN
    if asks.noun:
        return check_is_a(asks.noun, value, facts, step.property if step.forward else None)
    if asks.sort is Sort.ANYTHING:
        return Confirmed()
    return _check_category(asks.sort, step.answer if step.forward else "any", value, facts)


def _check_category(sort: Sort, promised: str, item: ItemId, facts: Facts) -> TestResult:
    """An item with no class is what its relation promises: a director is a person."""
    fitting = {"place"} if sort is Sort.PLACE else {"person", "character"}
    if promised == "agent":
        fitting.add("organisation")
    if categories := facts.categories(item):
        if not categories.isdisjoint(fitting):
            return Confirmed(facts.described(item, INSTANCE_OF)[:1])
        # A country may found a union, and then its partner is not the only founder.
        return Doubt.UNKNOWN if promised == "agent" and sort is Sort.AGENT else Doubt.REFUTED
    if sort is Sort.PLACE:
        return Confirmed() if promised == "place" else Doubt.UNKNOWN
    return Confirmed() if promised in ("person", "agent") and not facts.classes(item) else Doubt.UNKNOWN


def most_general(found: list[Member], facts: Facts) -> list[Member]:
    """Without the subclasses of others among them: who plays the tenor saxophone plays the saxophone."""
    values = {member.value for member in found if member.certain and member.step.answer == "thing"}
    kept = [
        member
        for member in found
        if len(values) < 2
        or not isinstance(member.value, str)
        or values.isdisjoint(statement.value for statement in facts.described(member.value, SUBCLASS_OF))
    ]
    return kept or found


def _distinct(asks: Asks, found: Iterable[Member]) -> list[Member]:
    """One member for each value: the certain one with the fewest records."""
    best: dict[Value, Member] = {}
    for member in sorted(found, key=lambda one: (not one.certain, len(one.records))):
        if isinstance(member.value, Time) and asks.sort is Sort.YEAR and member.certain:
            member = member._replace(value=Time(member.value.year))
        best.setdefault(member.value, member)
    values = list(best)
    kept = (
        [
            member
            for index, (value, member) in enumerate(best.items())
            if not any(isinstance(other, Time) and refines(other, value) for other in values)
            and not any(is_conversion(other, value) for other in values[:index])
        ]
        if len(best) > 1 and not isinstance(values[0], str)
        else list(best.values())
    )
    return _earliest(kept) if len(kept) > 1 and all(member.step.earliest for member in kept) else kept


def _earliest(dates: list[Member]) -> list[Member]:
    """The first of several dates, if all are known."""
    if not all(isinstance(member.value, Time) for member in dates):
        return dates
    return [min(dates, key=lambda member: bounds(cast(Time, member.value)))]
