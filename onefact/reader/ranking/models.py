"""The learned models, and their files. Each file is a NumPy archive of plain arrays, with no pickle."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate, chain
from pathlib import Path
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from onefact.support.errors import InputError

FORMAT = 1
SHIPPED = Path(__file__).with_name("model")

Floats: TypeAlias = NDArray[np.floating[Any]]
Integers: TypeAlias = NDArray[np.integer[Any]]

_LARGEST_BYTE = 127


@lru_cache(maxsize=1 << 16)
def hashed(clue: str) -> int:
    return zlib.crc32(clue.encode(errors="replace"))


class Table:
    """A weight for each clue and label, in one byte. Clues are kept as hashes."""

    def __init__(self, keys: Integers, labels: Iterable[str], weights: Integers, scale: float) -> None:
        self.labels = list(map(str, labels))
        self.columns = {label: column for column, label in enumerate(self.labels)}
        self._keys, self._bytes, self._scale = keys, weights, float(scale)
        # Row 0 is that of an unknown clue.
        self._rows = {key: row for row, key in enumerate(keys.tolist(), 1)}
        self._weights = np.vstack([np.zeros(len(self.labels)), weights * self._scale]).astype(np.float32)

    @classmethod
    def rounded(cls, keys: Integers, labels: Iterable[str], weights: Floats, step: float) -> Self:
        """Round each weight to a multiple of `step`, and drop the clues that are left with none."""
        steps = np.clip(np.round(weights / step), -_LARGEST_BYTE, _LARGEST_BYTE).astype(np.int8)
        used = steps.any(axis=1)
        return cls(keys[used].astype(np.uint32), labels, steps[used], step)

    def arrays(self) -> dict[str, Any]:
        return {"keys": self._keys, "labels": self.labels, "weights": self._bytes, "scale": self._scale}

    def weight(self, clue: str, label: str) -> float:
        column = self.columns.get(label)
        return 0.0 if column is None else float(self._weights[self._rows.get(hashed(clue), 0), column])

    def softmax(self, examples: Sequence[Sequence[str]]) -> Floats:
        """Each label's probability, for each list of clues. No list may be empty."""
        if not examples:
            return np.zeros((0, len(self.labels)))
        rows = [self._rows.get(hashed(clue), 0) for clue in chain.from_iterable(examples)]
        scores = np.add.reduceat(self._weights[rows], [0, *accumulate(map(len, examples[:-1]))])
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))


@dataclass(frozen=True, slots=True)
class Forest:
    """Boosted trees, with the nodes of all in one set of arrays. A leaf is its own child."""

    names: NDArray[np.str_]
    roots: Integers
    feature: Integers
    threshold: Floats
    children: Integers
    """For each node, where to go if the feature is at most the threshold, and where if it is above."""
    value: Floats
    """A leaf's share of the log-odds."""

    def arrays(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__slots__}

    def probabilities(self, rows: Sequence[dict[str, float]]) -> Floats:
        names = self.names.tolist()
        table = np.array([[row.get(name, 0) for name in names] for row in rows], np.float32).reshape(
            -1, len(names)
        )
        nodes, row = np.tile(self.roots, (len(rows), 1)), np.arange(len(rows))[:, None]
        while True:
            above = table[row, self.feature[nodes]] > self.threshold[nodes]
            following = self.children[nodes, above.astype(np.intp)]
            if np.array_equal(following, nodes):
                return np.asarray(1 / (1 + np.exp(-self.value[nodes].sum(axis=1, dtype=np.float64))))
            nodes = following


@dataclass(frozen=True, slots=True)
class WordModels:
    relations: Table
    """Which step the words around a name ask for."""
    signs: Table
    """Of the questions that hold a word, the share that take each step."""
    kinds: Table
    """Which class the answer has, given the words that ask for it."""


def save(folder: Path, words: WordModels, forest: Forest) -> None:
    parts = {"relations": words.relations, "signs": words.signs, "kinds": words.kinds, "forest": forest}
    for name, part in parts.items():
        np.savez_compressed(folder / f"{name}.npz", format=FORMAT, **part.arrays())  # type: ignore[attr-defined]


@cache
def load(folder: Path = SHIPPED) -> tuple[WordModels, Forest]:
    tables = (Table(**_arrays(folder / f"{name}.npz")) for name in ("relations", "signs", "kinds"))
    return WordModels(*tables), Forest(**_arrays(folder / "forest.npz"))


def _arrays(path: Path) -> dict[str, Any]:
    with np.load(path, allow_pickle=False) as archive:
        arrays = dict(archive)
    if (found := int(arrays.pop("format"))) != FORMAT:
        raise InputError(
            f"{path} has model format {found}, and this onefact reads {FORMAT}. Reinstall onefact."
        )
    return arrays
