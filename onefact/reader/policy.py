"""A policy is the set of nodes that it admits."""

from dataclasses import dataclass

from onefact.reader.executor import Confirmed, Facts, Finding, check
from onefact.reader.executor.descriptions import DESCRIPTION
from onefact.reader.forms import (
    Asks,
    Dated,
    Except,
    In,
    Join,
    Node,
    Query,
    Sort,
    TiedTo,
    anchor,
    nodes,
    split,
)
from onefact.reader.problems import Cause, Problem
from onefact.support.errors import InputError

POLICIES = ("strict", "checked")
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

    def refusal(self, query: Query) -> Problem | None:
        """The problem of a node that this policy does not admit. Years are named before the rest."""
        found = filter(None, map(_beyond_strict, nodes(query))) if self.is_strict else ()
        return min(
            found,
            key=lambda problem: (not isinstance(problem.node, Dated), problem.cause.value),
            default=None,
        )

    def tighten(self, query: Query, finding: Finding, facts: Facts) -> Finding | Problem:
        """Under `strict`, only statements are evidence, and a second name must be tied to the answer."""
        if self.is_strict and any(record.property == DESCRIPTION for record in finding.records):
            return Problem(Cause.ONLY_DESCRIBED, query)
        join = split(query.term)[0]
        for test in split(join.of)[1] if self.is_strict and isinstance(join, Join) else ():
            if isinstance(test, TiedTo | In):
                value = finding.value
                tie = isinstance(test, TiedTo) and isinstance(value, str) and check(facts, test, value)
                if not isinstance(tie, Confirmed):
                    other = test.other if isinstance(test, TiedTo) else test.term
                    return Problem(Cause.UNTIED_TO_ANSWER, anchor(other))
                finding = finding._replace(records=finding.records + tie.records)
        return finding


def _beyond_strict(node: Node) -> Problem | None:
    match node:
        case Dated() | Asks(sort=Sort.YEAR):
            return Problem(Cause.POLICY_YEAR, node)
        case Except() | Asks(sort=Sort.DATE):
            return Problem(Cause.POLICY_QUALIFIER, node)
        case Join(steps) if steps and not any(step.strict for step in steps):
            return Problem(Cause.POLICY_RELATION, node)
    return None
