"""No query may read the whole graph, on an engine that runs it as it is written.

Blazegraph does so when it is told to, and QLever computes each group without what surrounds it.
"""

import pkgutil
import sys
from importlib import import_module

import pytest
from rdflib import Literal, URIRef, Variable
from rdflib.plugins.sparql.algebra import translatePath, translatePName, translatePrologue, traverse
from rdflib.plugins.sparql.parser import parseQuery

from onefact.sources import Edge, live
from onefact.sources.fetch import endpoint
from onefact.sources.live import sparql
from onefact.sources.live.inquiry import KeptInquiry
from onefact.sources.live.source import PROBE

HINTS = "http://www.bigdata.com/queryHints#"
KEYS = {
    "property": [["P57"]],
    "property name": [["director"]],
    "name": [["Jaws", "the Belgian"], ["!"]],
    "edge": [[Edge("Q1", "P57")], [Edge("Q1", "P57"), Edge("Q2", "P50", True), Edge("Q3", "P50", True)]],
    "record": [["Q1"]],
    "item": [["Q1"]],
}
LOOKUPS = {
    found.kind: found
    for module in pkgutil.iter_modules(live.__path__)
    for found in vars(import_module(f"{live.__name__}.{module.name}")).values()
    if isinstance(found, KeptInquiry)
}


@pytest.fixture(autouse=True)
def room_for_the_parser():
    """rdflib takes some hundred frames for each nested subquery."""
    before = sys.getrecursionlimit()
    sys.setrecursionlimit(10 * before)
    yield
    sys.setrecursionlimit(before)


class Scan(Exception):
    pass


def check(text):
    prologue, query = parseQuery(text)
    names = translatePrologue(prologue, None)
    query = traverse(query, visitPost=lambda node: translatePName(node, names))
    bound_by(traverse(query.where, visitPost=translatePath), set())


def bound_by(group, bound):
    """The variables that are bound in every row once the group has run."""
    if group.name == "SubSelect":
        return bound_by(group.where, set()) & {column.var for column in group.projection}
    bound = set(bound)
    for part in group.part or ():
        match part.name:
            case "InlineData":
                bound |= set(part.var)
            case "Bind":
                bound.add(part.var)
            case "GroupOrUnionGraphPattern":
                bound |= set.intersection(*(bound_by(branch, set()) for branch in part.graph))
            case "OptionalGraphPattern":
                if [len(triples_in(inner)) for inner in part.graph.part if inner.name != "Filter"] != [1]:
                    raise Scan("an OPTIONAL must hold one triple")
                bound_by(part.graph, bound)
            case "TriplesBlock":
                for subject, link, value in triples_in(part):
                    if not (is_narrow(subject, bound) or is_narrow(value, bound)):
                        raise Scan(f"{subject} {link} {value}")
                    if not isinstance(link, URIRef | Variable):
                        raise Scan(f"the path {link}")
                    bound |= {term for term in (subject, link, value) if isinstance(term, Variable)}
            case name:
                assert name == "Filter", f"the check does not know {name}"
    return bound


def triples_in(block):
    terms = [term for run in block.triples or () for term in run]
    return list(zip(terms[::3], terms[1::3], terms[2::3], strict=True))


def is_narrow(term, bound):
    """A constant such as a rank or Wikipedia's address narrows nothing: millions of triples have it."""
    if isinstance(term, URIRef):
        return str(term).startswith((sparql.ENTITY, HINTS))
    return isinstance(term, Literal) or term in bound


@pytest.mark.parametrize("kind", LOOKUPS)
def test_every_triple_follows_what_binds_it(kind):
    for keys in KEYS[kind]:
        for query in filter(None, (LOOKUPS[kind].query, LOOKUPS[kind].wider)):
            check(text := query(keys).text)
            assert text.rpartition("}")[0].rstrip().endswith(f'<{HINTS}optimizer> "None" }}')


def test_so_does_every_triple_of_a_fetch():
    check(endpoint._query((), ["Q1"]).text)
    check(endpoint._query(["P31"], ["Q1"]).text)
    check(endpoint._titles_query(["Jaws"]).text)


def test_every_query_is_checked():
    assert LOOKUPS.keys() == KEYS.keys()
    check(PROBE.text)


@pytest.mark.parametrize(
    "body",
    [
        "?s ?p ?o",
        "?st ps:P57 ?o . VALUES ?s { wd:Q1 } ?s p:P57 ?st",
        "VALUES ?s { wd:Q1 } { ?s p:P31 ?st } UNION { ?s p:P17 ?st }",
        "{ VALUES ?s { wd:Q1 } } UNION { VALUES ?t { wd:Q1 } } ?s ?p ?o",
        "{ SELECT ?s WHERE { VALUES ?s { wd:Q1 } ?s p:P31 ?st } } ?st ?p ?o",
        "VALUES ?s { wd:Q1 } OPTIONAL { ?s p:P31 ?st . ?st ps:P31 ?o }",
        "VALUES ?s { wd:Q1 } OPTIONAL { ?s p:P31 ?st } OPTIONAL { ?st ps:P31 ?o }",
        "?article schema:isPartOf <https://en.wikipedia.org/>",
        "wd:Q1 wdt:P279* ?class",
    ],
)
def test_the_check_finds_scans(body):
    with pytest.raises(Scan):
        check(sparql.select("*", body, 1).text)
