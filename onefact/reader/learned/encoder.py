"""The pretrained sentence encoder: its files, pinned by hash, and the vectors that it gives."""

import hashlib
import os
from functools import cache, lru_cache, partial
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from onefact.linking.words import QUESTION_WORDS
from onefact.support.data import data_beside
from onefact.support.errors import InputError

Vector = NDArray[np.float32]
SUBJECT, NAME, OFFERED = "X", "x", "y"
"""What stands for the name that is asked about, for any other, and for the answer that a question offers."""

_PINNED = data_beside(__file__, "encoder.toml")
_FOLDER = "ONEFACT_ENCODER"
_CURE = (
    f"Run `hf download {_PINNED['repository']} {' '.join(_PINNED['files'])} --revision {_PINNED['revision']} "
    f"--local-dir FOLDER` where the model hub can be reached, and set {_FOLDER} to that folder."
)


class Encoder:
    def __init__(self, tokenizer: Path, network: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(tokenizer)).compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(network, options, ["CPUExecutionProvider"])
        self._asking = self._ids(" ".join(QUESTION_WORDS))[1:-1]
        # The encoder ignores case, so a question's names share one run of it.
        self._tokens = lru_cache(8)(self._run)

    def is_word(self, word: str) -> bool:
        """Whether the encoder knows it whole, as it does few misspellings."""
        return len(self._ids(word)) == 3

    def embed(self, text: str) -> Vector:
        """The mean of the tokens' vectors, then the subject's, then the question word's."""
        ids, tokens = self._tokens(text.lower())
        subject = min(len(self._ids(text.partition(SUBJECT)[0])), len(ids)) - 1
        asking = next((at for at, one in enumerate(ids) if one in self._asking), 0)
        parts = (tokens.mean(axis=0), tokens[subject], tokens[asking])
        return np.concatenate([part / np.linalg.norm(part) for part in parts])

    def embed_word(self, word: str) -> Vector:
        return np.split(self.embed(word), 3)[0]

    def _run(self, text: str) -> tuple[list[int], Vector]:
        """Texts go one at a time, as the quantized network's result would depend on the rest of a batch."""
        row = np.array([ids := self._ids(text)], dtype=np.int64)
        inputs = {"input_ids": row, "attention_mask": np.ones_like(row), "token_type_ids": np.zeros_like(row)}
        return ids, self._session.run(None, inputs)[0][0]

    def _ids(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, padding=None).ids)


def load_encoder() -> Encoder:
    """From the folder that the user names; or else from the hub's cache, which the first use fills."""
    return _encoder_in(os.environ.get(_FOLDER))


@cache
def _encoder_in(folder: str | None) -> Encoder:
    paths = [Path(folder, name) for name in _PINNED["files"]] if folder else download()
    for path, pinned in zip(paths, _PINNED["files"].values(), strict=True):
        if not path.is_file():
            raise InputError(f'The "likely" policy needs its encoder, and there is no {path}. {_CURE}')
        if hashlib.sha256(path.read_bytes()).hexdigest() != pinned:
            raise InputError(f'{path} is not the file that the "likely" policy was trained on. {_CURE}')
    return Encoder(*paths)


def download(folder: str | None = None) -> list[Path]:
    """The paths of the files, in the folder or else in the hub's cache, fetched if they are not there."""
    from huggingface_hub import hf_hub_download

    fetch = partial(hf_hub_download, _PINNED["repository"], revision=_PINNED["revision"], local_dir=folder)
    try:
        return [Path(fetch(name)) for name in _PINNED["files"]]
    except OSError as error:
        raise InputError(f'The "likely" policy needs its encoder, which did not download. {_CURE}') from error
