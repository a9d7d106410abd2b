"""How a reading ends: in a finding, or at a stop."""

from dataclasses import dataclass

from onefact.model import ItemId, Reason, Value
from onefact.reader.facts import Chain
from onefact.reader.parse import Parse
from onefact.sources import Candidate


@dataclass(frozen=True, slots=True)
class Finding:
    value: Value
    records: Chain
    text: str | None = None
    """The answer, where it is not the value's label."""
    corroborated: bool = False
    """Whether another name or a year bears out the choice of subject."""


@dataclass(frozen=True, slots=True)
class Stop:
    reason: Reason
    detail: str
    ruled_out: bool = False
    """Whether the facts show that this is not the thing meant, so that it is no rival to its namesakes."""


@dataclass(frozen=True, slots=True)
class Reading:
    """A parse, with one item as its subject; or with none, if it stopped before any was chosen."""

    parse: Parse
    subject: Candidate | None
    outcome: Finding | Stop
    rivals: tuple[Candidate, ...] = ()

    @property
    def item(self) -> ItemId | None:
        return self.subject.item if self.subject else None
