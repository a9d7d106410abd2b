"""The layout of a store. A change to it, to `rows`, to `typos` or to `name_key` needs a new `FORMAT`."""

from typing import TypeAlias

from msgspec import Raw, Struct

from onefact.sources.protocol import DEMONYM, DESCRIBING_PROPERTIES, INSTANCE_OF, WIKIDATA_PAGES
from onefact.sources.rows import StoredRow

FORMAT = 3
"""Format 2 lacks brief items. Format 1 also lacks `property_names`, the other qualifiers of a `StoredRow`,
and the optional fields of `StoreSummary`."""
CLASSING_PROPERTIES = (INSTANCE_OF, "P27", "P106", "P136", "P495", "P7937")
"""Also citizenship, occupation, genre, country of origin and form: "the French author", "the novel"."""
BRIEF_PROPERTIES = (*DESCRIBING_PROPERTIES, *CLASSING_PROPERTIES[1:], DEMONYM, "P21", "P569", "P570", "P577")
"""All that is known of a brief item: also its sex, and its dates of birth, death and publication."""
APPLICATION_ID = int.from_bytes(b"1fct")
CHECKSUM_BYTES = 32
"""A store ends with the SHA-256 of its other bytes, after the last page, where SQLite does not look."""

SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE summary (json TEXT NOT NULL);
CREATE TABLE properties (id TEXT PRIMARY KEY, record BLOB NOT NULL) WITHOUT ROWID;
CREATE TABLE property_names (key TEXT PRIMARY KEY, ids TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE items (item INTEGER PRIMARY KEY, sitelinks INTEGER NOT NULL, record BLOB NOT NULL);
CREATE TABLE inverse (edge INTEGER PRIMARY KEY, record BLOB NOT NULL);
CREATE TABLE names (key TEXT PRIMARY KEY, record BLOB NOT NULL) WITHOUT ROWID;
CREATE TABLE spellings (key TEXT PRIMARY KEY, text TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE typos (piece TEXT PRIMARY KEY, keys TEXT NOT NULL) WITHOUT ROWID;
"""

PropertyRecord: TypeAlias = tuple[str, tuple[str, ...]]
"""The label and the aliases."""

NameRecord: TypeAlias = tuple[bool, list[tuple[int, int, int]]]
"""Whether it is complete; and each candidate's item, sitelinks and `NameKind`."""

InverseRecord: TypeAlias = tuple[bool, list[tuple[int, StoredRow, int | None]]]
"""Whether it is complete; and each statement's subject, row and revision."""


class ItemRecord(Struct, array_like=True, gc=False):
    label: str | None
    description: str | None
    revision: int | None
    statements: dict[str, Raw]
    """Each property's list of `StoredRow`, decoded only when it is asked for."""
    brief: bool = False


class StoreSummary(Struct, frozen=True):
    format: int
    fingerprint: str
    items: int
    properties: int
    statements: int
    names: int
    min_sitelinks: int
    skipped_lines: int
    crowded: bool
    snapshot: str | None = None
    """The day of the fetch, or else of the newest edit in the dumps."""
    selective: bool = False
    repeated: int = 0
    """Entities that the dumps held more than once."""
    taken_from_later_dump: int = 0
    """Those of them for which the order of the dumps decided, since revisions did not."""
    pages: str = WIKIDATA_PAGES


PROPERTY_BITS = 24


def edge_key(value: int, property: int) -> int:
    return value << PROPERTY_BITS | property
