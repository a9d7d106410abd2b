"""Finds, without the source, a word that no parse could read. Most questions have one.

Such a word can only be part of a name, so a look-up of the few spans that hold it settles the question.
"""

from functools import lru_cache

from onefact.linking import Sentence
from onefact.linking.words import (
    ARTICLES,
    AUXILIARIES,
    FUNCTION_WORDS,
    POSSESSIVE,
    PREPOSITIONS,
    QUESTION_WORDS,
)
from onefact.reader.lexicon.demonyms import DEMONYMS
from onefact.reader.lexicon.kinds import is_kind_word
from onefact.reader.lexicon.phrasing import PHRASING_WORDS, is_qualifier
from onefact.relations import Phrases, stem

MAX_UNKNOWN_WORDS = 3
"""The most words that a question may leave to be matched against the labels of classes."""

_GRAMMAR = (
    ARTICLES | AUXILIARIES | PREPOSITIONS | QUESTION_WORDS | PHRASING_WORDS | {POSSESSIVE} | DEMONYMS.words
)
_MAX_REMEMBERED = 50_000


class Screen:
    def __init__(self, phrases: Phrases) -> None:
        stems = phrases.stems()

        @lru_cache(maxsize=_MAX_REMEMBERED)
        def is_known(word: str) -> bool:
            return word in _GRAMMAR or word[:1].isdigit() or is_kind_word(word) or stem(word) in stems

        self._is_known = is_known

    def unreadable(self, sentence: Sentence) -> list[int]:
        """The positions of words that stop every parse, unless a name holds the first."""
        if not sentence.cased:
            return []
        words, is_known = sentence.words, self._is_known
        strange = [
            position
            for position, capital in enumerate(sentence.capitals)
            if not (capital or is_known(words[position]) or sentence.is_quoted(position))
        ]
        stopping = [position for position in strange if not _may_describe(words, position)]
        return stopping or (strange if len(strange) > MAX_UNKNOWN_WORDS else [])


def _may_describe(words: list[str], position: int) -> bool:
    """A word after "who", or before an article, is a verb that names no relation."""
    word = words[position]
    if word in FUNCTION_WORDS or is_qualifier(word):
        return False
    return ARTICLES.isdisjoint(words[position + 1 : position + 2]) and words[position - 1] not in (
        "who",
        "whom",
    )
