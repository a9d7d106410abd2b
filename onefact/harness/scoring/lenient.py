"""The containment scorer. Frozen: a change needs a new name."""

import unicodedata

from onefact.harness.scoring.attempt import Attempt

_ARTICLES = frozenset({"a", "an", "the"})
_STROKED = str.maketrans("øłđħı", "oldhi")
_SHORTEST_CONTAINED = 4


def lenient(attempt: Attempt) -> bool:
    """Right if equal to a gold, or if one holds the other as whole words of at least 4 characters in all.

    Case, accents and punctuation are folded first, and articles are dropped.
    """
    answer = _fold(attempt.answer)
    return bool(answer) and any(
        answer == gold or _contains(answer, gold) or _contains(gold, answer)
        for gold in map(_fold, attempt.golds)
    )


def _contains(whole: str, part: str) -> bool:
    return len(part) >= _SHORTEST_CONTAINED and f" {part} " in f" {whole} "


def _fold(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_STROKED)
    words = "".join(
        letter if unicodedata.category(letter)[0] in "LMN" else " "
        for letter in letters
        if not unicodedata.combining(letter)
    ).split()
    # The answer can be an article: "Which vitamin is retinol?"
    return " ".join([word for word in words if word not in _ARTICLES] or words)
