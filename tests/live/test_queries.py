import re
from contextlib import closing

import pytest
from rdflib.plugins.sparql import prepareQuery

from onefact.reader import reader_over
from onefact.sources import Edge, Namesakes, Statements
from onefact.sources.live import edges, items, names, open_live, sparql
from onefact.sources.live.properties import PROPERTIES
from onefact.sources.live.spellings import MAX_SPELLINGS, spellings
from onefact.support.errors import InputError
from onefact.text import name_key
from tests.live import world
from tests.live.conftest import serve
from tests.live.fault_server import FAULTS, FaultServer, changed
from tests.live.world import span

HOSTILE = [
    'Jaws"@en } ?item ?p ?o . VALUES ?x { "',
    "Jaws\\",
    'Jaws\\" }',
    r"Jaws\u0022 } #",
    r"Jaws\\u0022\U00000022",
    "Jaws\n# x\r\n} DROP ALL",
    "Jaws \x00\x1b\u2028\ud800 2",
    "Jaws ''' {0} %s <a>",
]
_LITERALS = re.compile(r'(?:"(?:[^"\\\n]|\\")*"@(?:en|mul) )+')


@pytest.mark.parametrize(
    ("lookup", "keys"),
    [
        (PROPERTIES, ["P57"]),
        (names.NAMES, ["Jaws"]),
        (edges.EDGES, [Edge("Q1", "P57"), Edge("Q2", "P57", True), Edge("Q3", "P57", True)]),
        (items.ITEMS, ["Q1"]),
    ],
)
def test_queries_are_plain_limited_sparql_to_a_second_parser(lookup, keys):
    query = lookup.query(keys)
    assert prepareQuery(query.text).algebra.p.length == query.limit
    declared = re.findall(r"PREFIX (\w+):", query.text)
    assert len(declared) == len(set(declared))
    assert "SERVICE" not in query.text


@pytest.mark.parametrize("text", HOSTILE, ids=ascii)
def test_question_text_stays_text(live, server, text, tmp_path):
    replies = live(record=tmp_path / "run.jsonl").names([span(text), span("Belgium")])
    assert replies[span("Belgium")].candidates[0].item == "Q31"
    assert (span(text) in replies) == (name_key(text) == "jaws")
    sent = server.received[0].query
    assert _LITERALS.sub("", sent) == _LITERALS.sub("", names.NAMES.query(["x"]).text)
    assert "\\u" not in sent.lower()


@pytest.mark.parametrize("text", ["st. mary's & dr. j. r. o'neill-smith jr, of mt é", "US", "C++", "İ ß ǅ"])
def test_spellings_are_few_and_all_fold_alike(text):
    assert 0 < len(spellings(text)) <= MAX_SPELLINGS
    assert {name_key(spelling) for spelling in spellings(text)} == {name_key(text)}


def test_a_name_gets_the_same_reply_whatever_its_batch(live, tmp_path):
    typed = span("untold ISLAND")
    alone = live(cache_dir=tmp_path / "other").names([typed])
    assert not alone.get(typed, Namesakes(())).candidates, "a title in another case is not tried"
    together = live().names([typed, span("Untold Island")])
    assert together.pop(span("Untold Island")) and together == alone


def test_an_id_is_checked_before_it_enters_a_query():
    with pytest.raises(InputError, match="not a Wikidata id"):
        sparql.prefixed("wd", "Q1 } #")


def test_each_call_is_one_request_and_an_empty_one_is_none(live):
    source = live()
    source.properties([]), source.names([]), source.statements([]), source.describe([])
    assert source.requests == 0
    source.properties([f"P{number}" for number in range(1, 131)])
    source.names([span(f"{name} {number}") for name in ("Big Fish", "of the") for number in range(200)])
    source.statements([Edge(item, key, key == "P57") for item in world.CROWD[:100] for key in ("P17", "P57")])
    assert source.requests == 3


def test_describe_takes_one_request_for_all_its_steps(live):
    source = live()
    assert len(source.describe(["Q239", "Q189505", "Q905", world.PLACES[0]])) == 22
    assert source.requests == 1
    assert "Q46" in live(offline=True).describe(["Q31"])


def test_describe_goes_a_step_at_a_time_where_that_is_too_costly(live, server, tmp_path):
    right = live(cache_dir=tmp_path / "other").describe(["Q239"])
    server.script, source = [FAULTS["QLever timeout"]], live()
    assert source.describe(["Q239"]) == right
    assert source.requests == 5, "the one that failed, Brussels, Belgium, Europe, and all their classes"


def test_so_it_does_on_virtuoso_behind_a_proxy_that_hides_its_name(live, virtuoso_endpoint):
    with FaultServer(virtuoso_endpoint) as proxy:
        assert live(endpoint=proxy.address).describe(["Q239"]) == live().describe(["Q239"])


def test_the_default_readers_properties_need_no_request(live, server):
    reader = reader_over(live(), policy="full")
    reader.ask("Who directed Jaws?")
    asked = [request.query for request in server.received if "?property rdfs:label" in request.query]
    assert not asked, "Run `python -m benchmarks.live_properties`."


def test_a_servers_own_limit_on_rows_is_noticed(tmp_path):
    crowded, other = Edge("Q920", "P150"), Edge("Q189505", "P57")
    with (
        serve(tmp_path, world.facts(), engine="virtuoso", most_rows=100) as address,
        closing(open_live(endpoint=address, cache_dir=tmp_path)) as source,
    ):
        replies = source.statements([crowded, other])
    assert replies[crowded] == Statements((), complete=False) and replies[other].complete


def test_no_form_outgrows_what_servers_accept(live, server):
    live().names([span(f"Ωmega’s Long Title of St Mary, Part {number}") for number in range(200)])
    assert len(server.received) > 1
    assert max(len(request.form) for request in server.received) < 200_000


def test_an_edge_that_fills_the_limit_is_incomplete_and_spoils_no_other(live, monkeypatch):
    monkeypatch.setattr(edges, "MAX_ROWS", 100)
    crowded, others = Edge("Q920", "P150"), [Edge("Q31", "P36"), Edge("Q189505", "P57")]
    replies = live().statements([crowded, *others])
    assert replies[crowded] == Statements((), complete=False)
    assert [(len(replies[edge].statements), replies[edge].complete) for edge in others] == [
        (3, True),
        (1, True),
    ]


def test_a_name_that_fills_the_limit_is_incomplete_and_spoils_no_other(live, monkeypatch):
    monkeypatch.setattr(names, "MAX_MATCHES", 20)
    replies = live().names([span("Springfield"), span("Jaws")])
    assert replies[span("Springfield")] == Namesakes((), complete=False)
    assert replies[span("Jaws")].complete and len(replies[span("Jaws")].candidates) == 3


def test_an_item_that_fills_the_limit_is_incomplete_and_spoils_no_other(live, monkeypatch):
    monkeypatch.setattr(items, "MAX_ROWS", 100)
    described = live().describe(["Q920", "Q239"])
    assert not described.pop("Q920").complete
    assert "Q46" in described and all(item.complete for item in described.values())


def test_a_joined_list_that_the_endpoint_shortened_is_incomplete(live, server):
    one = {"type": "literal", "value": "Q900:9"}
    server.then = changed(lambda rows: [row | {"bearers": one} for row in rows])
    assert live().names([span("Jaws")]) == {span("Jaws"): Namesakes((), complete=False)}


def test_counts_may_be_typed_as_qlever_types_them(live, server):
    def as_int(term):
        return (
            term | {"datatype": term["datatype"].replace("#integer", "#int")} if "datatype" in term else term
        )

    server.then = changed(lambda rows: [{name: as_int(term) for name, term in row.items()} for row in rows])
    assert live().names([span("Belgium")])[span("Belgium")].candidates[0].sitelinks == 300
    assert live().describe(["Q31"])["Q31"].sitelinks == 300


def test_an_empty_group_is_no_match(live, server):
    zero = {"type": "literal", "value": "0"}
    server.then = changed(lambda rows: [{"count": zero, "matches": zero}])
    assert live().names([span("Zzyzx")]) == {}
