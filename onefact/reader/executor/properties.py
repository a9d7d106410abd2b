"""The properties that the executor reads besides those on the allowlist. properties.toml describes them."""

from onefact.model import PropertyId
from onefact.reader.kinds import KINDS
from onefact.sources.protocol import DEMONYM, DESCRIBING_PROPERTIES
from onefact.support.data import data_beside

_GROUPS: dict[str, list[PropertyId]] = data_beside(__file__, "properties.toml")

NATIONALITY = _GROUPS["nationality"]
ROOTS = _GROUPS["roots"]
REGION = _GROUPS["region"]
SETTINGS = _GROUPS["settings"]
MAKERS = _GROUPS["makers"]
OTHERS = _GROUPS["others"]
FROM_NAME = _GROUPS["from_name"]
CALLINGS = _GROUPS["callings"]
GENRES = _GROUPS["genres"]
DATES = _GROUPS["dates"]
SEX, OFFICE, BORN, DIED = "P21", "P39", "P569", "P570"

ALL = frozenset({SEX, BORN, DIED, DEMONYM, *DESCRIBING_PROPERTIES}).union(
    *_GROUPS.values(), *(kind.having for kind in KINDS.values())
)
