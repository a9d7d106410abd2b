"""The questions to learn from, and what the reader makes of them with a given model."""

import random
import re
import zlib
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from benchmarks.common import json_lines, shared
from onefact import Answer
from onefact.harness.evaluation.marking import judge_batch
from onefact.harness.evaluation.predictions import from_result
from onefact.harness.pair_search import similar_pairs
from onefact.harness.questions import Question, QuestionSet
from onefact.harness.scoring import Judging
from onefact.harness.token_sets import token_set
from onefact.linking.words import FUNCTION_WORDS
from onefact.reader.executor import Resolver
from onefact.reader.learned import accounts, evidence
from onefact.reader.learned.guesses import Guesser
from onefact.reader.pipeline import Pipeline, guessing
from onefact.reader.pipeline.stages import Turn
from scripts.likely.wordings import Wording

FOLDS = 3
# Named one by one, since held-out sets lie in the same folder.
_QUIZZES = ("triviaqa-extra", "freebaseqa")
_MEASURED = ("triviaqa-dev", "wikiwebquestions-dev", "everyday-dev")
_NEAR = Fraction(7, 10)
"""A question that shares this much of its words with a measured one, small ones aside, is left out."""
_BATCH = 256


class Example(NamedTuple):
    text: str
    fold: int
    key: Question | str | tuple[str | None, str]
    """What judges an answer: a quiz's key, a query in SPARQL, or the intent and name of a wording."""


class Outcome(NamedTuple):
    example: Example
    question: accounts.Guessed
    judged: list[tuple[evidence.Contender, Answer, bool]]


def fold_of(text: str) -> int:
    return zlib.crc32(text.encode()) % FOLDS


def public_examples() -> list[Example]:
    examples = [
        Example(question.text, fold_of(question.text), question)
        for name in _QUIZZES
        for question in QuestionSet(shared(f"questions/{name}.jsonl.gz")).load()
        if question.has_gold
    ]
    examples += [
        Example(row["question"], fold_of(row["question"]), row["sparql"])
        for row in rows("wikiwebquestions-train")
    ]
    measured = [row["question"] for name in _MEASURED for row in rows(name)]
    words = [token_set(text) - FUNCTION_WORDS for text in (*measured, *(one.text for one in examples))]
    # The later of two near repeats goes, so that none lies in another fold either.
    repeats = {later - len(measured) for _, later in similar_pairs(words, _NEAR)}
    return [one for at, one in enumerate(examples) if at not in repeats]


def rows(name: str) -> list[dict]:
    return list(json_lines(shared(f"questions/{name}.jsonl.gz")))


def named_examples(
    wordings: Sequence[Wording], known: dict[str, list[tuple[str, str]]], chance: random.Random
) -> Iterator[Example]:
    """Each wording with a name for which its intent has an answer. `known` has those names and answers."""
    for text, intent, near, line in wordings:
        if pairs := known.get(near or chance.choice(sorted(known))):
            name, answer = chance.choice(pairs)
            offered = chance.choice([answer, chance.choice(pairs)[1]])
            typed = re.sub(
                r"\b[XY]\b", partial(lambda names, mask: names[mask[0]], {"X": name, "Y": offered}), text
            )
            typed = typed.lower() if chance.random() < 0.6 else f"{typed[0].upper()}{typed[1:]}?"
            yield Example(typed, fold_of(line), (intent, name.lower()))


def outcomes(
    pipeline: Pipeline, guesser: Guesser, examples: Sequence[Example], *, vetoed: bool = False
) -> Iterator[Outcome]:
    policy = pipeline.full_policy
    for start in range(0, len(examples), _BATCH):
        batch = examples[start : start + _BATCH]
        turns = [Turn(one.text, pipeline.prepare(one.text)) for one in batch]
        resolver = Resolver(facts := pipeline.new_facts(), policy, pipeline.source.info)
        questions = guessing.questions(pipeline, guesser, turns, pipeline.read(turns, policy), resolver)
        for at, question in questions.items():
            found, example = list(evidence.candidates(question, guesser, vetoed=vetoed)), batch[at]
            answers = pipeline.settle(
                [partial(pipeline.results(facts).of, example.text, one.executed) for one in found], facts
            )
            verdicts = _verdicts(example, question, found, answers, pipeline) if found else []
            yield Outcome(example, question, list(zip(found, answers, verdicts, strict=True)))


def _verdicts(
    example: Example,
    question: accounts.Guessed,
    found: list[evidence.Contender],
    answers: list[Answer],
    pipeline: Pipeline,
) -> list[bool]:
    if isinstance(key := example.key, Question):
        pairs = [(key, from_result(answer)) for answer in answers]
        return [row.right for row in judge_batch(pairs, Judging(), pipeline.source)]
    if isinstance(key, str):
        ids = set(re.findall(r"[PQ]\d+", key)) if "pq:" not in key and "ORDER" not in key else set()
        return [
            one.records[0].property in ids and bool(ids & {one.records[0].subject, one.records[0].value})
            for one in answers
        ]
    meant = [
        answer.answer
        for one, answer in zip(found, answers, strict=True)
        if one.guess.intent.name == key[0]
        and key[1].removeprefix("the ")
        in question.sentence.quote(one.guess.subject.start, one.guess.subject.stop).lower()
    ]
    return [answer.answer in meant for answer in answers]
