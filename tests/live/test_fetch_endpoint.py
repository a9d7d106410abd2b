"""A store fetched from a real engine, beside one built from a dump of the same records."""

from contextlib import closing

import pytest

from onefact.sources import Edge, Statements
from onefact.sources.fetch import endpoint as supplier
from onefact.sources.fetch import fetch_store
from onefact.sources.live import items
from onefact.sources.store import check_store, open_store
from onefact.support.errors import SourceUnavailable
from tests.live import world
from tests.live.conftest import ENDPOINTS
from tests.live.fault_server import FAULTS, changed, healthy

ENTITIES = [*world.entities(world.facts()), *world.WIKIDATA_ONLY]
EVERY_ITEM = [entity["id"] for entity in ENTITIES if entity["id"][0] == "Q"]
JAWS, SPIELBERG = "Q189505", "Q8877"


@pytest.fixture
def fetch(tmp_path):
    def run(address, listed):
        (tmp_path / "items.txt").write_text("\n".join(listed))
        return fetch_store(tmp_path / "fetched.db", items=tmp_path / "items.txt", endpoint=address)

    return run


@pytest.fixture
def fetched(tmp_path):
    return lambda: open_store(tmp_path / "fetched.db")


@pytest.mark.parametrize("engine", ENDPOINTS)
def test_chosen_items_are_as_a_dump_gives_them(request, engine, fetch, fetched, store):
    report = fetch(request.getfixturevalue(engine), EVERY_ITEM)
    assert report.not_found == ["Q953", "Q954", "Q956", "Q957"]
    names = ["Jaws", "Jaws (film)", "Untold Island", "Belgian", "Adie", "Bo Mul", "Springfield", "Editorial"]
    with closing(fetched()) as ours, closing(open_store(store)) as built:
        held = built.describe(EVERY_ITEM)
        assert ours.describe(EVERY_ITEM) == held
        assert ours.statements_of(held) == built.statements_of(held)
        assert ours.names(list(map(world.span, names))) == built.names(list(map(world.span, names)))
        assert ours.properties(["P57", "P1545"]) == built.properties(["P57", "P1545"])


def test_a_value_has_its_names_classes_and_places_and_claims_no_more(endpoint, fetch, fetched, store):
    fetch(endpoint, ["Q239"])
    source, capital, demonym = fetched(), Edge("Q31", "P36"), Edge("Q31", "P1549")
    assert source.describe(["Q239"]) == open_store(store).describe(["Q239"])
    replies = source.statements([capital, demonym, Edge("Q31", "P570"), Edge("Q239", "P36")])
    assert replies.pop(demonym).complete and replies == {capital: Statements((), complete=False)}
    assert not source.statements_of(["Q31"])["Q31"].complete
    assert source.names([world.span("Belgium")])


def test_titles_and_merged_items_are_followed(endpoint, fetch, fetched):
    assert fetch(endpoint, ["Jaws (film)", "No such title", world.MERGED["id"]]).not_found == [
        "No such title"
    ]
    own = fetched().statements_of([JAWS, "Q31", world.MERGED["id"]])
    assert own[JAWS].complete and own["Q31"].complete and not own[world.MERGED["id"]].statements


@pytest.mark.parametrize("fault", ["QLever timeout", "Blazegraph timeout under 200", "cut-off JSON"])
def test_a_batch_is_halved_until_it_passes(server, fetch, fault):
    right = fetch(server.address, world.NAMESAKES).summary
    server.then = lambda handler: (FAULTS[fault] if handler.query.count("wd:Q2") > 6 * 4 else healthy)(
        handler
    )
    report = fetch(server.address, world.NAMESAKES)
    assert report.summary == right and 12 < report.requests < 40


def test_a_record_that_fills_the_limit_is_lost_and_not_shortened(endpoint, fetch, monkeypatch):
    monkeypatch.setattr(items, "MAX_ROWS", 500)
    with pytest.raises(SourceUnavailable, match="no usable record for 'Q920', so"):
        fetch(endpoint, ["Q920", JAWS])


def test_an_endpoint_without_statements_does_not_replace_a_store(server, fetch, tmp_path):
    fingerprint = fetch(server.address, world.PLACES).summary.fingerprint
    server.then = changed(lambda rows: [row for row in rows if "statement" not in row])
    with pytest.raises(SourceUnavailable, match="no usable record"):
        fetch(server.address, world.PLACES)
    assert check_store(tmp_path / "fetched.db") == fingerprint


def test_a_stopped_fetch_resumes(server, fetch, monkeypatch):
    monkeypatch.setattr(supplier, "MAX_IDS", 2)
    listed = [JAWS, "Q239", "Q905", "Q1048"]
    whole = fetch(server.address, listed)
    server.script, server.then = [healthy] * 3, FAULTS["403"]
    with pytest.raises(SourceUnavailable, match="403"):
        fetch(server.address, listed)
    server.then = healthy
    resumed = fetch(server.address, listed)
    assert (resumed.summary, resumed.requests) == (whole.summary, whole.requests - 3)


def test_a_resumed_fetch_makes_whole_what_is_now_chosen(server, fetch, fetched):
    server.script, server.then = [healthy] * 2, FAULTS["403"]
    with pytest.raises(SourceUnavailable):
        fetch(server.address, ["Q239"])
    server.then = healthy
    assert fetch(server.address, ["Q31"]).resumed
    assert fetched().statements_of(["Q31"])["Q31"].complete


def test_an_endpoint_and_an_api_do_not_go_together(cli, server, tmp_path):
    addresses = (part for flag in ("--endpoint", "--api", "--ranking") for part in (flag, server.address))
    status, _, errors = cli("store", "fetch", "--top", 1, "-o", tmp_path / "x.db", *addresses)
    assert (status, server.received) == (2, []) and "do not go together" in errors
