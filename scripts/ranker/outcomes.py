"""Runs questions through the reader with their own fold's word models, and judges every candidate."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from onefact.harness.evaluation.marking import judge_batch
from onefact.harness.evaluation.predictions import from_result
from onefact.harness.scoring import Judging
from onefact.harness.scoring.facts import bearers
from onefact.model import Answer
from onefact.reader.ranking import RankedPipeline
from onefact.reader.ranking.models import WordModels
from onefact.reader.ranking.pipeline import ranked_trace
from scripts.ranker.examples import Example, batches, unranked
from scripts.ranker.hostile import HOSTILE

_JUDGED, _EQUIVALENT = Judging(), Judging("equivalent_v1")


class Marked(NamedTuple):
    answer: Answer
    judged: bool
    """By `lenient` plus `adjudicate_v1`, as figures are reported."""
    label: bool
    """By `equivalent_v1` plus `adjudicate_v1`, or because a key is one of the answer's names."""


class Option(NamedTuple):
    marked: Marked
    features: dict[str, float]
    veto: str | None


@dataclass(slots=True)
class Outcome:
    example: Example
    crowded: bool
    read: Marked | None = None
    """The answer that was given without ranking."""
    options: list[Option] = field(default_factory=list)


def outcomes(
    pipeline: RankedPipeline, examples: Sequence[Example], words: WordModels, *, crowded: bool = False
) -> list[Outcome]:
    """Those of the questions that have an answer or a candidate."""
    found = [Outcome(example, crowded) for example in examples]
    for batch in batches(found):
        _fill(pipeline, batch, words)
    return [one for one in found if one.read or one.options]


def _fill(pipeline: RankedPipeline, batch: Sequence[Outcome], words: WordModels) -> None:
    traces, results = unranked(pipeline, [outcome.example for outcome in batch]), pipeline.new_results()
    read = [(one, t.result) for one, t in zip(batch, traces, strict=True) if isinstance(t.result, Answer)]
    for (outcome, _), marked in zip(read, _marked(pipeline, read), strict=True):
        outcome.read = marked
    cases = pipeline.cases(traces)
    candidates = pipeline.candidates(list(cases.values()), words, results.facts)
    found = [(index, one) for index, some in zip(cases, candidates, strict=True) for one in some]
    tasks = [partial(ranked_trace, cases[index], one, 0.0, results) for index, one in found]
    shown = pipeline.settle(tasks, results.facts)
    ranked = [(batch[index], trace.result) for (index, _), trace in zip(found, shown, strict=True)]
    for (index, one), marked in zip(found, _marked(pipeline, ranked), strict=True):
        batch[index].options.append(Option(marked, one.features, one.veto))


def _marked(pipeline: RankedPipeline, answers: Sequence[tuple[Outcome, Answer]]) -> Iterator[Marked]:
    pairs = [(outcome.example.question, from_result(answer)) for outcome, answer in answers]
    judged, equivalent = (judge_batch(pairs, one, pipeline.source) for one in (_JUDGED, _EQUIVALENT))
    named = bearers(pipeline.source, {gold for question, _ in pairs for gold in question.golds})
    for (outcome, answer), strictly, loosely in zip(answers, judged, equivalent, strict=True):
        golds = outcome.example.question.golds
        is_named = any(answer.answer_id in named[gold][0][:1] for gold in golds if gold in named)
        is_real = outcome.example.set != HOSTILE
        yield Marked(answer, is_real and strictly.right, is_real and (loosely.right or is_named))
