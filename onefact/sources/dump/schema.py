"""The parts of a dump's entity that a store uses. msgspec passes over the rest without building it."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Raw, Struct, field

MAX_ITEM_NUMBER = 2**39 - 1
MAX_PROPERTY_NUMBER = 2**24 - 1

READ_DATATYPES = frozenset({"wikibase-item", "time", "quantity", "string", "monolingualtext", None})
"""Old dumps state no datatype for some statements."""

EmptyMap: TypeAlias = tuple[()]
"""PHP writes an empty map as []."""


class DumpTerm(Struct, gc=False):
    value: str


class Terms(Struct, gc=False):
    en: DumpTerm | None = None
    mul: DumpTerm | None = None


class Aliases(Struct, gc=False):
    en: tuple[DumpTerm, ...] = ()
    mul: tuple[DumpTerm, ...] = ()


class Sitelink(Struct, gc=False):
    title: str


class Content(Struct, frozen=True, omit_defaults=True, gc=False):
    """The fields of every kind of value, of which `DataValue.type` says which are set."""

    number: Annotated[int, Meta(ge=0, le=MAX_ITEM_NUMBER)] = field(default=0, name="numeric-id")
    entity_type: str = field(default="item", name="entity-type")
    id: str = ""
    time: str = ""
    precision: float | None = None
    calendarmodel: str = ""
    amount: str = ""
    unit: str = "1"
    text: str = ""
    language: str = ""


class DataValue(Struct, frozen=True, gc=False):
    type: str
    value: Content | str


class Snak(Struct, frozen=True, omit_defaults=True, gc=False):
    snaktype: Literal["value", "somevalue", "novalue"] = "value"
    datatype: str | None = None
    datavalue: DataValue | None = None


class DumpClaim(Struct, omit_defaults=True, gc=False):
    mainsnak: Snak
    rank: Literal["preferred", "normal", "deprecated"] = "normal"
    id: str | None = None
    qualifiers: dict[str, tuple[Snak, ...]] | EmptyMap | None = None


class Entity(Struct, gc=False):
    id: str
    missing: str | bool | None = None
    """Set where the API was asked for an entity that does not exist."""
    datatype: str | None = None
    lastrevid: Annotated[int, Meta(ge=0, le=2**63 - 1)] | None = None
    modified: str | None = None
    labels: Terms | EmptyMap | None = None
    descriptions: Terms | EmptyMap | None = None
    aliases: Aliases | EmptyMap | None = None
    claims: dict[str, list[DumpClaim]] | EmptyMap | None = None
    sitelinks: dict[str, Raw] | EmptyMap | None = None


class ApiEntity(Entity):
    id: str = ""
    """A title that has no item has no id."""


class EntityData(Struct, gc=False):
    """What Special:EntityData and the wbgetentities API send."""

    entities: dict[str, ApiEntity]
