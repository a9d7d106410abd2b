"""The properties that may confirm a claim whose relation the question leaves unsaid."""

from onefact.model import PropertyId
from onefact.support.data import data_beside

_TIES: dict[str, list[PropertyId]] = data_beside(__file__, "ties.toml")

NATIONALITY = _TIES["nationality"]
ROOTS = _TIES["roots"]
REGION = _TIES["region"]
SETTINGS = _TIES["settings"]
MAKERS = _TIES["makers"]
OTHERS = _TIES["others"]
FROM_NAME = _TIES["from_name"]
CALLINGS = _TIES["callings"]
GENRES = _TIES["genres"]
DATES = _TIES["dates"]
SEX, OFFICE, BORN, DIED = "P21", "P39", "P569", "P570"

ALL = frozenset({SEX, BORN, DIED}).union(*_TIES.values())
