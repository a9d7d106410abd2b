"""Checks `From` and `TiedTo`: a tie to a place or a named thing, by a property that is left unsaid."""

from collections.abc import Collection, Iterable

from onefact.linking import has_surname, is_titled_for
from onefact.model import ItemId, PropertyId, Statement
from onefact.reader.executor import properties
from onefact.reader.executor.descriptions import check_description
from onefact.reader.executor.facts import Facts, remembered
from onefact.reader.logic.findings import Chain, Confirmed, Doubt, TestResult
from onefact.reader.logic.forms import From, TiedTo
from onefact.reader.logic.traversal import anchor
from onefact.sources.protocol import COUNTRY, INSTANCE_OF

_ROLES_PER_WORK = 3
"""A director may appear in this many films for each that they make, and still be known as a director."""


def check_from(test: From, item: ItemId, facts: Facts) -> TestResult:
    tied = (*properties.NATIONALITY, *properties.ROOTS, *(() if test.is_country else properties.REGION))
    if chain := (
        within(item, test.places, facts)
        or (test.is_country and _class_or_office_of(item, test.places[0], facts))
        or _leads_into(item, tied, test.places, facts)
    ):
        return Confirmed(chain)
    countries = [s.value for s in facts.statements(item, properties.NATIONALITY) if isinstance(s.value, str)]
    # A state that has ended may be the forerunner of the one that is meant.
    known = [country for country in countries if facts.item(country) and not facts.has_ended(country)]
    refuted = test.is_country and countries and known == countries and set(countries).isdisjoint(test.wider)
    if refuted:
        return Doubt.REFUTED
    return check_description(test.described, item, facts) if test.described else Doubt.UNKNOWN


def check_tie(test: TiedTo, bearers: frozenset[ItemId], item: ItemId, facts: Facts) -> TestResult:
    """`bearers` holds those bearers of the other name that fit its description."""
    others = bearers - {item} if item in bearers else bearers
    chain = within(item, others, facts) or _leads_into(item, properties.REGION, others, facts)
    if not chain and test.is_place:
        chain = _leads_into(item, properties.SETTINGS, others, facts)
    elif not chain and not test.presumed and (making := _ties_of_maker(others, item, facts)):
        stated = facts.statements(item, making)
        chain = tuple(one for one in stated if one.value in others)[:1]
        if stated and not chain and properties.CAST not in making:
            return Doubt.REFUTED
    elif not chain:
        chain = _any_tie(item, others, facts) or _maker_with_surname(anchor(test.other).key, item, facts)
    if chain:
        return Confirmed(chain)
    return Doubt.REFUTED if test.is_place and _in_other_country(item, others, facts) else Doubt.UNKNOWN


def _ties_of_maker(people: Collection[ItemId], work: ItemId, facts: Facts) -> list[PropertyId]:
    """The properties by which "Spielberg films" are his: what he mostly does for works of that category."""
    making = [
        one for category in sorted(facts.categories(work)) for one in properties.MADE_BY.get(category, ())
    ]
    if not making:
        return []
    acting = [properties.CAST] if "film" in facts.categories(work) else []
    made, acted = (
        sum(len(facts.edge(person, one, inverse=True).statements) for person in people for one in ties)
        for ties in (making, acting)
    )
    if acted > made * _ROLES_PER_WORK:
        return making + acting if made else []
    return making if made else []


def within(item: ItemId, places: Collection[ItemId], facts: Facts) -> Chain | None:
    """The statements that put the item inside one of the places."""
    return next((chain for place, chain in facts.places(item).items() if place in places), None)


def _class_or_office_of(item: ItemId, country: ItemId, facts: Facts) -> Chain | None:
    """A class or office named for the country: a ceremonial county of England is English."""
    name = facts.label(country)
    statements = (*facts.described(item, INSTANCE_OF), *facts.edge(item, properties.OFFICE).statements)
    titles = [(s, facts.label(s.value)) for s in statements if isinstance(s.value, str)]
    return next(((statement,) for statement, title in titles if is_titled_for(title, name)), None)


def _leads_into(
    item: ItemId, along: Iterable[PropertyId], places: Collection[ItemId], facts: Facts
) -> Chain | None:
    statements = facts.statements(item, along)
    for statement in statements:
        if statement.value in places:
            return (statement,)
    # What holds a sea or an alliance need not hold its neighbours or members.
    onward = [
        (statement, within(statement.value, places, facts))
        for statement in statements
        if isinstance(statement.value, str) and statement.property not in properties.REGION
    ]
    return next(((statement, *chain) for statement, chain in onward if chain), None)


@remembered
def _named_by(facts: Facts, others: frozenset[ItemId]) -> dict[object, Statement]:
    """The things that any of these has as its works or parts, each with the first statement that says so."""
    stated = [one for other in sorted(others) for one in facts.statements(other, properties.FROM_NAME)]
    return {one.value: one for one in reversed(stated)}


def _any_tie(item: ItemId, others: frozenset[ItemId], facts: Facts) -> Chain:
    along = (*properties.MAKERS, *properties.OTHERS, *properties.ROOTS, *properties.NATIONALITY)
    outward = (*facts.statements(item, along), *facts.described(item, INSTANCE_OF))
    inward = _named_by(facts, others).get(item)
    return (*(s for s in outward if s.value in others), *filter(None, [inward]))[:1]


def _maker_with_surname(key: str, item: ItemId, facts: Facts) -> Chain:
    makers = [s for s in facts.statements(item, properties.MAKERS) if isinstance(s.value, str)]
    return tuple([s for s in makers if has_surname(facts.label(str(s.value)), key)][:1])


@remembered
def _countries_of(facts: Facts, places: frozenset[ItemId]) -> set[object]:
    return {statement.value for place in places for statement in facts.described(place, COUNTRY)}


def _in_other_country(item: ItemId, others: frozenset[ItemId], facts: Facts) -> bool:
    own = {statement.value for statement in facts.described(item, COUNTRY)}
    theirs = _countries_of(facts, others)
    return bool(own and theirs) and own.isdisjoint(theirs)
