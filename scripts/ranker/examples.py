"""The development questions as the reader leaves them, in folds that keep near repeats together."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeVar

from scipy.cluster.hierarchy import DisjointSet

from benchmarks.common import shared
from onefact.harness.audit.query_bank.pair_search import similar_pairs
from onefact.harness.audit.query_bank.tokens import token_set
from onefact.harness.questions import Question, QuestionSet
from onefact.linking.words import FUNCTION_WORDS
from onefact.reader.pipeline import Pipeline, Trace
from onefact.reader.ranking import RankedPipeline

T = TypeVar("T")

# Named one by one, since held-out sets lie in the same folder.
SETS = (
    "triviaqa-dev",
    "triviaqa-extra",
    "freebaseqa",
    "webquestions-train",
    "nq-open-train",
    "mintaka-dev",
)
FOLDS = 5
NEAR = Fraction(7, 10)
"""Questions that share this much of their words, small ones aside, are kept in one fold."""
_BATCH = 256


@dataclass(slots=True, eq=False)
class Example:
    set: str
    question: Question
    fold: int = 0


def batches(items: Sequence[T]) -> Iterator[Sequence[T]]:
    return (items[start : start + _BATCH] for start in range(0, len(items), _BATCH))


def load_examples(seed: int) -> list[Example]:
    examples = [
        Example(name, question)
        for name in SETS
        for question in QuestionSet(shared(f"questions/{name}.jsonl.gz")).load()
        if question.has_gold
    ]
    assign_folds(examples, seed)
    return examples


def assign_folds(examples: Sequence[Example], seed: int) -> None:
    """Join near repeats across all sets, then deal the groups out at random."""
    groups = DisjointSet(range(len(examples)))
    words = [token_set(example.question.text) - FUNCTION_WORDS for example in examples]
    for pair in similar_pairs(words, NEAR):
        groups.merge(*pair)
    chance = random.Random(seed)
    for group in sorted(groups.subsets(), key=min):
        fold = chance.randrange(FOLDS)
        for index in group:
            examples[index].fold = fold


def unranked(pipeline: RankedPipeline, examples: Sequence[Example]) -> list[Trace]:
    """What the reader makes of the questions before any ranking."""
    return Pipeline.read(pipeline, [example.question.text for example in examples])
