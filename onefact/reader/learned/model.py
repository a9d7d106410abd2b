"""What training gives: the intents, and three small networks. One file of arrays holds it, with no pickle."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from onefact.reader.learned.encoder import Vector

WEIGHTS = Path(__file__).with_name("weights.npz")
FORMAT = 1


class Intent(msgspec.Struct, frozen=True):
    """One thing that people ask about a name."""

    name: str
    means: tuple[str, ...]
    """Plain questions that the grammar reads, with X for the name."""
    stems: frozenset[str]
    """Of the words in its wordings, which it accounts for."""
    lists: bool = False
    """A question for one value may be answered with several."""
    is_polar: bool = False


class Lexicon(msgspec.Struct, frozen=True):
    intents: tuple[Intent, ...]
    spellings: tuple[str, ...]
    """The words of all wordings."""
    fillers: frozenset[str]
    risks: dict[str, float]
    """For the words that were taught, whether they change an answer."""
    format: int = FORMAT


class Network(NamedTuple):
    """One hidden layer. The last row of each matrix is its bias."""

    hidden: Vector
    output: Vector

    def __call__(self, inputs: Vector) -> Vector:
        """The chance of each class."""
        units = np.maximum(inputs @ self.hidden[:-1] + self.hidden[-1], 0)
        scores = units @ self.output[:-1] + self.output[-1]
        odds = np.exp(scores - scores.max())
        return np.asarray(odds / odds.sum())


class Model(NamedTuple):
    lexicon: Lexicon
    intent: Network
    """From a question's vector to each intent, and lastly to none."""
    risk: Network
    """From a word's vector to whether, left over, it may change the answer."""
    trust: Network
    """From the evidence for an answer to whether it is right."""

    def save(self, path: Path) -> None:
        lexicon = np.frombuffer(msgspec.json.encode(self.lexicon, order="sorted"), np.uint8)
        layers = [layer.astype(np.float16) for network in self[1:] for layer in network]
        np.savez_compressed(path, lexicon, *layers)


@cache
def load_model(path: Path = WEIGHTS) -> Model:
    with np.load(path, allow_pickle=False) as arrays:
        lexicon, *layers = (arrays[name] for name in arrays.files)
    networks = (Network(*(one.astype(np.float32) for one in layers[at : at + 2])) for at in (0, 2, 4))
    return Model(msgspec.json.decode(lexicon.tobytes(), type=Lexicon), *networks)
