import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from email.utils import formatdate

import pytest

from onefact.sources import Edge
from onefact.sources.live import opening, transport
from onefact.sources.live.cache import cache_folder, cache_size
from onefact.sources.live.client import MAX_ATTEMPTS, TIMEOUTS_FORGIVEN
from onefact.support.deadline import deadline
from onefact.support.errors import SourceUnavailable
from tests.live.fault_server import FAULTS, FINAL, STALLS, TIMEOUTS, TRANSIENT, changed, healthy, reply
from tests.live.world import span

DIRECTOR = Edge("Q189505", "P57")
CALLS = {
    "properties": ["P9"],
    "names": [span("Jaws")],
    "statements": [DIRECTOR],
    "describe": ["Q239"],
    "statements_of": ["Q239"],
    "properties_named": [span("capital")],
}


def director(source):
    return source.statements([DIRECTOR])[DIRECTOR].statements[0].value


@pytest.mark.parametrize("fault", FAULTS)
def test_a_lasting_fault_raises_after_bounded_tries_and_is_not_kept(
    live, server, fault, tmp_path, monkeypatch
):
    with monkeypatch.context() as patch:
        if fault in STALLS:
            patch.setattr(opening, "TIMEOUT", 0.05)
        source = live(record=tmp_path / "run.jsonl")
    server.then = FAULTS[fault]
    with pytest.raises(SourceUnavailable, match=server.address):
        director(source)
    assert source.requests == (
        1 if fault in FINAL else MAX_ATTEMPTS if fault in TRANSIENT else 1 + TIMEOUTS_FORGIVEN
    )
    assert cache_size(cache_folder(tmp_path / "cache"))[0] == 0
    assert len((tmp_path / "run.jsonl").read_text().splitlines()) == 1
    server.then = healthy
    assert director(live()) == "Q8877"


@pytest.mark.parametrize("fault", TRANSIENT | TIMEOUTS)
def test_a_passing_fault_is_outlasted(live, server, fault):
    server.script = [FAULTS[fault]]
    assert director(live()) == "Q8877"


@pytest.mark.parametrize(
    ("script", "sleeps"),
    [
        ([FAULTS["503"]] * 3, [0.5, 1, 2]),
        ([FAULTS["429 with Retry-After"]], [7]),
        ([FAULTS["429 without Retry-After"]], [60]),
        ([FAULTS["rate limit in plain text under 200"]], [60]),
        ([reply(429, Retry_After="soon")], [60]),
        ([reply(429, b'{"exception": "busy"}', Retry_After=9)], [9]),
        ([reply(500, Retry_After=11)], [11]),
        ([reply(503, Retry_After=12)], [12]),
        ([FAULTS["QLever timeout"]], []),
    ],
)
def test_waits_back_off_and_honour_the_host(live, server, clock, script, sleeps):
    server.script = list(script)
    assert director(live()) == "Q8877"
    assert clock.sleeps == sleeps


def test_retry_after_may_be_a_date(live, server, clock):
    server.script = [reply(429, Retry_After=formatdate(time.time() + 100, usegmt=True))]
    director(live())
    assert 70 < clock.time <= 100


def test_nothing_is_sent_during_a_long_retry_after(live, server, clock):
    server.script, source = [reply(429, Retry_After=3600)], live()
    for _ in range(3):
        with pytest.raises(SourceUnavailable, match="60 min"):
            director(source)
    assert (len(server.received), clock.sleeps) == (1, [])
    clock.time += 3600
    assert director(source) == "Q8877"


ERROR_PAGE = b"<html><style>* { margin: 0 }</style><script>go()</script><h1>Our servers are busy</h1></html>"


@pytest.mark.parametrize("status", [429, 503])
def test_a_long_wait_is_told_in_plain_words_with_the_other_ways_to_facts(live, server, status, caplog):
    def told(handler):
        assert "Waiting 60 s" in caplog.text and "onefact store" in caplog.text
        reply(status, ERROR_PAGE, Retry_After=1000)(handler)

    server.script = [reply(status, ERROR_PAGE, Retry_After=60), told]
    with pytest.raises(SourceUnavailable, match=r"no request for 17 min\. .*onefact store") as raised:
        director(live())
    assert "margin" not in f"{raised.value}{caplog.text}"


def test_an_error_page_is_quoted_without_its_style_sheet(live, server):
    server.then = reply(400, ERROR_PAGE)
    with pytest.raises(SourceUnavailable, match=r"400 \(Our servers are busy\)"):
        director(live())


@pytest.mark.parametrize("fault", TRANSIENT | TIMEOUTS)
def test_no_wait_passes_a_deadline(live, server, clock, fault):
    server.then = FAULTS[fault]
    with deadline(2, clock=clock.now), pytest.raises(SourceUnavailable):
        director(live())
    assert clock.time < 2


@pytest.mark.parametrize("fault", STALLS)
def test_a_deadline_ends_a_stall_with_no_second_try(live, server, fault):
    server.then, source = FAULTS[fault], live()
    with deadline(0.05), pytest.raises(SourceUnavailable, match="deadline"):
        director(source)
    assert source.requests <= 1


def test_a_deadline_ends_the_wait_for_a_turn(live, server):
    arrived, release, source = threading.Event(), threading.Event(), live()
    server.script = [lambda handler: (arrived.set(), release.wait(), healthy(handler))]
    with ThreadPoolExecutor(1) as pool:
        first = pool.submit(director, source)
        arrived.wait()
        with deadline(0.02), pytest.raises(SourceUnavailable, match="deadline"):
            source.check()
        assert len(server.received) == 1
        release.set()
    assert first.result() == "Q8877"


@pytest.mark.parametrize("fault", TIMEOUTS)
def test_a_batch_that_takes_too_much_time_or_memory_is_halved(live, server, fault):
    server.script = [FAULTS[fault]]
    assert len(live().statements([DIRECTOR, Edge("Q31", "P36")])) == 2
    assert [("wd:Q31 " in r.query, "wd:Q189505" in r.query) for r in server.received] == [
        (True, True),
        (False, True),
        (True, False),
    ]


@pytest.mark.parametrize("method", CALLS)
def test_rows_of_another_query_are_a_failure(live, server, method):
    server.then = changed(lambda rows: [{"x": {"type": "literal", "value": "1"}}])
    with pytest.raises(SourceUnavailable, match="do not fit"):
        getattr(live(), method)(CALLS[method])


def test_a_closed_port_is_a_failure(live):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        with pytest.raises(SourceUnavailable, match="Check the address"):
            director(live(endpoint=f"http://127.0.0.1:{reserved.getsockname()[1]}/"))


def test_an_oversized_reply_is_refused_even_when_packed(live, monkeypatch):
    monkeypatch.setattr(transport, "MAX_REPLY_BYTES", 20_000)
    with pytest.raises(SourceUnavailable, match="sent more than"):
        live().statements([Edge("Q920", "P527")])


def test_a_servers_words_cannot_drive_the_terminal(live, server):
    server.then = reply(400, b"\x1b[2Jbad\r\nquery" * 500)
    with pytest.raises(SourceUnavailable, match="bad query") as raised:
        director(live())
    assert str(raised.value).isprintable() and len(str(raised.value)) < 300


def test_check_asks_the_endpoint_whatever_is_cached(live, server):
    source = live()
    source.properties(["P9"])
    source.check()
    server.then = FAULTS["403"]
    with pytest.raises(SourceUnavailable, match="403"):
        source.check()
    live(offline=True).check()
    assert len(server.received) == 3
