"""When two words, or a run of words, are spellings of one thing."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache

from rapidfuzz.distance import Indel, Prefix

from onefact.harness.scoring.equivalent_v1.tokens import FUNCTION_WORDS, WORDS, Token, tokenise

_SIMILARITY = 0.85
_SHORTEST_STEM = 5
_SHORTEST_MISSPELT_NAME = 8
_LONGEST_ACRONYM = 5
_SYNONYMS = {word: group for group in WORDS["synonyms"] for word in group.split("|")}


@lru_cache(maxsize=1 << 16)
def first_letters(word: str) -> re.Pattern[str]:
    """Matches the first letter of any word that this one could be a spelling of."""
    return re.compile("|".join({re.escape(other[0]) for other in _SYNONYMS.get(word, word).split("|")}))


@lru_cache(maxsize=1 << 16)
def same_name(one: str, other: str) -> bool:
    """Equal but for an ending or a slip. Niger is not Nigeria, nor Austria Australia."""
    if one == other or not (one.isalpha() and other.isalpha()):
        return one == other
    if _SYNONYMS.get(one, one) == _SYNONYMS.get(other, other):
        return True
    short, long = sorted((one, other), key=len)
    if len(short) >= 3 and long in (f"{short}s", f"{short}es", f"{short[:-1]}ies"):
        return True
    stems = [stem for stem in (short, short[:-1]) if len(stem) >= 4]
    if any(long == stem + end for stem in stems for end in WORDS["name_endings"]):
        return True
    return len(short) >= _SHORTEST_MISSPELT_NAME and _is_slip(short, long)


@lru_cache(maxsize=1 << 16)
def same_word(one: str, other: str) -> bool:
    """Also takes words of one stem, such as "circle" and "circular", and shorter slips."""
    if (is_same := same_name(one, other)) or not (one.isalpha() and other.isalpha()):
        return is_same
    short, long = sorted((one, other), key=len)
    if len(short) < 4 or len(long) - len(short) > 6:
        return False
    if len(short) == 4:
        return any(long in (short + end, short[:-1] + end) for end in WORDS["word_endings"])
    stem = Prefix.similarity(one, other)
    return stem >= max(_SHORTEST_STEM, len(short) - 3) or _is_slip(short, long)


def _is_slip(short: str, long: str) -> bool:
    """A change near the start makes another word ("microeconomics"), unless letters were only lost."""
    lost_letters = short[0] == long[0] and Indel.distance(short, long) == len(long) - len(short)
    is_close = Indel.normalized_similarity(short, long) >= _SIMILARITY
    is_opposite = any(long == prefix + short for prefix in WORDS["negating_prefixes"])
    return is_close and not is_opposite and (lost_letters or Prefix.similarity(short, long) >= 4)


def unspaced(tokens: Sequence[Token]) -> str:
    """The text with no articles, and no spaces but those around numbers."""
    kept = [token for token in tokens if token.text not in ("a", "an", "the")] or tokens
    return "".join(f" {token.text} " if token.is_number else token.text for token in kept)


@lru_cache(maxsize=1 << 14)
def squeezed(text: str) -> str:
    return unspaced(tokenise(text))


def has_respaced(
    answer: Sequence[Token], visible: Collection[int], gold: Sequence[Token], letters: str
) -> bool:
    """Whether the gold is there with other spacing: "meat ball" in "a spiced meatball".

    `letters` has the first letter of each of the answer's words.
    """
    target = unspaced(gold)
    starts = (found.start() for found in first_letters(target.strip()[0]).finditer(letters))
    for start in starts if len(target) >= _SHORTEST_STEM else ():
        end = start + 1
        while end - 1 in visible and target.startswith(text := unspaced(answer[start:end])):
            if text == target:
                return True
            end += 1
    return False


def has_acronym(
    answer: Sequence[Token], visible: Collection[int], gold: Sequence[Token], asked: Collection[str]
) -> bool:
    """Whether one of the two gives the initials of the other."""
    if len(gold) > 1:
        initials = "".join(token.text[0] for token in gold)
        is_usable = all(token.is_capitalised for token in gold) and initials not in asked
        return is_usable and any(answer[at].text == initials and answer[at].is_upper for at in visible)
    if not gold[0].is_upper or not 1 < len(gold[0].text) <= _LONGEST_ACRONYM or gold[0].text in asked:
        return False
    initials = "".join(
        " " * bool(token.gap) + (token.text[0] if token.is_capitalised and at in visible else " ")
        for at, token in enumerate(answer)
        if token.text not in FUNCTION_WORDS
    )
    return gold[0].text in initials.split()
