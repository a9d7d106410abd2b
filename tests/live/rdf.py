"""Writes entities of a JSON dump as Wikibase's Turtle. It shares no code with the source that reads it."""

import hashlib
import json
from datetime import date, timedelta
from decimal import Decimal
from urllib.parse import quote

PREFIXES = {
    "wd": "http://www.wikidata.org/entity/",
    "s": "http://www.wikidata.org/entity/statement/",
    "v": "http://www.wikidata.org/value/",
    "data": "https://www.wikidata.org/wiki/Special:EntityData/",
    "p": "http://www.wikidata.org/prop/",
    "wdt": "http://www.wikidata.org/prop/direct/",
    "wdno": "http://www.wikidata.org/prop/novalue/",
    "ps": "http://www.wikidata.org/prop/statement/",
    "psv": "http://www.wikidata.org/prop/statement/value/",
    "pq": "http://www.wikidata.org/prop/qualifier/",
    "pqv": "http://www.wikidata.org/prop/qualifier/value/",
    "wikibase": "http://wikiba.se/ontology#",
    "schema": "http://schema.org/",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}
JULIAN = "http://www.wikidata.org/entity/Q1985786"


def write_turtle(entities, file, *, layout="service", sitelinks=None):
    """`layout` is "service", as the query service holds the data, or "dump", as the RDF dump has it."""
    file.writelines(f"@prefix {name}: <{iri}> .\n" for name, iri in PREFIXES.items())
    for entity in entities:
        count = (sitelinks or {}).get(entity["id"], len(entity.get("sitelinks") or ()))
        file.writelines(f"{triples} .\n" for triples in _entity(entity, count, layout))


def triple_count(entity):
    """Near enough: a text may hold what is taken for a separator."""
    return sum(1 + triples.count(" ; ") + triples.count(" . v:") for triples in _entity(entity, 0, "service"))


def _literal(text, language=None):
    return json.dumps(text, ensure_ascii=False) + (f"@{language}" if language else "")


def _entity(entity, sitelinks, layout):
    node = f"wd:{entity['id']}"
    if "merged" in entity:
        yield f"{node} owl:sameAs wd:{entity['merged']}"
        return
    page = node if layout == "service" else f"data:{entity['id']}"
    if page != node:
        yield f"{page} schema:about {node}"
    yield f"{page} wikibase:sitelinks {sitelinks}"
    if "lastrevid" in entity:
        yield f"{page} schema:version {entity['lastrevid']}"
    if "datatype" in entity:
        kind = "".join(word[0].upper() + word[1:] for word in entity["datatype"].split("-"))
        yield f"{node} wikibase:propertyType wikibase:{kind}"
    for field, link in (("labels", "rdfs:label"), ("descriptions", "schema:description")):
        for language, term in (entity.get(field) or {}).items():
            yield f"{node} {link} {_literal(term['value'], language)}"
    for language, terms in (entity.get("aliases") or {}).items():
        yield from (f"{node} skos:altLabel {_literal(term['value'], language)}" for term in terms)
    for site, link in (entity.get("sitelinks") or {}).items():
        if site in ("enwiki", "enwikiquote") and "title" in link:
            home = f"https://en.{'wikipedia' if site == 'enwiki' else 'wikiquote'}.org/"
            article = f"<{home}wiki/{quote(link['title'].replace(' ', '_'))}>"
            name = _literal(link["title"], "en")
            yield f"{article} schema:about {node} ; schema:isPartOf <{home}> ; schema:name {name}"
    for property_id, claims in (entity.get("claims") or {}).items():
        best = "preferred" if any(claim["rank"] == "preferred" for claim in claims) else "normal"
        for number, claim in enumerate(claims):
            name = claim.get("id", f"{entity['id']}-{property_id}-{number}").replace("$", "-")
            yield from _statement(node, property_id, f"s:{name}", claim, claim["rank"] == best, layout)


def _statement(node, property_id, statement, claim, best, layout):
    yield f"{node} p:{property_id} {statement}"
    yield f"{statement} wikibase:rank wikibase:{claim['rank'].title()}Rank"
    if layout == "dump":
        yield f"{statement} a wikibase:Statement"
    if best:
        yield f"{statement} a wikibase:BestRank"
    qualifiers = [("pq", key, s) for key, snaks in (claim.get("qualifiers") or {}).items() for s in snaks]
    for role, key, snak in [("ps", property_id, claim["mainsnak"]), *qualifiers]:
        if snak["snaktype"] == "novalue":
            yield f"{statement} a wdno:{key}"
            continue
        simple, full = _value(snak) if snak["snaktype"] == "value" else (_unknown(statement, layout), None)
        yield f"{statement} {role}:{key} {simple}"
        if best and role == "ps":
            yield f"{node} wdt:{key} {simple}"
        if full:
            yield f"{statement} {role}v:{key} v:{_digest(full)} . v:{_digest(full)} {full}"


def _digest(text):
    return hashlib.sha1(text.encode()).hexdigest()


def _unknown(statement, layout):
    return "[]" if layout == "dump" else f"<http://www.wikidata.org/.well-known/genid/{_digest(statement)}>"


def _value(snak):
    """The simple value, and the triples of the full one if there is one."""
    value = snak["datavalue"]["value"]
    match snak["datavalue"]["type"]:
        case "wikibase-entityid":
            return f"wd:{value.get('id') or 'Q' + str(value['numeric-id'])}", None
        case "monolingualtext":
            return _literal(value["text"], value["language"]), None
        case "string" if snak.get("datatype") in ("url", "commonsMedia"):
            return f"<http://example.org/{quote(value, safe='')}>", None
        case "string":
            return _literal(value), None
        case "quantity":
            amount = f'"{Decimal(value["amount"]):+f}"^^xsd:decimal'
            unit = "wd:Q199" if value["unit"] == "1" else f"<{value['unit']}>"
            return amount, f"wikibase:quantityAmount {amount} ; wikibase:quantityUnit {unit}"
        case "time":
            time = f'"{_xsd_date(value)}T00:00:00Z"^^xsd:dateTime'
            if int(value["time"].rsplit("-", 2)[0]) == 0:
                time = _literal(value["time"])
            details = f"timePrecision {value['precision']} ; wikibase:timeCalendarModel"
            return time, f"wikibase:timeValue {time} ; wikibase:{details} <{value['calendarmodel']}>"
    return '"Point(0 0)"^^<http://www.opengis.net/ont/geosparql#wktLiteral>', None


def _xsd_date(value):
    year, month, day = map(int, value["time"].partition("T")[0].rsplit("-", 2))
    precision = value["precision"]
    year += year < 0 and precision >= 9
    month, day = max(month * (precision >= 10), 1), max(day * (precision >= 11), 1)
    if value["calendarmodel"] == JULIAN and precision >= 11 and year > -4713:
        year, month, day = _gregorian(year, month, day)
    return f"{'-' * (year < 0)}{abs(year):04}-{month:02}-{day:02}"


def _gregorian(year, month, day):
    """Moves a Julian date by the days that the calendars differ. They repeat every 400 years."""
    century = (year - (month < 3)) // 100
    cycles = year // 400 - 5
    moved = date(year - 400 * cycles, month, 1) + timedelta(day - 1 + century - century // 4 - 2)
    return moved.year + 400 * cycles, moved.month, moved.day
