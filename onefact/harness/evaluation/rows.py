"""A judged prediction, as manifests keep it: with no question text and no gold."""

import msgspec

from onefact.harness.evaluation.predictions import Prediction
from onefact.harness.scoring import Step


class Marks(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    scores: dict[str, bool]
    """Each scorer's verdict."""
    f1: float
    judged: bool
    chain: tuple[Step, ...] = ()
    """The places by which the rule overruled the scorer."""
    adjudicable: bool = True
    """False for a wrong answer that is only a string, and names no one item."""
    squad: tuple[bool, float] | None = None
    """Exact match and F1. Formats 1 and 2 have none."""


class Overlap(msgspec.Struct, frozen=True, kw_only=True):
    """How the values that were given meet the members that a list should hold."""

    given: int
    accepted: int
    found: int
    expected: int


class JudgedRow(Prediction, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    key: str
    """The question's `question_key`."""
    unanswerable: bool = False
    by_core: bool = False
    """The main system answered or refused, so the reader was not asked."""
    marks: Marks | None = None
    """None for a decline, an error, and the answer to a question that has no gold."""
    overlap: Overlap | None = None

    @property
    def right(self) -> bool:
        return self.marks is not None and self.marks.judged

    @property
    def accurate(self) -> bool | None:
        """To decline an unanswerable question is accurate too. None for an answer that has no verdict."""
        if self.answer and not self.marks:
            return None
        return self.right or (self.unanswerable and self.status == "declined")

    def overruled(self, scorer: str) -> bool:
        """Whether the rule changed the scorer's verdict on the reader's answer."""
        return self.marks is not None and not self.by_core and self.right != self.marks.scores.get(scorer)
