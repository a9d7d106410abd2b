"""Whether one statement counts for a join, given the join's tense and year and the step's role."""

from onefact.model import Blank, Statement
from onefact.reader.executor import properties
from onefact.reader.executor.dated import check_dated, held_in
from onefact.reader.executor.facts import Facts
from onefact.reader.executor.is_a import check_kind
from onefact.reader.executor.values import Confirmed, Doubt, Verdict
from onefact.reader.forms import Dated, Former, Join, Role, Step


def check_statement(join: Join, step: Step, statement: Statement, facts: Facts) -> Verdict:
    if not facts.may_be(statement.subject, step.subjects):
        return Doubt.REFUTED
    timely = _check_time(join, step, statement, facts)
    role = _check_role(step.role, statement, facts) if step.role else Confirmed()
    if timely is Doubt.REFUTED or role is Doubt.REFUTED:
        return Doubt.REFUTED
    if isinstance(timely, Confirmed) and isinstance(role, Confirmed) and not statement.partial:
        return Confirmed(timely.records + role.records)
    return Doubt.UNKNOWN


def _check_time(join: Join, step: Step, statement: Statement, facts: Facts) -> Verdict:
    if step.time != "fixed":
        if join.year:
            return held_in(join.year, statement, facts, began=join.began)
        return _in_past(step, statement, facts) if join.past else _in_present(step, statement, facts)
    if statement.outranked:
        return Doubt.REFUTED
    if not join.year:
        return Confirmed()
    if statement.moment or not step.dated_by:
        return held_in(join.year, statement, facts, began=True)
    return check_dated(Dated(join.year.first, join.year.last, step.dated_by), statement.subject, facts)


def _in_past(step: Step, statement: Statement, facts: Facts) -> Verdict:
    if step.former is None or facts.has_ended(statement.subject):
        return Confirmed()
    if step.former is Former.OWNER:
        is_todays = "place" in facts.categories(statement.subject) and facts.is_current(statement)
        return Doubt.UNKNOWN if is_todays else Confirmed()
    return Doubt.UNKNOWN


def _in_present(step: Step, statement: Statement, facts: Facts) -> Verdict:
    ends = [one for one in (statement.subject, statement.value) if isinstance(one, str)]
    gone = [facts.has_ended(one) for one in ends]
    if step.answer == "person":
        gone += [
            s.value is not Blank.NONE for one in ends for s in facts.edge(one, properties.DIED).statements
        ]
    if any(gone) or not facts.is_current(statement):
        return Doubt.REFUTED
    # Nobody marks the end of what nobody dated, so an undated club or owner may be long past.
    undated = step.time == "fleeting" and not (statement.preferred or statement.start)
    once = statement.moment is not None and step.answer != "quantity" and not statement.preferred
    return Doubt.UNKNOWN if undated or once else Confirmed()


def _check_role(role: Role, statement: Statement, facts: Facts) -> Verdict:
    ends = (statement.subject, statement.value)
    holder, other = ends if role.of_subject else reversed(ends)
    verdict = check_kind(facts, role.kind, holder) if isinstance(holder, str) else Doubt.UNKNOWN
    if verdict is not Doubt.UNKNOWN or not role.presumed:
        return verdict
    # A woman's spouse of unknown sex is not presumed to be her wife.
    alike = isinstance(other, str) and isinstance(check_kind(facts, role.kind, other), Confirmed)
    return Doubt.UNKNOWN if alike else Confirmed()
