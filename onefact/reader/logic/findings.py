"""What evaluating a term, checking a test and executing a query give."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple, Protocol, TypeAlias

from onefact.model import Item, ItemId, Statement, Value
from onefact.model.results import AnswerKind
from onefact.reader.logic.forms import Step, Test
from onefact.reader.logic.problems import Problem
from onefact.sources import Candidate

DESCRIPTION = "description"
"""Stands in a record where a property's id would."""

Chain: TypeAlias = tuple[Statement, ...]
"""The statements that show something, in the order in which they were followed."""


class Known(Protocol):
    """What a result may read of the facts. One that is not at hand reads as absent, and is fetched."""

    def item(self, item: ItemId) -> Item | None: ...

    def label(self, item: ItemId) -> str | None: ...

    def sitelinks(self, item: ItemId) -> int: ...


class Confirmed(NamedTuple):
    records: Chain = ()


class Doubt(Enum):
    REFUTED = auto()
    """A statement says otherwise, so the value is out of the running."""
    UNKNOWN = auto()
    """No statement says either way, so the value can neither answer nor be ruled out."""


TestResult: TypeAlias = Confirmed | Doubt


class Audit(NamedTuple):
    """The verdicts on several tests: the records of those confirmed, and the first of each other kind."""

    records: Chain = ()
    refuted: Test | None = None
    unknown: Test | None = None

    @property
    def failed(self) -> Test | None:
        return self.refuted or self.unknown


class Member(NamedTuple):
    """One value of a join."""

    value: Value
    records: Chain
    step: Step
    certain: bool = True
    """False if it may belong, but no statement says so for the time, the kind or the whole."""
    audit: Audit = Audit()

    def given(self, verdict: TestResult) -> "Member":
        """With the records of a confirmed test, or else as uncertain."""
        if isinstance(verdict, Confirmed):
            return self._replace(records=self.records + verdict.records) if verdict.records else self
        return self._replace(certain=False)


class Years(NamedTuple):
    """An age or a duration, which rough dates may leave open by a year."""

    least: int
    most: int


class Finding(NamedTuple):
    """A query's answer."""

    value: Value | bool | Years | tuple[Value, ...]
    records: Chain
    corroborated: bool = False
    """Another name or a year bears out the choice of subject."""
    demonym: Value | None = None
    statement: Statement | None = None
    """The one that gives the value."""
    subject: ItemId = ""
    kind: AnswerKind = "value"
    members: tuple[Member, ...] = ()
    closed: bool | None = None


class Attempt(NamedTuple):
    """The outcome of a query with one namesake as its subject, or with none."""

    subject: Candidate | None
    outcome: Finding | Problem
    rivals: tuple[Candidate, ...] = ()
    tried: Sequence["Attempt"] = ()
    """The attempt for each namesake."""
    steps: Sequence["Attempt"] = ()
    """The attempts for the earlier steps of a chain, or for the operands of a comparison."""
