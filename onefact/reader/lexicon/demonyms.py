"""The commonest demonyms. Others come from the source's P1549 values."""

from typing import NamedTuple

from onefact.model import ItemId
from onefact.reader.lexicon.phrasing import PhraseTable
from onefact.support.data import data_beside


class Demonym(NamedTuple):
    places: tuple[ItemId, ...]
    wider: tuple[ItemId, ...] = ()
    """The country that holds the place: a British citizen is not thereby English, but may be."""
    is_country: bool = False


_DATA = data_beside(__file__, "demonyms.toml")
_COUNTRIES = {word: tuple(ids.split()) for word, ids in _DATA["countries"].items()}

DEMONYMS = PhraseTable(
    [(word.lower(), Demonym(tuple(ids.split()))) for word, ids in _DATA["regions"].items()]
    + [
        (word.lower(), Demonym(places, _COUNTRIES.get(_DATA["wider"].get(word), ()), is_country=True))
        for word, places in _COUNTRIES.items()
    ]
)
NATIONALITY_OF = {places[0]: word for word, places in reversed(_COUNTRIES.items())}
PARTS_OF_COUNTRIES = frozenset(_COUNTRIES[word][0] for word in _DATA["wider"])
COUNTRIES_OF_COUNTRIES = frozenset(_COUNTRIES[word][0] for word in _DATA["wider"].values())
