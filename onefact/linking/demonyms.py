"""The words for the people of countries and regions."""

from onefact.model import ItemId
from onefact.support.data import data_beside

_DATA = data_beside(__file__, "demonyms.toml")
COUNTRIES: dict[str, tuple[ItemId, ...]]
COUNTRIES, REGIONS = (
    {word: tuple(ids.split()) for word, ids in _DATA[table].items()} for table in ("countries", "regions")
)
WIDER = {word: COUNTRIES[wider] for word, wider in _DATA["wider"].items()}
NATIONALITY_OF = {places[0]: word for word, places in reversed(COUNTRIES.items())}
