"""A judged prediction, as manifests keep it: with no question text and no gold."""

from typing import Literal

import msgspec

from onefact.harness.evaluation.predictions import Prediction, Value
from onefact.harness.scoring import Step
from onefact.model import Record
from onefact.model.results import AnswerKind


class Marks(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    scores: dict[str, bool]
    """Each scorer's verdict."""
    f1: float
    judged: bool
    chain: tuple[Step, ...] = ()
    """The places by which the rule overruled the scorer."""
    adjudicable: bool = True
    """False for a wrong answer that is only a string, and names no one item."""


class Overlap(msgspec.Struct, frozen=True, kw_only=True):
    """How the values that were given meet the members that a list should hold."""

    given: int
    accepted: int
    found: int
    expected: int


class Row(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    key: str
    """The question's `text_key`."""
    status: Literal["answered", "declined", "error"]
    answer: str | None = None
    answer_id: str | None = None
    records: tuple[Record, ...] = ()
    reason: str | None = None
    kind: AnswerKind = "value"
    values: tuple[Value, ...] = ()
    confidence: float | None = None
    ranked: bool = False
    unanswerable: bool = False
    by_core: bool = False
    """The main system answered or refused, so the reader was not asked."""
    marks: Marks | None = None
    """None for a decline, an error, and the answer to a question that has no gold."""
    overlap: Overlap | None = None

    @property
    def right(self) -> bool:
        return self.marks is not None and self.marks.judged

    def overruled(self, scorer: str) -> bool:
        """Whether the rule changed the scorer's verdict on the reader's answer."""
        return self.marks is not None and not self.by_core and self.right != self.marks.scores.get(scorer)

    def prediction(self) -> Prediction:
        return Prediction(
            status=self.status,
            answer=self.answer,
            answer_id=self.answer_id,
            records=self.records,
            reason=self.reason,
            kind=self.kind,
            values=self.values,
            confidence=self.confidence,
            ranked=self.ranked,
        )
