"""Fits the three word models."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

import numpy as np
from scipy.sparse import csr_array

from onefact.reader.ranking.models import Floats, Table, WordModels, hashed
from onefact.reader.ranking.proposals import NO_STEP
from scripts.ranker.lessons import Lesson

_EPOCHS, _BATCH, _RATE, _SHRINK = 5, 512, 0.22, 0.02
_MIN_CLUE, _MIN_LABEL, _MAX_LABELS = 3, 4, 160
_WEIGHT_STEP, _SHARE_STEP = 1 / 8, 1 / 50
_KEPT_WITHOUT_STEP = 4
"""One in this many names that lead nowhere is learned from."""


def fit_words(relations: Sequence[Lesson], kinds: Sequence[Lesson], seed: int) -> WordModels:
    answered = [lesson for lesson in relations if lesson.labels != [NO_STEP]]
    rest = [lesson for lesson in relations if lesson.labels == [NO_STEP]][::_KEPT_WITHOUT_STEP]
    return WordModels(_softmax([*answered, *rest], seed), _shares(answered), _softmax(kinds, seed))


def _matrix(rows: Sequence[Sequence[object]], columns: dict[object, int]) -> csr_array:
    kept = [[columns[one] for one in row if one in columns] for row in rows]
    indices = np.array([column for row in kept for column in row], np.int32)
    starts = [0, *accumulate(map(len, kept))]
    return csr_array((np.ones(len(indices), np.float32), indices, starts), shape=(len(rows), len(columns)))


def _common(rows: Sequence[Sequence[object]], least: int, most: int | None = None) -> dict[object, int]:
    counts = Counter(one for row in rows for one in row)
    return {one: i for i, one in enumerate(sorted(k for k, n in counts.most_common(most) if n >= least))}


def _softmax(lessons: Sequence[Lesson], seed: int) -> Table:
    """Logistic regression by Adagrad, for the chance that the label is any of a lesson's."""
    labels = _common([lesson.labels for lesson in lessons], _MIN_LABEL, _MAX_LABELS)
    lessons = [lesson for lesson in lessons if any(label in labels for label in lesson.labels)]
    rows = [list(map(hashed, lesson.clues)) for lesson in lessons]
    keys = _common(rows, _MIN_CLUE)
    clues, right = _matrix(rows, keys), _matrix([lesson.labels for lesson in lessons], labels)
    importance = np.array([[lesson.weight] for lesson in lessons], np.float32)
    weights = np.zeros((len(keys), len(labels)), np.float32)
    squares = np.full_like(weights, 0.1)
    chance = np.random.default_rng(seed)
    for _ in range(_EPOCHS):
        for batch in np.array_split(chance.permutation(len(lessons)), max(1, len(lessons) // _BATCH)):
            some = clues[batch]
            error = _error(some @ weights, right[batch].toarray()) * importance[batch]
            used = np.unique(some.indices)
            gradient = some[:, used].T @ error + _SHRINK * weights[used]
            squares[used] += gradient**2
            weights[used] -= _RATE * gradient / np.sqrt(squares[used])
    return Table.rounded(np.array(list(keys)), map(str, labels), weights, _WEIGHT_STEP)


def _error(scores: Floats, right: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    # The root keeps the likeliest of several right labels from starving the others.
    target = np.sqrt(odds + 1e-12) * right
    return odds / odds.sum(axis=1, keepdims=True) - target / target.sum(axis=1, keepdims=True)


def _shares(lessons: Sequence[Lesson]) -> Table:
    rows = [list(map(hashed, lesson.words)) for lesson in lessons]
    keys, labels = _common(rows, _MIN_CLUE), _common([lesson.labels for lesson in lessons], _MIN_LABEL)
    words = _matrix(rows, keys)
    together = (words.T @ _matrix([lesson.labels for lesson in lessons], labels)).toarray()
    shares = np.where(together >= _MIN_CLUE, together / (words.sum(axis=0)[:, None] + 2), 0)
    return Table.rounded(np.array(list(keys)), map(str, labels), shares, _SHARE_STEP)
