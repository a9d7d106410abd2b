"""Writes entities as Wikidata's JSON dump does."""

import json

from onefact.sources import Span
from onefact.sources.store import build_store, open_store
from onefact.text import name_key

ENTITY = "http://www.wikidata.org/entity/"


def time(stamp, precision=11, calendar="Q1985727"):
    value = {"time": f"{stamp}T00:00:00Z", "precision": precision, "calendarmodel": ENTITY + calendar}
    return _valued("time", value)


def quantity(amount, unit=None):
    return _valued("quantity", {"amount": amount, "unit": ENTITY + unit if unit else "1"})


def text(words, language=None):
    if language:
        return _valued("monolingualtext", {"text": words, "language": language})
    return _valued("string", words)


def _valued(kind, value):
    return {"snaktype": "value", "datavalue": {"type": kind, "value": value}}


def snak(value):
    if isinstance(value, dict):
        return value
    if value in ("somevalue", "novalue"):
        return {"snaktype": value}
    return _valued("wikibase-entityid", {"entity-type": "item", "numeric-id": int(value[1:]), "id": value})


def claim(value, rank="normal", id=None, **qualifiers):
    if isinstance(value, dict) and "mainsnak" in value:
        return value
    written = {property: [snak(each) for each in _listed(values)] for property, values in qualifiers.items()}
    return {"mainsnak": snak(value), "rank": rank, "qualifiers": written, **({"id": id} if id else {})}


def entity(id, label=None, *, aliases=(), sitelinks=0, title=None, revision=None, **claims):
    sites = {f"wiki{number}": {"title": "-"} for number in range(sitelinks - bool(title))}
    return {
        "id": id,
        "labels": {"en": {"value": label}} if label else {},
        "aliases": {"en": [{"value": alias} for alias in aliases]},
        "sitelinks": sites | ({"enwiki": {"title": title}} if title else {}),
        "claims": {
            property: [claim(value) for value in _listed(values)] for property, values in claims.items()
        },
        **({"lastrevid": revision} if revision else {}),
    }


def _listed(values):
    return values if isinstance(values, list) else [values]


def dump_text(entities):
    lines = (each if isinstance(each, str) else json.dumps(each, ensure_ascii=False) for each in entities)
    return "[\n" + ",\n".join(lines) + "\n]\n"


def write_dump(path, entities):
    path.write_text(dump_text(entities), encoding="utf-8")
    return path


def store_of(folder, entities, **options):
    build_store(write_dump(folder / "dump.json", entities), folder / "store.db", **options)
    return open_store(folder / "store.db")


def villages(count):
    return [
        entity(f"Q{n}", f"Village {n}", sitelinks=n % 3, P17=f"Q{n % 7 + 1}") for n in range(1, count + 1)
    ]


def namesakes(source, name):
    span = Span(name_key(name), name)
    return source.names([span]).get(span)


def named(source, name):
    found = namesakes(source, name)
    return [candidate.item for candidate in found.candidates] if found else []
