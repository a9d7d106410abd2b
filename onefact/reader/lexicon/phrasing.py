"""The set phrases and small words of questions."""

import re
from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from onefact.relations import singular
from onefact.support.data import data_beside

T = TypeVar("T")


class PhraseTable(Generic[T]):
    """Finds the longest of its phrases at a place in a question."""

    def __init__(self, entries: Iterable[tuple[str, T]]) -> None:
        self._by_first_word: dict[str, list[tuple[list[str], T]]] = {}
        self.words: set[str] = set()
        for phrase, value in sorted(entries, key=lambda entry: -len(entry[0])):
            words = phrase.split()
            self.words.update(words)
            self._by_first_word.setdefault(words[0], []).append((words, value))

    def match(self, words: list[str], start: int) -> tuple[int, T] | None:
        for phrase, value in self._by_first_word.get(words[start], ()):
            if words[start : start + len(phrase)] == phrase:
                return start + len(phrase), value
        return None

    def skip(self, words: list[str], start: int) -> int:
        """The position after the phrase, or `start` if none is there."""
        found = self.match(words, start) if words[start] in self._by_first_word else None
        return found[0] if found else start


def _table(phrases: Sequence[str]) -> PhraseTable[None]:
    return PhraseTable((phrase, None) for phrase in phrases)


_PHRASING = data_beside(__file__, "phrasing.toml")

ASIDES = _table(_PHRASING["asides"])
MILD_ASIDES = _table(_PHRASING["mild_asides"])
PLACE_ASIDES = _table(_PHRASING["place_asides"])
OPENINGS = _table(_PHRASING["openings"])
CLOSINGS = _table(_PHRASING["closings"])
COURTESY_TITLES = _table(_PHRASING["courtesy_titles"])
NOW = _table(_PHRASING["now"])
LEADS = _table(_PHRASING["leads"])
KINDS_OF = _table(_PHRASING["kinds_of"])
FINDS = _table(_PHRASING["finds"])
LIGHT_VERBS_BEFORE = _table(_PHRASING["light_verbs_before"])
LIGHT_VERBS_AFTER = _table(_PHRASING["light_verbs_after"])
BESIDES = _table(_PHRASING["besides"])
ADVERBS = frozenset(_PHRASING["adverbs"])
TITLES = _table(_PHRASING["titles"])
REMAINS = _table(_PHRASING["remains"])
COMPANY = frozenset(_PHRASING["company"])
ANYONE = _table(_PHRASING["anyone"])
DEMONYM_NOUNS = frozenset(_PHRASING["demonym_nouns"])

PHRASING_WORDS = frozenset(
    word
    for phrases in _PHRASING.values()
    if isinstance(phrases, list)
    for phrase in phrases
    for word in phrase.split()
)
_QUALIFIERS = frozenset(_PHRASING["qualifiers"].split())
ORDINAL = re.compile(r"([0-9]{1,4})(?:st|nd|rd|th)")
YEAR = re.compile(r"(1[0-9]{3}|20[0-9]{2})(s?)")


def is_plural(word: str) -> bool:
    return word in _PHRASING["plural"] or (singular(word) != word and word not in _PHRASING["not_plural"])


def is_qualifier(word: str) -> bool:
    return word in _QUALIFIERS or (word[:1].isdigit() and ORDINAL.fullmatch(word) is not None)
