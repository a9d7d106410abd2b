"""The items that bear a name.

The endpoint joins all the bearers of one spelling into one row. So a word with thousands of namesakes costs
a few bytes for each, and the most prominent of them are certain to be seen.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from urllib.parse import quote_plus

from onefact.sources.live import sparql
from onefact.sources.live.decoding import decode_namesakes
from onefact.sources.live.left_out import LEFT_OUT
from onefact.sources.live.lookup import Lookup
from onefact.sources.live.sparql import LANGUAGES, Query, Row
from onefact.sources.live.spellings import spellings
from onefact.sources.protocol import DEMONYM, INSTANCE_OF, MAX_NAMESAKES, Candidate, NameKind, Namesakes

# Servers commonly refuse a form of more than 200 kB.
MAX_FORM_BYTES = 160_000
MAX_MATCHES = 500_000

_WAYS = {
    NameKind.LABEL: "?item rdfs:label ?name",
    NameKind.TITLE: f"?article schema:name ?name ; schema:about ?item ; {sparql.ON_WIKIPEDIA}",
    NameKind.ALIAS: "?item skos:altLabel ?name",
    NameKind.DEMONYM: f"?statement ps:{DEMONYM} ?name ; wikibase:rank ?rank . ?item p:{DEMONYM} ?statement "
    "FILTER(?rank != wikibase:DeprecatedRank)",
}
_MATCHES = sparql.union(f"{way} BIND({kind:d} AS ?kind)" for kind, way in _WAYS.items())
_BEARERS = f"""{sparql.from_page("?item", links="wikibase:sitelinks")}
OPTIONAL {{ ?item wdt:{INSTANCE_OF} ?class }}
BIND(COALESCE(?class, wd:Q0) IN ({", ".join(f"wd:{item}" for item in sorted(LEFT_OUT))}) AS ?leftOut)
BIND(IF(?leftOut, "-", CONCAT(
  STRAFTER(STR(?item), "{sparql.ENTITY}"), ":", STR(COALESCE(?links, ?linksDumped, 0))
)) AS ?bearer)"""
_COLUMNS = (
    "?name ?kind (COUNT(DISTINCT ?item) AS ?matches) "
    "(COUNT(DISTINCT ?bearer) AS ?count) (GROUP_CONCAT(DISTINCT ?bearer) AS ?bearers)"
)


def _literals(texts: Iterable[str]) -> list[str]:
    written = {spelling for text in texts for spelling in spellings(text)}
    return [sparql.literal(spelling, language) for spelling in sorted(written) for language in LANGUAGES]


def _query(texts: Sequence[str]) -> Query:
    start = sparql.values("?name", _literals(texts))
    matches = sparql.subselect("DISTINCT ?name ?kind ?item", f"{start}\n{_MATCHES}", MAX_MATCHES)
    return sparql.select(_COLUMNS, f"{matches}\n{_BEARERS}", MAX_MATCHES, "GROUP BY ?name ?kind")


def _read(texts: Sequence[str], rows: Sequence[Row], complete: bool) -> dict[str, Namesakes]:
    bearers: dict[str, list[Candidate]] = defaultdict(list)
    cut = set()
    # Some engines give one empty group where there are no matches.
    for row in (row for row in rows if "name" in row or sparql.count(row, "count") != 0):
        name, kind = row["name"].value, NameKind(int(row["kind"].value))
        listed = row["bearers"].value.split()
        if len(listed) != int(row["count"].value):
            cut.add(name)
            continue
        pairs = (bearer.split(":") for bearer in listed if bearer.startswith("Q"))
        bearers[name] += (Candidate(item, int(links), kind) for item, links in pairs)
    return {
        text: _ranked(candidate for name in spellings(text) for candidate in bearers[name])
        if complete and cut.isdisjoint(spellings(text))
        else Namesakes((), complete=False)
        for text in texts
    }


def _ranked(candidates: Iterable[Candidate]) -> Namesakes:
    distinct: dict[str, Candidate] = {}
    for candidate in sorted(candidates, key=lambda c: (-c.sitelinks, int(c.item[1:]), c.kind)):
        distinct.setdefault(candidate.item, candidate)
    return Namesakes(tuple(distinct.values())[:MAX_NAMESAKES], len(distinct) <= MAX_NAMESAKES)


NAMES = Lookup(
    kind="name",
    label=lambda text: text.encode(errors="replace").decode(),
    query=_query,
    read=_read,
    decode=decode_namesakes,
    size=lambda rows: sum(int(row["matches"].value) for row in rows),
    capacity=MAX_FORM_BYTES,
    weight=lambda text: len(quote_plus(" ".join(_literals([text])))) + 1,
)
