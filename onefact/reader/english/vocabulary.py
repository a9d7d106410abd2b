"""The words that the grammar knows: set phrases, words for kinds of thing, and demonyms."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Generic, TypeVar

from text_to_num import alpha2digit

from onefact.linking import demonyms
from onefact.reader.logic.forms import From
from onefact.reader.logic.kinds import KINDS, SYNONYMS, Kind
from onefact.relations import singular
from onefact.support.data import data_beside

T = TypeVar("T")


class PhraseTable(Generic[T]):
    """Finds the longest of its phrases at a place in a question."""

    def __init__(self, entries: Iterable[tuple[str, T]]) -> None:
        self.by_first_word: dict[str, list[tuple[list[str], T]]] = {}
        self.words: set[str] = set()
        for phrase, value in sorted(entries, key=lambda entry: -len(entry[0])):
            words = phrase.split()
            self.words.update(words)
            self.by_first_word.setdefault(words[0], []).append((words, value))

    def match(self, words: list[str], start: int) -> tuple[int, T] | None:
        for phrase, value in self.by_first_word.get(words[start], ()):
            if words[start : start + len(phrase)] == phrase:
                return start + len(phrase), value
        return None

    def skip(self, words: list[str], start: int) -> int:
        """The position after the phrase, or `start` if none is there."""
        found = self.match(words, start) if words[start] in self.by_first_word else None
        return found[0] if found else start


_PHRASING = data_beside(__file__, "phrasing.toml")
_QUALIFIERS = frozenset(_PHRASING.pop("qualifiers").split())
LISTS: dict[str, list[str]] = _PHRASING
"""The lists of phrasing.toml, which a pattern names as `@list`."""


def _table(name: str) -> PhraseTable[None]:
    return PhraseTable((phrase, None) for phrase in LISTS[name])


ASIDES, MILD_ASIDES, PLACE_ASIDES = map(_table, ("asides", "mild_asides", "place_asides"))
COURTESY_TITLES, TITLES, REMAINS = map(_table, ("courtesy_titles", "titles", "remains"))
NOW, FINDS, CLOSINGS = map(_table, ("now", "finds", "closings"))
ADVERBS, COPULAS = frozenset(LISTS["adverbs"]), frozenset(LISTS["copulas"])

ORDINAL = re.compile(r"([0-9]{1,4})(?:st|nd|rd|th)")
YEAR = re.compile(r"(1[0-9]{3}|20[0-9]{2})(s?)")

_ROLES = data_beside(__file__, "roles.toml")
TELLING_NOUNS, PRESUMED_NOUNS, OWNER_WORDS = (
    {word: KINDS[kind] for kind, words in _ROLES[table].items() for word in words.split()}
    for table in ("telling_nouns", "presumed_nouns", "owner_words")
)

IMPLIED_KINDS: dict[str, str] = _ROLES["implied"]
KIN_NOUNS = PhraseTable((noun, steps.split()) for noun, steps in _ROLES["kin_nouns"].items())

MEASURES = data_beside(__file__, "measures.toml")
NUMBERS: dict[str, int] = MEASURES["numbers"]
SCALES: dict[str, int] = MEASURES["scales"]
UNITS = PhraseTable[str]((word, unit) for unit, words in MEASURES["units"].items() for word in words)
LITERAL_WORDS = frozenset(
    word
    for phrases in (*MEASURES["bounds"].values(), MEASURES["rough"], MEASURES["weekdays"], MEASURES["joints"])
    for phrase in phrases
    for word in phrase.split()
).union(UNITS.words, NUMBERS, SCALES, (month[:3] for month in LISTS["months"]))

KIND_PHRASES = PhraseTable(SYNONYMS.items())

# "South American" and "French-born" do not say that something is American or French.
_DESCRIBED = (
    r"(?:.* )?(?<!south )(?<!north )(?<!central )(?<!latin )(?<!native ){} (?!born|language|speaking).*"
)
DEMONYMS = PhraseTable(
    [(word.lower(), From(places)) for word, places in demonyms.REGIONS.items()]
    + [
        (word.lower(), From(places, demonyms.WIDER.get(word, ()), True, _DESCRIBED.format(word.lower())))
        for word, places in demonyms.COUNTRIES.items()
    ]
)


@lru_cache(maxsize=1 << 12)
def kind_named(words: tuple[str, ...]) -> Kind | None:
    return SYNONYMS.get(" ".join(words)) or SYNONYMS.get(" ".join((*words[:-1], singular(words[-1]))))


@lru_cache(maxsize=1 << 12)
def head_kind(words: tuple[str, ...]) -> Kind | None:
    """The kind that the last words name: of "port city", a city."""
    return next(filter(None, (kind_named(words[start:]) for start in range(len(words)))), None)


@lru_cache(maxsize=1 << 14)
def is_kind_word(word: str) -> bool:
    return word in KIND_PHRASES.words or singular(word) in KIND_PHRASES.words


@lru_cache(maxsize=1 << 14)
def is_number_word(word: str) -> bool:
    return word.isalpha() and alpha2digit(word, "en", 0) != word


def any_of(phrases: Iterable[str]) -> str:
    """A regular expression for the longest of the phrases."""
    return f"(?:{'|'.join(map(re.escape, sorted(phrases, key=len, reverse=True)))})"


def is_plural(word: str) -> bool:
    return word in LISTS["plural"] or (singular(word) != word and word not in LISTS["not_plural"])


def is_qualifier(word: str) -> bool:
    return word in _QUALIFIERS or (word[:1].isdigit() and ORDINAL.fullmatch(word) is not None)
