"""Turns one line of a dump into the items and properties that a store keeps."""

import re
from typing import NamedTuple

import msgspec

from onefact.sources.dump.claims import number_of, property_number, rows_of
from onefact.sources.dump.schema import READ_DATATYPES, Entity, EntityData, Sitelink
from onefact.sources.left_out import PUBLICATION_TYPE, is_left_out
from onefact.sources.protocol import DEMONYM, INSTANCE_OF, NameKind, names_of
from onefact.sources.rows import OUTRANKED, StoredRow

_API_REPLY = re.compile(rb'\{\s*"(?:entities|warnings|success)"')
_DAY = re.compile(r"\d{4}-\d\d-\d\d", re.ASCII)
_FRAME = b"[], \t\r\xef\xbb\xbf"

_decode_entity = msgspec.json.Decoder(Entity).decode
_decode_sitelink = msgspec.json.Decoder(Sitelink).decode


class MalformedLine(Exception):
    """Says what is wrong with the line."""


class ParsedItem(NamedTuple):
    number: int
    revision: int | None
    sitelinks: int
    label: str | None
    description: str | None
    names: list[tuple[NameKind, str]]
    statements: dict[str, list[StoredRow]]
    modified: str | None
    """The ISO day of its last edit."""
    brief: bool = False
    """Has only its statements for `BRIEF_PROPERTIES`."""


class ParsedProperty(NamedTuple):
    id: str
    revision: int | None
    label: str
    aliases: list[str]
    readable: bool
    """Its values are of a type that is read."""


def parse_line(line: bytes) -> list[ParsedItem | ParsedProperty | None]:
    """The line's entities, usually one, with None for each that is left out."""
    try:
        try:
            entities = [_decode_entity(line.removesuffix(b","))]
        except msgspec.DecodeError:
            entities = _decode_unusual(line)
        return [parse_entity(entity) for entity in entities if entity.missing is None]
    except RecursionError:
        raise MalformedLine("it is nested too deeply") from None
    except UnicodeDecodeError:
        raise MalformedLine("it is not UTF-8") from None
    except (msgspec.DecodeError, ValueError) as error:
        raise MalformedLine(str(error)) from None


def _decode_unusual(line: bytes) -> list[Entity]:
    """Brackets, padding, a whole array on one line, or a reply of Wikidata's API."""
    bare = line.strip(_FRAME)
    if not bare:
        return []
    if _API_REPLY.match(bare):
        return list(msgspec.json.decode(bare, type=EntityData).entities.values())
    try:
        return [_decode_entity(bare)]
    except msgspec.DecodeError as error:
        if "trailing characters" not in str(error):
            raise
    return msgspec.json.decode(b"[%b]" % bare, type=list[Entity])


def parse_entity(entity: Entity) -> ParsedItem | ParsedProperty | None:
    """None for one that is left out. Raises `ValueError` for one that is malformed."""
    if entity.id[:1] == "Q":
        return _item(entity)
    if entity.id[:1] == "P":
        return _property(entity)
    if entity.id[:1] not in ("L", "M", "E"):
        raise ValueError(f"{entity.id[:40]!r} is not a Wikidata id")
    return None


def _item(entity: Entity) -> ParsedItem | None:
    number = number_of(entity.id)
    claims = entity.claims or {}
    classes = rows_of(entity.id, claims.get(INSTANCE_OF, []))
    best = [f"Q{row[1]}" for row in classes if not row[0] & OUTRANKED]
    if is_left_out(best, bool(rows_of(entity.id, claims.get(PUBLICATION_TYPE, [])))):
        return None
    statements = {}
    for property in sorted(claims):
        if rows := classes if property == INSTANCE_OF else rows_of(entity.id, claims[property]):
            property_number(property)
            statements[property] = rows
    sitelinks = entity.sitelinks or {}
    title = _decode_sitelink(sitelinks["enwiki"]).title if "enwiki" in sitelinks else None
    demonyms = [row[1] for row in statements.get(DEMONYM, ()) if isinstance(row[1], str)]
    names = names_of(labels := _labels(entity), title, _aliases(entity), demonyms)
    label = labels[0] if labels else title
    term = entity.descriptions and (entity.descriptions.en or entity.descriptions.mul)
    description = term.value if term else None
    day = found[0] if entity.modified and (found := _DAY.match(entity.modified)) else None
    return ParsedItem(number, entity.lastrevid, len(sitelinks), label, description, names, statements, day)


def _property(entity: Entity) -> ParsedProperty | None:
    property_number(entity.id)
    labels = _labels(entity)
    if not labels:
        return None
    aliases = sorted({*labels, *_aliases(entity)} - {labels[0]})
    return ParsedProperty(entity.id, entity.lastrevid, labels[0], aliases, entity.datatype in READ_DATATYPES)


def _labels(entity: Entity) -> list[str]:
    terms = (entity.labels.en, entity.labels.mul) if entity.labels else ()
    return [term.value for term in terms if term and term.value]


def _aliases(entity: Entity) -> list[str]:
    return [term.value for term in entity.aliases.en + entity.aliases.mul] if entity.aliases else []
