"""Whether one statement counts for a join, given the join's tense and year and the step's role."""

from msgspec.structs import replace

from onefact.model import Blank, PropertyId, Statement
from onefact.reader.executor import properties
from onefact.reader.executor.dated import check_dated, held_in
from onefact.reader.executor.facts import Facts
from onefact.reader.executor.is_a import check_kind
from onefact.reader.executor.offices import check_office
from onefact.reader.logic.findings import Confirmed, Doubt, Verdict
from onefact.reader.logic.forms import Dated, Former, Join, Role, Step


def check_statement(
    join: Join, step: Step, statement: Statement, facts: Facts, *, naming_both: bool = False
) -> Verdict:
    """With `naming_both`, a claim names the value too, so the past tense need not pick one of several."""
    if naming_both and join.past is not False and not join.year:
        step = replace(step, time="changes", former=step.former if step.locating else None)
        join = replace(join, past=True)
    if not facts.may_be(statement.subject, step.subjects):
        return Doubt.REFUTED
    if any(isinstance(check_kind(facts, kind, statement.subject), Confirmed) for kind in step.never_of):
        return Doubt.REFUTED
    timely = _check_time(join, step, statement, facts)
    role = check_role(step.role, statement, facts) if step.role else Confirmed()
    is_enough = (join.accepts_parts or naming_both) and step.subject_values != "one" and not step.locating
    if step.shares:
        role = _check_shared(step.shares, step, statement, facts)
    if timely is Doubt.REFUTED or role is Doubt.REFUTED:
        return Doubt.REFUTED
    if isinstance(timely, Confirmed) and isinstance(role, Confirmed) and (is_enough or not statement.partial):
        return Confirmed(timely.records + role.records)
    return Doubt.UNKNOWN


def _check_time(join: Join, step: Step, statement: Statement, facts: Facts) -> Verdict:
    if step.time != "fixed":
        if join.year:
            return held_in(
                join.year, statement, facts, began=join.began, lasting=_is_lasting(step, statement, facts)
            )
        return _in_past(step, statement, facts) if join.past else _in_present(step, statement, facts)
    if statement.outranked:
        # Another director's preferred rank does not take the film off this one's list.
        return Doubt.REFUTED if step.forward else Doubt.UNKNOWN
    if not join.year:
        return Confirmed()
    if statement.moment or not step.dated_by:
        return held_in(join.year, statement, facts, began=True)
    return check_dated(Dated(join.year.first, join.year.last, step.dated_by), statement.subject, facts)


def _is_lasting(step: Step, statement: Statement, facts: Facts) -> bool:
    """Whether a statement with an end and no start may be taken to have held for decades before that end.

    Not so an office, nor a capital whose own record lists what it was capital of and leaves this one out.
    """
    if step.answer == "person" or statement.start or not statement.end:
        return False
    is_capital = statement.property == properties.CAPITAL
    own = facts.edge(str(statement.value), properties.CAPITAL_OF).statements if is_capital else ()
    return not own or any(one.value == statement.subject for one in own)


def _in_past(step: Step, statement: Statement, facts: Facts) -> Verdict:
    if step.locating and statement.outranked and not statement.end:
        return Doubt.REFUTED
    if step.former is None or facts.has_ended(statement.subject):
        return Confirmed()
    if step.former is Former.VALUE:
        return Doubt.UNKNOWN
    is_todays = "place" in facts.categories(statement.subject) and facts.is_current(statement)
    return Doubt.UNKNOWN if is_todays and not _has_gone(step, statement, facts) else Confirmed()


def _has_gone(step: Step, statement: Statement, facts: Facts) -> bool:
    """Whether either end of the statement has ended or died."""
    ends = [one for one in (statement.subject, statement.value) if isinstance(one, str)]
    gone = [facts.has_ended(one) for one in ends]
    if step.answer == "person":
        gone += [
            s.value is not Blank.NONE for one in ends for s in facts.statements(one, properties.SIGNS_OF_END)
        ]
    return any(gone)


def _in_present(step: Step, statement: Statement, facts: Facts) -> Verdict:
    if _has_gone(step, statement, facts) or not facts.is_current(statement):
        return Doubt.REFUTED
    # Nobody marks the end of what nobody dated, so an undated club or owner may be long past.
    undated = step.time == "fleeting" and not (statement.preferred or statement.start)
    once = statement.moment is not None and step.answer != "quantity" and not statement.preferred
    return Doubt.UNKNOWN if undated or once else Confirmed()


def check_role(role: Role, statement: Statement, facts: Facts) -> Verdict:
    ends = (statement.subject, statement.value)
    holder, other = ends if role.of_subject else reversed(ends)
    verdict = check_kind(facts, role.kind, holder) if isinstance(holder, str) else Doubt.UNKNOWN
    if verdict is Doubt.UNKNOWN and statement.property in properties.OFFICE_OF_HOLDER:
        return check_office(role.kind, statement, facts)
    if verdict is not Doubt.UNKNOWN or not role.presumed:
        return verdict
    # A woman's spouse of unknown sex is not presumed to be her wife.
    alike = isinstance(other, str) and isinstance(check_kind(facts, role.kind, other), Confirmed)
    return Doubt.UNKNOWN if alike else Confirmed()


def _check_shared(shared: PropertyId, step: Step, statement: Statement, facts: Facts) -> Verdict:
    """Whether the other end has every value that the named end has for the property."""
    ends = (statement.subject, str(statement.value))
    named, other = (facts.edge(end, shared).statements for end in (ends if step.forward else reversed(ends)))
    is_shared = named and {one.value for one in named} <= {one.value for one in other}
    return Confirmed(named[:1]) if is_shared else Doubt.REFUTED
