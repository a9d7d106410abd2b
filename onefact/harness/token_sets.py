"""A query's words, in any script."""

import re
import unicodedata
from itertools import pairwise

import regex

# Thai, Lao, Myanmar, Khmer, kana and Han, which put no spaces between words.
_UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17d3\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\U00020000-\U000323af"
)
_HAS_UNSPACED = re.compile(f"[{_UNSPACED}]")
_ASCII_WORD = re.compile(r"[a-z0-9]+(?:(?:\+\+|#)(?![a-z0-9]))?")
_LETTER = rf"[[\p{{L}}\p{{N}}]--[{_UNSPACED}]]"
_WORD = regex.compile(rf"(?V1)[{_UNSPACED}]+|{_LETTER}(?:{_LETTER}|\p{{M}})*(?:(?:\+\+|#)(?!{_LETTER}))?")
_IGNORED = re.compile("[™℠\u00ad\u200b-\u200f\u2060\ufe00-\ufe0f\ufeff]")
_ACCENT = re.compile("[\u0300-\u036f]")


def words(text: str) -> list[str]:
    """Folded for case and width. A run of unspaced script is one word; C++ and C# are not C."""
    if text.isascii():
        return _ASCII_WORD.findall(text.lower())
    return _WORD.findall(unicodedata.normalize("NFKC", _IGNORED.sub("", text)).casefold())


def token_set(text: str) -> frozenset[str]:
    """Words, and overlapping pairs of characters in unspaced scripts. A query with no word is one token."""
    found = words(text)
    if not text.isascii():
        found = [token for word in found for token in _character_pairs(word)]
    return frozenset(found or [text])


def tokens_only_in(text: str, other: str) -> str:
    """The tokens of `text` that `other` lacks, in order and apart by spaces."""
    own = token_set(text) - token_set(other)
    return " ".join(dict.fromkeys(t for word in words(text) for t in _character_pairs(word) if t in own))


def phrase(text: str) -> str:
    """A form without accents in which `in` finds whole words only."""
    if text.isascii():
        return f" {' '.join(words(text))} "
    plain = _ACCENT.sub("", unicodedata.normalize("NFD", text))
    return f" {' '.join(' '.join(word) if _HAS_UNSPACED.match(word) else word for word in words(plain))} "


def _character_pairs(word: str) -> list[str]:
    return [a + b for a, b in pairwise(word)] if len(word) > 1 and _HAS_UNSPACED.match(word) else [word]
