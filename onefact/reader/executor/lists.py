"""Executes `All` and `Count`, and says when a list is closed."""

from onefact.model import Blank, ItemId, Quantity
from onefact.reader.executor import joins, properties
from onefact.reader.executor.facts import Facts
from onefact.reader.executor.places import sprawls
from onefact.reader.executor.properties import KINSHIP, has_qualifier
from onefact.reader.executor.terms import Values, evaluate, unfit
from onefact.reader.logic.findings import Chain, Finding, Member
from onefact.reader.logic.forms import All, Count, Join, Step
from onefact.reader.logic.problems import Cause, Problem
from onefact.reader.logic.traversal import split
from onefact.relations import ENCLOSING

MAX_LISTED = 100


def is_closed(step: Step, item: ItemId, facts: Facts) -> bool:
    """Whether the item's statements for the step's property are all that there could be."""
    edge, known = facts.edge(item, step.property), facts.item(item)
    if not edge.statements or not edge.complete or any(s.value is Blank.UNKNOWN for s in edge.statements):
        return False
    is_partial = (
        facts.statements(item, properties.AS_TEXT.get(step.property, ()))
        or not facts.categories(item).isdisjoint(step.open_for)
        or (step.property in ENCLOSING and sprawls(item, facts))
        # Who has an adoptive father has another.
        or (step.subject_values == "one" and any(has_qualifier(one, KINSHIP) for one in edge.statements))
    )
    is_whole = known is not None and known.whole
    return not is_partial and step.subject_values in (("one", "few") if is_whole else ("one",))


def list_values(query: All, binding: ItemId, facts: Facts) -> Finding | Problem:
    values = evaluate(query.term, binding, facts)
    if isinstance(values, Problem):
        return values
    # A list that the subject itself states is better kept than what other items say of it.
    if own := [member for member in values.members if member.step.forward]:
        values = values._replace(members=own)
    problems = [unfit(member, values, facts) for member in values.members]
    members = [member for member, problem in zip(values.members, problems, strict=True) if not problem]
    members.sort(key=lambda one: -facts.sitelinks(one.value) if isinstance(one.value, str) else 0)
    if not members:
        return next(filter(None, problems), Problem(Cause.NO_STATEMENT, values.join, binding))
    if len(members) == 1 and members[0].step.time == "succession" and members[0].step.answer == "person":
        # "The presidents of France" are those of all time, and not the one of today.
        return Problem(Cause.FORMER_UNDATED, values.join, binding, (members[0].value,))
    closed = not any(problems) and len(members) <= MAX_LISTED and _are_all(values, facts)
    found = tuple(member.value for member in members[:MAX_LISTED])
    if query.expected not in (None, len(found)):
        return Problem(Cause.OTHER_NUMBER, values.join, binding, found)
    if query.must_be_closed and not closed:
        return Problem(Cause.NOT_CLOSED, values.join, binding, found)
    listed = tuple(members[:MAX_LISTED])
    records = (
        *(one.records[0] for one in listed),
        *(s for one in listed for s in _evidence(one)),
        *values.records,
    )
    return Finding(found, records, kind="list", members=listed, closed=closed, subject=binding)


def _evidence(member: Member) -> Chain:
    return member.records[1:] + member.audit.records


def _are_all(values: Values, facts: Facts) -> bool:
    join, subject = values.join, values.subject
    own = [step for step in joins.own_steps(join, subject, facts) if facts.may_be(subject, step.owners)]
    giving = {member.step for member in values.members}
    if any(step.locating for step in own):
        # A thing's stated countries are all of them, but what lies around its other places may be more.
        own = list(giving) if all(len(member.records) <= 2 for member in values.members) else []
    # A country's parts of another level say nothing of how many it has at this one.
    is_filtered = any(step.property in properties.PARTS for step in giving) and len(values.members) < len(
        joins.follow(facts, join, subject)
    )
    has_own_only = all(step.forward for step in giving)
    return (
        values.complete
        and bool(own)
        and has_own_only
        and not is_filtered
        and all(is_closed(s, subject, facts) for s in own)
    )


def count_values(query: Count, binding: ItemId, facts: Facts) -> Finding | Problem:
    """A statement that gives the number, or else the length of the list: a lower bound, if it is open."""
    join, tests = split(query.term)
    assert isinstance(join, Join)
    listed = list_values(All(query.term), binding, facts)
    plain = len(tests) == 1 and not split(join.of)[1] and not join.year
    counters = [s.counted_by for s in join.steps if s.counted_by and s.forward and plain and not s.role]
    stated = [
        s for s in facts.statements(binding, counters) if not s.outranked and isinstance(s.value, Quantity)
    ]
    held = len(listed.members) if isinstance(listed, Finding) else 0
    number = stated[0].value if len(stated) == 1 else None
    if isinstance(number, Quantity) and number.amount.isdigit() and int(number.amount) >= held:
        return Finding(Quantity(number.amount), (stated[0],), kind="count", subject=binding)
    if isinstance(listed, Problem):
        return listed
    # A band's list of members runs over its whole life, and so counts no line-up.
    is_band = any(s.property in properties.PARTS for s in join.steps) and "organisation" in facts.categories(
        binding
    )
    if is_band and not join.past and (facts.has_ended(binding) or not listed.closed):
        return Problem(Cause.NOT_CLOSED, join, binding, tuple(member.value for member in listed.members))
    return Finding(Quantity(str(held)), listed.records, kind="count", closed=listed.closed, subject=binding)
