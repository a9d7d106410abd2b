"""Chooses among the items that bear a name. Prominence may choose here, and never among values."""

from collections.abc import Sequence
from typing import NamedTuple

from onefact.linking.words import ARTICLES
from onefact.model import Reason
from onefact.reader.executor import Facts, Finding, execute
from onefact.reader.executor.joins import has_statements, no_values
from onefact.reader.forms import In, Join, Named, Query, TiedTo, anchor, nodes, split
from onefact.reader.kinds import SETTLEMENTS, WORKS
from onefact.reader.policy import Policy
from onefact.reader.problems import Cause, Problem
from onefact.sources import Candidate, NameKind
from onefact.sources.protocol import OBSCURE_SITELINKS
from onefact.text import name_key

MARGIN = 2
"""How many times the next namesake's sitelinks the chosen one must have."""
_MARGIN_OVER_OWN_NAME = 5
_UNMISTAKABLE_WORDS = 5
_KNOWN_BY_ONE_WORD = 10
_KNOWN_BY_FIRST_NAME = 100


class Attempt(NamedTuple):
    """The outcome of a query with one namesake as its subject, or with none."""

    subject: Candidate | None
    outcome: Finding | Problem
    rivals: tuple[Candidate, ...] = ()
    tried: Sequence["Attempt"] = ()


def resolve(query: Query, facts: Facts, policy: Policy, *, crowded: bool) -> Attempt:
    """Execute the query for each namesake of its subject, and choose the one that is meant."""
    named, join = anchor(query.term), split(query.term)[0]
    assert isinstance(join, Join)
    if not named.candidates:
        return Attempt(None, Problem(Cause.UNLINKED, named))
    having = [one for one in named.candidates if has_statements(join, one.item, facts)]
    if not having:
        return Attempt(named.candidates[0], Problem(Cause.NO_STATEMENT, join))
    tried = []
    for one in named.candidates:
        # One that lacks the fact, and is too obscure to rival any that has it, is not worth its tests' facts.
        if one in having or policy.exact or _is_close(one, having[-1]):
            outcome = execute(query, one.item, facts)
        else:
            outcome = no_values(join, one.item, facts)
        tried.append(
            Attempt(one, policy.tighten(query, outcome, facts) if isinstance(outcome, Finding) else outcome)
        )
    chosen = _choose(query, named, tried, policy)
    if crowded and _may_be_chance(chosen, named, join, facts):
        chosen = Attempt(chosen.subject, Problem(Cause.CHANCE, named, ruled_out=True))
    return chosen._replace(tried=tried)


def _choose(query: Query, named: Named, tried: Sequence[Attempt], policy: Policy) -> Attempt:
    running = [one for one in tried if isinstance(one.outcome, Finding) or not one.outcome.ruled_out]
    if not running:
        return tried[0]
    # Two names do not meet in one fact by chance, so those that a second name bears out go first.
    has_second_name = any(isinstance(node, In | TiedTo) for node in nodes(query))
    contenders = [one for one in running if has_second_name and _has_values(one.outcome)] or running
    first = contenders[0]
    close = [one for one in contenders if policy.exact or _is_close(one.subject, first.subject)]
    unseen = not named.complete and (policy.exact or _is_close(named.candidates[-1], first.subject))
    answers = {one.outcome.value if isinstance(one.outcome, Finding) else None for one in close}
    if len(answers) > 1 or (unseen and isinstance(first.outcome, Finding) and contenders is running):
        items = tuple(one.subject.item for one in close if one.subject)
        return Attempt(first.subject, Problem(Cause.NAMESAKES, named, values=items))
    return first._replace(rivals=tuple(one.subject for one in running if one is not first and one.subject))


def _has_values(outcome: Finding | Problem) -> bool:
    return isinstance(outcome, Finding) or outcome.reason is Reason.SEVERAL_ANSWERS


def _is_close(one: Candidate | None, first: Candidate | None) -> bool:
    """Whether `one` is prominent enough to rival `first`."""
    if one is None or first is None:
        return False
    # Sitelinks show how well a thing is known by its own name, more than by an alias.
    by_alias = (one.kind is NameKind.ALIAS, first.kind is NameKind.ALIAS)
    margin = {(True, False): 1, (False, True): _MARGIN_OVER_OWN_NAME}.get(by_alias, MARGIN)
    if margin > MARGIN and one.sitelinks <= OBSCURE_SITELINKS:
        margin = MARGIN
    return one.sitelinks * margin > first.sitelinks or one.sitelinks == first.sitelinks


def _may_be_chance(chosen: Attempt, named: Named, join: Join, facts: Facts) -> bool:
    """Whether an answer rests on a match that a large source could give for nearly any words."""
    if chosen.subject is None or not isinstance(chosen.outcome, Finding) or chosen.outcome.corroborated:
        return False
    return _is_obscure_title(chosen.subject, named, join, facts) or _is_loose_word(
        chosen.subject, named, facts
    )


def _is_obscure_title(subject: Candidate, named: Named, join: Join, facts: Facts) -> bool:
    """Whether a short name links an obscure work or hamlet."""
    if subject.sitelinks > OBSCURE_SITELINKS or len(named.key.split()) >= _UNMISTAKABLE_WORDS:
        return False
    possible = {category for step in join.steps if not step.locating for category in step.owners}
    is_work = not WORKS.isdisjoint(facts.categories(subject.item) or possible)
    return is_work or not SETTLEMENTS.isdisjoint(facts.classes(subject.item))


def _is_loose_word(subject: Candidate, named: Named, facts: Facts) -> bool:
    """Whether the name is one everyday word or a first name: "the meeting", "the prince", "Tom"."""
    words = named.key.split()
    has_article = words[0] in ARTICLES
    if len(words) - has_article != 1:
        return False
    label = name_key(facts.label(subject.item) or "").split()
    if "person" in facts.categories(subject.item) and label != words:
        by_first_name = subject.kind is NameKind.ALIAS and label[-1:] != words[-1:]
        return has_article or (by_first_name and subject.sitelinks < _KNOWN_BY_FIRST_NAME)
    return not named.marked and subject.sitelinks < _KNOWN_BY_ONE_WORD
