"""Checks the title of a head of state or government by the office that the place itself names."""

from onefact.linking import class_key
from onefact.model import ItemId, Statement
from onefact.reader.executor import properties
from onefact.reader.executor.dated import year_of
from onefact.reader.executor.facts import Facts
from onefact.reader.executor.is_a import check_sex
from onefact.reader.logic.findings import Confirmed, Doubt, TestResult
from onefact.reader.logic.kinds import Kind
from onefact.sources.protocol import SUBCLASS_OF

_RECENT_YEARS = 40
_HEAD_CLASSES = {"P35": "Q48352", "P6": "Q2285706"}


def check_office(kind: Kind, head: Statement, facts: Facts) -> TestResult:
    """Whether the holder's office is of that kind: Denmark's head of state is no president."""
    naming = properties.OFFICE_OF_HOLDER[head.property]
    offices = [(s.value, s) for s in facts.edge(head.subject, naming).statements if facts.is_current(s)]
    if not offices:
        # An office may name the place instead, and say which head it is.
        offices = [
            (s.subject, s)
            for s in facts.edge(head.subject, properties.JURISDICTION, inverse=True).statements
            if _HEAD_CLASSES[head.property] in _superclasses(s.subject, facts)
            and not facts.has_ended(s.subject)
        ]
    named = [(office, s) for office, s in offices if isinstance(office, str) and facts.label(office)]
    fitting = [
        statement
        for office, statement in named
        if class_key(facts.label(office)) == kind.name or kind.occupations & _superclasses(office, facts)
    ]
    if not named or not (facts.is_current(head) or _existed(named[0][0], head, facts)):
        return Doubt.UNKNOWN
    if not fitting:
        return Doubt.REFUTED
    # The office of a monarch does not say whether a king or a queen holds it.
    sex = check_sex(kind, str(head.value), facts) if kind.sexes else Confirmed()
    if isinstance(sex, Doubt):
        return sex
    return Confirmed((fitting[0], *sex.records)) if len(named) == 1 else Doubt.UNKNOWN


def _existed(office: ItemId, head: Statement, facts: Facts) -> bool:
    """Whether today's office was there when an earlier holder began. An undated one counts as decades old."""
    began, founded = year_of(head.start), facts.edge(office, properties.INCEPTION).statements
    since = year_of(founded[0].value) if founded else facts.today.year - _RECENT_YEARS
    return began is not None and since is not None and since <= began


def _superclasses(office: ItemId, facts: Facts) -> set[object]:
    return {statement.value for statement in facts.described(office, SUBCLASS_OF)}
