"""A policy is the set of nodes that it admits."""

from dataclasses import dataclass

from onefact.reader import forms, traversal
from onefact.reader.executor import Confirmed, Facts, Finding, check
from onefact.reader.executor.descriptions import DESCRIPTION
from onefact.reader.forms import Asks, Dated, Except, In, Join, Node, Query, Sort, TiedTo
from onefact.reader.problems import Cause, Problem
from onefact.reader.traversal import anchor, split
from onefact.support.errors import InputError

POLICIES = ("strict", "checked", "full", "likely")
"""Each admits all that those before it do."""


@dataclass(frozen=True, slots=True)
class Policy:
    name: str
    exact: bool = False
    """Neither choose among namesakes by prominence nor correct typos."""

    def __post_init__(self) -> None:
        if self.name not in POLICIES:
            raise InputError(f"There is no policy {self.name!r}. Choose from {', '.join(POLICIES)}.")

    @property
    def is_strict(self) -> bool:
        return self.name == "strict"

    @property
    def is_full(self) -> bool:
        return self.name in ("full", "likely")

    def refusal(self, query: Query) -> Problem | None:
        """The problem of a node that this policy does not admit. Years are named before the rest."""
        if not traversal.is_one_fact(query):
            return None if self.is_full else Problem(_FULL_CAUSES.get(type(query), Cause.POLICY_FULL), query)
        found = filter(None, map(_beyond_strict, traversal.nodes(query))) if self.is_strict else ()
        return min(found, key=lambda one: (not isinstance(one.node, Dated), one.cause.value), default=None)

    def tighten(self, join: Join, finding: Finding, facts: Facts) -> Finding | Problem:
        """Under `strict`, only statements are evidence, and a second name must be tied to the answer."""
        if not self.is_strict:
            return finding
        if any(record.property == DESCRIPTION for record in finding.records):
            return Problem(Cause.ONLY_DESCRIBED, join)
        for test in split(join.of)[1]:
            if isinstance(test, TiedTo | In):
                value = finding.value
                tie = isinstance(test, TiedTo) and isinstance(value, str) and check(facts, test, value)
                if not isinstance(tie, Confirmed):
                    return Problem(Cause.UNTIED_TO_ANSWER, anchor(test))
                finding = finding._replace(records=finding.records + tie.records)
        return finding


_FULL_CAUSES = {
    forms.All: Cause.POLICY_LIST,
    forms.Adjacent: Cause.POLICY_ORDER,
    forms.Holds: Cause.POLICY_YES_NO,
}


def _beyond_strict(node: Node) -> Problem | None:
    match node:
        case Dated() | Asks(sort=Sort.YEAR):
            return Problem(Cause.POLICY_YEAR, node)
        case Except() | Asks(sort=Sort.DATE):
            return Problem(Cause.POLICY_QUALIFIER, node)
        case Join(steps) if not any(step.strict for step in steps):
            return Problem(Cause.POLICY_RELATION, node)
    return None
