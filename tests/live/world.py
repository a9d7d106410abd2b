"""The facts that the tests of sources share, and the same facts as entities of a JSON dump."""

from itertools import pairwise

from onefact.model import Blank, Quantity, Text, Time
from onefact.sources.notation import WrittenFacts
from onefact.sources.protocol import MAX_NAMESAKES, MAX_STATEMENTS, Edge, Span
from onefact.text import name_key

GUID = "Q1048$0A1B2C3D-0000-4000-8000-00000000000A"
ENTITY = "http://www.wikidata.org/entity/"

FACTS = f"""
P17 = ["country"]
P36 = ["capital", "capital city"]
P57 = ["director", "directed by"]
P8 = ["nickname"]
P9 = ["seat", "capital"]
Q5 = "human"
Q11424 = "film"

[Q189505]
label = "Jaws"
description = "1975 film"
title = "Jaws (film)"
sitelinks = 80
P31 = "Q11424"
P57 = "Q8877"
P577 = [1975-06-20, {{ year = 1975, month = 12 }}, {{ year = 1970, precision = 8 }}]
P2047 = {{ amount = "124.5", unit = "Q7727 minute" }}
P1114 = {{ amount = "-3" }}
P1476 = 'Jaws "1" \\ {{}}'
P58 = ["<unknown>", "<none>"]

[Q924]
label = "Old Painting"
[Q924.P571]
value = 1510
P1480 = ["Q5727902", "Q18122778"]
P1319 = {{ year = 1505, month = 2, day = 3, julian = true }}
P1326 = [1515, "<unknown>"]
P1114 = [{{ amount = "2" }}, {{ amount = "3.5", unit = "Q7727" }}]
P1932 = "about 1510"
P1310 = "<none>"
P571 = "<none>"

[Q925]
label = "Limited"
P2093 = "A. N. Other"
P7937 = "Q1344"
P47 = {{ value = "Q926", P31 = "Q3089219", P805 = "Q927", P5102 = "Q928", P2378 = "Q929", P3831 = "Q930" }}
P40 = {{ value = "Q926", P1039 = "Q931", P1001 = "Q932", P1534 = "Q933", P12506 = 1990, P1366 = "Q934" }}

[Q935]
P527 = ["Q200", {{ value = "Q9", start = 1900 }}, "Q10", {{ value = "Q9", start = 1800 }}]
P571 = [1066, -44, 44]

[Q8877]
label = "Steven Spielberg"
aliases = ["Steven Allan Spielberg"]
sitelinks = 120
P31 = "Q5"

[Q9000]
label = "Richard Kiel's henchman"
aliases = ["Jaws"]
sitelinks = 9

[Q900]
label = "Jaws"
aliases = ["JAWS"]
sitelinks = 9

[Q901]
title = "Untold Island"

[Q1048]
label = "Julius Caesar"
P570 = {{ value = {{ year = -44, month = 3, day = 15, julian = true }}, id = "{GUID}", revision = 77 }}
P569 = [{{ year = -100, julian = true }}, {{ year = -1 }}, {{ year = -200, precision = 7 }}]
P585 = [{{ year = 1700, month = 2, day = 29, julian = true }}, {{ year = -13798000000, precision = 3 }}]

[Q31]
label = "Belgium"
sitelinks = 300
P31 = [{{ value = "Q3624078 sovereign state", rank = "preferred" }}, "Q6256 country"]
P30 = "Q46 Europe"
P17 = "Q31"
P1549 = "Belgian"
P36 = [
    {{ value = "Q239", rank = "preferred", start = 1830-10-04, end = "<none>" }},
    {{ value = "Q902 Oldtown", start = "<unknown>", end = 1830 }},
    {{ value = "Q903 Sidetown", P518 = "Q239", moment = 1900 }},
    {{ value = "Q904 Wrongtown", rank = "deprecated" }},
]

[Q239]
label = "Brussels"
P31 = "Q515 city"
P17 = "Q31"

[Q905]
label = "Lostland"
P576 = 1806
P131 = ["Q906", "Q999999", "<unknown>"]

[Q906]
label = "Loopland"
P131 = "Q905"
P31 = "Q907"

[Q907]
label = "loop"
P279 = "Q907"
"""
ODD_NAMES = {
    "Q910": "St. Elmo's Fire",
    "Q911": "J. R. R. Tolkien",
    "Q912": "Airplane!",
    "Q913": "The Lord of the Rings",
    "Q914": "Paul McCartney",
    "Q915": "Henry VIII",
    "Q916": "Simon & Garfunkel",
    "Q917": "Amélie",
    "Q918": 'Dwayne "The Rock" Johnson',
    "Q919": "Ocean’s Eleven",
    "Q921": "the White House",
    "Q922": "John F. Kennedy",
    "Q923": "Peasants' Revolt",
}
PLACES = [f"Q{number}" for number in range(1100, 1109)]
CLASSES = [f"Q{number}" for number in range(1200, 1206)]
NAMESAKES = [f"Q{number}" for number in range(2000, 2000 + MAX_NAMESAKES + 5)]
CROWD = [f"Q{number}" for number in range(3000, 3000 + MAX_STATEMENTS + 1)]


def span(text):
    return Span(name_key(text), text)


def read_everything(source):
    """One call of each kind, which between them meet every kind of value."""
    edges = [Edge("Q189505", key) for key in ("P577", "P2047", "P1476", "P58", "P17")]
    return (
        source.properties(["P57", "P999"]),
        source.names([span("Jaws"), span("Amélie"), span("Zzyzx")]),
        source.statements([*edges, Edge("Q31", "P36"), Edge("Q1048", "P570"), Edge("Q8877", "P57", True)]),
        source.describe(["Q239", "Q905"]),
    )


def facts():
    """Beside `FACTS`: chains longer than `describe` follows, and lists at and just over each limit."""
    lines = [f"{item} = {name!r}" for item, name in ODD_NAMES.items()]
    for item, above in pairwise(PLACES):
        lines.append(f'{item} = {{ label = "place {item}", P131 = "{above}" }}')
    for item, above in pairwise(CLASSES):
        lines.append(f'{item} = {{ label = "class {item}", P279 = "{above}" }}')
    for number, item in enumerate(NAMESAKES):
        aliases = ["Fullhouse"] * (number < MAX_NAMESAKES)
        lines.append(f'{item} = {{ label = "Springfield", aliases = {aliases}, sitelinks = {number} }}')
    for item in CROWD:
        lines.append(f"{item} = {{ P495 = {['Q31', 'Q46'] if item != CROWD[0] else ['Q31']} }}")
    lines.append(f"Q920 = {{ P527 = {CROWD}, P150 = {CROWD[1:]}, P279 = {CROWD} }}")
    written = WrittenFacts()
    for text in (FACTS, "\n".join(lines), f'{PLACES[6]} = {{ P31 = "{CLASSES[0]}" }}'):
        written.read(text)
    return written


def entities(written):
    for key, found in written.properties.items():
        yield {"id": key, "type": "property", "labels": terms(en=found.label), **_aliases(found.aliases)}
    for key, item in written.items.items():
        statements = [statement for held in item.statements.values() for statement in held]
        yield {
            "id": key,
            "labels": terms(en=item.label),
            "descriptions": terms(en=item.description),
            **_aliases(item.aliases),
            "sitelinks": {"enwiki": {"title": item.title}} if item.title else {},
            "claims": {name: list(map(_claim, held)) for name, held in item.statements.items()},
            **next(({"lastrevid": each.revision} for each in statements if each.revision), {}),
        }


def terms(**texts):
    return {language: {"language": language, "value": text} for language, text in texts.items() if text}


def _aliases(names):
    return {"aliases": {"en": [{"language": "en", "value": name} for name in names]}}


def claim(value, rank="normal", **qualifiers):
    written = {key: list(map(snak, values)) for key, values in qualifiers.items()}
    return {"mainsnak": snak(value), "rank": rank, "qualifiers": written}


def _claim(statement):
    dates = {"P580": statement.start, "P582": statement.end, "P585": statement.moment}
    qualifiers = {key: [date] for key, date in dates.items() if date}
    for key, value in statement.qualifiers:
        qualifiers.setdefault(key, []).append(value)
    written = claim(statement.value, "preferred" if statement.preferred else "normal", **qualifiers)
    return written | ({"id": statement.id} if statement.id else {})


def snak(value):
    match value:
        case Blank():
            return {"snaktype": value.value}
        case str():
            kind, content = "wikibase-entityid", {"entity-type": "item", "id": value}
        case Text(text):
            kind, content = "monolingualtext", {"text": text, "language": "en"}
        case Quantity(amount, unit):
            kind, content = "quantity", {"amount": amount, "unit": ENTITY + unit if unit else "1"}
        case Time(year, month, day, precision, julian):
            time = f"{year:+05}-{month:02}-{day:02}T00:00:00Z"
            calendar = ENTITY + ("Q1985786" if julian else "Q1985727")
            kind, content = "time", {"time": time, "precision": precision, "calendarmodel": calendar}
        case ("external-id", content):
            written = snak(content if isinstance(content, Blank) else ("string", content))
            return written | {"datatype": "external-id"}
        case (kind, content):
            pass
    return {"snaktype": "value", "datavalue": {"type": kind, "value": content}}


def _thing(key, label, *classes, **claims):
    return {"id": key, "labels": terms(en=label), "claims": {"P31": list(map(claim, classes)), **claims}}


ARTICLE, DISAMBIGUATION = "Q13442814", "Q4167410"
WIKIDATA_ONLY = [
    {
        "id": "Q950",
        "labels": terms(mul="Ada Mul", de="Ada Deutsch"),
        "descriptions": terms(de="Person"),
        "aliases": {"mul": [{"language": "mul", "value": "Adie"}]},
        "sitelinks": {"enwikiquote": {"title": "Quoted Ada"}},
        "claims": {
            "P19": [claim("Q239", "deprecated"), claim("Q902")],
            "P1549": [claim(Text("Wrongian"), "deprecated")],
            "P1559": [claim(("monolingualtext", {"text": "Ada", "language": "de"}))],
            "P625": [claim(("globecoordinate", {"latitude": 0, "longitude": 0}))],
            "P345": [claim(("external-id", "nm01")), claim(("external-id", Blank.NONE))],
            "P569": [claim(Time(0), P1319=[Time(0, 6, 0, 10)])],
            "P17": [claim("Q31", P345=[("external-id", "nm01")], P1545=[("string", "1")])],
            "P528": [claim(("string", "K. 550"))],
            "P26": [claim("Q8877", P580=[Time(1990), Time(1995)], P582=[Time(2000), Blank.UNKNOWN])],
        },
    },
    {"id": "P345", "datatype": "external-id", "labels": terms(en="IMDb ID")},
    {"id": "P1545", "datatype": "string", "labels": terms(en="series ordinal")},
    {"id": "Q951", "labels": terms(en="Bo English", mul="Bo Mul")},
    {"id": "P952", "labels": terms(mul="Editorial"), "aliases": {"mul": [terms(mul="leader")["mul"]]}},
    _thing("Q953", "Editorial", ARTICLE, P50=[claim("Q950")]),
    _thing("Q954", "Editorial", DISAMBIGUATION),
    _thing("Q955", "Editorial", DISAMBIGUATION, "Q571", P50=[claim("Q950")]),
    _thing("Q956", "Editorial", ARTICLE, "Q571", P50=[claim("Q950")]),
    _thing("Q957", "Editorial", "Q571", P50=[claim("Q950")], P13046=[claim(ARTICLE)]),
]
"""What the notation cannot say."""
MERGED = {"id": "Q958", "merged": "Q31"}
"""What only RDF says."""
