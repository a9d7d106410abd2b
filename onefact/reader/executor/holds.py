"""Executes `Holds`. A "yes" needs a statement, and a "no" a closed list or a statement that excludes it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from onefact.linking import has_surname, is_close
from onefact.model import ItemId, Statement, Time
from onefact.reader.executor import differences, joins, properties
from onefact.reader.executor.checks import audit, check, unconfirmed
from onefact.reader.executor.facts import Facts
from onefact.reader.executor.lists import is_closed
from onefact.reader.executor.places import CONTINENTS, lies_only_partly, may_lie_overseas
from onefact.reader.executor.statements import check_statement
from onefact.reader.logic.findings import Chain, Confirmed, Doubt, Finding
from onefact.reader.logic.forms import Const, Dated, From, Holds, In, IsA, Join, Named, Step, Term, Test
from onefact.reader.logic.problems import Cause, Problem
from onefact.reader.logic.traversal import split
from onefact.sources import Candidate
from onefact.sources.protocol import COUNTRY, INSTANCE_OF, SUBCLASS_OF


class Ruling(NamedTuple):
    truth: bool
    records: Chain


class Party(NamedTuple):
    """One side of a claim: the bearers of a name that fit its description, or a date or a figure."""

    bearers: Sequence[Candidate] = ()
    key: str = ""
    literal: Const | None = None
    plain: bool = True
    doubted: Sequence[ItemId] = ()
    """Bearers whose description is neither confirmed nor refuted."""
    evidence: dict[ItemId, Chain] = {}  # noqa: RUF012
    description: tuple[Test, ...] = ()

    @property
    def items(self) -> list[ItemId]:
        return [bearer.item for bearer in self.bearers]


def holds(query: Holds, subject: Candidate | None, facts: Facts) -> Finding | Problem:
    """`subject` is the bearer that the member stands for; None for a literal, or a name that is not known."""
    core, described = split(query.member)
    item = subject.item if subject else None
    about = audit(described, item, facts) if item else None
    member = _party(core, facts)._replace(bearers=[subject] if subject else [])
    rulings = [(test, _rule(test, member, facts)) for test in query.tests]
    if about and about.failed:
        return unconfirmed(about.failed, item, ruled_out=bool(about.refuted))
    denied = next((ruling for _, ruling in rulings if ruling and not ruling.truth), None)
    open_test = next((test for test, ruling in rulings if not ruling), None)
    # Beside an open link, a name that is denied may be only part of a longer one: "Twist and Shout".
    if open_test and (not denied or isinstance(open_test, In)):
        ruled_out = item is not None and any(_cannot_pass(test, item, facts) for test in query.tests)
        return Problem(
            Cause.UNDECIDED, open_test.term if isinstance(open_test, In) else open_test, item, (), ruled_out
        )
    records = denied.records if denied else tuple(s for _, one in rulings if one for s in one.records)
    truth = (denied is None) != query.negated
    return Finding(truth, records + (about.records if about else ()), True, kind="yes_no", subject=item or "")


def may_lie_there(query: Holds, subject: Candidate | None, facts: Facts) -> bool:
    """Whether a namesake, however obscure, is in the same country as the region that it is said to lie in."""
    placing = [test.term for test in query.tests if isinstance(test, In) and test.term.steps[0].locating]
    regions = [item for join in placing for item in _party(join.of, facts).items[:1]]
    own, other = (
        {statement.value for item in items for statement in facts.described(item, COUNTRY)}
        for items in ([subject.item] if subject else [], regions)
    )
    return not own.isdisjoint(other)


def _cannot_pass(test: Test, item: ItemId, facts: Facts) -> bool:
    """Whether the item is of no category that could stand in the relation."""
    if isinstance(test, In):
        turned = tuple(
            Step(
                property=s.property,
                forward=not s.forward,
                answer=s.answer,
                owners=s.owners,
                subjects=s.subjects,
            )
            for s in test.term.steps
        )
        return not joins.can_have(Join(turned, test.term.of), item, facts)
    return False


def _party(term: Term, facts: Facts) -> Party:
    core, tests = split(term)
    if not isinstance(core, Named):
        return Party(literal=core if isinstance(core, Const) else None)
    audits = {one: audit(tests, one, facts) for one in core.items}
    return Party(
        [one for one in core.candidates if not audits[one.item].refuted],
        core.key,
        plain=core.plain,
        doubted=[one for one, result in audits.items() if result.unknown],
        evidence={one: result.records for one, result in audits.items()},
        description=tuple(tests),
    )


def _rule(test: Test, member: Party, facts: Facts) -> Ruling | None:
    if isinstance(test, In):
        other = _party(test.term.of, facts)
        sides = [(step, *((other, member) if step.forward else (member, other))) for step in test.term.steps]
        links = [link for side in sides for link in _links(test.term, *side, facts)]
        if shown := next(filter(None, links), None):
            return Ruling(True, shown)
        return None if links else _exclusion(test.term, member, other, facts)
    if not member.bearers:
        return None
    item = member.bearers[0].item
    verdict = check(facts, test, item)
    if isinstance(verdict, Confirmed):
        # Being born in France is a fair reason to be described as French, but does not make it a fact.
        # Nor is Finnish Swedish, for being spoken in Sweden.
        is_loose = isinstance(test, From) and (
            verdict.records[0].property in properties.ROOTS or "concept" in facts.categories(item)
        )
        return None if is_loose else Ruling(True, verdict.records)
    return _denial(test, item, facts) if verdict is Doubt.REFUTED else None


def _denial(test: Test, item: ItemId, facts: Facts) -> Ruling | None:
    """A refuted date, or a class of quite another category. Most refutations only set a namesake aside."""
    if isinstance(test, Dated) and test.properties:
        stated = facts.statements(item, test.properties)
        hedged = any(key in properties.HEDGES for statement in stated for key, _ in statement.qualifiers)
        dates = [statement.value for statement in stated if isinstance(statement.value, Time)]
        is_near = not all(
            differences.is_other_date(Time(year), date) for year in (test.first, test.last) for date in dates
        )
        return None if hedged or is_near else Ruling(False, tuple(stated))
    if isinstance(test, IsA) and test.head and test.head.category and (known := facts.categories(item)):
        is_person, asks_person = known == {"person"}, test.head.category == "person"
        if (
            is_person != asks_person
            and "character" not in {*known, test.head.category}
            and "concept" not in known
        ):
            return Ruling(False, facts.described(item, INSTANCE_OF))
    return None


def _links(join: Join, step: Step, subjects: Party, values: Party, facts: Facts) -> Iterator[Chain]:
    """The records of each statement that links the two sides, or () for one that only may."""
    for subject in subjects.items:
        if step.locating and not subjects.key and subject in values.items:
            yield facts.described(subject, INSTANCE_OF)[:1]
        for statement in facts.edge(subject, step.property).statements:
            match = _match(step, statement, values, facts)
            if match is None or not facts.may_be(subject, step.subjects):
                continue
            value, onward = match
            verdict = check_statement(join, step, statement, facts, naming_both=True)
            is_sure = subject not in subjects.doubted and value not in values.doubted
            is_sure &= not lies_only_partly((statement, *onward) if step.locating else onward, facts)
            is_sure &= not (values.literal and statement.outranked and step.time == "fixed")
            if (
                isinstance(verdict, Confirmed)
                and is_sure
                and not may_lie_overseas((statement, *onward), facts)
            ):
                described = subjects.evidence.get(subject, ()) + values.evidence.get(value or "", ())
                yield statement, *onward, *verdict.records, *described
            elif verdict is not Doubt.REFUTED or not (facts.is_over(statement) or join.year):
                yield ()


def _match(
    step: Step, statement: Statement, values: Party, facts: Facts
) -> tuple[ItemId | None, Chain] | None:
    """The claimed item that the statement's value is, lies in or is a kind of, and the way there."""
    value = statement.value
    if values.literal:
        return (None, ()) if differences.is_same_literal(values.literal, value) else None
    if not isinstance(value, str):
        return None
    if value in values.items or (step.answer in ("person", "agent") and _is_surnamed(value, values, facts)):
        return value, ()
    if step.lifts:
        return next(((one, chain) for one, chain in facts.places(value).items() if one in values.items), None)
    wider = facts.described(value, SUBCLASS_OF) if step.property in properties.BY_SUBCLASS else ()
    return next(((str(up.value), (up,)) for up in wider if up.value in values.items), None)


def _is_surnamed(item: ItemId, party: Party, facts: Facts) -> bool:
    """Whether the party's name is this person's surname, and all else that is said of it fits them."""
    return (
        bool(party.key)
        and has_surname(facts.label(item), party.key)
        and "person" in facts.categories(item)
        and not audit(party.description, item, facts).failed
    )


def _exclusion(join: Join, member: Party, other: Party, facts: Facts) -> Ruling | None:
    """A "no", if the record of every likely bearer on one side rules the other side out."""
    for forward, subjects, values in ((True, other, member), (False, member, other)):
        steps = [step for step in join.steps if step.forward == forward]
        if any(step.locating for step in join.steps):
            steps = [step for step in steps if step.locating]
        able = [one for one in subjects.bearers if _applicable(steps, one.item, facts)]
        likely = [one.item for one in able if is_close(one, able[0])]
        chains = [_excluded(join, _applicable(steps, item, facts), item, values, facts) for item in likely]
        is_sure = (
            subjects.plain and not {*likely} & {*subjects.doubted} and _could_be_value(steps, values, facts)
        )
        if chains and all(chains) and is_sure:
            return Ruling(False, tuple(record for chain in chains if chain for record in chain))
    return None


def _could_be_value(steps: Sequence[Step], values: Party, facts: Facts) -> bool:
    """Whether the claim names one value of the right sort. In "directed by an American" it does not."""
    if values.literal:
        return True
    if not values.bearers or values.bearers[0].item in values.doubted:
        return False
    if all(step.answer == "thing" for step in steps):
        return True
    fitting = {category for step in steps for category in joins.CATEGORIES_OF_VALUES.get(step.answer, ())}
    return values.plain and any(
        facts.may_be(one.item, fitting) for one in values.bearers if is_close(one, values.bearers[0])
    )


def _applicable(steps: Sequence[Step], item: ItemId, facts: Facts) -> list[Step]:
    return [step for step in steps if facts.may_be(item, step.subjects or step.owners)]


def _excluded(
    join: Join, steps: Sequence[Step], subject: ItemId, values: Party, facts: Facts
) -> Chain | None:
    """The statements by which the subject has only other values than the claimed one."""
    likely = [one.item for one in values.bearers if is_close(one, values.bearers[0])]
    if steps[0].locating:
        is_dated = (join.past or join.year) and "place" in facts.categories(subject)
        return None if is_dated else _outside(subject, values, facts)
    records: Chain = ()
    for step in steps:
        stated = facts.edge(subject, step.property).statements
        verdicts = [check_statement(join, step, one, facts, naming_both=True) for one in stated]
        holding = [
            one for one, verdict in zip(stated, verdicts, strict=True) if isinstance(verdict, Confirmed)
        ]
        is_sometime = join.past and not join.year and step.time != "fixed"
        if is_sometime or not holding or not is_closed(step, subject, facts):
            return None
        for statement in stated if values.literal else holding:
            apart = _differs(step, statement, values, likely, facts)
            if apart is None:
                return None
            records += (statement, *apart) if statement in holding else ()
    return records


def _differs(
    step: Step, statement: Statement, values: Party, likely: list[ItemId], facts: Facts
) -> Chain | None:
    value = statement.value
    if values.literal:
        is_other = differences.is_other_literal(values.literal, statement, changes=step.time != "fixed")
        if step.earliest and differences.may_be_later_release(values.literal, value):
            return None
        return () if is_other or (step.time != "fixed" and not facts.is_current(statement)) else None
    if not isinstance(value, str):
        return None
    is_border = step.symmetric and step.answer == "place"
    if is_border and not all(differences.is_peer(statement.subject, one, facts) for one in likely):
        return None
    if not step.lifts:
        return () if all([differences.is_other_item(value, one, facts) for one in likely]) else None  # noqa: C419
    # Borders move: a town now abroad may have been in the person's own country at the time.
    homelands = {one.value for one in facts.statements(statement.subject, properties.NATIONALITY)}
    is_then = step.time == "fixed" and any(
        differences.is_or_was(str(homeland), one, facts) for homeland in homelands for one in likely
    )
    return None if is_then and _may_have_held(value, likely, facts) else _outside(value, values, facts)


def _may_have_held(place: ItemId, countries: list[ItemId], facts: Facts) -> bool:
    """Whether one of the countries shares a continent with the place, or either's is not known."""
    own, *others = ({one for one in facts.places(item) if one in CONTINENTS} for item in (place, *countries))
    return not own or any(not other or own & other for other in others)


def _outside(place: ItemId, claimed: Party, facts: Facts) -> Chain | None:
    """The statements that put a place outside every likely bearer of the claimed name that is a place."""
    places = [one for one in claimed.bearers if facts.may_be(one.item, ("place",))]
    chains = [differences.lies_apart(place, one.item, facts) for one in places if is_close(one, places[0])]
    is_meant = places and is_close(places[0], claimed.bearers[0])
    return chains[0] if is_meant and None not in chains else None
