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

MAX_UNKNOWN_WORDS = 2
"""The most words that a question may leave to be matched against the labels of classes."""

_GRAMMAR = (
    ARTICLES | AUXILIARIES | PREPOSITIONS | QUESTION_WORDS | PHRASING_WORDS | {POSSESSIVE} | DEMONYMS.words
)
_OPENS_DESCRIPTION = ("which", "what", "whose", "a", "an")
_MAX_REMEMBERED = 50_000


class Screen:
    def __init__(self, phrases: Phrases) -> None:
        self._pairs = phrases.pairs()
        stems = {one for pair in self._pairs for one in pair}

        @lru_cache(maxsize=_MAX_REMEMBERED)
        def is_known(word: str) -> bool:
            if is_qualifier(word):
                return word in _GRAMMAR or word[:1].isdigit()
            return word in _GRAMMAR or word[:1].isdigit() or is_kind_word(word) or stem(word) in stems

        self._is_known = is_known

    def unreadable(self, sentence: Sentence) -> list[int]:
        """The positions of words that stop every parse, unless a name holds the first."""
        words, is_known = sentence.words, self._is_known
        strange = [
            position
            for position, capital in enumerate(sentence.capitals)
            if not (capital or is_known(words[position]) or sentence.is_quoted(position))
            and not (is_qualifier(words[position]) and self._is_in_phrase(words, position))
        ]
        if not sentence.cased:
            # Without capitals, any word but these may be a name by itself.
            return [i for i in strange if words[i] in FUNCTION_WORDS or is_qualifier(words[i])]
        stopping = [position for position in strange if not _may_describe(sentence, position)]
        return stopping or (strange if len(strange) > MAX_UNKNOWN_WORDS else [])

    def _is_in_phrase(self, words: list[str], position: int) -> bool:
        """A qualifier may be part of a relation's phrase: "highest point", "named after"."""
        before, word, after = map(stem, ["", *words, ""][position : position + 3])
        return (before, word) in self._pairs or (bool(after) and (word, after) in self._pairs)


def _may_describe(sentence: Sentence, position: int) -> bool:
    """A descriptor follows "which" or "a", or leads up to a name or to a noun that the grammar knows."""
    words = sentence.words
    if (
        words[position] in FUNCTION_WORDS
        or is_qualifier(words[position])
        or words[position - 1] in ("who", "whom")
    ):
        return False
    if not ARTICLES.isdisjoint(words[position + 1 : position + 2]):
        return False
    for before in reversed(words[:position]):
        if before in _OPENS_DESCRIPTION:
            return True
        if before in FUNCTION_WORDS and before not in ("and", POSSESSIVE):
            break
    for after in range(position + 1, len(words)):
        if sentence.capitals[after] or sentence.is_quoted(after) or is_kind_word(words[after]):
            return True
        if words[after] in FUNCTION_WORDS:
            return words[after] in ("who", "that", "which")
    return False
