"""The parts of a dump's entity that a store uses. msgspec passes over the rest without building it."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Raw, Struct, field

MAX_ITEM_NUMBER = 2**39 - 1
MAX_PROPERTY_NUMBER = 2**24 - 1

EmptyMap: TypeAlias = tuple[()]
"""PHP writes an empty map as []."""


class Term(Struct, gc=False):
    value: str


class Terms(Struct, gc=False):
    en: Term | None = None
    mul: Term | None = None


class Aliases(Struct, gc=False):
    en: tuple[Term, ...] = ()
    mul: tuple[Term, ...] = ()


class Sitelink(Struct, gc=False):
    title: str


class Content(Struct, frozen=True, gc=False):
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


class Snak(Struct, frozen=True, gc=False):
    snaktype: Literal["value", "somevalue", "novalue"] = "value"
    datatype: str | None = None
    datavalue: DataValue | None = None


class Qualifiers(Struct, gc=False):
    start: tuple[Snak, ...] = field(default=(), name="P580")
    end: tuple[Snak, ...] = field(default=(), name="P582")
    moment: tuple[Snak, ...] = field(default=(), name="P585")
    part: tuple[Raw, ...] = field(default=(), name="P518")


class Claim(Struct, gc=False):
    mainsnak: Snak
    rank: Literal["preferred", "normal", "deprecated"] = "normal"
    id: str | None = None
    qualifiers: Qualifiers | EmptyMap | None = None


class Entity(Struct, gc=False):
    id: str
    lastrevid: Annotated[int, Meta(ge=0, le=2**63 - 1)] | None = None
    labels: Terms | EmptyMap | None = None
    descriptions: Terms | EmptyMap | None = None
    aliases: Aliases | EmptyMap | None = None
    claims: dict[str, list[Claim]] | EmptyMap | None = None
    sitelinks: dict[str, Raw] | EmptyMap | None = None


class EntityData(Struct, gc=False):
    """What Special:EntityData and the wbgetentities API send."""

    entities: dict[str, Entity]
