"""A question cut into words, with its capitals, punctuation and quotations."""

import re
from dataclasses import dataclass

from onefact.linking.ids import with_bare_ids
from onefact.linking.words import (
    AUXILIARIES,
    COPULA,
    DEFINITE,
    FUNCTION_WORDS,
    LOWER_IN_HEADLINES,
    POSSESSIVE,
    PREPOSITIONS,
    QUESTION_WORDS,
    SIGN,
)
from onefact.text import WORD, fold_word, tidy

_DOUBLE_QUOTES = re.compile(r"""["“”„‟«»‹›「」『』]+|''""")
_QUOTATION_MARK = re.compile(r"""\"|(?<![^\W_])'|'(?![^\W_])""")
_LOOSE_POSSESSIVE = re.compile(r"(?<=\w) ?' ?s\b(?![.'-]\w)", re.IGNORECASE)
_MAY_BE_SIGN = re.compile(r"""[^\w\s?.,'"]""")
_OPENERS = QUESTION_WORDS | AUXILIARIES | PREPOSITIONS
_CONTRACTIONS = {word + "s": word for word in QUESTION_WORDS}


@dataclass(slots=True)
class Sentence:
    """Parallel lists, one entry a word. A possessive ending is a word of its own."""

    text: str
    words: list[str]
    bounds: list[tuple[int, int]]
    capitals: list[bool]
    """Whether the word's spelling marks it as part of a name."""
    quotations: list[tuple[int, int]]
    cased: bool
    """Whether the writer used capitals for names and only for names."""
    is_claim: bool = False
    """It is to be checked as a statement."""
    is_negated: bool = False
    """A negation was taken out of it."""

    def quote(self, start: int, end: int) -> str:
        """The words from `start` to before `end`, as they were typed."""
        return self.text[self.bounds[start][0] : self.bounds[end - 1][1]]

    def gap(self, position: int) -> str:
        """The spaces and punctuation before a word, or after the last."""
        left = self.bounds[position - 1][1] if position else 0
        right = self.bounds[position][0] if position < len(self.bounds) else len(self.text)
        return self.text[left:right]

    def is_quoted(self, position: int) -> bool:
        return bool(self.quotations) and any(start <= position < end for start, end in self.quotations)

    def cuts_quotation(self, start: int, end: int) -> bool:
        """Whether the words take in only part of a quotation, its opening article aside."""
        return bool(self.quotations) and any(
            first < end < last or first + (self.words[first] == DEFINITE) < start < last
            for first, last in self.quotations
        )


def read_sentence(question: str) -> Sentence:
    text = _unwrap(with_bare_ids(tidy(_DOUBLE_QUOTES.sub(_halve, question).replace("‚", "'"))))
    if "'" in text:
        text = _LOOSE_POSSESSIVE.sub("'s", text)
    words, bounds = _cut(text)
    sentence = Sentence(text, words, bounds, [text[start].isupper() for start, _ in bounds], [], True)
    if _QUOTATION_MARK.search(text):
        _pair_quotes(sentence)
    _weigh_capitals(sentence)
    return sentence


def _halve(marks: re.Match[str]) -> str:
    """A CSV writer doubles quotation marks, and puts one more at each end."""
    return '""' if len(marks[0]) > 2 else '"'


def _unwrap(text: str) -> str:
    """Drop quotation marks around the whole question."""
    wrapped = len(text) > 1 and text[0] == text[-1] and text[0] in "\"'"
    if wrapped and (text[:-1].rstrip().endswith("?") or text.count(text[0]) == 2 or text.endswith('""')):
        return text[1:-1]
    return text


def _cut(text: str) -> tuple[list[str], list[tuple[int, int]]]:
    bounds = [match.span() for match in WORD.finditer(text)]
    if bounds and _MAY_BE_SIGN.search(text):
        bounds = sorted([*bounds, *(match.span() for match in SIGN.finditer(text))])
    words = [
        fold_word(text[start:end]) if text[start].isalnum() else _sign(text[start:end])
        for start, end in bounds
    ]
    has_endings = "'s" in text or "'S" in text or (words and words[0] in _CONTRACTIONS)
    for position in reversed(range(len(words))) if has_endings else ():
        (start, end), word = bounds[position], words[position]
        apostrophe = text.endswith(("'s", "'S"), start, end)
        if apostrophe or (position == 0 and word in _CONTRACTIONS):
            cut = end - 1 - apostrophe
            words[position : position + 1] = (
                fold_word(text[start:cut]),
                COPULA if word in _CONTRACTIONS else POSSESSIVE,
            )
            bounds[position : position + 1] = (start, cut), (cut, end)
    return words, bounds


def _sign(typed: str) -> str:
    """Folding would take the stroke out of ≠."""
    return fold_word(typed) if typed == "&" else typed


def _pair_quotes(sentence: Sentence) -> None:
    """Find the quotations. An apostrophe that closes none, after an s, is a possessive: Dickens' novel."""
    opened: tuple[int, str] | None = None
    position = 0
    while position <= len(sentence.words):
        gap = sentence.gap(position)
        if opened and opened[1] in gap and not (opened[1] == "'" and gap == " '"):
            sentence.quotations.append((opened[0], position))
            gap, opened = gap.partition(opened[1])[2], None
        elif not opened and position and gap.startswith("' ") and sentence.words[position - 1].endswith("s"):
            end = sentence.bounds[position - 1][1]
            sentence.words.insert(position, POSSESSIVE)
            sentence.bounds.insert(position, (end, end + 1))
            sentence.capitals.insert(position, False)
            gap = ""
        if not opened and (mark := '"' if '"' in gap else "'" if gap.endswith("'") else ""):
            opened = position, mark
        position += 1


def _weigh_capitals(sentence: Sentence) -> None:
    """Capitals mean nothing where even the verbs have them, nor on an opening function word."""
    words, capitals = sentence.words, sentence.capitals
    lower = (
        word
        for word, (start, _) in zip(words, sentence.bounds, strict=True)
        if sentence.text[start].islower()
    )
    if all(word in LOWER_IN_HEADLINES for word in lower):
        capitals[:] = [False] * len(words)
    elif words[0] in FUNCTION_WORDS and (words[0] in _OPENERS or not any(capitals[1:2])):
        capitals[0] = False
    sentence.cased = any(capitals[1:])
