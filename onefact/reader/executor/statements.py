"""Whether one statement counts for a join, given the join's tense and year and the step's role."""

from msgspec.structs import replace

from onefact.linking import is_called_former
from onefact.model import Blank, PropertyId, Statement
from onefact.reader.executor import properties
from onefact.reader.executor.dated import check_dated, held_in
from onefact.reader.executor.facts import Facts
from onefact.reader.executor.is_a import check_kind, is_kind
from onefact.reader.executor.offices import check_office
from onefact.reader.logic.findings import Confirmed, Doubt, TestResult
from onefact.reader.logic.forms import Dated, Former, Join, Role, Step
from onefact.reader.logic.kinds import ACROSS_WATER, LAND_NEIGHBOURS

_SEA_BORDER = "Q3089219"


def check_statement(
    join: Join, step: Step, statement: Statement, facts: Facts, *, naming_both: bool = False
) -> TestResult:
    """With `naming_both`, a claim names the value too, so the past tense need not pick one of several."""
    if naming_both and join.past is not False and not join.year:
        step = replace(step, time="changes", former=step.former if step.locating and join.past else None)
        join = replace(join, past=True)
    if not facts.may_be(statement.subject, step.subjects):
        return Doubt.REFUTED
    if any(isinstance(check_kind(facts, kind, statement.subject), Confirmed) for kind in step.never_of):
        return Doubt.REFUTED
    if step.property == properties.BORDERS and not _is_land_border(step, statement, facts):
        return Doubt.REFUTED
    timely = _check_time(join, step, _with_mirrored_end(statement, facts), facts)
    if naming_both and not join.past and _is_of_vanished_place(step, statement, facts):
        timely = Doubt.UNKNOWN if isinstance(timely, Confirmed) else timely
    role = check_role(step.role, statement, facts) if step.role else Confirmed()
    if step.shares:
        role = _check_shared(step.shares, step, statement, facts)
    if Doubt.REFUTED in (timely, role):
        return Doubt.REFUTED
    takes_parts = (join.accepts_parts or naming_both) and step.subject_values != "one" and not step.locating
    is_local = step.property != properties.OFFICE and properties.has_qualifier(
        statement, properties.JURISDICTION
    )
    if is_local or (statement.partial and not takes_parts):
        return Doubt.UNKNOWN
    if isinstance(timely, Confirmed) and isinstance(role, Confirmed):
        return Confirmed(timely.records + role.records)
    return Doubt.UNKNOWN


def _mirrors(statement: Statement, facts: Facts) -> list[Statement]:
    along = properties.MIRRORS.get(statement.property, ()) if isinstance(statement.value, str) else ()
    return [one for one in facts.statements(str(statement.value), along) if one.value == statement.subject]


def _with_mirrored_end(statement: Statement, facts: Facts) -> Statement:
    """A union's record may not say that a member has left, where the member's does."""
    is_open = statement.end is None and statement.property in properties.PARTS
    mirrors = _mirrors(statement, facts) if is_open else []
    has_left = mirrors and all(map(facts.is_over, mirrors))
    return statement._replace(end=mirrors[-1].end or Blank.UNKNOWN) if has_left else statement


def _is_land_border(step: Step, statement: Statement, facts: Facts) -> bool:
    """Not one at sea, by either side's statement or by the kind of country; nor one with an alliance."""
    own, other = statement.subject, str(statement.value)
    both = (statement, *_mirrors(statement, facts))
    if any(value == _SEA_BORDER for one in both for _, value in one.qualifiers):
        return False
    if facts.categories(other if step.forward else own) == {"organisation"}:
        return False
    if not any(is_kind(other, name, facts) for name in ("country", "territory")):
        return True
    for country, neighbour in ((own, other), (other, own)):
        if country in LAND_NEIGHBOURS and is_kind(own, "country", facts):
            return neighbour in LAND_NEIGHBOURS[country]
    is_island = any(is_kind(one, "island nation", facts) for one in (own, other))
    return not is_island and frozenset((own, other)) not in ACROSS_WATER


def _is_of_vanished_place(step: Step, statement: Statement, facts: Facts) -> bool:
    is_placing = step.locating or step.property in (*properties.PARTS, properties.PART_OF)
    ends = [one for one in (statement.subject, statement.value) if isinstance(one, str) and is_placing]
    return any(facts.has_ended(one) and "place" in facts.categories(one) for one in ends)


def _check_time(join: Join, step: Step, statement: Statement, facts: Facts) -> TestResult:
    if step.time != "fixed":
        if join.year:
            return held_in(
                join.year, statement, facts, began=join.began, lasting=_is_lasting(step, statement, facts)
            )
        return _in_past(step, statement, facts) if join.past else _in_present(step, statement, facts)
    if statement.outranked:
        # Another director's preferred rank does not take the film off this one's list.
        return Doubt.REFUTED if step.forward else Doubt.UNKNOWN
    if not join.year and not join.past and facts.is_over(statement):
        # Who has left a union is no member of it. Of what has ended, the present tense may mean any time.
        has_left = step.property in (*properties.PARTS, properties.PART_OF)
        return Doubt.REFUTED if has_left and not facts.has_ended(statement.subject) else Doubt.UNKNOWN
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


def _in_past(step: Step, statement: Statement, facts: Facts) -> TestResult:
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


def _in_present(step: Step, statement: Statement, facts: Facts) -> TestResult:
    if _has_gone(step, statement, facts) or not facts.is_current(statement):
        return Doubt.REFUTED
    if statement.preferred:
        return Confirmed()
    is_once = statement.moment is not None and step.answer != "quantity"
    is_stale = not statement.start and may_be_long_past(step, statement, facts)
    return Doubt.UNKNOWN if is_once or is_stale else Confirmed()


def may_be_long_past(step: Step, undated: Statement, facts: Facts) -> bool:
    """Nobody marks the end of what nobody dated: a club, a marriage, one of several mayors."""
    if step.time == "fleeting":
        return True
    if step.property not in properties.ONE_AT_A_TIME:
        return False
    current = filter(facts.is_current, facts.edge(undated.subject, step.property).statements)
    holder = facts.item(str(undated.value)) if step.answer == "person" else None
    return len({one.value for one in current}) > 1 or bool(holder and is_called_former(holder.description))


def check_role(role: Role, statement: Statement, facts: Facts) -> TestResult:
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


def _check_shared(shared: PropertyId, step: Step, statement: Statement, facts: Facts) -> TestResult:
    """Whether the other end has every value that the named end has for the property."""
    ends = (statement.subject, str(statement.value))
    named, other = (facts.edge(end, shared).statements for end in (ends if step.forward else reversed(ends)))
    is_shared = named and {one.value for one in named} <= {one.value for one in other}
    return Confirmed(named[:1]) if is_shared else Doubt.REFUTED
