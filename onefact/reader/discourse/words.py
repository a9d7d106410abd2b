"""The word lists of words.toml."""

from onefact.reader.logic.kinds import KINDS, SYNONYMS
from onefact.support.data import data_beside

_DATA = data_beside(__file__, "words.toml")
PRONOUNS: dict[str, str] = {word: sort for sort, words in _DATA.pop("pronouns").items() for word in words}
NOUNS = SYNONYMS | {word: KINDS[kind] for kind, words in _DATA.pop("nouns").items() for word in words}
ROLES: dict[str, list[str]] = _DATA.pop("roles")
WORDS = {name: frozenset(words.split()) for name, words in _DATA.items()}
