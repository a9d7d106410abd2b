"""Checks any test on one item. The tests that hold further terms, `TiedTo` and `In`, recurse here."""

from collections.abc import Iterable, Iterator

from onefact.model import ItemId
from onefact.reader.executor.dated import check_dated
from onefact.reader.executor.facts import Facts, remembered
from onefact.reader.executor.is_a import check_is_a
from onefact.reader.executor.statements import check_statement
from onefact.reader.executor.ties import check_from, check_tie
from onefact.reader.logic.findings import Audit, Chain, Confirmed, Doubt, TestResult
from onefact.reader.logic.forms import Dated, From, In, IsA, Join, Test, TiedTo
from onefact.reader.logic.problems import Cause, Problem
from onefact.reader.logic.traversal import anchor, split


def audit(tests: Iterable[Test], item: ItemId, facts: Facts) -> Audit:
    records: Chain = ()
    doubts: dict[Doubt, Test] = {}
    for test in tests:
        verdict = check(facts, test, item)
        if isinstance(verdict, Confirmed):
            records += verdict.records
        else:
            doubts.setdefault(verdict, test)
    return Audit(records, doubts.get(Doubt.REFUTED), doubts.get(Doubt.UNKNOWN))


@remembered
def check(facts: Facts, test: Test, item: ItemId) -> TestResult:
    match test:
        case IsA():
            return check_is_a(test, item, facts)
        case From():
            return check_from(test, item, facts)
        case Dated():
            return check_dated(test, item, facts)
        case TiedTo():
            return _check_tied(test, item, facts)
        case In(join):
            return _check_in(join, item, facts)
    raise TypeError(f"{test} tests the values of a join together, not one item.")


def unconfirmed(test: Test, about: object, *, ruled_out: bool = False) -> Problem:
    """The problem of a test that no statement confirms."""
    item = about if isinstance(about, str) else None
    if isinstance(test, IsA | From | Dated):
        cause = Cause.YEAR_UNCONFIRMED if isinstance(test, Dated) else Cause.UNCONFIRMED
        return Problem(cause, test, item, ruled_out=ruled_out)
    named = anchor(test)
    return Problem(Cause.UNTIED if named.candidates else Cause.UNLINKED, named, item, ruled_out=ruled_out)


@remembered
def _bearers(facts: Facts, test: TiedTo) -> tuple[dict[ItemId, Audit], frozenset[ItemId]]:
    """How each bearer of the other name fits its description, and those that do."""
    audits = {other: audit(split(test.other)[1], other, facts) for other in anchor(test.other).items}
    return audits, frozenset(other for other, result in audits.items() if not result.failed)


def _check_tied(test: TiedTo, item: ItemId, facts: Facts) -> TestResult:
    tests = split(test.other)[1]
    audits, fitting = _bearers(facts, test)
    verdict = check_tie(test, fitting, item, facts)
    if not isinstance(verdict, Confirmed):
        return verdict
    tie = verdict.records[-1]
    about = next((audits[end] for end in (tie.value, tie.subject) if end in audits), None)
    if tests and (about is None or about.failed):
        return Doubt.UNKNOWN
    return Confirmed(verdict.records + (about.records if about else ()))


def _check_in(join: Join, item: ItemId, facts: Facts) -> TestResult:
    """Refuted when there are such statements, and none of them links the item to a bearer of the name."""
    refuted = possible = False
    for bearer, verdict in _links(join, item, facts):
        if verdict is Doubt.REFUTED:
            refuted = True
            continue
        about = audit(split(join.of)[1], bearer, facts) if bearer else Audit()
        if isinstance(verdict, Confirmed) and not about.failed:
            return Confirmed(verdict.records + about.records)
        possible |= not about.refuted
    return Doubt.REFUTED if refuted and not possible else Doubt.UNKNOWN


def _links(join: Join, item: ItemId, facts: Facts) -> Iterator[tuple[ItemId | None, TestResult]]:
    """For each statement that could link the item to a bearer: that bearer, if any, and whether it does."""
    bearers = anchor(join.of).items
    for step in join.steps:
        for subject in bearers if step.forward else [item]:
            edge = facts.edge(subject, step.property)
            if not edge.complete:
                yield None, Doubt.UNKNOWN
            for statement in edge.statements:
                bearer = (subject if statement.value == item else None) if step.forward else statement.value
                onward: Chain = ()
                if step.lifts and not step.forward and isinstance(bearer, str) and bearer not in bearers:
                    around = facts.places(bearer).items()
                    bearer, onward = next((pair for pair in around if pair[0] in bearers), (None, ()))
                    if not onward:
                        yield None, Doubt.UNKNOWN
                if not isinstance(bearer, str) or bearer not in bearers:
                    yield None, Doubt.REFUTED
                elif isinstance(verdict := check_statement(join, step, statement, facts), Confirmed):
                    yield bearer, Confirmed((statement, *onward, *verdict.records))
                else:
                    yield bearer, verdict
