"""Prepares a claim for the grammar, by taking out a negation."""

import re

from onefact.linking import Sentence, read_sentence
from onefact.linking.words import AUXILIARIES

_CONTRACTED = re.compile(r"(?i)\b(is|was|are|were|does|did|do|has|had|have)n['’]t\b")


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
