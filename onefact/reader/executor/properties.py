"""The properties that the executor reads besides those on the allowlist. properties.toml describes them."""

from onefact.model import PropertyId, Statement
from onefact.reader.logic.kinds import KINDS
from onefact.sources.protocol import DEMONYM, DESCRIBING_PROPERTIES
from onefact.support.data import data_beside

_DATA = data_beside(__file__, "properties.toml")
_Groups = dict[str, list[PropertyId]]
MADE_BY: _Groups = _DATA["made_by"]
MIRRORS: _Groups = _DATA["mirrors"]
AS_TEXT: _Groups = _DATA["as_text"]
_GROUPS: _Groups = {name: group for name, group in _DATA.items() if isinstance(group, list)}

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
RELEASED, INCEPTION = "P577", "P571"
CAPITAL, CAPITAL_OF, JURISDICTION, FAMILY_NAME = "P36", "P1376", "P1001", "P734"
OF_TERRITORIES = _GROUPS["of_territories"]
SUBSTANCE = _GROUPS["substance"]
HEDGES, PARTS, OVERLAPS = _GROUPS["hedges"], _GROUPS["parts"], _GROUPS["overlaps"]
BY_SUBCLASS, SIGNS_OF_END = _GROUPS["by_subclass"], _GROUPS["signs_of_end"]
REPLACES, REPLACED_BY = "P1365", "P1366"
ENDINGS, ONE_AT_A_TIME = _GROUPS["endings"], _GROUPS["one_at_a_time"]
BORDERS, CAST, PART_OF, KINSHIP = "P47", "P161", "P361", "P1039"
KIN = _GROUPS["kin"]
OFFICE_OF_HOLDER = {"P35": "P1906", "P6": "P1313"}
"""For a head of state or government, the property by which a place names that office."""

ALL = frozenset(
    {
        SEX,
        BORN,
        DIED,
        CAPITAL,
        CAPITAL_OF,
        JURISDICTION,
        DEMONYM,
        *OFFICE_OF_HOLDER.values(),
        *DESCRIBING_PROPERTIES,
    }
).union(*_GROUPS.values(), *AS_TEXT.values(), *(kind.having for kind in KINDS.values()))


def is_hedged(statement: Statement) -> bool:
    return has_qualifier(statement, *HEDGES)


def has_qualifier(statement: Statement, *keys: PropertyId) -> bool:
    return any(key in keys for key, _ in statement.qualifiers)
