"""The queries, on RDF that Wikimedia wrote."""

from contextlib import closing

import pytest

from onefact.model import Quantity, Statement, Time
from onefact.sources import Candidate, Edge, NameKind
from onefact.sources.live import open_live
from tests.live import engines
from tests.live.world import span

PAGES = {"query-service": (113, 1276705620), "dump": (122, 1997465481)}
service_only = pytest.mark.parametrize("layout", ["query-service"], indirect=True)


@pytest.fixture(scope="module", params=list(PAGES))
def layout(request):
    return request.param


@pytest.fixture(scope="module")
def source(layout, shared, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wikimedia")
    files = (shared / "wikidata/samples").glob(f"Q*-{layout}.ttl")
    with (
        engines.oxigraph(folder / "oxigraph", *files) as address,
        closing(open_live(endpoint=address, cache_dir=folder)) as opened,
    ):
        yield opened


def statements(source, *edge):
    return source.statements([Edge(*edge)])[Edge(*edge)].statements


def test_names_and_sitelinks(source, layout):
    replies = source.names([span("douglas adams"), span("Douglas Noël Adams")])
    assert replies[span("douglas adams")].candidates == (Candidate("Q42", PAGES[layout][0], NameKind.LABEL),)
    assert replies[span("Douglas Noël Adams")].candidates[0].kind is NameKind.ALIAS


def test_a_statement_with_qualifiers_id_and_revision_both_ways(source, layout):
    marriage = Statement(
        "Q42",
        "P26",
        "Q14623681",
        id="q42$b88670f8-456b-3ecb-cf3d-2bca2cf7371e",
        revision=PAGES[layout][1],
        start=Time(1991, 11, 25, 11),
        end=Time(2001, 5, 11, 11),
    )
    (found,) = statements(source, "Q42", "P26")
    assert statements(source, "Q14623681", "P26", True) == (found,)
    assert found._replace(qualifiers=()) == marriage
    assert "P1534" in dict(found.qualifiers), "what ended it"
    assert found in source.statements_of(["Q42"])["Q42"].statements


def test_a_date(source):
    assert [statement.value for statement in statements(source, "Q42", "P569")] == [Time(1952, 3, 11, 11)]


def test_an_item(source, layout):
    item = source.describe(["Q42"])["Q42"]
    assert (item.label, item.sitelinks) == ("Douglas Adams", PAGES[layout][0])
    assert [statement.value for statement in item.statements["P31"]] == ["Q5"]


@service_only
def test_ranks_and_units(source):
    (height,) = statements(source, "Q513", "P2044")
    assert (height.value, height.preferred) == (Quantity("8848", "Q11573"), True)
    assert [s.value for s in statements(source, "Q42", "P735") if s.outranked] == ["Q19688263"]
    assert statements(source, "Q19688263", "P735", True)[0].outranked
    assert source.statements([Edge("Q513", "P2659")]) == {}, "its only statement is deprecated"


@service_only
def test_a_short_form_and_places(source):
    assert source.names([span("mt everest")])[span("mt everest")].candidates[0][:2] == ("Q513", 200)
    assert {s.value for s in source.describe(["Q513"])["Q513"].statements["P17"]} == {"Q837", "Q148"}
