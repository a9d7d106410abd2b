import json
from pathlib import Path

import pytest

from onefact.sources.live import opening
from onefact.sources.starter import open_starter
from tests.harness import world
from tests.live.conftest import FakeClock, serve
from tests.live.fault_server import FaultServer, healthy, reply

QUIZ = [
    ("a", "Who directed Seven Samurai?", "Akira Kurosawa", None),
    ("b", "Which city is Uruguay's capital?", "Uruguay", None),
]


@pytest.fixture
def server(tmp_path_factory, monkeypatch):
    monkeypatch.setattr(opening, "CLOCK", FakeClock().clock)
    with (
        serve(tmp_path_factory.mktemp("facts"), open_starter().facts) as address,
        FaultServer(address) as front,
    ):
        yield front


def test_a_live_run_survives_an_outage_and_is_scored_again_from_its_recording(server, project, done, refused):
    world.write_quiz("quiz.jsonl", QUIZ)
    done(f"seal far quiz.jsonl --live --endpoint {server.address} --contact me@example.org")
    assert not any("Samurai" in request.query for request in server.received)
    assert "stay out of manifests" in refused("run far --record manifests/far/replies.jsonl")

    server.then = reply(503)
    assert "No sealed question was asked" in refused("run far", 3)
    assert "started" not in done("ledger show")
    server.then = lambda request: (reply(503) if "Samurai" in request.query else healthy)(request)
    assert "incomplete" in refused("run far", 3)
    server.then = healthy
    figures = json.loads(done("run far --json"))["outcomes"]["strict"]["figures"]
    assert figures["right"] == {"triviaqa": 1, "lenient": 1, "equivalent_v2": 1, "judged": 2}
    assert "me@example.org" in server.received[-1].headers["User-Agent"]
    assert not any("me@example.org" in path.read_text() for path in world.files_in("manifests"))

    server.received.clear()
    again = "verify far --questions quiz.jsonl --replay far.recording.jsonl"
    assert "scored and judged again" in done(again)
    done(f"seal again quiz.jsonl --live --endpoint {server.address} --replay far.recording.jsonl --reuse far")
    assert "PASSED" in done("run again")
    assert server.received == []
    world.replace_in(Path("far.recording.jsonl"), "Kurosawa", "Kurosowa")
    assert "is not the recording" in refused(again, 1)
