"""Judges predictions: one value, a list member by member, or a yes/no or a count as a whole."""

import re
from collections.abc import Sequence
from decimal import Decimal, InvalidOperation

from msgspec.structs import replace

from onefact.harness.digests import question_key
from onefact.harness.evaluation.predictions import DONT_KNOW, Prediction, ScoredValue
from onefact.harness.evaluation.rows import JudgedRow, Marks, Overlap
from onefact.harness.questions import GoldKey, Question
from onefact.harness.scoring import Attempt, Judging
from onefact.harness.scoring.equivalent_v1.tokens import tokenise
from onefact.harness.scoring.equivalent_v2 import is_refusal
from onefact.harness.scoring.facts import JudgeFacts
from onefact.harness.scoring.judging import STANDARD_SCORERS
from onefact.harness.scoring.squad import squad_scores
from onefact.harness.scoring.triviaqa import triviaqa, triviaqa_f1
from onefact.sources import Source

_DATE_MARKS = re.compile(r"^c\. | \(Julian\)$")
_YES_OR_NO = {"true": "yes", "false": "no"}


def judge_batch(
    batch: Sequence[tuple[Question, Prediction]], judging: Judging, source: Source | None
) -> list[JudgedRow]:
    """Judge predictions, in two rounds of reading from `source`."""
    if judging.reads_replies:
        batch = [(question, unless_refusal(question, prediction)) for question, prediction in batch]
    marker = Marker(batch, judging, source)
    return [marker.row(question, prediction) for question, prediction in batch]


def unless_refusal(question: Question, prediction: Prediction) -> Prediction:
    """A decline in place of "I don't know" and the like."""
    refuses = prediction.answer and not prediction.records and is_refusal(prediction.answer, question.golds)
    return Prediction(status="declined", reason=DONT_KNOW) if refuses else prediction


class Marker:
    """Judges the predictions of a batch one by one, on facts that it reads for all of them at once."""

    def __init__(
        self, batch: Sequence[tuple[Question, Prediction]], judging: Judging, source: Source | None
    ) -> None:
        scorable = [(q, p) for q, p in batch if p.answer and q.has_gold]
        values = [(value, p) for _, p in scorable for value in _values(p)]
        ids = [value.id for value, _ in values if value.id] + [i for q, _ in scorable for i in q.gold_ids]
        self._judging = judging
        self._facts = JudgeFacts(
            source,
            judging,
            bare=(value.label for value, p in values if _is_bare(value, p)),
            ids=ids,
            golds=(gold for question, _ in scorable for gold in question.golds),
        )

    def row(self, question: Question, prediction: Prediction) -> JudgedRow:
        marks, each = self._marks(question, prediction)
        overlap = None
        if question.members is not None and (marks or prediction.status == "declined"):
            accepted = [value for value, own in zip(_values(prediction), each, strict=False) if own.judged]
            overlap = Overlap(
                given=len(_values(prediction)),
                accepted=len(accepted),
                found=self._members_found(question, prediction, accepted),
                expected=len(question.members),
            )
        said = {name: getattr(prediction, name) for name in Prediction.__struct_fields__ if name != "detail"}
        if marks and prediction.answer:
            golds = (*question.golds, *self._labels(question.gold_ids))
            marks = replace(marks, squad=squad_scores(prediction.answer, golds))
        key, is_trap = question_key(question), question.unanswerable
        return JudgedRow(id=question.id, key=key, unanswerable=is_trap, marks=marks, overlap=overlap, **said)

    def _marks(self, question: Question, prediction: Prediction) -> tuple[Marks | None, list[Marks]]:
        """The marks of the answer, and of each of its values."""
        if not (prediction.answer and question.has_gold):
            return None, []
        key, values = GoldKey(names=question.golds, ids=question.gold_ids), _values(prediction)
        if question.unanswerable or prediction.kind in ("yes_no", "count"):
            right = _whole(prediction.answer) in map(_whole, key.names)
            names = (*STANDARD_SCORERS, self._judging.scorer.name)
            marks = Marks(scores=dict.fromkeys(names, right), f1=float(right), judged=right)
            return marks, [marks]
        if any(self._cannot_compare(v, prediction, key) for v in values):
            return None, []
        each = [self._mark(question, value, prediction, key) for value in values]
        return _all_of(each), each

    def _cannot_compare(self, value: ScoredValue, prediction: Prediction, key: GoldKey) -> bool:
        """Whether the golds are only ids that the facts cannot label, and the answer only words."""
        has_words = set(key.names) - set(key.ids) or self._labels(key.ids)
        return _is_bare(value, prediction) and value.label not in self._facts.linked and not has_words

    def _attempt(
        self, question: Question, value: ScoredValue, prediction: Prediction, key: GoldKey
    ) -> Attempt:
        item = self._facts.linked.get(value.label) if _is_bare(value, prediction) else value.id
        is_gold = item in key.ids or any(_equals(value, name) for name in key.names)
        golds = (*key.names, *self._labels(key.ids), *key.ids, *([value.label] if is_gold else []))
        return self._facts.attempt(question.text, value.label, golds, item)

    def _labels(self, items: Sequence[str]) -> list[str]:
        return list(filter(None, map(self._facts.label, items)))

    def _mark(self, question: Question, value: ScoredValue, prediction: Prediction, key: GoldKey) -> Marks:
        attempt, judging = self._attempt(question, value, prediction, key), self._judging
        scored, verdict = judging(attempt)
        scores = {name: bool(scorer(attempt)) for name, scorer in STANDARD_SCORERS.items()}
        item = attempt.answer_id
        unknown = item not in attempt.nodes and (item is not None or _is_bare(value, prediction))
        return Marks(
            scores=scores | {judging.scorer.name: scored},
            f1=round(triviaqa_f1(attempt), 6),
            judged=verdict.right,
            chain=verdict.chain if verdict and not scored else (),
            adjudicable=verdict.right or judging.rule is None or not unknown,
        )

    def _members_found(
        self, question: Question, prediction: Prediction, accepted: Sequence[ScoredValue]
    ) -> int:
        """Each value of a list stands for one member, and exact matches are paired first."""
        members = list(question.members or ())
        if len(members) == 1 or prediction.kind in ("yes_no", "count"):
            return int(bool(accepted))
        values = list(accepted)
        for accepts in (triviaqa, lambda attempt: self._judging(attempt)[1]):
            for value in values.copy():
                attempts = (self._attempt(question, value, prediction, member) for member in members)
                found = next((n for n, attempt in enumerate(attempts) if accepts(attempt)), None)
                if found is not None:
                    del members[found]
                    values.remove(value)
        return len(accepted) - len(values)


def _values(prediction: Prediction) -> Sequence[ScoredValue]:
    if not prediction.values:
        return [ScoredValue(label=prediction.answer, id=prediction.answer_id)] if prediction.answer else []
    return [
        ScoredValue(label=_DATE_MARKS.sub("", value.label), date=value.date) if value.date else value
        for value in prediction.values
    ]


def _is_bare(value: ScoredValue, prediction: Prediction) -> bool:
    """A date or quantity of the reader's has no id either, but it has records."""
    return value.id is None and not prediction.records


def _equals(value: ScoredValue, gold: str) -> bool:
    """Whether a gold is the value's ISO date, or its amount with no unit."""
    if value.date is not None:
        return gold in (value.date, f"{value.date}-01", f"{value.date}-01-01")
    try:
        return value.amount is not None and Decimal(gold) == Decimal(str(value.amount))
    except InvalidOperation:
        return False


def _whole(text: str) -> list[str]:
    """So that "Yes." is "true" and "seven" is "7", but "7" is not "7 June"."""
    return [_YES_OR_NO.get(token.text, token.text) for token in tokenise(text)]


def _all_of(each: Sequence[Marks]) -> Marks:
    """A list is right only if every value is."""
    judged = all(marks.judged for marks in each)
    return Marks(
        scores={name: all(marks.scores[name] for marks in each) for name in each[0].scores},
        f1=round(sum(marks.f1 for marks in each) / len(each), 6),
        judged=judged,
        chain=next((marks.chain for marks in each if judged and marks.chain), ()),
        adjudicable=all(marks.adjudicable for marks in each),
    )
