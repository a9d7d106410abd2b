"""Resolves a whole query: first the terms nested in it, then the query itself, choosing among namesakes."""

from dataclasses import dataclass
from typing import cast

from onefact.model import ItemId, Quantity, Time, Value
from onefact.reader.executor import bearers, measures, namesakes
from onefact.reader.executor.facts import Facts
from onefact.reader.executor.lists import MAX_LISTED
from onefact.reader.logic import forms, traversal
from onefact.reader.logic.findings import Attempt, Chain, Finding, Member, Years
from onefact.reader.logic.forms import (
    All,
    Compare,
    Elapsed,
    Extreme,
    Filter,
    Holds,
    In,
    Join,
    Named,
    Node,
    One,
    Query,
    Step,
)
from onefact.reader.logic.policy import Policy
from onefact.reader.logic.problems import Cause, Problem
from onefact.sources import Candidate, NameKind, SourceInfo

_FEW = 5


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
        if isinstance(query, Extreme):
            return self._extreme(query)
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
        assert not isinstance(query, Compare | Elapsed | Extreme)
        attempt = namesakes.resolve(query, self.facts, self.policy, self.source)
        several = attempt.outcome
        if not (isinstance(several, Problem) and several.cause is Cause.SHARED):
            return attempt
        may_list = Cause.POLICY_LIST not in self.policy.bars
        if not may_list and len(several.values) in range(2, _FEW + 1):
            return attempt
        listed = (
            namesakes.resolve(All(query.term), self.facts, self.policy, self.source) if may_list else attempt
        )
        members = listed.outcome.members if isinstance(listed.outcome, Finding) else ()
        if members and len(members) in _sizes_given(members[0].step, query):
            return listed
        cause = Cause.SEVERAL if len(several.values) > 1 else Cause.ONE_OF_MANY
        return attempt._replace(outcome=several._replace(cause=cause))

    def _extreme(self, query: Extreme) -> Attempt:
        """Every member must be measured, since one that is not could be the answer."""
        listed = self.resolve(query.among)
        if not isinstance(whole := listed.outcome, Finding):
            return listed
        operands = [self._measure_member(member, query) for member in whole.members]
        found = [one for one in operands if isinstance(one, Finding)]
        if len(found) < len(operands):
            return listed._replace(
                outcome=Problem(Cause.NOT_COMPARABLE, query, values=cast(tuple[Value, ...], whole.value))
            )
        outcome = measures.compare(Compare((), query.greatest), found)
        if isinstance(outcome, Finding):
            outcome = outcome._replace(records=(*outcome.records, *whole.records))
        return listed._replace(outcome=outcome)

    def _measure_member(self, member: Member, query: Extreme) -> Finding | Problem | None:
        """A first spouse is so by the marriage's start, and a first child by birth."""
        stated, item = member.records[0], str(member.value)
        if query.is_in_turn and member.step.time != "fixed":
            return Finding(stated.start, (stated,), subject=item) if isinstance(stated.start, Time) else None
        if query.is_in_turn and member.step.answer != "person":
            return None
        return self._measure(One(Join(query.by, self._settled(item), past=None))).outcome

    def _settled(self, item: ItemId) -> Named:
        """An item that facts have led to, and which so has no namesakes."""
        return Named((Candidate(item, self.facts.sitelinks(item), NameKind.LABEL),), key="")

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
            return self._settled(outcome.value)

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


def _sizes_given(step: Step, query: Query) -> range:
    """How long a list may be that answers a question for one value."""
    is_work = step.values == "many" and not (step.forward or step.symmetric)
    if is_work or (step.answer == "place" and any(isinstance(node, In) for node in traversal.nodes(query))):
        # Of someone's works, or of what passes a filter, even one is worth giving, although more may fit.
        return range(1, _FEW + 1)
    return range(2, _FEW + 1 if step.time == "succession" else MAX_LISTED + 1)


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
