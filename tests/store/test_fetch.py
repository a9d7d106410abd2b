import gzip
import json
import re
import signal
import subprocess
import sys
import threading
from contextlib import closing
from datetime import UTC, date, datetime
from types import SimpleNamespace

import pytest

from onefact import Reader
from onefact.sources import Edge, Statements
from onefact.sources.fetch import fetch_store, gathering
from onefact.sources.fetch.records import open_records
from onefact.sources.store import check_store, open_store
from onefact.support.errors import InputError, OnefactError, SourceUnavailable
from tests.live.conftest import clock  # noqa: F401
from tests.live.fault_server import FINAL, TIMEOUTS, TRANSIENT, half, reply
from tests.store.dumps import claim, entity, named, quantity, text
from tests.store.entity_api import EntityApi, error, healthy

JAWS, SPIELBERG, DUEL = "Q189505", "Q8877", "Q583407"
EXTRAS = [f"Q{number}" for number in range(1000, 1120)]
NEEDED = {JAWS, SPIELBERG, "Q11424", "Q2431196", "Q5", "Q7727", "Q30", "Q49", "Q6256", *EXTRAS}


def world():
    film = {"P31": "Q11424", "P57": SPIELBERG, "sitelinks": 80}
    runs = claim(quantity("+124", "Q7727"), P291="Q30")
    imdb = text("tt0073195") | {"datatype": "external-id"}
    entities = [
        entity(JAWS, "Jaws", title="Jaws (film)", P2047=runs, P161=[*EXTRAS, "Q404"], P345=imdb, **film),
        entity(DUEL, "Duel", title="Duel, or the Lorry", **film),
        entity(SPIELBERG, "Steven Spielberg", sitelinks=120, P31="Q5", P19="Q43196"),
        entity("Q43196", "Cincinnati"),
        entity("Q11424", "film", P279="Q2431196"),
        entity("Q2431196", "audiovisual work"),
        entity("Q5", "human"),
        entity("Q7727", "minute"),
        entity("Q30", "United States", P30="Q49", P31="Q6256"),
        entity("Q49", "North America"),
        entity("Q6256", "country"),
        entity("Q77", "Jaws", P31="Q4167410"),
        *(entity(item, f"Extra {item}", P31="Q5") for item in EXTRAS),
        entity("P57", "director", aliases=["directed by"]),
        *(entity(key, f"property {key}") for key in ("P31", "P36", "P291", "P345", "P2047")),
    ]
    return {one["id"]: one | {"lastrevid": 1} for one in entities}


@pytest.fixture
def api(clock):  # noqa: F811
    with EntityApi(world(), [JAWS, "Q77", "Q405", DUEL]) as server:
        yield server


@pytest.fixture
def store(tmp_path):
    return tmp_path / "out" / "wikidata.db"


@pytest.fixture
def fetch(api, store, tmp_path):
    store.parent.mkdir()

    def run(listing=None, name="items.txt", **options):
        if listing is None:
            return fetch_store(store, **{"top": 1, **api.options, **options})
        (tmp_path / name).write_bytes(listing.encode() if isinstance(listing, str) else listing)
        return fetch_store(store, items=tmp_path / name, **api.options, **options)

    return run


@pytest.fixture
def command(api, store, fetch):
    return "store", "fetch", "-o", store, "--api", api.options["api"], "--ranking", api.options["ranking"]


def items_in(store):
    with closing(open_store(store)) as source:
        return set(source.describe([key for key in world() if key[0] == "Q"]))


def test_an_item_comes_with_its_values_units_classes_places_and_properties(fetch, api, store):
    report = fetch(properties=["P36"])
    assert items_in(store) == NEEDED
    source = open_store(store)
    assert source.properties(world()).keys() == {"P57", "P31", "P36", "P291", "P2047"}
    assert source.describe([JAWS])[JAWS].whole
    assert source.statements_of([JAWS])[JAWS].statements[-1].qualifiers == (("P291", "Q30"),)
    assert (source.info.selective, source.info.snapshot) == (True, datetime.now(UTC).date().isoformat())
    assert len(api.downloaded()) == len(set(api.downloaded())) == report.downloaded
    assert report.requests == len(api.received)
    assert sorted(path.name for path in store.parent.iterdir()) == ["wikidata.db", "wikidata.db.records"]


def test_the_one_film_held_never_passes_for_a_directors_only_film(fetch, store):
    fetch()
    with Reader.open(store) as reader:
        assert reader.ask("Who directed Jaws?").answer_id == SPIELBERG
        assert reader.ask("Which film did Steven Spielberg direct?").reason == "several_answers"
    source = open_store(store)
    edges = [Edge(SPIELBERG, "P57", True), Edge(JAWS, "P144", True), Edge(DUEL, "P57"), Edge(JAWS, "P144")]
    replies = source.statements(edges)
    assert [replies[edge].complete for edge in edges[:3]] == [False] * 3 and edges[3] not in replies
    assert source.statements_of([DUEL]) == {DUEL: Statements((), complete=False)}


def test_the_command_shows_progress_and_what_was_not_found(cli, command, api):
    status, shown, errors = cli(*command, "--top", 3, "--contact", "zoe@example.org")
    assert status == 0 and "selective              yes" in shown
    assert "Fetching the chosen items: 0 of 3 records" in errors
    assert re.match(r".* roughly [\d,]+ requests, \d+ MB and \d+ s\.", errors)
    assert "No item to keep was found for 'Q77', 'Q405'." in errors
    assert {request["agent"].partition(" ")[2] for request in api.received} == {"(zoe@example.org)"}


LISTINGS = {
    "ids.txt": f"{JAWS}\n\n {DUEL.lower()} \n{JAWS}\n",
    "titles.txt": "Duel, or the Lorry\r\njaws_(film)\r\n".encode("utf-16"),
    "links.txt": f"https://en.wikipedia.org/wiki/Jaws_%28film%29#Plot\nhttps://www.wikidata.org/wiki/{DUEL}",
    "redirect.txt": f"Jaws (1975 film)\n{DUEL}",
    "query.csv": f"item,itemLabel\nhttp://www.wikidata.org/entity/{JAWS},Jaws\nwd:{DUEL},Duel\n",
    "no header.csv": f"{JAWS}\n{DUEL}\n",
    "list.json": json.dumps([JAWS, "Duel, or the Lorry"]),
}


@pytest.mark.parametrize("name", LISTINGS)
def test_a_file_may_list_ids_titles_or_their_addresses(fetch, api, store, name):
    api.redirects = {"Jaws (1975 film)": "Jaws (film)"}
    assert fetch(LISTINGS[name], name).not_found == []
    assert items_in(store) == {*NEEDED, DUEL}


def test_absent_ids_and_titles_are_reported_and_spoil_no_other(fetch, api, store):
    api.malformed = {"Q666"}
    titles = [f"Nothing {n} {'é' * 100}" for n in range(60)]
    report = fetch("\n".join([*titles, "Q405", "Q666", JAWS]))
    assert report.not_found == [*titles, "Q405", "Q666"]
    assert items_in(store) == NEEDED


@pytest.mark.parametrize(
    ("listing", "message"),
    [
        ("", "lists no items"),
        ("Q1\nJaws|Duel", "line 2: 'Jaws|Duel' is neither"),
        ("https://de.wikipedia.org/wiki/Duell", "English Wikipedia"),
        ("Nothing\nQ405", "No item was found, for 'Nothing'"),
    ],
)
def test_a_bad_list_is_explained_and_makes_no_store(fetch, store, listing, message):
    with pytest.raises(InputError, match=message):
        fetch(listing)
    assert not store.exists()


def test_items_must_be_chosen(cli, command, api):
    status, _, errors = cli(*command)
    assert (status, api.received) == (2, []) and "--top N" in errors


def test_a_merged_item_is_held_once_and_values_point_to_it(fetch, api, store):
    api.merged = {"Q600": SPIELBERG, "Q601": "Q7727", "Q602": JAWS}
    api.entities[JAWS]["claims"] |= {"P57": [claim("Q600")], "P2047": [claim(quantity("+124", "Q601"))]}
    report = fetch(f"Q602\n{JAWS}")
    source = open_store(store)
    values = [one.value for one in source.statements_of([JAWS])[JAWS].statements if one.property != "P161"]
    assert (values[1], values[2].unit) == (SPIELBERG, "Q7727")
    assert (named(source, "Jaws"), report.not_found, report.summary.repeated) == ([JAWS], [], 0)


def test_what_a_reply_had_no_room_for_is_asked_for_again(fetch, api, store):
    api.most_in_a_reply = 20
    fetch()
    assert items_in(store) == NEEDED


def spoil(change):
    def spoil_all(api):
        for item in EXTRAS[:37]:
            api.entities[item] = api.entities[item] | {"lastrevid": 2} | change

    return spoil_all


LOSSES = {
    "unreadable": spoil({"claims": "unreadable"}),
    "emptied": spoil({"claims": []}),
    "missing": spoil({"missing": ""}),
    "refused": lambda api: api.malformed.update(EXTRAS[:37]),
    "one unreadable": lambda api: api.entities[EXTRAS[0]].update(lastrevid=2, labels=7),
    "one refused": lambda api: api.malformed.add(EXTRAS[0]),
}


@pytest.mark.parametrize("loss", LOSSES)
def test_a_fetch_that_lost_records_fails_and_keeps_the_old_store(cli, command, fetch, api, store, loss):
    api.rank(EXTRAS[:40])
    fingerprint = fetch(top=40).summary.fingerprint
    LOSSES[loss](api)
    status, _, errors = cli(*command, "--top", 40)
    assert (status, check_store(store)) == (3, fingerprint)
    assert "no usable record for 'Q1000'" in errors
    assert EXTRAS[39] in items_in(f"{store}.incomplete")
    api.entities, api.malformed = world(), set()
    assert fetch(top=40).summary.fingerprint == fingerprint
    assert not list(store.parent.glob("*.incomplete"))


@pytest.mark.parametrize("loss", [name for name in LOSSES if name != "emptied"])
def test_a_first_fetch_that_lost_records_fails_too(fetch, api, store, loss):
    api.rank(EXTRAS[:40])
    LOSSES[loss](api)
    with pytest.raises(SourceUnavailable, match="no usable record"):
        fetch(top=40)
    assert not store.exists()


def test_what_a_failed_fetch_found_absent_is_asked_for_again(fetch, api, store):
    api.rank([JAWS, *EXTRAS[:39]])
    LOSSES["missing"](api)
    del api.entities[SPIELBERG]
    with pytest.raises(SourceUnavailable):
        fetch(top=40)
    api.entities = world()
    fetch(top=40)
    assert items_in(store) == NEEDED


def test_values_that_have_gone_in_numbers_are_lost_too(fetch, api):
    fetch()
    LOSSES["missing"](api)
    with pytest.raises(SourceUnavailable, match="and 27 more"):
        fetch()


def test_the_records_of_another_service_are_not_reused(fetch, store):
    fetch()
    other = world()
    other[JAWS]["claims"]["P57"] = [claim("Q43196")]
    with EntityApi(other, [JAWS]) as second:
        fetch(**second.options)
    assert (
        open_store(store).statements([Edge(JAWS, "P57")])[Edge(JAWS, "P57")].statements[0].value == "Q43196"
    )


@pytest.mark.parametrize(
    "fault", [reply(503, Retry_After=1), reply(502), reply(429, Retry_After=1000), lambda handler: None]
)
def test_an_outage_is_waited_out(fetch, api, store, clock, fault):  # noqa: F811
    api.script, api.then = [healthy], lambda handler: (fault if clock.time < 900 else healthy)(handler)
    fetch()
    assert items_in(store) == NEEDED


def test_a_host_that_never_answers_is_not_waited_for(fetch, api, clock):  # noqa: F811
    api.then = lambda handler: None
    with pytest.raises(SourceUnavailable, match="Check the address"):
        fetch()
    assert clock.time < 5


def test_the_time_left_is_judged_by_the_step_in_hand(fetch, api, monkeypatch):
    shown = []
    monkeypatch.setattr(gathering, "time", SimpleNamespace(monotonic=lambda: 10 * len(api.received)))
    fetch(on_progress=shown.append)
    assert (
        next(one.detail for one in shown if "left" in one.detail) == "51 of 126 records, at least 15 s left"
    )


def test_a_slow_request_is_followed_by_a_rest_and_by_smaller_batches(fetch, api, clock):  # noqa: F811
    def slowly(handler):
        clock.time += 0.03 * len(handler.parameters["ids"].split("|"))
        healthy(handler)

    api.then = slowly
    fetch("\n".join(EXTRAS))
    assert [len(one["ids"].split("|")) for one in api.received[:4]] == [50, 20, 20, 20]
    assert clock.sleeps == [5]


@pytest.mark.parametrize(
    ("fault", "sleeps"),
    [
        (error("maxlag", Retry_After=9), [9]),
        (error("maxlag"), [5]),
        (error("ratelimited"), [60]),
        (error("internal_api_error_DBQueryError"), [0.5]),
        (TRANSIENT["429 with Retry-After"], [7]),
        (TRANSIENT["429 without Retry-After"], [60]),
        (TRANSIENT["rate limit in plain text under 200"], [60]),
        (TRANSIENT["503"], [0.5]),
        (TIMEOUTS["cut-off JSON"], []),
        (TRANSIENT["connection dropped at once"], [0.5]),
        (reply(504), []),
    ],
)
def test_a_passing_fault_is_waited_out(fetch, api, store, clock, fault, sleeps):  # noqa: F811
    api.script = [healthy, fault]
    fetch()
    assert (items_in(store), clock.sleeps) == (NEEDED, sleeps)


@pytest.mark.parametrize(
    ("fault", "tries"),
    [
        (error("maxlag", Retry_After=500), 4),
        (error("permissiondenied"), 1),
        (FINAL["403"], 1),
        (FINAL["HTML under 200"], 1),
        (reply(200, b'{"entities": [], "success": 1}'), 1),
        (reply(504), 3),
    ],
)
def test_a_lasting_fault_keeps_the_old_store_and_the_records_so_far(
    cli, command, fetch, api, store, fault, tries
):
    fingerprint = fetch(SPIELBERG).summary.fingerprint
    api.received, api.script, api.then = [], [healthy] * 3, fault
    status, _, errors = cli(*command, "--top", 1)
    assert (status, len(api.received), check_store(store)) == (3, 3 + tries, fingerprint)
    assert "Run the same command to resume" in errors
    api.received, api.then = [], healthy
    assert fetch().resumed and JAWS not in api.downloaded()
    assert items_in(store) == NEEDED


def test_a_killed_fetch_leaves_no_store_and_resumes(command, fetch, api, store):
    reached = threading.Event()
    api.script = [healthy, healthy, lambda handler: (reached.set(), process.wait())]
    with subprocess.Popen([sys.executable, "-m", "onefact", *command, "--top", "1"]) as process:
        assert reached.wait(60)
        with pytest.raises(InputError, match="Another fetch"):
            fetch()
        process.send_signal(signal.SIGKILL)
    assert not store.exists()
    finished, api.received = set(api.downloaded()[:51]), []
    fetch()
    assert items_in(store) == NEEDED
    assert not any(key in finished for request in api.received for key in request["ids"].split("|"))


def test_a_second_fetch_downloads_only_what_has_changed(fetch, api, store):
    first = fetch()
    api.received = []
    assert fetch().summary == first.summary
    absent = set(api.downloaded())
    assert absent.isdisjoint(api.entities)

    api.entities[SPIELBERG] = entity(SPIELBERG, "Sir Steven Spielberg", revision=2, P31="Q5")
    api.merged, api.received = {"Q1000": "Q1001"}, []
    del api.entities["Q1002"]
    report = fetch()
    assert set(api.downloaded()) - absent == {SPIELBERG, "Q1000", "Q1002"}
    assert report.unchanged == len(NEEDED) + 4 - 3
    assert named(open_store(store), "Sir Steven Spielberg") == [SPIELBERG]
    assert items_in(store) == NEEDED - {"Q1000", "Q1002"}


def test_a_fetch_that_stopped_long_ago_checks_its_records_again(fetch, api, store):
    fetch()
    with open_records(store, api.options["api"], date(2020, 1, 1)) as records:
        records.put({JAWS: records.get(JAWS)}, whole=True)
    api.entities[JAWS] = entity(JAWS, "Jaws 1", revision=2)
    assert not fetch().resumed
    assert items_in(store) == {JAWS} and named(open_store(store), "Jaws 1") == [JAWS]


def test_another_file_is_not_taken_for_the_records(fetch, store):
    notes = store.with_suffix(".db.records")
    notes.write_text("My notes. " * 100)
    with pytest.raises(OnefactError, match="Cannot use"):
        fetch()
    assert notes.read_text().startswith("My notes.")


def test_only_the_head_of_the_ranking_is_read(fetch, api, store):
    rest = "".join(f"Q{number},1\n" for number in range(1, 50_000))
    api.send_ranking = reply(200, half(gzip.compress(f"Entity,QRank\n{DUEL},9\n{rest}".encode())))
    fetch()
    assert DUEL in items_in(store)


@pytest.mark.parametrize(
    ("ranking", "message"),
    [
        (reply(404), "replied 404.*QRank"),
        (reply(200, b"<html>Moved</html>"), "no table with the columns"),
        (reply(200, gzip.compress(b"Entity,QRank\nQ5,9\n")[:-12]), "cut off"),
        (reply(200, b"Entity,QRank\nQ5,9\nQ18", Content_Length=999), "cut off"),
        (reply(200, b"Entity,QRank\nQ1,9\nQ2,8\nQ3,7\nQ4,6\nQ18"), "ranks only 4 of the 5"),
    ],
)
def test_a_bad_ranking_is_explained_and_leaves_nothing(fetch, api, store, ranking, message):
    api.send_ranking = ranking
    with pytest.raises(SourceUnavailable, match=message):
        fetch(top=5)
    assert list(store.parent.iterdir()) == []


def test_a_citation_points_to_the_wikibase_that_was_fetched(fetch, api, store):
    fetch()
    with Reader.open(store) as reader:
        page = api.options["api"].rpartition("/")[0] + f"/index.php?title=Special:EntityPage/{JAWS}"
        assert (reader.describe(JAWS).url, reader.lookup(JAWS, "P57").records[0].url) == (page, f"{page}#P57")
