"""Chooses among the items that bear a name. Prominence may choose here, and never among values."""

from collections.abc import Sequence

from onefact.linking import is_close
from onefact.model import Reason
from onefact.reader.executor.checks import check
from onefact.reader.executor.facts import Facts
from onefact.reader.executor.joins import has_statements, no_values
from onefact.reader.executor.queries import execute
from onefact.reader.executor.weak_links import doubt_link, other_bearers
from onefact.reader.logic.findings import DESCRIPTION, Attempt, Confirmed, Finding
from onefact.reader.logic.forms import Count, Describe, In, Join, Lookup, Named, TiedTo
from onefact.reader.logic.policy import Policy
from onefact.reader.logic.problems import Cause, Problem
from onefact.reader.logic.traversal import anchor, nodes, split
from onefact.sources import NameKind, SourceInfo

_UNLISTED_SHARE = 0.6
"""Who does not list a surname as an alias rivals one who does with this share of their sitelinks."""


def resolve(query: Lookup, facts: Facts, policy: Policy, source: SourceInfo) -> Attempt:
    """Execute the query for each namesake of its subject, and choose the one that is meant."""
    named, core = anchor(query), split(query.term)[0]
    join = core if isinstance(core, Join) else Join((), core)
    if not named.candidates:
        return Attempt(None, Problem(Cause.UNLINKED, named))
    if not named.key:
        # An earlier step of a chain gave the item, so it has no namesakes.
        return Attempt(named.candidates[0], execute(query, named.candidates[0].item, facts))
    is_direct = isinstance(query, Count | Describe)
    having = [one for one in named.candidates if is_direct or has_statements(join, one.item, facts)]
    if not having:
        return Attempt(named.candidates[0], Problem(Cause.NO_STATEMENT, join, named.candidates[0].item))
    tried = []
    for one in named.candidates:
        # One that lacks the fact, and is too obscure to rival any that has it, is not worth its tests' facts.
        if one in having or policy.exact or is_close(one, having[-1]):
            outcome = execute(query, one.item, facts)
        else:
            outcome = no_values(join, one.item, facts)
        if isinstance(outcome, Finding):
            doubt = doubt_link(one, named, join, outcome, facts, source)
            outcome = doubt or _tightened(join, outcome, policy, facts)
        tried.append(Attempt(one, outcome))
    chosen = _choose(query, named, tried, policy)
    if chosen.subject and isinstance(chosen.outcome, Finding) and not chosen.outcome.corroborated:
        bearers = other_bearers(chosen.subject, named, facts)
        if rivals := [one for one in bearers if one.sitelinks >= chosen.subject.sitelinks * _UNLISTED_SHARE]:
            items = tuple(one.item for one in (chosen.subject, *rivals))
            chosen = Attempt(chosen.subject, Problem(Cause.SURNAME, named, values=items))
    return chosen._replace(tried=tried)


def _tightened(join: Join, finding: Finding, policy: Policy, facts: Facts) -> Finding | Problem:
    """A policy may take only statements as evidence, and need a second name to be tied to the answer."""
    if Cause.ONLY_DESCRIBED in policy.bars and any(one.property == DESCRIPTION for one in finding.records):
        return Problem(Cause.ONLY_DESCRIBED, join)
    for test in split(join.of)[1] if Cause.UNTIED_TO_ANSWER in policy.bars else ():
        if isinstance(test, TiedTo | In):
            value = finding.value
            tie = isinstance(test, TiedTo) and isinstance(value, str) and check(facts, test, value)
            if not isinstance(tie, Confirmed):
                return Problem(Cause.UNTIED_TO_ANSWER, anchor(test))
            finding = finding._replace(records=finding.records + tie.records)
    return finding


def _choose(query: Lookup, named: Named, tried: Sequence[Attempt], policy: Policy) -> Attempt:
    running = [one for one in tried if isinstance(one.outcome, Finding) or not one.outcome.ruled_out]
    if not running:
        return next((one for one in tried if _has_cause(one, Cause.CHANCE)), tried[0])
    # Two names do not meet in one fact by chance, so those that a second name bears out go first.
    has_second_name = any(isinstance(node, In | TiedTo) for node in nodes(query))
    contenders = [one for one in running if has_second_name and _has_values(one.outcome)] or running
    first = contenders[0]
    close = [one for one in contenders if policy.exact or is_close(one.subject, first.subject)]
    close += [one for one in tried if _still_rivals(one, first) and contenders is running]
    unseen = not named.complete and (policy.exact or is_close(named.candidates[-1], first.subject))
    answers = {one.outcome.value if isinstance(one.outcome, Finding) else None for one in close}
    if len(answers) > 1 or (unseen and isinstance(first.outcome, Finding) and contenders is running):
        items = tuple(one.subject.item for one in close if one.subject)
        return Attempt(first.subject, Problem(Cause.NAMESAKES, named, values=items))
    return first._replace(rivals=tuple(one.subject for one in running if one is not first and one.subject))


def _still_rivals(one: Attempt, first: Attempt) -> bool:
    """Whether a namesake that was ruled out must still keep `first` from answering.

    A weak match that is better known may be meant after all. So may an ended thing whose own name `first`
    bears only as an alias, as the Congo bears Zaire's.
    """
    if one.subject is None or first.subject is None or not isinstance(first.outcome, Finding):
        return False
    if _has_cause(one, Cause.CHANCE):
        return one.subject.sitelinks > first.subject.sitelinks
    is_old_name = first.subject.kind is NameKind.ALIAS and one.subject.kind is NameKind.LABEL
    return _has_cause(one, Cause.ENDED) and is_old_name and is_close(one.subject, first.subject)


def _has_cause(attempt: Attempt, cause: Cause) -> bool:
    return isinstance(attempt.outcome, Problem) and attempt.outcome.cause is cause


def _has_values(outcome: Finding | Problem) -> bool:
    return isinstance(outcome, Finding) or outcome.reason is Reason.SEVERAL_ANSWERS
