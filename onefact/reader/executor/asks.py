"""Applies `Asks`: keeps the values of a join that are, or may be, the sort and kind asked for."""

from collections.abc import Iterable, Sequence

from onefact.model import ItemId, Precision, Time, Value
from onefact.reader.executor import places
from onefact.reader.executor.facts import Facts
from onefact.reader.executor.is_a import check_is_a
from onefact.reader.executor.values import Confirmed, Doubt, Member, Verdict
from onefact.reader.forms import Asks, Sort
from onefact.sources.protocol import INSTANCE_OF


def of_asked_kind(asks: Asks, found: Sequence[Member], facts: Facts) -> list[Member]:
    if asks.sort is Sort.PLACE and found and found[0].step.locating:
        found = places.nearest(found, facts)
    if not asks.noun:
        direct = _typed(asks, found, facts)
        return _distinct(asks, places.most_specific(direct, facts) if asks.sort is Sort.PLACE else direct)
    kind = asks.noun.head
    around = places.surrounding(found, facts) if kind and kind.category == "place" else []
    direct, lifted = (
        _typed(asks, [member for member in some if places.is_at_level(kind, member)], facts)
        for some in (found, around)
    )
    return _distinct(asks, places.at_one_level(direct, lifted, facts))


def _typed(asks: Asks, found: Iterable[Member], facts: Facts) -> list[Member]:
    verdicts = [(member, _check(asks, member, facts)) for member in found]
    return [member.given(verdict) for member, verdict in verdicts if verdict is not Doubt.REFUTED]


def _check(asks: Asks, member: Member, facts: Facts) -> Verdict:
    value, step = member.value, member.step
    if asks.sort in (Sort.DATE, Sort.YEAR):
        precise = isinstance(value, Time) and (asks.sort is Sort.DATE or value.precision >= Precision.YEAR)
        return Confirmed() if precise else Doubt.UNKNOWN
    if not isinstance(value, str):
        return Confirmed() if asks.sort in (Sort.ANYTHING, Sort.QUANTITY) and not asks.noun else Doubt.UNKNOWN
    if asks.noun:
        return check_is_a(asks.noun, value, facts, step.property if step.forward else None)
    if asks.sort is Sort.ANYTHING:
        return Confirmed()
    return _check_category(asks.sort, step.answer if step.forward else "any", value, facts)


def _check_category(sort: Sort, promised: str, item: ItemId, facts: Facts) -> Verdict:
    """An item with no class is what its relation promises: a director is a person."""
    fitting = {"place"} if sort is Sort.PLACE else {"person", "character"}
    if promised == "agent":
        fitting.add("organisation")
    if categories := facts.categories(item):
        fits = not categories.isdisjoint(fitting)
        return Confirmed(facts.described(item, INSTANCE_OF)[:1]) if fits else Doubt.REFUTED
    if sort is Sort.PLACE:
        return Confirmed() if promised == "place" else Doubt.UNKNOWN
    return Confirmed() if promised in ("person", "agent") and not facts.classes(item) else Doubt.UNKNOWN


def _distinct(asks: Asks, found: Iterable[Member]) -> list[Member]:
    """One member for each value: the certain one with the fewest records."""
    best: dict[Value, Member] = {}
    for member in sorted(found, key=lambda one: (not one.certain, len(one.records))):
        if isinstance(member.value, Time) and asks.sort is Sort.YEAR and member.certain:
            member = member._replace(value=Time(member.value.year))
        best.setdefault(member.value, member)
    times = [value for value in best if isinstance(value, Time)]
    return [member for value, member in best.items() if not any(_refines(time, value) for time in times)]


def _refines(time: Time, other: Value) -> bool:
    """Whether `time` is the same date as `other`, only finer: 20 June 1975 and 1975."""
    if not isinstance(other, Time):
        return False
    finer = time.precision > other.precision >= Precision.YEAR
    return finer and time.year == other.year and other.month in (0, time.month)
