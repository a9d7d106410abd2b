"""Writing plain SPARQL 1.1, and reading the terms of its results.

A query must cost what its ids and names cost, never what the graph does. So each triple follows whatever
binds one of its ends, each branch of a union has its own VALUES, and an OPTIONAL holds one triple.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias
from urllib.parse import quote_plus

import msgspec

from onefact.support.errors import InputError

ENTITY = "http://www.wikidata.org/entity/"
NAMESPACES = {
    "wd": ENTITY,
    "wdt": "http://www.wikidata.org/prop/direct/",
    "wdno": "http://www.wikidata.org/prop/novalue/",
    "p": "http://www.wikidata.org/prop/",
    "ps": "http://www.wikidata.org/prop/statement/",
    "psv": "http://www.wikidata.org/prop/statement/value/",
    "pq": "http://www.wikidata.org/prop/qualifier/",
    "pqv": "http://www.wikidata.org/prop/qualifier/value/",
    "wikibase": "http://wikiba.se/ontology#",
    "schema": "http://schema.org/",
    "prov": "http://www.w3.org/ns/prov#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
}
# Servers commonly refuse a form of more than 200 kB.
MAX_FORM_BYTES = 160_000
LANGUAGES = ("en", "mul")
ON_WIKIPEDIA = 'schema:isPartOf ?site FILTER(STR(?site) = "https://en.wikipedia.org/")'
"""With the site in a filter, no planner starts from all of Wikipedia's articles."""

KEEP_ORDER = (
    "OPTIONAL { <http://www.bigdata.com/queryHints#Query> "
    '<http://www.bigdata.com/queryHints#optimizer> "None" }'
)
"""Blazegraph would otherwise put triples before the subqueries that bind them. Elsewhere it is idle."""

_PAGE = "https://www.wikidata.org/wiki/Special:EntityData/"
_PROLOGUE = "".join(f"PREFIX {name}: <{iri}>\n" for name, iri in NAMESPACES.items())
_PREFIXES = {iri: name for name, iri in NAMESPACES.items()}
_ID = re.compile(r"[PQ][1-9][0-9]*")
_IRI = re.compile(r"(.*[/#])(.*)")


class RdfTerm(msgspec.Struct, frozen=True, gc=False):
    type: str
    value: str
    datatype: str | None = None
    language: str | None = msgspec.field(default=None, name="xml:lang")


Solution: TypeAlias = dict[str, RdfTerm]


class Select(NamedTuple):
    text: str
    limit: int
    """A result of this many rows may have been cut."""


def select(columns: str, body: str, limit: int, grouping: str = "") -> Select:
    return Select(
        f"{_PROLOGUE}SELECT {columns} WHERE {{\n{body}\n{KEEP_ORDER}\n}} {grouping} LIMIT {limit}", limit
    )


def subselect(columns: str, body: str, limit: int) -> str:
    """Engines evaluate a limited subquery before the patterns around it, which fixes the order of joins."""
    return f"{{ SELECT {columns} WHERE {{ {body} }} LIMIT {limit} }}"


def union(patterns: Iterable[str]) -> str:
    return "\nUNION ".join(f"{{ {pattern} }}" for pattern in patterns)


def values(variable: str, terms: Iterable[str]) -> str:
    return f"VALUES {variable} {{ {' '.join(terms)} }}"


def entities(variable: str, ids: Iterable[str]) -> str:
    return values(variable, (prefixed("wd", entity_id) for entity_id in ids))


def prefixed(prefix: str, entity_id: str) -> str:
    if not _ID.fullmatch(entity_id):
        raise InputError(f"{entity_id!r} is not a Wikidata id. Write it as in Q42 or P31.")
    return f"{prefix}:{entity_id}"


def plain(text: str) -> str:
    r"""Some engines expand \u before they parse, so no escaping of a backslash is safe on all of them."""
    if not text.isprintable():
        text = "".join(character if character.isprintable() else " " for character in text)
    return text.replace("\\", " ")


def literals(texts: Iterable[str], languages: Sequence[str] = LANGUAGES) -> list[str]:
    escaped = [plain(text).replace('"', '\\"') for text in texts]
    return [f'"{text}"@{language}' for text in escaped for language in languages]


def form_bytes(terms: Iterable[str]) -> int:
    """The room that a list of terms takes in a request."""
    return len(quote_plus(" ".join(terms))) + 1


def text_label(text: str) -> str:
    """A user's text as the key of a reply, which a lone surrogate could not be."""
    return text.encode(errors="replace").decode()


def in_language(entity: str, link: str, text: str, language: str) -> str:
    """Engines have an index for this test of one language, and none for a test of several."""
    return f'{entity} {link} {text} FILTER(LANG({text}) = "{language}")'


def from_page(entity: str, **links: str) -> str:
    """The query service puts page data on the entity, and the dump on its own node. Read with `count`."""
    page = f'IRI(CONCAT("{_PAGE}", STRAFTER(STR({entity}), "{ENTITY}")))'
    # COALESCE shows a planner that the variable is always bound.
    return f"BIND(COALESCE({page}, {entity}) AS ?page)\n" + "\n".join(
        f"OPTIONAL {{ {entity} {link} ?{name} }} OPTIONAL {{ ?page {link} ?{name}Dumped }}"
        for name, link in links.items()
    )


def count(row: Solution, variable: str) -> int | None:
    """Engines give counts different datatypes, so only the digits are read."""
    term = row.get(variable) or row.get(f"{variable}Dumped")
    return int(term.value) if term else None


def shortened(term: RdfTerm) -> str:
    """An IRI as a query writes it, such as "ps:P31"; empty for any other term."""
    return _shortened(term.value) if term.type == "uri" else ""


@lru_cache(maxsize=1 << 12)
def _shortened(iri: str) -> str:
    parts = _IRI.fullmatch(iri)
    return f"{_PREFIXES[parts[1]]}:{parts[2]}" if parts and parts[1] in _PREFIXES else ""


def entity_id(term: RdfTerm) -> str:
    """The id of an item or property; empty for any other term."""
    name = term.value.removeprefix(ENTITY)
    return name if term.type == "uri" and _ID.fullmatch(name) else ""
