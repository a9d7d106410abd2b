"""Reads the parts of an item's label."""

from functools import lru_cache
from itertools import takewhile

from onefact.linking.words import LABEL_PATTERNS
from onefact.text import name_key


@lru_cache(maxsize=1 << 12)
def class_key(label: str | None) -> str:
    """A class's folded label without what limits it: "county" from "county of Texas"."""
    return LABEL_PATTERNS["tail"].sub("", name_key(label or ""))


def has_surname(label: str | None, key: str) -> bool:
    """Whether the label ends in that surname. England is not the surname of Edward III of England."""
    return name_key(label or "").endswith(f" {key}") and not is_titled_for(label, key)


def is_titled_for(label: str | None, place: str | None) -> bool:
    """Whether the label ends by naming the place: "Prime Minister of Australia"."""
    whole, ending = name_key(label or ""), f" {name_key(place or '')}"
    return whole.endswith(ending) and bool(LABEL_PATTERNS["title"].search(whole.removesuffix(ending)))


def is_called_former(description: str | None) -> bool:
    """Whether a description says that its subject once held a high office: "former governor of Ohio"."""
    return bool(LABEL_PATTERNS["former"].search((description or "").lower()))


def narrows_word(label: str | None, word: str) -> bool:
    """Whether the label has more before the word, which is then not the whole of it: Holy Roman Empire."""
    before, found, _ = name_key(label or "").partition(f" {name_key(word)} ")
    return bool(found) and not LABEL_PATTERNS["title"].search(before)


@lru_cache(maxsize=1 << 10)
def described_terms(description: str) -> tuple[str, ...]:
    """The folded terms that open a description: the two in "French painter and poet"."""
    opening = LABEL_PATTERNS["description_tail"].sub("", description.lower())
    terms = map(name_key, LABEL_PATTERNS["separator"].split(opening))
    return tuple(takewhile(lambda term: not LABEL_PATTERNS["unreal"].search(term), filter(None, terms)))
