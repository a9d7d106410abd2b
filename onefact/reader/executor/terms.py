"""Evaluates a term to its values, and picks the only one."""

from typing import NamedTuple

from onefact.linking import has_surname
from onefact.model import Blank, ItemId, Quantity
from onefact.reader.executor import joins, places
from onefact.reader.executor.asks import most_general, of_asked_kind
from onefact.reader.executor.checks import audit, unconfirmed
from onefact.reader.executor.facts import Facts, remembered
from onefact.reader.executor.properties import JURISDICTION, has_qualifier
from onefact.reader.executor.statements import may_be_long_past
from onefact.reader.logic.findings import Audit, Chain, Finding, Member
from onefact.reader.logic.forms import Asks, Dated, Except, From, In, Join, Named, Sort, Term, Test, TiedTo
from onefact.reader.logic.problems import Cause, Problem
from onefact.reader.logic.traversal import anchor, nodes, split
from onefact.sources.protocol import COUNTRY


class Values(NamedTuple):
    """The values of a filtered join that no test refutes."""

    join: Join
    asks: Asks
    subject: ItemId
    members: list[Member]
    complete: bool
    """No reply was cut short."""
    records: Chain
    """What confirms the subject, and the values that the question sets aside."""


def evaluate(term: Term, binding: ItemId, facts: Facts) -> Values | Problem:
    """`binding` is the item that the term's anchor stands for.

    Every fact is read before any problem is returned, so that all are wanted in the same round.
    """
    join, tests = split(term)
    assert isinstance(join, Join), "a name alone has no values to find"
    asks = next((test for test in tests if isinstance(test, Asks)), Asks(Sort.ANYTHING))
    excepted = [test for test in tests if isinstance(test, Except)]
    claims: list[Test] = [test for test in tests if not isinstance(test, Asks | Except)]

    subject, about = binding, audit(split(join.of)[1], binding, facts)
    stated = joins.follow(facts, join, subject)
    if about.refuted:
        return unconfirmed(about.refuted, subject, ruled_out=True)
    given = [_set_aside(test, stated, facts) for test in excepted]
    aside = {member.value for member in given if member}
    typed = of_asked_kind(asks, [member for member in stated if member.value not in aside], facts)
    typed = [_audited(member, claims, facts) for member in typed]
    if _lies_elsewhere(join, claims, subject, facts):
        return Problem(Cause.ELSEWHERE, join, subject, ruled_out=True)
    if not stated:
        return joins.no_values(join, subject, facts)
    if failed := about.unknown or next((t for t, one in zip(excepted, given, strict=True) if not one), None):
        return unconfirmed(failed, subject)
    if len(typed) == 1 and (problem := places.too_wide(join, asks, subject, typed[0], facts)):
        return problem
    if not typed:
        countries = tuple(one.value for one in stated if one.step.locating and one.step.property == COUNTRY)
        if countries and not asks.noun:
            return Problem(Cause.ONLY_COUNTRY, asks, subject, countries)
        # The capital of a county is not the capital of a state. A chain of places, though, may be cut short.
        placing = any(member.step.lifts or member.step.locating for member in stated)
        is_namesake = bool(asks.noun) and join.of_is_topic and not placing
        return Problem(Cause.WRONG_TYPE, asks, subject, tuple(one.value for one in stated), is_namesake)
    left = [member for member in typed if not member.audit.refuted]
    complete = joins.is_complete(join, subject, stated, facts)
    if not left and complete and (failed := typed[0].audit.refuted):
        return unconfirmed(failed, typed[0].value)
    records = about.records + tuple(record for member in given if member for record in member.records)
    return Values(join, asks, subject, left, complete, records)


def _set_aside(test: Except, stated: list[Member], facts: Facts) -> Member | None:
    """The stated value that the question itself names."""
    bearers = anchor(test.term).items
    for member in stated:
        if member.certain and isinstance(member.value, str) and member.value in bearers:
            about = audit(split(test.term)[1], member.value, facts)
            if not about.failed:
                return member._replace(records=member.records + about.records)
    return None


def _audited(member: Member, claims: list[Test], facts: Facts) -> Member:
    if not isinstance(member.value, str):
        return member._replace(audit=Audit(unknown=claims[0])) if claims else member
    facts.item(member.value)
    return member._replace(audit=audit(claims, member.value, facts)) if claims else member


def _lies_elsewhere(join: Join, claims: list[Test], subject: ItemId, facts: Facts) -> bool:
    """Whether a place is asked to lie in, say, a US state, although it is known to be in another country."""
    inside = any(step.locating or step.time == "succession" for step in join.steps)
    origins = [claim for claim in claims if isinstance(claim, From) and inside]
    return audit(origins, subject, facts).refuted is not None and "place" in facts.categories(subject)


@remembered
def only_value(facts: Facts, term: Term, binding: ItemId) -> Finding | Problem:
    """The term's one value, if it is certain and nothing else could be one."""
    values = evaluate(term, binding, facts)
    if isinstance(values, Problem):
        return values
    values = values._replace(members=most_general(values.members, facts))
    if len(values.members) != 1 or not values.complete:
        cause = Cause.SEVERAL if values.members else Cause.UNSEEN
        return Problem(cause, values.join, values.subject, tuple(one.value for one in values.members))
    member = values.members[0]
    if problem := unfit(member, values, facts):
        return problem
    if member.step.values == "many" and not _singles_out(term, values.join):
        return Problem(Cause.ONE_OF_MANY, values.join, values.subject, (member.value,))
    inner = nodes(term)
    own, *others = [node for node in inner if isinstance(node, Named)]
    if repeated := _repeated_name(member, values.asks, own, others, facts):
        return Problem(Cause.REPEATS_NAME, repeated)
    native = member.step.answer != "place" and any(isinstance(test, From) for test in split(term)[1])
    corroborated = bool(others) or native or any(isinstance(node, Dated) for node in inner)
    records = member.records + member.audit.records + values.records
    return Finding(member.value, records, corroborated, statement=member.records[0], subject=binding)


def _singles_out(term: Term, join: Join) -> bool:
    """Whether the question says enough of the value to pick it from a partial list."""
    tests = split(term)[1]
    by_name = any(isinstance(test, In) or (isinstance(test, TiedTo) and not test.is_place) for test in tests)
    return by_name or join.year is not None or any(isinstance(test, Dated) for test in tests)


def unfit(member: Member, values: Values, facts: Facts) -> Problem | None:
    """Why a member cannot be given as an answer, if it cannot."""
    join, step, value = values.join, member.step, member.value
    if member.audit.failed:
        return unconfirmed(member.audit.failed, value)
    named = value.unit if isinstance(value, Quantity) else value
    if value is Blank.UNKNOWN or (isinstance(named, str) and not facts.label(named)):
        cause = Cause.UNNAMED_VALUE
    elif member.certain:
        return None
    elif member.records[0].partial or has_qualifier(member.records[0], JURISDICTION):
        cause = Cause.ONLY_IN_PART
    elif join.year:
        cause = Cause.NOT_IN_YEAR
    elif not join.past and facts.is_over(member.records[0]):
        cause = Cause.NOT_TODAY
    elif not join.past and not member.records[0].start and may_be_long_past(step, member.records[0], facts):
        cause = Cause.MAY_HAVE_CHANGED
    elif step.role and not (join.past and step.former):
        cause = Cause.WRONG_TYPE
    elif join.past and (step.former or (step.time != "fixed" and not values.asks.noun)):
        cause = Cause.FORMER_UNDATED
    else:
        return Problem(Cause.WRONG_TYPE, values.asks, values.subject, (value,))
    return Problem(cause, join, values.subject, (value,))


def _repeated_name(member: Member, asks: Asks, own: Named, others: list[Named], facts: Facts) -> Named | None:
    """The name in the question, if any, that the answer would only repeat."""
    if not isinstance(member.value, str):
        return None
    # A country may share its capital's name, but the singer of Queen is not Queen, by way of an album.
    if member.step.answer in ("agent", "any") and member.value in own.items:
        return own
    # Who asks where Atlanta, Texas is knows which country holds Texas.
    if member.step.locating and asks.sort is Sort.PLACE and not asks.noun:
        given = {one: one.items[0] for one in others if one.items}
        return next(
            (one for one, place in given.items() if member.value in (place, *facts.places(place))), None
        )
    label = facts.label(member.value) if member.step.answer in ("person", "agent") else None
    return next(
        (one for one in others if (one.key and has_surname(label, one.key)) or member.value in one.items[:1]),
        None,
    )
