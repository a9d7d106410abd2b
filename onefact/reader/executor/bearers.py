"""Settles whom a claim is about, and then whether it is true of them."""

from onefact.linking import is_close
from onefact.reader.executor.facts import Facts
from onefact.reader.executor.holds import holds, may_lie_there
from onefact.reader.executor.weak_links import is_eclipsed, is_half_a_name, other_bearers
from onefact.reader.logic.findings import Attempt, Finding
from onefact.reader.logic.forms import Holds, In, IsA, Named, TiedTo
from onefact.reader.logic.problems import Cause, Problem
from onefact.reader.logic.traversal import nodes, split
from onefact.sources import NameKind


def judge(query: Holds, facts: Facts, *, exact: bool) -> Attempt:
    """A claim stands if one who may be meant bears it out, and falls if all likely bearers rule it out."""
    named = split(query.member)[0]
    bearers = named.candidates if isinstance(named, Named) else ()
    tried = [Attempt(one, holds(facts, query, one)) for one in bearers or [None]]
    chosen = _choose(query, named, tried, facts, exact) if isinstance(named, Named) and bearers else tried[0]
    names = [node for node in nodes(query) if isinstance(node, Named)]
    if isinstance(chosen.outcome, Problem):
        unknown = (
            Attempt(chosen.subject, Problem(Cause.UNLINKED, one)) for one in names if not one.candidates
        )
        chosen = next(unknown, chosen)
    elif _says(chosen, query.negated) and any(one.respelt for one in names):
        chosen = Attempt(chosen.subject, Problem(Cause.UNDECIDED, query))
    return chosen._replace(tried=tried)


def _choose(query: Holds, named: Named, tried: list[Attempt], facts: Facts, exact: bool) -> Attempt:
    running = [one for one in tried if isinstance(one.outcome, Finding) or not one.outcome.ruled_out] or tried
    best, *others = running
    likely = [best, *(one for one in others if exact or _rivals(one, best, query, facts))]
    bearing = [one for one in running if _says(one, not query.negated)]
    if not bearing:
        undecided = [one for one in likely if not _says(one, query.negated)]
        return undecided[0] if undecided else _unless_relative(best, query, named, facts)
    witness = next((one for one in bearing if _may_be_meant(one, likely, query, named, facts)), None)
    doubters = [one for one in likely if one not in bearing]
    if witness and not (doubters and _needs_all(query)):
        return witness
    items = tuple(one.subject.item for one in (*doubters[:1], bearing[0]) if one.subject)
    return Attempt(best.subject, Problem(Cause.NAMESAKES, named, values=items))


def _says(attempt: Attempt, truth: bool) -> bool:
    return isinstance(attempt.outcome, Finding) and attempt.outcome.value is truth


def _rivals(one: Attempt, best: Attempt, query: Holds, facts: Facts) -> bool:
    is_open = isinstance(one.outcome, Problem)
    return is_close(one.subject, best.subject) or (is_open and may_lie_there(query, one.subject, facts))


def _may_be_meant(one: Attempt, likely: list[Attempt], query: Holds, named: Named, facts: Facts) -> bool:
    """A likely bearer may be. An obscure one must be singled out, and not stand against a likely one."""
    best = likely[0].subject
    assert one.subject and best
    if one in likely:
        # Where all better-known bearers are of another category, a mere nickname is still not enough.
        is_nickname = one.subject.kind is NameKind.ALIAS and not is_close(one.subject, named.candidates[0])
        return not (
            is_nickname and _is_bare(query) and named.key not in (facts.label(one.subject.item) or "").lower()
        )
    past = query.past or any(isinstance(test, In) and test.term.past for test in query.tests)
    if any(_says(other, query.negated) for other in likely):
        return False
    own, theirs = facts.categories(one.subject.item), facts.categories(best.item)
    is_other_sort = bool(own and theirs) and own.isdisjoint(theirs) and one.subject.kind is not NameKind.ALIAS
    return is_other_sort or not (_is_bare(query) or is_eclipsed(one.subject, best, named.key, past, facts))


def _is_bare(query: Holds) -> bool:
    """Whether the claim has no description of its subject, and no second name."""
    links = [test for test in query.tests if isinstance(test, In | TiedTo)]
    has_second_name = any(isinstance(node, Named) for link in links for node in nodes(link))
    return not has_second_name and not split(query.member)[1]


def _needs_all(query: Holds) -> bool:
    """Whether one likely bearer is not enough: for a denial, or for what is true of half of all people."""
    is_common = all(isinstance(one, IsA) and one.head and not one.head.category for one in query.tests)
    return _is_bare(query) and (query.negated or is_common)


def _unless_relative(denial: Attempt, query: Holds, named: Named, facts: Facts) -> Attempt:
    """A bare surname rules nothing out that is true of another who bears it, or who may be missing."""
    assert denial.subject
    for other in other_bearers(denial.subject, named, facts):
        attempt = Attempt(other, holds(facts, query, other))
        is_rival = is_close(other, denial.subject) and not _says(attempt, query.negated)
        if is_rival or _says(attempt, not query.negated):
            return Attempt(
                denial.subject, Problem(Cause.SURNAME, named, values=(denial.subject.item, other.item))
            )
    is_unsure = is_half_a_name(denial.subject, named, facts)
    return Attempt(denial.subject, Problem(Cause.UNDECIDED, query)) if is_unsure else denial
