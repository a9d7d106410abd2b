"""Brings the inflections of a word to one form."""

import re
from functools import lru_cache

from onefact.support.data import data_beside

_DATA = data_beside(__file__, "inflections.toml")
_PAST, _PRESENT = (
    {form: verb for verb, forms in _DATA[tense].items() for form in forms.split()}
    for tense in ("past", "present")
)
_SINGULAR_ENDINGS = tuple(_DATA["singular_endings"])
_VERB_ENDING = re.compile(r"(?<=\w\w\w)(?:ing|ed)$")
_DOUBLED = re.compile(r"([^aeiou])\1$")


@lru_cache(maxsize=1 << 14)
def stem(word: str) -> str:
    """One form for "marry", "marries" and "married". It need not be a word."""
    if word in _PAST or word in _PRESENT:
        word = _PAST.get(word) or _PRESENT[word]
    else:
        word = _VERB_ENDING.sub("", singular(word))
    word = _DOUBLED.sub(r"\1", word.removesuffix("e") if len(word) > 3 else word)
    return word[:-1] + "i" if word.endswith("y") and len(word) > 3 else word


def singular(word: str) -> str:
    if len(word) < 4 or not word.endswith("s") or word.endswith(_SINGULAR_ENDINGS):
        return word
    if word.endswith("ies") and word not in _DATA["plural_in_ie"]:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "ches", "shes", "xes")) else word[:-1]


def is_past(word: str) -> bool:
    return word in _PAST or word.endswith("ed")


def is_gerund(word: str) -> bool:
    return word.endswith("ing")
