"""A judged prediction, as manifests keep it: with no question text and no gold."""

from collections.abc import Mapping, Sequence
from typing import Literal

import msgspec

from onefact.harness.digests import text_key
from onefact.harness.evaluation.predictions import Prediction
from onefact.harness.questions import Question
from onefact.harness.scoring import Attempt, Judging, Node, Step
from onefact.harness.scoring.facts import fetch_nodes, link_unique
from onefact.harness.scoring.judging import STANDARD_SCORERS
from onefact.harness.scoring.triviaqa import triviaqa_f1
from onefact.model import Record
from onefact.sources import Source


class Marks(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    scores: dict[str, bool]
    """Each scorer's verdict."""
    f1: float
    judged: bool
    chain: tuple[Step, ...] = ()
    """The places by which the rule overruled the scorer."""
    adjudicable: bool = True
    """False for a wrong answer that is only a string, and names no one item."""


class Row(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    key: str
    """The question's `text_key`."""
    status: Literal["answered", "declined", "error"]
    answer: str | None = None
    answer_id: str | None = None
    records: tuple[Record, ...] = ()
    reason: str | None = None
    by_core: bool = False
    """The main system answered or refused, so the reader was not asked."""
    marks: Marks | None = None
    """None for a decline, an error, and the answer to a question that has no gold."""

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
        )


def judge_batch(
    batch: Sequence[tuple[Question, Prediction]], judging: Judging, source: Source | None
) -> list[Row]:
    """Judge predictions, in two rounds of reading from `source`."""
    scorable = [(q, p) for q, p in batch if p.answer and q.has_gold]
    linked = link_unique(source, {p.answer for _, p in scorable if p.answer and _is_bare(p)})
    items = {p.answer_id for _, p in scorable if p.answer_id} | set(linked.values())
    nodes = fetch_nodes(source, items.union(*(q.gold_ids for q, _ in scorable if not q.golds)))
    return [
        Row(
            id=question.id,
            key=text_key(question.text),
            status=prediction.status,
            answer=prediction.answer,
            answer_id=prediction.answer_id,
            records=prediction.records,
            reason=prediction.reason,
            marks=_mark(question, prediction, linked, nodes, judging),
        )
        for question, prediction in batch
    ]


def _is_bare(prediction: Prediction) -> bool:
    """A date or quantity of the reader's has no id either, but it has records."""
    return prediction.answer_id is None and not prediction.records


def _mark(
    question: Question,
    prediction: Prediction,
    linked: Mapping[str, str],
    nodes: Mapping[str, Node],
    judging: Judging,
) -> Marks | None:
    if not (prediction.answer and question.has_gold):
        return None
    item = linked.get(prediction.answer) if _is_bare(prediction) else prediction.answer_id
    golds = question.golds
    if not golds:
        labels = [label for key in question.gold_ids if key in nodes and (label := nodes[key].label)]
        golds = (*labels, *question.gold_ids, *([prediction.answer] if item in question.gold_ids else []))
    attempt = Attempt(
        question=question.text, answer=prediction.answer, golds=golds, answer_id=item, nodes=nodes
    )
    scored, verdict = judging(attempt)
    scores = {name: bool(scorer(attempt)) for name, scorer in STANDARD_SCORERS.items()}
    unknown = item not in nodes and (item is not None or _is_bare(prediction))
    return Marks(
        scores=scores | {judging.scorer.name: scored},
        f1=round(triviaqa_f1(attempt), 6),
        judged=verdict.right,
        chain=verdict.chain if verdict and not scored else (),
        adjudicable=verdict.right or judging.rule is None or not unknown,
    )
