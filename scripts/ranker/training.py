"""Trains the models once without each fold, and once on everything."""

import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple, TypeVar

import msgspec

from benchmarks.common import development_rows
from onefact.reader.ranking import RankedPipeline
from onefact.reader.ranking.models import Forest, WordModels
from onefact.reader.ranking.pipeline import choose
from onefact.sources.store import open_store
from onefact.support.parallel import available_cores, ordered_map
from scripts.ranker.examples import FOLDS, Example, load_examples
from scripts.ranker.hostile import spoilt
from scripts.ranker.lessons import Lesson, lessons, wording_lessons
from scripts.ranker.outcomes import Outcome, outcomes
from scripts.ranker.trees import fit_forest
from scripts.ranker.words import fit_words

T = TypeVar("T")

CROWDED_SET = "triviaqa-dev"
_LEFT_OUT = (*range(FOLDS), None)


class HeldOut(msgspec.Struct, frozen=True):
    """The answer to one question, from models that learned from no question of its fold."""

    set: str
    id: str
    crowded: bool
    confidence: float | None
    """None unless the answer is ranked. No threshold has been applied."""
    right: bool
    subject: str | None


class Trained(NamedTuple):
    words: WordModels
    forest: Forest
    held_out: list[HeldOut]


def train(store: Path, decoy_store: Path, seed: int) -> Trained:
    words, found = gather(store, decoy_store, seed)
    *by_fold, forest = _each("Fitting the ranker.", partial(_forest_without, found, seed), _LEFT_OUT)
    return Trained(words, forest, held_out(found, by_fold))


def gather(store: Path, decoy_store: Path, seed: int) -> tuple[WordModels, list[Outcome]]:
    """The word models, and each question's candidates under the word models that did not learn from it."""
    examples, worded = load_examples(seed), development_rows("simplequestions-train")
    folds = [[example for example in examples if example.fold == fold] for fold in range(FOLDS)]
    shares = [(some, worded[fold::FOLDS]) for fold, some in enumerate(folds)]
    taught = _each("Finding the steps from names to keys.", partial(_lessons, store), shares)
    relations, kinds = (list(chain(*some)) for some in zip(*taught, strict=True))
    fit = partial(_words_without, relations, kinds, seed)
    *by_fold, words = _each("Fitting the word models.", fit, _LEFT_OUT)
    find = partial(_outcomes, store, decoy_store, seed)
    return words, list(chain(*_each("Judging candidates.", find, zip(folds, by_fold, strict=True))))


def held_out(found: Sequence[Outcome], forests: Sequence[Forest]) -> list[HeldOut]:
    rows = []
    for one in found:
        scores = forests[one.example.fold].probabilities([option.features for option in one.options])
        best = choose([option.veto for option in one.options], scores.tolist())
        marked, confidence = (one.options[best[0]].marked, best[1]) if best else (one.read, None)
        if marked:
            example, subject = one.example, next((record.subject for record in marked.answer.records), None)
            rows.append(
                HeldOut(example.set, example.question.id, one.crowded, confidence, marked.judged, subject)
            )
    return rows


def _each(title: str, function: Callable[..., T], shares: Iterable[object]) -> list[T]:
    print(title, file=sys.stderr)
    return list(ordered_map(function, shares, jobs=available_cores()))


def _lessons(store: Path, share: tuple[list[Example], list[dict]]) -> tuple[list[Lesson], list[Lesson]]:
    with closing(open_store(store)) as source:
        pipeline = RankedPipeline(source, policy="likely")
        relations, kinds = lessons(pipeline, share[0])
        return [*relations, *wording_lessons(pipeline, share[1])], kinds


def _words_without(relations: list[Lesson], kinds: list[Lesson], seed: int, fold: int | None) -> WordModels:
    return fit_words(*([one for one in some if one.fold != fold] for some in (relations, kinds)), seed=seed)


def _outcomes(
    store: Path, decoy_store: Path, seed: int, fold: tuple[list[Example], WordModels]
) -> list[Outcome]:
    examples, words = fold
    with closing(open_store(store)) as source:
        pipeline = RankedPipeline(source, policy="likely")
        found = outcomes(pipeline, examples, words)
        answered = [one.example for one in found if one.read and one.read.label]
        found += outcomes(pipeline, list(spoilt(answered, examples, seed)), words)
    with closing(open_store(decoy_store)) as source:
        crowded = [example for example in examples if example.set == CROWDED_SET]
        return found + outcomes(RankedPipeline(source, policy="likely"), crowded, words, crowded=True)


def _forest_without(found: list[Outcome], seed: int, fold: int | None) -> Forest:
    return fit_forest([one for one in found if one.example.fold != fold], seed)
