"""Executes `Holds`. A "yes" needs a statement, and a "no" a closed list or a statement that excludes it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from onefact.linking import has_surname, is_close
from onefact.model import ItemId, Statement, Time
from onefact.reader.executor import differences, figures, joins, properties
from onefact.reader.executor.checks import audit, check, unconfirmed
from onefact.reader.executor.facts import Facts, remembered
from onefact.reader.executor.is_a import is_kind
from onefact.reader.executor.lists import is_closed
from onefact.reader.executor.places import lies_only_partly, may_lie_overseas
from onefact.reader.executor.statements import check_statement
from onefact.reader.executor.weak_links import is_eclipsed
from onefact.reader.logic.findings import Audit, Chain, Confirmed, Doubt, Finding
from onefact.reader.logic.forms import (
    Const,
    Dated,
    From,
    Holds,
    In,
    IsA,
    Join,
    Named,
    Period,
    Step,
    Term,
    Test,
)
from onefact.reader.logic.kinds import ENDED_CLASSES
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


@remembered
def holds(facts: Facts, query: Holds, subject: Candidate | None) -> Finding | Problem:
    """`subject` is the bearer that the member stands for; None for a literal, or a name that is not known."""
    core, described = split(query.member)
    item = subject.item if subject else None
    about = audit(described, item, facts) if item else Audit()
    member = _party(facts, core)._replace(bearers=[subject] if subject else [])
    rulings = [(test, _rule(test, member, query.past, facts)) for test in query.tests]
    if about.failed:
        return unconfirmed(about.failed, item, ruled_out=bool(about.refuted))
    denied = next((ruling for _, ruling in rulings if ruling and not ruling.truth), None)
    open_test = next((test for test, ruling in rulings if not ruling), None)
    # Beside an open link, a name that is denied may be only part of a longer one: "Twist and Shout".
    if open_test and (not denied or isinstance(open_test, In)):
        ruled_out = item is not None and any(_cannot_pass(test, item, facts) for test in query.tests)
        node = open_test.term if isinstance(open_test, In) else open_test
        return Problem(Cause.UNDECIDED, node, item, (), ruled_out)
    records = denied.records if denied else tuple(s for _, one in rulings if one for s in one.records)
    truth = (denied is None) != query.negated
    return Finding(truth, records + about.records, True, kind="yes_no", subject=item or "")


def may_lie_there(query: Holds, subject: Candidate | None, facts: Facts) -> bool:
    """Whether a namesake, however obscure, is in the same country as the region that it is said to lie in."""
    placing = [test.term for test in query.tests if isinstance(test, In) and test.term.steps[0].locating]
    regions = [item for join in placing for item in _party(facts, join.of).items[:1]]
    own, other = (
        {statement.value for item in items for statement in facts.described(item, COUNTRY)}
        for items in ([subject.item] if subject else [], regions)
    )
    return not own.isdisjoint(other)


def _cannot_pass(test: Test, item: ItemId, facts: Facts) -> bool:
    """Whether the item is of no category that could stand in the relation."""
    if isinstance(test, IsA) and test.head and test.head.category:
        return not facts.may_be(item, (test.head.category,))
    if isinstance(test, In):
        turned = tuple(replace(step, forward=not step.forward) for step in test.term.steps)
        return not joins.can_have(Join(turned, test.term.of), item, facts)
    return False


@remembered
def _party(facts: Facts, term: Term) -> Party:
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


def _rule(test: Test, member: Party, past: bool | None, facts: Facts) -> Ruling | None:
    if isinstance(test, In):
        other = _party(facts, test.term.of)
        other = other._replace(doubted=[*other.doubted, *_unlikely(facts, test.term, bool(member.literal))])
        sides = [(step, *((other, member) if step.forward else (member, other))) for step in test.term.steps]
        links = [link for side in sides for link in _links(test.term, *side, facts)]
        if shown := next(filter(None, links), None):
            return None if _is_stale(shown[0], test.term, member, other, facts) else Ruling(True, shown)
        return None if links else _exclusion(test.term, member, other, facts)
    if not member.bearers:
        return None
    item = member.bearers[0].item
    verdict = check(facts, test, item)
    if not isinstance(verdict, Confirmed):
        return _denial(test, member, facts) if verdict is Doubt.REFUTED else None
    is_gone = past is False and isinstance(test, IsA) and _is_no_longer(verdict.records, item, facts)
    return None if is_gone or _is_loose(test, verdict.records, item, facts) else Ruling(True, verdict.records)


def _is_stale(link: Statement, join: Join, member: Party, other: Party, facts: Facts) -> bool:
    """Whether a city still calls itself the capital of a country whose own record names another."""
    own = tuple(step for step in join.steps if step.forward)
    is_mirrored = link.property not in {step.property for step in own} and not link.start
    changes = bool(own) and all(step.time != "fixed" and not step.locating for step in own)
    return is_mirrored and changes and bool(_exclusion(replace(join, steps=own), member, other, facts))


@remembered
def _unlikely(facts: Facts, join: Join, is_literal: bool) -> list[ItemId]:
    """The bearers of a claim's second name that nobody would mean by it."""
    named = _party(facts, join.of)
    able = [one for one in named.bearers if joins.can_have(join, one.item, facts)]
    # A date or a figure singles nobody out.
    is_alone = is_literal and not named.description
    return [
        one.item
        for one in able[1:]
        if is_eclipsed(one, able[0], named.key, join.past, facts) or (is_alone and not is_close(one, able[0]))
    ]


def _is_loose(test: Test, records: Chain, item: ItemId, facts: Facts) -> bool:
    """Birth in France does not prove one French. Nor is Finnish Swedish, for being spoken in Sweden."""
    return isinstance(test, From) and (
        records[0].property in properties.ROOTS or "concept" in facts.categories(item)
    )


def _is_no_longer(records: Chain, item: ItemId, facts: Facts) -> bool:
    """Whether the item only was of the kind. People go on saying that the Beatles are a band."""
    if any(map(facts.is_over, records)):
        return True
    says_so = any(record.value in ENDED_CLASSES for record in records)
    return facts.has_ended(item) and not says_so and not is_kind(item, "band", facts)


def _denial(test: Test, member: Party, facts: Facts) -> Ruling | None:
    """A refuted date, or a person taken for a place. Most refutations only set a namesake aside."""
    item = member.bearers[0].item
    if isinstance(test, Dated) and test.properties:
        stated = facts.statements(item, test.properties)
        claimed = Const((Period(Time(test.first), Time(test.last)),))
        is_other = all(
            figures.is_other(claimed, one, Step(property=one.property, forward=True)) for one in stated
        )
        return Ruling(False, tuple(stated)) if is_other else None
    # Works and firms are named for people, and one word may be anyone's surname.
    if isinstance(test, IsA) and test.head and " " in member.key:
        sides = {test.head.category, *facts.categories(item)} - {"mountain"}
        return Ruling(False, facts.described(item, INSTANCE_OF)) if sides == {"person", "place"} else None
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
            doubts = [
                subject in subjects.doubted or value in values.doubted,
                lies_only_partly((statement, *onward) if step.locating else onward, facts),
                values.literal and statement.outranked and step.time == "fixed",
                may_lie_overseas((statement, *onward), facts),
            ]
            is_of_other_time = verdict is Doubt.REFUTED and (facts.is_over(statement) or join.year)
            if isinstance(verdict, Confirmed) and not any(doubts):
                described = subjects.evidence.get(subject, ()) + values.evidence.get(value or "", ())
                yield statement, *onward, *verdict.records, *described
            elif not is_of_other_time:
                yield ()


def _match(
    step: Step, statement: Statement, values: Party, facts: Facts
) -> tuple[ItemId | None, Chain] | None:
    """The claimed item that the statement's value is, lies in or is a kind of, and the way there."""
    value = statement.value
    if values.literal:
        return (None, ()) if figures.is_same(values.literal, value, step) else None
    if not isinstance(value, str):
        return None
    if value in values.items or (step.answer in ("person", "agent") and _is_surnamed(value, values, facts)):
        return value, ()
    if step.lifts:
        around = [(one, chain) for one, chain in facts.places(value).items() if one in values.items]
        return min(around, key=lambda pair: pair[0] in values.doubted, default=None)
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
    if values.literal and "mountain" in facts.categories(subject):
        # A mountain's height is its elevation, so it needs only one of the two.
        steps = [step for step in steps if facts.edge(subject, step.property).statements] or steps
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
        is_outdated = step.time != "fixed" and not facts.is_current(statement)
        return () if is_outdated or figures.is_other(values.literal, statement, step) else None
    if not isinstance(value, str):
        return None
    is_border = step.symmetric and step.answer == "place"
    if is_border and not all(differences.is_peer(statement.subject, one, facts) for one in likely):
        return None
    mirrored = [
        s for one in values.items for s in facts.statements(one, properties.MIRRORS.get(step.property, ()))
    ]
    if any(one.value == statement.subject and not facts.is_over(one) for one in mirrored):
        return None
    if not step.lifts:
        verdicts = [differences.is_other_item(value, one, values.key, facts) for one in likely]
        return () if all(verdicts) else None
    # Borders move: a town now abroad may have been in the person's own country at the time.
    homelands = {one.value for one in facts.statements(statement.subject, properties.NATIONALITY)}
    is_then = step.time == "fixed" and any(
        differences.is_or_was(str(homeland), one, facts) for homeland in homelands for one in likely
    )
    may_have_held = is_then and any(differences.may_share_continent(value, one, facts) for one in likely)
    return None if may_have_held else _outside(value, values, facts)


def _outside(place: ItemId, claimed: Party, facts: Facts) -> Chain | None:
    """The statements that put a place outside every likely bearer of the claimed name that is a place."""
    places = [one for one in claimed.bearers if facts.may_be(one.item, ("place",))]
    chains = [differences.lies_apart(place, one.item, facts) for one in places if is_close(one, places[0])]
    is_meant = places and is_close(places[0], claimed.bearers[0])
    return chains[0] if is_meant and None not in chains else None
