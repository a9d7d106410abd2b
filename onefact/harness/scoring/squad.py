"""Exact match and F1 as SQuAD defines them (Rajpurkar et al. 2016). As in NQ-open, accents have one form."""

import re
import string
import unicodedata
from collections import Counter
from collections.abc import Sequence

_NO_PUNCTUATION = str.maketrans("", "", string.punctuation)
_ARTICLES = re.compile(r"\b(?:a|an|the)\b")


def squad_scores(answer: str, golds: Sequence[str]) -> tuple[bool, float]:
    said, keys = _words(answer), list(map(_words, golds))
    overlaps = [((Counter(said) & Counter(key)).total(), len(said) + len(key)) for key in keys]
    return said in keys, round(
        max((2 * shared / total for shared, total in overlaps if shared), default=0), 6
    )


def _words(text: str) -> list[str]:
    words = _ARTICLES.sub(" ", unicodedata.normalize("NFC", text).lower().translate(_NO_PUNCTUATION))
    return words.split()
