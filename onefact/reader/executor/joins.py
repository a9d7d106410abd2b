"""Evaluates `Join`: the values that statements give for one item, or why there are none."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from onefact.allowlists import Category
from onefact.model import Blank, ItemId
from onefact.reader.executor.facts import Facts, remembered
from onefact.reader.executor.is_a import is_kind
from onefact.reader.executor.properties import AS_TEXT, OF_TERRITORIES, PARTS
from onefact.reader.executor.statements import check_statement
from onefact.reader.logic.findings import Doubt, Member
from onefact.reader.logic.forms import Join, Step
from onefact.reader.logic.kinds import FAMILY_OF
from onefact.reader.logic.problems import Cause, Problem
from onefact.sources import Statements

CATEGORIES_OF_VALUES: dict[str, tuple[Category, ...]] = {
    "person": ("person", "character"),
    "agent": ("person", "character", "organisation"),
    "place": ("place",),
}


def statements_along(step: Step, item: ItemId, facts: Facts) -> Statements:
    return facts.edge(item, step.property, inverse=not step.forward)


def has_statements(join: Join, item: ItemId, facts: Facts) -> bool:
    return any([statements_along(step, item, facts).statements for step in join.steps])  # noqa: C419


@remembered
def follow(facts: Facts, join: Join, item: ItemId) -> list[Member]:
    """The item's own statements come first, as the inverse ones are less well kept."""
    if join.past is None:
        is_timeless = all(step.time == "fixed" and step.property not in PARTS for step in join.steps)
        today = [] if is_timeless else follow(facts, replace(join, past=False), item)
        return today or follow(facts, replace(join, past=True), item)
    own = own_steps(join, item, facts)
    held = {statement.value for step in own for statement in statements_along(step, item, facts).statements}
    found = [member for step in own for member in _members(join, step, item, facts)]
    inverse = [one for step in join.steps if not step.forward for one in _members(join, step, item, facts)]
    if held and (found or not join.year):
        inverse = [member for member in inverse if member.step.symmetric]
    # An own statement that has ended is not revived by the other side's undated one.
    found += [member for member in inverse if member.value not in held]
    return [member for member in found if member.value != item or member.step.reflexive]


def own_steps(join: Join, item: ItemId, facts: Facts) -> list[Step]:
    return [step for step in join.steps if step.forward and facts.may_be(item, step.subjects)]


def _members(join: Join, step: Step, item: ItemId, facts: Facts) -> Iterator[Member]:
    as_text = facts.statements(item, AS_TEXT.get(step.property, ())) if step.forward else []
    for statement in (*statements_along(step, item, facts).statements, *as_text):
        value = statement.value if step.forward else statement.subject
        verdict = check_statement(join, step, statement, facts)
        if verdict is not Doubt.REFUTED and value is not Blank.NONE:
            yield Member(value, (statement,), step).given(verdict)


def is_complete(join: Join, item: ItemId, found: Sequence[Member], facts: Facts) -> bool:
    """Whether no value that might have competed was cut from a reply.

    The item's own statements are taken for all, unless those that point to it show a value that they lack.
    """
    own = [member.step.forward for member in found]
    return all(
        statements_along(step, item, facts).complete
        for step in join.steps
        if step.forward or not any(own) or (step.symmetric and not all(own))
    )


def no_values(join: Join, item: ItemId, facts: Facts) -> Problem:
    """The problem of a join that gives nothing for the item."""
    ruled_out = not can_have(join, item, facts)
    if not ruled_out and _ended_but_asked_in_present(join, item, facts):
        return Problem(Cause.ENDED, join, item, ruled_out=True)
    held = any(statements_along(step, item, facts).statements for step in own_steps(join, item, facts))
    if held and join.year:
        return Problem(Cause.NOT_IN_YEAR, join, item, ruled_out=ruled_out)
    return Problem(
        Cause.NOT_TODAY if held and join.past is False else Cause.NO_STATEMENT, join, item, (), ruled_out
    )


def can_have(join: Join, item: ItemId, facts: Facts) -> bool:
    """Whether the item is of a kind that can have the relation: a spaceflight has no director."""
    if any(step.forward and step.property in OF_TERRITORIES for step in join.steps) and _is_no_territory(
        item, facts
    ):
        return False
    return any(
        facts.may_be(
            item,
            (step.subjects or step.owners) if step.forward else CATEGORIES_OF_VALUES.get(step.answer, ()),
        )
        for step in join.steps
    )


def _is_no_territory(item: ItemId, facts: Facts) -> bool:
    is_feature = any(FAMILY_OF.get(one) in ("land", "water", "structure") for one in facts.classes(item))
    return (is_feature or is_kind(item, "city", facts)) and not any(
        is_kind(item, one, facts) for one in ("country", "state")
    )


def _ended_but_asked_in_present(join: Join, item: ItemId, facts: Facts) -> bool:
    """Whether a present-tense question names a subject that has ended, such as the Kingdom of Saxony."""
    present = not join.past and not join.year and all(step.time == "succession" for step in join.steps)
    return present and facts.has_ended(item)
