"""TriviaQA's official exact match and F1 (Joshi et al. 2017). Frozen: a change needs a new name."""

import re
import string
from collections import Counter

from onefact.harness.scoring.attempt import Attempt

_TO_SPACES = str.maketrans(dict.fromkeys(string.punctuation + "‘’´", " "))
_ARTICLES = re.compile(r"\b(?:a|an|the)\b")


def triviaqa(attempt: Attempt) -> bool:
    """Right if the answer equals a gold once both are normalised."""
    # Some aliases normalise to nothing, and saying nothing must not match them.
    if not attempt.answer.strip():
        return False
    answer = _words(attempt.answer)
    return any(answer == _words(gold) for gold in attempt.golds)


def triviaqa_f1(attempt: Attempt) -> float:
    """The best F1 between the words of the answer and those of a gold."""
    answer = Counter(_words(attempt.answer))
    best = 0.0
    for gold in map(Counter, map(_words, attempt.golds)):
        if shared := (answer & gold).total():
            best = max(best, 2 * shared / (answer.total() + gold.total()))
    return best


def _words(text: str) -> list[str]:
    return _ARTICLES.sub(" ", text.lower().translate(_TO_SPACES)).split()
