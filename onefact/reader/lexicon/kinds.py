"""Words for kinds of thing, and the classes that stand for each."""

from dataclasses import dataclass
from functools import lru_cache

from onefact.allowlists import Category
from onefact.model import ItemId
from onefact.reader.lexicon.phrasing import PhraseTable
from onefact.relations import singular
from onefact.support.data import data_beside


@dataclass(frozen=True, slots=True)
class Kind:
    """kinds.toml describes the fields."""

    name: str
    category: Category | None
    classes: frozenset[ItemId]
    occupations: frozenset[ItemId]
    unless: frozenset[ItemId]
    steps: int
    sex: str | None
    whole: str | None
    having: tuple[str, ...]
    values: frozenset[ItemId]
    last_words: tuple[str, ...]


_DATA = data_beside(__file__, "kinds.toml")

ENDED_CLASSES = frozenset(_DATA["ended"].split())
WORKS: frozenset[Category] = frozenset(_DATA["works"])
SETTLEMENTS = frozenset(_DATA["settlements"].split())
SEXES = {sex: frozenset(ids.split()) for sex, ids in _DATA["sexes"].items()}
LIVING_CLASSES = frozenset(_DATA["living"].split())
GENRE_ENDINGS = tuple(_DATA["genre_endings"])

_KINDS = {
    tuple(word.split()): Kind(
        name,
        category if category != "any" else None,
        frozenset(entry.get("classes", "").split()),
        frozenset(entry.get("occupations", "").split()),
        frozenset(entry.get("unless", "").split()),
        entry.get("steps", 2),
        entry.get("sex"),
        entry.get("whole"),
        tuple(entry.get("having", "").split()),
        frozenset(entry.get("values", "").split()),
        tuple(word.split()[-1] for word in (name, *entry.get("also", ()))),
    )
    for category, entries in _DATA["kinds"].items()
    for name, entry in entries.items()
    for word in (name, *entry.get("also", ()))
}
TELLING_NOUNS, PRESUMED_NOUNS = (
    {noun: _KINDS[tuple(kind.split())] for kind, nouns in _DATA[table].items() for noun in nouns.split()}
    for table in ("telling_nouns", "presumed_nouns")
)
OWNER_WORDS = {word: kind for kind, words in _DATA["owner_words"].items() for word in words.split()}


def _categories_by_class() -> dict[ItemId, frozenset[Category]]:
    found: dict[ItemId, frozenset[Category]] = {}
    for category, ids in _DATA["categories"].items():
        found |= {one: found.get(one, frozenset()) | {category} for one in ids.split()}
    implied = {one: frozenset({k.category}) for k in _KINDS.values() if k.category for one in k.classes}
    return implied | found


CATEGORIES_OF = _categories_by_class()
KIND_PROPERTIES = frozenset(one for kind in _KINDS.values() for one in kind.having)
KIND_WORDS = frozenset(word for words in _KINDS for word in words)
KIND_PHRASES = PhraseTable((" ".join(words), kind) for words, kind in _KINDS.items())


@lru_cache(maxsize=1 << 12)
def kind_named(words: tuple[str, ...]) -> Kind | None:
    return _KINDS.get(words) or _KINDS.get((*words[:-1], singular(words[-1])))


@lru_cache(maxsize=1 << 12)
def head_kind(words: tuple[str, ...]) -> Kind | None:
    """The kind that the last words name: of "port city", a city."""
    return next(filter(None, (kind_named(words[start:]) for start in range(len(words)))), None)


@lru_cache(maxsize=1 << 14)
def is_kind_word(word: str) -> bool:
    return word in KIND_WORDS or singular(word) in KIND_WORDS
