"""Cuts a text into sentences, and takes off list numbers, citation marks and outer quotation marks.

Libraries for this leave "the U.S." and "Elizabeth I." joined to the next sentence, and cut "Mamma Mia! was".
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from unicodedata import combining

from onefact.linking import Sentence
from onefact.linking.words import AUXILIARIES, FUNCTION_WORDS, PREPOSITIONS
from onefact.reader.discourse.words import WORDS
from onefact.relations import is_past

_CITATION = r"\s?(?:\[\^?[0-9][0-9, –-]{0,12}\]|\[\^\w{1,20}\]|\[citation needed\]|【[^】]{1,40}】)"
_LIST_MARK = r"(?:\(?[0-9]{1,2}[.)]|\(?[a-z]\)|[-*•–])\s+"
_STOP = re.compile(rf"""(?<![.!?…])[.!?…]{{1,9}}["'”’)]{{0,3}}(?:{_CITATION})*\s+(?=(\S))|\n""")
_DECORATION = re.compile(rf"^\s*{_LIST_MARK}(?=\S)|(?<=\S){_CITATION}|^\s+")
_QUOTATION = re.compile(r'"[^"\n]{1,200}"|“[^“”\n]{1,200}”')
_WRAPPED = re.compile(r'\s*["“]([^"“”]+)["”]\s*')
_WORD = re.compile(r"[^\W_]+(?:\.[^\W_]+)*")
_WINDOW = 120
_LONGEST_SUBJECT = 5


class Excerpt(NamedTuple):
    """Text with parts left out, which knows where each of its characters stood."""

    text: str
    offsets: Sequence[int]

    def cut(self, start: int, end: int) -> "Excerpt":
        return Excerpt(self.text[start:end], self.offsets[start:end])

    def locate(self, sentence: Sentence, first: int, after: int) -> tuple[int, int]:
        """Where some words of a sentence stand, which was made from this excerpt by tidying it."""
        from rapidfuzz.distance import Levenshtein

        start, end = sentence.bounds[first][0], sentence.bounds[after - 1][1]
        if sentence.text != self.text:
            origins: list[int] = []
            for change in Levenshtein.opcodes(sentence.text, self.text):
                last = max(change.dest_start, change.dest_end - 1)
                origins += (
                    min(change.dest_start + step, last) for step in range(change.src_end - change.src_start)
                )
            start, end = origins[start], min(origins[end - 1], len(self.text) - 1) + 1
            while end < len(self.text) and combining(self.text[end]):
                end += 1
        return self.cut(min(start, end - 1), end).span

    @property
    def span(self) -> tuple[int, int]:
        return self.offsets[0], self.offsets[-1] + 1


def joined(parts: Sequence[Excerpt]) -> Excerpt:
    return Excerpt("".join(part.text for part in parts), [one for part in parts for one in part.offsets])


def sentences_of(text: str) -> list[str]:
    """The sentences of a claim, which may stand inside quotation marks as a whole."""
    inner = wrapped[1] if (wrapped := _WRAPPED.fullmatch(text)) else text
    return [one.text for one in sentences_in(Excerpt(inner, range(len(inner))))] or [text]


def sentences_in(excerpt: Excerpt) -> Iterator[Excerpt]:
    text, start = excerpt.text, 0
    quoted = {offset for match in _QUOTATION.finditer(text) for offset in range(*match.span())[1:]}
    for stop in (*_STOP.finditer(text), None):
        if stop is None or (stop.end() not in quoted and _ends(text, start, stop)):
            end = stop.end() if stop else len(text)
            if _WORD.search((sentence := _undecorated(excerpt.cut(start, end))).text):
                yield sentence
            start = end


def _undecorated(sentence: Excerpt) -> Excerpt:
    text = sentence.text.rstrip()
    edges = [0, *(edge for match in _DECORATION.finditer(text) for edge in match.span()), len(text)]
    return joined([sentence.cut(*pair) for pair in zip(edges[::2], edges[1::2], strict=True)])


def _ends(text: str, start: int, stop: re.Match[str]) -> bool:
    if "\n" in stop[0]:
        return True
    before = _WORD.findall(text, max(start, stop.start() - _WINDOW), stop.start()) or [""]
    after = [word.lower() for word in _WORD.findall(text, stop.end(), stop.end() + _WINDOW)] or [""]
    last = before[-1]
    if stop[1].islower():
        # Only a writer who uses no capitals at all begins a sentence so.
        is_short = len(last) < 2 or "." in last or last in WORDS["titles"] | WORDS["short_forms"]
        return not is_short and "".join(before).islower()
    if not stop[0].startswith("."):
        return True
    if last.lower() in WORDS["titles"] or (len(before) == 1 and last.isdigit()):
        return False
    is_initial = last[-1:].isupper() and (len(last) == 1 or "." in last)
    if not (is_initial or last.lower() in WORDS["short_forms"]):
        return True
    opens = after[0] in FUNCTION_WORDS and text[stop.end() + 1 : stop.end() + 2] != "."
    return opens or (is_initial and _closes_clause(before) and any(map(_is_verb, after[1:_LONGEST_SUBJECT])))


def _closes_clause(words: list[str]) -> bool:
    """Whether a clause may end in its last name, as with "in the U.S." and "of Elizabeth I"."""
    if len(words[-1]) == 1 and words[-1] not in "IVX":
        return False
    lead = next((word for word in reversed(words) if word.islower() and word != "the"), "")
    return lead in PREPOSITIONS | AUXILIARIES and any(map(_is_verb, words))


def _is_verb(word: str) -> bool:
    return word in AUXILIARIES or is_past(word)
