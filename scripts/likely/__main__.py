"""Trains the learned proposer, from the wordings here and from public sets on which it is not measured."""

import argparse
import random
import re
import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from benchmarks import common
from onefact.linking import read_sentence
from onefact.reader.learned.encoder import Encoder, Vector, load_encoder
from onefact.reader.learned.guesses import Guesser, masked, span
from onefact.reader.learned.model import WEIGHTS, Lexicon, Model, Network
from onefact.reader.pipeline import Pipeline
from onefact.sources.store import open_store
from scripts.likely import examples, wordings
from scripts.likely.examples import FOLDS, Outcome, fold_of

SEED = 0
_LEAST_CHANCE_AT_FIRST = 0.002
_SHARE_OF_UNANSWERED, _TRUST_NETWORKS = 0.06, 5


class Lesson(NamedTuple):
    masked: str
    intent: str | None
    fold: int


def fitted(
    inputs: Sequence[Vector],
    classes: Sequence[int],
    count: int,
    *,
    units: int,
    epochs: int,
    decay: float,
    seed: int = SEED,
) -> Network:
    """A network over `count` classes, which takes its inputs unscaled."""
    matrix = np.array(inputs, np.float32)
    mean, spread = matrix.mean(axis=0), matrix.std(axis=0) + 0.01
    scaled, learner = (matrix - mean) / spread, MLPClassifier((units,), alpha=decay, random_state=seed)
    for _ in range(epochs):
        learner.partial_fit(scaled, classes, classes=range(count))
    (first, second), (first_bias, second_bias) = learner.coefs_, learner.intercepts_
    output = np.vstack([second, second_bias])
    # Of two classes, only the second has a score.
    output = np.hstack([np.zeros_like(output), output]) if count == 2 else output
    return Network(np.vstack([first / spread[:, None], first_bias - (mean / spread) @ first]), output)


def averaged(networks: Sequence[Network]) -> Network:
    """One network whose scores are the mean of theirs."""
    outputs = [one.output / len(networks) for one in networks]
    output = np.vstack([*(one[:-1] for one in outputs), sum(one[-1] for one in outputs)])
    return Network(np.hstack([one.hidden for one in networks]), output)


def intent_network(lessons: Sequence[Lesson], lexicon: Lexicon, encoder: Encoder) -> Network:
    number = {intent.name: at for at, intent in enumerate(lexicon.intents)}
    classes = [number.get(one.intent or "", len(number)) for one in lessons]
    return fitted(
        [encoder.embed(one.masked) for one in lessons],
        classes,
        len(number) + 1,
        units=192,
        epochs=8,
        decay=0.1,
    )


def searched_lessons(pipeline: Pipeline, public: Sequence[examples.Example]) -> Iterator[Lesson]:
    """From WikiWebQuestions, whose queries name the subject and the property."""
    intents = {
        one: name for name, table in wordings.TABLES.items() for one in table.get("property", "").split()
    }
    queries = [one for one in public if isinstance(one.key, str)]
    sentences = [read_sentence(one.text) for one in queries]
    for example, sentence, mentions in zip(queries, sentences, pipeline.link(sentences), strict=True):
        query = str(example.key)
        first = re.search(
            r"\{ (?:wd:Q\d+ wdt:(P\d+) \?x \. (?:\}|\?x wdt:P31)|\?x wdt:(P\d+) wd:Q\d+ (?:\. \}|; wdt:P31))",
            query,
        )
        names = [one for one in mentions if any(f"wd:{bearer.item} " in query for bearer in one.candidates)]
        if names:
            intent = intents.get(first[1] or f"^{first[2]}") if first else None
            subject = max(map(span, names), key=len)
            yield Lesson(masked(sentence, sentence.words, subject), intent, example.fold)


def quiz_lessons(outcome: Outcome, guesser: Guesser, chance: random.Random) -> Iterator[Lesson]:
    """A right answer shows what was meant, and a wrong one that nothing was. Silence shows little."""
    sentence = outcome.question.sentence
    for subject in dict.fromkeys(
        one.guess.subject for one in outcome.question.tried if not one.guess.offered
    ):
        own = [(one.guess, right) for one, _, right in outcome.judged if one.guess.subject == subject]
        best = max((guess for guess, right in own if right), key=lambda one: one.chance, default=None)
        text = masked(sentence, guesser.words(sentence), subject)
        if own or chance.random() < _SHARE_OF_UNANSWERED:
            yield from [Lesson(text, best and best.intent.name, outcome.example.fold)] * (2 if best else 1)


def first_pass(
    pipeline: Pipeline, guesser: Guesser, public: Sequence[examples.Example]
) -> tuple[list[Lesson], list[examples.Example], dict[str, list[tuple[str, str]]]]:
    """What the quizzes teach, the questions that some guess answers, and each intent's names and answers."""
    chance, lessons, answerable, known = random.Random(SEED), [], [], defaultdict(list)
    for outcome in examples.outcomes(pipeline, guesser, public, vetoed=True):
        lessons += () if isinstance(outcome.example.key, str) else quiz_lessons(outcome, guesser, chance)
        answerable += [outcome.example] * bool(outcome.judged)
        for one, answer, _ in outcome.judged:
            name = one.executed.reading.subject
            if name.marked and name.plain and answer.values:
                known[one.guess.intent.name].append((name.span.text, answer.values[0].label))
    return lessons, answerable, dict(known)


def train(pipeline: Pipeline, encoder: Encoder) -> Model:
    chance, lexicon = random.Random(SEED), wordings.lexicon()
    written, public = list(wordings.wordings(chance)), examples.public_examples()
    vectors = [encoder.embed_word(word) for word in lexicon.risks]
    risk = fitted(vectors, list(map(int, lexicon.risks.values())), 2, units=16, epochs=60, decay=3)

    def guesser(lessons: Sequence[Lesson], least_chance: float) -> Guesser:
        return Guesser(
            Model(lexicon, intent_network(lessons, lexicon, encoder), risk, risk), encoder, least_chance
        )

    lessons = [Lesson(wordings.masked(one.text), one.intent, fold_of(one.line)) for one in written]
    lessons += (
        Lesson(wordings.masked(one.text), one.intent, fold_of(one.line)) for one in wordings.quizzes(chance)
    )
    lessons += searched_lessons(pipeline, public)
    print(f"Guessing at {len(public):,} public questions, from {len(lessons):,} wordings")
    taught, answerable, known = first_pass(pipeline, guesser(lessons, _LEAST_CHANCE_AT_FIRST), public)
    lessons += taught

    # Trust is learnt from guesses at questions that the guesser has not seen.
    sampled = chance.sample(written, len(written) // 2)
    varied = [wordings.with_word(one, chance) for one in sampled if one.intent and chance.random() < 0.4]
    asked = [*answerable, *examples.named_examples([*sampled, *varied], known, chance)]
    judged = []
    for fold in range(FOLDS):
        print(f"Fold {fold + 1} of {FOLDS}")
        held_out = guesser([one for one in lessons if one.fold != fold], 0.005)
        unseen = examples.outcomes(pipeline, held_out, [one for one in asked if one.fold == fold])
        judged += [(one.evidence, int(right)) for outcome in unseen for one, _, right in outcome.judged]
    print(f"Learning what to trust, from {len(judged):,} answers")
    trust = [
        fitted(*zip(*judged, strict=True), 2, units=24, epochs=40, decay=0.5, seed=seed)
        for seed in range(_TRUST_NETWORKS)
    ]
    return Model(lexicon, intent_network(lessons, lexicon, encoder), risk, averaged(trust))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    common.add_store_option(parser)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    warnings.simplefilter("ignore", ConvergenceWarning)
    encoder = load_encoder()
    encoder.embed = cache(encoder.embed)
    with common.extract_store(options.store) as store:
        train(Pipeline(open_store(store), policy="full"), encoder).save(options.output)


if __name__ == "__main__":
    main()
