"""Chooses among the referents that a question's pronoun, noun or gap may stand for."""

from collections.abc import Sequence

from onefact.model import Reason
from onefact.reader.logic.findings import Attempt, Finding
from onefact.reader.logic.forms import Join, Named
from onefact.reader.logic.problems import Cause, Problem
from onefact.reader.logic.readings import Executed, Reading
from onefact.reader.logic.traversal import nodes

_OF_ANY_PLACE = frozenset({"P1082", "P2046", "P571"})
"""A place that lacks a population, an area or an inception may well be the one that is meant."""


def referred_to(reading: Reading) -> tuple[object, ...]:
    """What the reading takes from the context."""
    return tuple((one.salience, one.candidates[:1]) for one in reading.mentions if one.salience)


def most_salient(outcomes: Sequence[Executed]) -> Executed | None:
    """Of one outcome for each referent, that of the latest which the relation suits, if it has no equal."""
    running = [
        one
        for one in outcomes
        if isinstance(one.attempt.outcome, Finding) or not one.attempt.outcome.ruled_out
    ]
    # A reading that the policy bars is no rival to one that it admits.
    running = [one for one in running if not _is_barred(one)] or running
    latest = min(map(_age, running), default=None)
    tied = [one for one in running if _age(one) == latest]
    found = [one for one in tied if isinstance(one.attempt.outcome, Finding)]
    if len(found) == 1 and all(_yields_to(found[0], one) for one in tied if one is not found[0]):
        return found[0]
    values = {outcome.value if isinstance(outcome := one.attempt.outcome, Finding) else None for one in tied}
    if not tied or (len(values) == 1 and found):
        return next(iter(found), None)
    names = [mention for one in tied for mention in one.reading.mentions if mention.salience]
    items = tuple(dict.fromkeys(name.candidates[0].item for name in names if name.candidates))
    is_unknown = not all(name.candidates for name in names)
    if not is_unknown and (len(tied) == 1 or len(items) == 1):
        return tied[0]
    reading, attempt = tied[0]
    named = next(
        node
        for node in nodes(reading.query)
        if isinstance(node, Named) and node.candidates == names[0].candidates
    )
    problem = (
        Problem(Cause.UNSETTLED_REFERENT, named)
        if is_unknown
        else Problem(Cause.NAMESAKES, named, values=items)
    )
    return Executed(reading, Attempt(attempt.subject, problem))


def _is_barred(executed: Executed) -> bool:
    return isinstance(outcome := executed.attempt.outcome, Problem) and outcome.cause is Cause.POLICY_FULL


def _age(executed: Executed) -> int:
    return max(one.salience.age for one in executed.reading.mentions if one.salience)


def _yields_to(found: Executed, other: Executed) -> bool:
    """Whether a referent that lacks the fact is no rival: the other was the answer, or few places have it."""
    if not (isinstance(lack := other.attempt.outcome, Problem) and lack.reason is Reason.NO_FACT):
        return False
    given = [
        any(one.salience and one.salience.was_given for one in each.reading.mentions)
        for each in (found, other)
    ]
    steps = [step for node in nodes(found.reading.query) if isinstance(node, Join) for step in node.steps]
    is_rare = all(not step.locating and step.property not in _OF_ANY_PLACE for step in steps)
    return given == [False, True] or (
        is_rare and given[0] != given[1] and any("place" in step.owners for step in steps)
    )
