"""A policy is data: what it bars, and who proposes its readings."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

from onefact.reader.logic import forms, traversal
from onefact.reader.logic.forms import Asks, Dated, Except, Join, Query, Sort
from onefact.reader.logic.problems import Cause, Problem
from onefact.support.errors import InputError

ProposerName: TypeAlias = Literal["grammar", "learned"]


class Policy(NamedTuple):
    name: str
    bars: frozenset[Cause] = frozenset()
    """The problems that it makes of forms and findings which a wider policy admits."""
    proposers: tuple[ProposerName, ...] = ("grammar",)
    """Each reads what those before it could not."""
    exact: bool = False
    """Neither choose among namesakes by prominence nor correct typos."""

    def refusal(self, query: Query) -> Problem | None:
        """The problem of a node that this policy bars. Years are named before the rest."""
        barred = (one for one in _needs(query) if one.cause in self.bars) if self.bars else ()
        return min(barred, key=lambda one: (not isinstance(one.node, Dated), one.cause.value), default=None)


_BEYOND_ONE_FACT = {
    forms.All: Cause.POLICY_LIST,
    forms.Adjacent: Cause.POLICY_ORDER,
    forms.Extreme: Cause.POLICY_ORDER,
    forms.Holds: Cause.POLICY_YES_NO,
}
_ONLY_FULL = frozenset({Cause.POLICY_FULL, Cause.POLICY_BACKGROUND, *_BEYOND_ONE_FACT.values()})
_FROM_CHECKED = frozenset(
    {
        Cause.POLICY_YEAR,
        Cause.POLICY_QUALIFIER,
        Cause.POLICY_RELATION,
        Cause.ONLY_DESCRIBED,
        Cause.UNTIED_TO_ANSWER,
    }
)
POLICIES = {
    policy.name: policy
    for policy in (
        Policy("strict", _ONLY_FULL | _FROM_CHECKED),
        Policy("checked", _ONLY_FULL),
        Policy("full"),
        Policy("likely", proposers=("grammar", "learned")),
    )
}
"""Each admits all that those before it do."""


def policy_named(name: str, *, exact: bool = False) -> Policy:
    if not isinstance(name, str) or name not in POLICIES:
        raise InputError(f"There is no policy {name!r}. Choose from {', '.join(POLICIES)}.")
    return POLICIES[name]._replace(exact=exact)


def _needs(query: Query) -> Iterator[Problem]:
    """What the narrowest policy has against a form."""
    if not traversal.is_one_fact(query):
        yield Problem(_BEYOND_ONE_FACT.get(type(query), Cause.POLICY_FULL), query)
        return
    for node in traversal.nodes(query):
        match node:
            case Dated() | Asks(sort=Sort.YEAR):
                yield Problem(Cause.POLICY_YEAR, node)
            case Except() | Asks(sort=Sort.DATE):
                yield Problem(Cause.POLICY_QUALIFIER, node)
            case Join(steps) if not any(step.strict for step in steps):
                yield Problem(Cause.POLICY_RELATION, node)
