"""Spoils questions that the reader answered, so that the old answer is no longer the right one."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

from onefact.linking import read_sentence
from onefact.linking.words import FUNCTION_WORDS
from onefact.relations import is_past
from scripts.ranker.examples import Example

HOSTILE = "hostile"
_VARIANTS = 2


def spoilt(answered: Sequence[Example], everything: Sequence[Example], seed: int) -> Iterator[Example]:
    """Each with a word for its relation or its kind swapped for one from another question."""
    chance = random.Random(seed)
    pools: dict[tuple[str, bool], list[str]] = {}
    for example in everything:
        for _, role, word in _plain_words(example.question.text):
            pools.setdefault(role, []).append(word)
    for example in answered:
        text = read_sentence(example.question.text).text
        words = list(_plain_words(text))
        for (start, end), role, _ in chance.sample(words, min(len(words), _VARIANTS)):
            changed = text[:start] + chance.choice(pools[role]) + text[end:]
            if changed != text:
                yield Example(HOSTILE, replace(example.question, text=changed), example.fold)


def _plain_words(text: str) -> Iterator[tuple[tuple[int, int], tuple[str, bool], str]]:
    """The verbs, the asked nouns and the nouns before "of", each with its place and its role."""
    sentence = read_sentence(text)
    words = [*sentence.words, ""]
    for position, word in enumerate(sentence.words) if sentence.cased else ():
        if (
            word in FUNCTION_WORDS
            or not word.isalpha()
            or sentence.capitals[position]
            or sentence.is_quoted(position)
        ):
            continue
        if is_past(word):
            yield sentence.bounds[position], ("verb", words[position + 1] in FUNCTION_WORDS), word
        elif words[position - 1] in ("which", "what") and words[position + 1] in FUNCTION_WORDS:
            yield sentence.bounds[position], ("asked", False), word
        elif words[position + 1] == "of" and position < 5 and words[0] in ("who", "what"):
            yield sentence.bounds[position], ("relation", False), word
