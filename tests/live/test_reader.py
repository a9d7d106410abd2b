"""The reader, `Fallback` and the commands, on the starter's facts behind a real endpoint."""

import json

import pytest

from onefact import Answer, Decline, Failure, Fallback, NoReading, Reader, SourceUnavailable
from onefact.sources.live import opening
from onefact.sources.live.cache import cache_folder, cache_size
from onefact.sources.starter import open_starter
from tests.live.conftest import serve
from tests.live.fault_server import FAULTS, STALLS, healthy
from tests.live.test_queries import HOSTILE

JAWS = "Who directed Jaws?"
ANSWERS = {
    JAWS: "Q8877",
    "what is the capital of new zealand": "Q23661",
    "Tallinn is the capital of which country?": "Q191",
    "WHO WROTE FRANKENSTEIN?": "Q47152",
    "What is Peru’s capital?": "Q2868",
}


@pytest.fixture(scope="module")
def endpoint(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("starter"), open_starter().facts) as address:
        yield address


@pytest.fixture
def reader(server, tmp_path):
    with Reader.live(endpoint=server.address, cache_dir=tmp_path, record=tmp_path / "run.jsonl") as opened:
        yield opened


@pytest.fixture
def flags(server, tmp_path):
    return "--live", "--endpoint", server.address, "--cache-dir", tmp_path


@pytest.fixture
def questions(tmp_path):
    path = tmp_path / "questions.txt"
    countries = [item.label for item in open_starter().facts.items.values() if "P36" in item.statements]
    wordings = ("What is the capital of {}?", "What is the currency of {}?", "Who directed {} Nights?")
    path.write_text("\n".join(map(str.format, wordings * 40, countries * 4)), encoding="utf-8")
    return path


@pytest.mark.parametrize("question", ANSWERS)
def test_a_cold_question_takes_few_requests_and_a_warm_one_none(reader, server, question):
    answer = reader.ask(question)
    assert (answer.answer_id, answer.source) == (ANSWERS[question], "live")
    cold = len(server.received)
    assert reader.ask(question) == answer
    assert len(server.received) == cold <= 4


def test_virtuoso_gives_the_same_results(reader, questions, tmp_path):
    asked = [*ANSWERS, *questions.read_text(encoding="utf-8").splitlines()[:35]]
    with (
        serve(tmp_path, open_starter().facts, engine="virtuoso") as address,
        Reader.live(endpoint=address, cache_dir=tmp_path) as other,
    ):
        assert list(other.ask_many(asked)) == list(reader.ask_many(asked))


def test_a_batch_shares_its_requests(reader, server):
    assert [answer.answer_id for answer in reader.ask_many(ANSWERS)] == list(ANSWERS.values())
    assert len(server.received) <= 5


@pytest.mark.parametrize(
    "question",
    [
        "Who is my father?",
        "where was i born",
        "WHO IS MY DOCTOR?",
        "Who directed our wedding video in Paris?",
        "My sister Jane Doe lives in which city?",
        "Where was My mother Jane Roe born?",
        "What is the capital of the country I'm in?",
    ],
)
def test_a_private_question_never_leaves_the_machine(reader, server, tmp_path, question):
    assert reader.ask(question).reason == next(reader.ask_many([question])).reason == "private"
    assert not server.received
    assert cache_size(cache_folder(tmp_path))[0] == 0
    assert len((tmp_path / "run.jsonl").read_text().splitlines()) == 1


def test_a_title_that_looks_private_is_looked_up(reader):
    assert reader.ask("Who directed My Fair Lady?").answer == "George Cukor"


def test_a_private_question_stays_behind_when_its_batch_is_sent(reader, server, tmp_path):
    private, public = reader.ask_many(["Who directed my Zanzibar video?", JAWS])
    assert (private.reason, public.answer_id) == ("private", "Q8877")
    sent = "".join(request.query for request in server.received) + (tmp_path / "run.jsonl").read_text()
    assert "zanzibar" not in sent.lower()


def test_hostile_text_is_read_like_any_other(reader):
    results = reader.ask_many(f"Who directed {text}?" for text in HOSTILE)
    assert all(isinstance(result, Answer | Decline) for result in results)


@pytest.mark.parametrize("fault", FAULTS)
def test_an_outage_is_an_error_and_poisons_nothing(server, tmp_path, monkeypatch, fault):
    server.then = FAULTS[fault]
    with monkeypatch.context() as patch:
        if fault in STALLS:
            patch.setattr(opening, "TIMEOUT", 0.02)
        with Reader.live(endpoint=server.address, cache_dir=tmp_path) as reader:
            with pytest.raises(SourceUnavailable):
                reader.ask(JAWS)
            assert [type(result) for result in reader.ask_many([JAWS, JAWS])] == [Failure, Failure]
    server.then = healthy
    with Reader.live(endpoint=server.address, cache_dir=tmp_path) as reader:
        assert reader.ask(JAWS).answer_id == "Q8877"


@pytest.mark.parametrize("healthy_requests", [0, 1, 2])
def test_an_outage_in_any_round_is_an_error(reader, server, healthy_requests):
    server.script, server.then = [healthy] * healthy_requests, FAULTS["cut-off JSON"]
    with pytest.raises(SourceUnavailable):
        reader.ask(JAWS)
    server.then = healthy
    assert reader.ask(JAWS).answer_id == "Q8877"


@pytest.mark.parametrize("fault", FAULTS)
def test_fallback_meets_its_deadline(reader, server, clock, fault):
    """A stall lasts until the server closes, so to return at all is to have met the deadline."""
    server.then, seconds = FAULTS[fault], 0.1 if fault in STALLS else 0.4
    assert isinstance(Fallback(lambda question: NoReading, reader, deadline=seconds)(JAWS), Failure)
    assert clock.time < seconds


def test_fallback_outlasts_a_fault_when_there_is_time(reader, server, clock):
    server.script = [FAULTS["429 with Retry-After"]]
    assert Fallback(lambda question: NoReading, reader, deadline=60)(JAWS).answer_id == "Q8877"
    assert clock.sleeps == [7]


def test_offline_an_uncached_question_fails_alone(reader, server, tmp_path):
    reader.ask(JAWS)
    with Reader.live(endpoint=server.address, cache_dir=tmp_path, offline=True) as offline:
        assert [type(result) for result in offline.ask_many([JAWS, "Who wrote Dracula?"])] == [
            Answer,
            Failure,
        ]


def test_ask_exits_with_3_when_the_endpoint_is_down(cli, flags, server):
    server.then = FAULTS["503"]
    status, _, error = cli("ask", JAWS, *flags)
    assert status == 3 and "503" in error and "Traceback" not in error


def test_each_question_of_a_batch_can_then_be_asked_offline_or_replayed(
    cli, flags, questions, server, tmp_path
):
    status, lines, _ = cli("answer", questions, *flags, "--record", tmp_path / "run.jsonl")
    rows, sent = list(map(json.loads, lines.splitlines())), len(server.received)
    assert status == 0 and {row["status"] for row in rows} == {"answered", "declined"}
    assert cli("answer", questions, "--live", "--replay", tmp_path / "run.jsonl")[1] == lines
    for row in rows[::7]:
        for source in ((*flags, "--offline"), ("--live", "--replay", tmp_path / "run.jsonl")):
            assert json.loads(cli("ask", row["question"], "--json", *source)[1]) | {"id": row["id"]} == row
    assert len(server.received) == sent


def test_a_recorded_batch_stops_after_repeated_failures_and_resumes(cli, flags, questions, server, tmp_path):
    output, recording = tmp_path / "answers.jsonl", tmp_path / "run.jsonl"
    command = ("answer", questions, "-o", output, *flags, "--record", recording)
    server.script, server.then = [healthy] * 3, FAULTS["403"]
    status, _, error = cli(*command)
    assert status == 3 and "Stopped after repeated failures" in error
    server.then = healthy
    assert cli(*command)[0] == 0
    assert '"error"' not in output.read_text()
    assert cli("answer", questions, "--live", "--replay", recording)[1] == output.read_text()
