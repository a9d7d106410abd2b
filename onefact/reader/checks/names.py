"""Confirms a demonym, or a second name whose tie the question leaves unsaid."""

from collections.abc import Collection, Iterable

from onefact.model import ItemId, PropertyId
from onefact.reader.checks import ties
from onefact.reader.checks.verdicts import Confirmed, Doubt, Verdict
from onefact.reader.facts import Chain, Facts
from onefact.reader.parse import Origin, OtherName
from onefact.sources.protocol import COUNTRY, INSTANCE_OF
from onefact.text import name_key


def confirm_origin(claim: Origin, item: ItemId, facts: Facts) -> Verdict:
    places, wider, is_country = claim.demonym
    if chain := _within(item, places, facts) or (is_country and _titled_for(item, places, facts)):
        return Confirmed(chain)
    tied = (*ties.NATIONALITY, *ties.ROOTS) if is_country else (*ties.NATIONALITY, *ties.ROOTS, *ties.REGION)
    if chain := _leads_into(item, tied, places, facts):
        return Confirmed(chain)
    countries = [s.value for s in facts.statements(item, ties.NATIONALITY) if isinstance(s.value, str)]
    # A state that has ended may be the forerunner of the one that is meant.
    known = [country for country in countries if facts.item(country) and not facts.has_ended(country)]
    refuted = is_country and countries and known == countries and set(countries).isdisjoint(wider)
    return Doubt.REFUTED if refuted else Doubt.UNKNOWN


def confirm_other_name(claim: OtherName, named: Collection[ItemId], item: ItemId, facts: Facts) -> Verdict:
    """`named` holds those bearers of the name that fit its description."""
    others = set(named) - {item}
    chain = _within(item, others, facts) or _leads_into(item, ties.REGION, others, facts)
    if not chain and claim.is_place:
        chain = _leads_into(item, ties.SETTINGS, others, facts)
    elif not chain:
        chain = _tie(item, others, facts) or _by_surname(claim.mention.span.key, item, facts)
    if chain:
        return Confirmed(chain)
    return Doubt.REFUTED if claim.is_place and _in_other_country(item, others, facts) else Doubt.UNKNOWN


def _titled_for(item: ItemId, places: tuple[ItemId, ...], facts: Facts) -> Chain | None:
    """A "ceremonial county of England" is English, and a "Prime Minister of Australia" Australian."""
    endings = tuple(f" of {article}{facts.label(places[0])}" for article in ("", "the "))
    statements = (*facts.described(item, INSTANCE_OF), *facts.edge(item, ties.OFFICE).statements)
    titles = [(s, facts.label(s.value) or "") for s in statements if isinstance(s.value, str)]
    return next(((statement,) for statement, title in titles if title.endswith(endings)), None)


def _within(item: ItemId, places: Collection[ItemId], facts: Facts) -> Chain | None:
    return next((chain for place, chain in facts.places(item).items() if place in places), None)


def _leads_into(
    item: ItemId, properties: Iterable[PropertyId], places: Collection[ItemId], facts: Facts
) -> Chain | None:
    statements = facts.statements(item, properties)
    for statement in statements:
        if statement.value in places:
            return (statement,)
    # What holds a sea or an alliance need not hold its neighbours or members.
    onward = [
        (statement, _within(statement.value, places, facts))
        for statement in statements
        if isinstance(statement.value, str) and statement.property not in ties.REGION
    ]
    return next(((statement, *chain) for statement, chain in onward if chain), None)


def _tie(item: ItemId, named: Collection[ItemId], facts: Facts) -> Chain | None:
    outward = facts.statements(item, (*ties.MAKERS, *ties.OTHERS, *ties.ROOTS, *ties.NATIONALITY))
    found = [s for s in (*outward, *facts.described(item, INSTANCE_OF)) if s.value in named]
    found += [
        s for other in sorted(named) for s in facts.statements(other, ties.FROM_NAME) if s.value == item
    ]
    return tuple(found[:1]) or None


def has_surname(label: str | None, key: str) -> bool:
    """ "England" is not the surname of Edward III of England."""
    name = name_key(label or "")
    return name.endswith(f" {key}") and not name.endswith(f" of {key}")


def _by_surname(key: str, item: ItemId, facts: Facts) -> Chain | None:
    makers = [
        (s, facts.label(s.value)) for s in facts.statements(item, ties.MAKERS) if isinstance(s.value, str)
    ]
    return next(((statement,) for statement, label in makers if has_surname(label, key)), None)


def _in_other_country(item: ItemId, named: Collection[ItemId], facts: Facts) -> bool:
    own = {statement.value for statement in facts.described(item, COUNTRY)}
    theirs = {statement.value for other in named for statement in facts.described(other, COUNTRY)}
    return bool(own and theirs) and own.isdisjoint(theirs)
