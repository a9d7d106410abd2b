"""Resolves a whole query: first the terms nested in it, then the query itself, choosing among namesakes."""

from dataclasses import dataclass

from onefact.model import Quantity
from onefact.reader.executor import bearers, measures, namesakes
from onefact.reader.executor.facts import Facts
from onefact.reader.logic import forms, traversal
from onefact.reader.logic.findings import Attempt, Chain, Finding, Years
from onefact.reader.logic.forms import All, Compare, Elapsed, Filter, Holds, Join, Named, Node, One, Query
from onefact.reader.logic.policy import Policy
from onefact.reader.logic.problems import Cause, Problem
from onefact.sources import Candidate, NameKind, SourceInfo


class _Stopped(Exception):
    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt


@dataclass(frozen=True, slots=True)
class Resolver:
    facts: Facts
    policy: Policy
    source: SourceInfo

    def resolve(self, query: Query) -> Attempt:
        if refusal := self.policy.refusal(query):
            return Attempt(None, refusal)
        if isinstance(query, Compare | Elapsed):
            return _exactly(query, self._combine(query))
        steps: list[Attempt] = []
        try:
            flat = self._flatten(query, steps) if traversal.chain_length(query) else query
        except _Stopped as stopped:
            return stopped.attempt._replace(subject=(steps or [stopped.attempt])[0].subject, steps=steps)
        last = self._resolve_flat(flat)
        if not steps:
            return last
        outcome = last.outcome
        if isinstance(outcome, Finding):
            outcome = outcome._replace(records=_records(steps) + outcome.records)
        return steps[0]._replace(outcome=outcome, tried=last.tried, steps=steps)

    def _resolve_flat(self, query: Query) -> Attempt:
        if isinstance(query, Holds):
            return bearers.judge(query, self.facts, exact=self.policy.exact)
        assert not isinstance(query, Compare | Elapsed)
        attempt = namesakes.resolve(query, self.facts, self.policy, self.source)
        several = attempt.outcome
        is_shared = isinstance(several, Problem) and several.cause is Cause.SHARED
        if not is_shared or Cause.POLICY_LIST in self.policy.bars:
            return attempt
        assert isinstance(several, Problem)
        listed = namesakes.resolve(All(query.term), self.facts, self.policy, self.source)
        return (
            listed
            if isinstance(listed.outcome, Finding) and len(listed.outcome.members) > 1
            else attempt._replace(outcome=several._replace(cause=Cause.SEVERAL))
        )

    def _flatten(self, node: forms.N, steps: list[Attempt]) -> forms.N:
        """Put in place of each nested join the one item that it stands for, innermost first."""

        def flatten(child: Node) -> Node:
            flat = self._flatten(child, steps)
            if not (traversal.is_nested_in(child, node) and isinstance(flat, Join | Filter)):
                return flat
            attempt = namesakes.resolve(One(flat), self.facts, self.policy, self.source)
            if isinstance(outcome := attempt.outcome, Problem):
                raise _Stopped(attempt._replace(outcome=outcome))
            if not isinstance(outcome.value, str):
                raise _Stopped(attempt._replace(outcome=Problem(Cause.NOT_A_THING, traversal.split(flat)[0])))
            steps.append(attempt)
            return Named(
                (Candidate(outcome.value, self.facts.sitelinks(outcome.value), NameKind.LABEL),), key=""
            )

        return traversal.with_children(node, flatten)

    def _combine(self, query: Compare | Elapsed) -> Attempt:
        attempts = [self._measure(operand) for operand in traversal.operands(query)]
        found = [attempt.outcome for attempt in attempts if isinstance(attempt.outcome, Finding)]
        if failed := next((attempt for attempt in attempts if isinstance(attempt.outcome, Problem)), None):
            return failed._replace(subject=attempts[0].subject)
        if isinstance(query, Compare):
            outcome = measures.compare(query, found)
        elif query.same_subject and found[0].subject != found[-1].subject:
            outcome = Problem(
                Cause.NAMESAKES, traversal.anchor(query), values=(found[0].subject, found[-1].subject)
            )
        else:
            outcome = measures.elapsed(query, found[0], found[1] if query.end else None, self.facts)
        rivals = tuple(dict.fromkeys(rival for attempt in attempts for rival in attempt.rivals))
        return Attempt(attempts[0].subject, outcome, rivals, steps=attempts)

    def _measure(self, operand: One | Elapsed) -> Attempt:
        """Where sources differ on a date or a figure, all of them are kept, as the range that it lies in."""
        attempt = self._combine(operand) if isinstance(operand, Elapsed) else self.resolve(operand)
        several = attempt.outcome
        if isinstance(operand, One) and isinstance(several, Problem) and several.cause is Cause.SEVERAL:
            return self.resolve(All(operand.term, len(several.values)))
        return attempt


def _exactly(query: Query, attempt: Attempt) -> Attempt:
    """Rough dates leave an age open by a year, which is enough to compare it but not to give it."""
    found = attempt.outcome
    if isinstance(found, Finding) and isinstance(years := found.value, Years) and years.least != years.most:
        either = tuple(Quantity(str(one)) for one in years)
        return attempt._replace(outcome=Problem(Cause.EITHER_AGE, query, found.subject, either))
    return attempt


def _records(steps: list[Attempt]) -> Chain:
    return tuple(
        record for step in steps if isinstance(step.outcome, Finding) for record in step.outcome.records
    )
