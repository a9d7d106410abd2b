"""Prepares claims for the grammar: cuts them into sentences, and takes out a negation."""

import re

from onefact.linking import Sentence, read_sentence
from onefact.linking.words import AUXILIARIES
from onefact.reader.english.vocabulary import LISTS

# A full stop ends no sentence after an initial or a short form, nor inside quotation marks.
_NOT_SHORT_FORM = "".join(rf"(?<!\b{word})" for word in ("[A-Z]", *map(str.title, LISTS["short_forms"])))
_END = re.compile(_NOT_SHORT_FORM + r"""[.!?]+["')]?\s+(?=["'(]?[A-Z0-9])|\n+""")
_CONTRACTED = re.compile(r"(?i)\b(is|was|are|were|does|did|do|has|had|have)n['’]t\b")


def sentences_of(text: str) -> list[str]:
    starts = [0, *(match.end() for match in _END.finditer(text) if text.count('"', 0, match.end()) % 2 == 0)]
    parts = (text[start:end].strip() for start, end in zip(starts, [*starts[1:], len(text)], strict=True))
    return list(filter(None, parts)) or [text]


def as_claim(sentence: Sentence) -> Sentence:
    """The sentence marked as a claim. One "not" after its first helping verb is taken out, and noted."""
    if _CONTRACTED.search(sentence.text):
        sentence = read_sentence(_CONTRACTED.sub(r"\1 not", sentence.text))
    words = sentence.words
    plain = (i for i in range(2, len(words) - 1) if not (sentence.capitals[i] or sentence.is_quoted(i)))
    position = next((i for i in plain if words[i] == "not" and words[i - 1] in AUXILIARIES), None)
    if position:
        start, end = sentence.bounds[position]
        sentence = read_sentence(sentence.text[:start] + sentence.text[end:])
        sentence.is_negated = True
    sentence.is_claim = True
    return sentence
