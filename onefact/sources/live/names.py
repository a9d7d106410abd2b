"""The items that bear a name.

The endpoint joins all the bearers of one spelling into one row. So a word with thousands of namesakes costs
a few bytes for each, and the most prominent of them are certain to be seen.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

import msgspec

from onefact.model import ItemId
from onefact.sources.left_out import PUBLICATION_TYPE, SCHOLARLY, WIKIMEDIA
from onefact.sources.live import sparql
from onefact.sources.live.inquiry import KeptInquiry
from onefact.sources.live.sparql import Select, Solution
from onefact.sources.live.spellings import spellings, spellings_by_odds
from onefact.sources.protocol import DEMONYM, INSTANCE_OF, Candidate, NameKind, Namesakes, ranked

MAX_MATCHES = 500_000

_WAYS = {
    NameKind.LABEL: "?item rdfs:label ?name",
    NameKind.TITLE: f"?article schema:name ?name ; {sparql.ON_WIKIPEDIA} ?article schema:about ?item",
    NameKind.ALIAS: "?item skos:altLabel ?name",
    NameKind.DEMONYM: f"?statement ps:{DEMONYM} ?name ; wikibase:rank ?rank . ?item p:{DEMONYM} ?statement "
    "FILTER(?rank != wikibase:DeprecatedRank)",
}
_SHORT_NAME_WORDS, _MAX_DEMONYM_WORDS = 2, 3
_SCHOLARLY, _WIKIMEDIA_PAGE = "!", "-"
"""A bearer has a row for each class. It is dropped if any row is scholarly, or if all are Wikimedia's."""


def _among(classes: Iterable[ItemId]) -> str:
    return f"COALESCE(?class, wd:Q0) IN ({', '.join(f'wd:{item}' for item in sorted(classes))})"


_BEARERS = f"""{sparql.from_page("?item", links="wikibase:sitelinks")}
OPTIONAL {{ ?item wdt:{INSTANCE_OF} ?class }}
OPTIONAL {{ ?item wdt:{PUBLICATION_TYPE} ?published }}
BIND(IF({_among(WIKIMEDIA)}, "{_WIKIMEDIA_PAGE}", CONCAT(
  IF(BOUND(?published) || {_among(SCHOLARLY)}, "{_SCHOLARLY}", ""),
  STRAFTER(STR(?item), "{sparql.ENTITY}"), ":", STR(COALESCE(?links, ?linksDumped, 0))
)) AS ?bearer)"""
_COLUMNS = (
    "?name ?kind (COUNT(DISTINCT ?item) AS ?matches) "
    "(COUNT(DISTINCT ?bearer) AS ?count) (GROUP_CONCAT(DISTINCT ?bearer; SEPARATOR=' ') AS ?bearers)"
)


@lru_cache(maxsize=1 << 12)
def _literals(text: str) -> dict[NameKind, list[str]]:
    """What to look for in each way. Each spelling costs a look-up, so the unlikely are tried in fewer."""
    likely, recased, guessed = spellings_by_odds(text)
    is_short = text.count(" ") < _SHORT_NAME_WORDS
    # `mul` is for proper names, and a long one is written as a title.
    unlikely_in = sparql.LANGUAGES if is_short else ["en"]
    terms = sparql.literals(likely) + sparql.literals(recased, unlikely_in)
    capitalised = sparql.literals((name for name in likely if not name[0].islower()), ["en"])
    return {
        NameKind.LABEL: terms + sparql.literals(guessed, unlikely_in),
        NameKind.TITLE: capitalised,
        NameKind.ALIAS: terms,
        NameKind.DEMONYM: capitalised if text.count(" ") < _MAX_DEMONYM_WORDS else [],
    }


def _query(texts: Sequence[str]) -> Select:
    literals = list(map(_literals, texts))
    ways = sparql.union(
        f"{sparql.values('?name', sorted(terms))} {way} BIND({kind:d} AS ?kind)"
        for kind, way in _WAYS.items()
        if (terms := {term for found in literals for term in found[kind]}) or kind is NameKind.LABEL
    )
    matches = sparql.subselect("DISTINCT ?name ?kind ?item", ways, MAX_MATCHES)
    return sparql.select(_COLUMNS, f"{matches}\n{_BEARERS}", MAX_MATCHES, "GROUP BY ?name ?kind")


def _read(texts: Sequence[str], rows: Sequence[Solution], complete: bool) -> dict[str, Namesakes]:
    bearers: dict[str, list[tuple[str, Candidate]]] = defaultdict(list)
    cut = set()
    # Some engines give one empty group where there are no matches.
    for row in (row for row in rows if "name" in row or sparql.count(row, "count") != 0):
        name, kind = row["name"].value, NameKind(int(row["kind"].value))
        listed = row["bearers"].value.split()
        if len(listed) != int(row["count"].value):
            cut.add(name)
            continue
        scholarly = {bearer[1:] for bearer in listed if bearer.startswith(_SCHOLARLY)}
        pairs = (bearer.split(":") for bearer in listed if bearer.startswith("Q") and bearer not in scholarly)
        (term,) = sparql.literals([name], [row["name"].language or ""])
        bearers[name] += ((term, Candidate(item, int(links), kind)) for item, links in pairs)

    def bearers_of(text: str) -> Iterator[Candidate]:
        """Only in the ways that were tried for this text, whatever else its batch tried."""
        tried = _literals(text)
        for name in spellings(text):
            if name in bearers:
                yield from (one for term, one in bearers[name] if term in tried[one.kind])

    return {
        text: ranked(bearers_of(text))
        if complete and cut.isdisjoint(spellings(text))
        else Namesakes((), complete=False)
        for text in texts
    }


NAMES = KeptInquiry(
    kind="name",
    label=sparql.text_label,
    query=_query,
    read=_read,
    decode=msgspec.json.Decoder(Namesakes).decode,
    size=lambda rows: sum(int(row["matches"].value) for row in rows),
    capacity=sparql.MAX_FORM_BYTES,
    weight=lambda text: sparql.form_bytes(term for terms in _literals(text).values() for term in terms),
)
