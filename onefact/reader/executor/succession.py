"""Executes `Adjacent`: the value that held just before, or just after, a named one."""

from onefact.linking import has_surname
from onefact.model import ItemId, Statement, Time
from onefact.reader.executor import joins, properties
from onefact.reader.executor.facts import Facts
from onefact.reader.executor.statements import check_role
from onefact.reader.logic.findings import Confirmed, Doubt, Finding
from onefact.reader.logic.forms import Adjacent, Join
from onefact.reader.logic.problems import Cause, Problem
from onefact.reader.logic.times import bounds
from onefact.reader.logic.traversal import split

_OVERLAP_YEARS = 4
"""How long the old value may outlast the start of the new, as a currency does."""


def adjacent_value(query: Adjacent, binding: ItemId, facts: Facts) -> Finding | Problem:
    join = split(query.term)[0]
    assert isinstance(join, Join)
    for step in joins.own_steps(join, binding, facts):
        edge = facts.edge(binding, step.property)
        held = [statement for statement in edge.statements if isinstance(statement.value, str)]
        named = [statement for statement in held if _is_named(query, str(statement.value), facts)]
        if len(named) != 1 or not edge.complete:
            continue
        beside = _stated_beside(named[0], held, later=query.later) or [
            one for one in held if _hands_over(*((named[0], one) if query.later else (one, named[0])))
        ]
        if len({one.value for one in beside}) != 1 or beside[0].value == named[0].value:
            return Problem(Cause.NOT_ADJACENT, query.other, binding)
        roles = [check_role(step.role, one, facts) for one in (beside[0], named[0])] if step.role else []
        if Doubt.REFUTED in roles or (roles and not any(isinstance(one, Confirmed) for one in roles)):
            continue
        if not facts.label(str(beside[0].value)):
            return Problem(Cause.UNNAMED_VALUE, join, binding)
        return Finding(beside[0].value, (beside[0], named[0]), True, statement=beside[0], subject=binding)
    return Problem(
        Cause.NOT_ADJACENT, query.other, binding, ruled_out=not joins.can_have(join, binding, facts)
    )


def _is_named(query: Adjacent, item: ItemId, facts: Facts) -> bool:
    return item in query.other.items or has_surname(facts.label(item), query.other.key)


def _stated_beside(named: Statement, held: list[Statement], *, later: bool) -> list[Statement]:
    """The statements whose value the named one gives as its successor or predecessor."""
    qualifier = properties.REPLACED_BY if later else properties.REPLACES
    return [one for one in held if (qualifier, one.value) in named.qualifiers]


def _hands_over(earlier: Statement, later: Statement) -> bool:
    """Whether the dates leave no gap between the two, in which some other value could have held."""
    end, start = earlier.end, later.start
    if earlier is later or not (isinstance(end, Time) and isinstance(start, Time)):
        return False
    if isinstance(earlier.start, Time) and bounds(earlier.start)[1] >= bounds(start)[0]:
        return False
    if isinstance(later.end, Time) and bounds(later.end)[1] < bounds(end)[0]:
        return False
    gap = (start.year - end.year) * 12 + (start.month - end.month if start.month and end.month else 0)
    return -12 * _OVERLAP_YEARS <= gap <= 1
