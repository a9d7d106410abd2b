"""What release 0.1.0 wrote still opens. Its commands made the files beside this one: never rewrite them."""

import json
import shutil
from pathlib import Path

import pytest

from onefact import Failure, Reader
from onefact.sources import Span
from onefact.sources.store import open_store
from tests.harness import world

RECORDED_ANSWERS = {"a": "Q8006", "b": "Q1335", "c": "Q191", "e": "Q47152", "h": "Q166"}


@pytest.fixture(autouse=True)
def released(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(Path(__file__).with_name("0.1.0"), tmp_path / "project"))


def test_the_store_answers_and_is_described(cli):
    with Reader.open("facts.store") as reader:
        assert reader.ask("Who directed Glass Harbour?").answer == "Ines Okoro"
    status, shown, _ = cli("store", "info", "facts.store", "--check", "--json")
    assert status == 0
    assert json.loads(shown).items() >= {"format": 1, "items": 11, "snapshot": None}.items()


def test_the_store_offers_what_later_releases_added():
    source, capital = open_store("facts.store"), Span("capital", "Capital")
    assert [found.id for found in source.properties_named([capital])[capital]] == ["P36"]
    assert [found.id for found in source.similar_properties("directer")] == ["P57"]
    assert [found.value for found in source.statements_of(["Q9001"])["Q9001"].statements] == [
        "Q6256",
        "Q9002",
    ]


@pytest.mark.parametrize(
    "arguments",
    [
        "stored --questions quiz.jsonl --store facts.store",
        "far --questions far.jsonl --replay far.recording.jsonl",
    ],
)
def test_a_sealed_run_verifies_and_is_judged_again(cli, arguments):
    status, shown, _ = cli("verify", *arguments.split())
    assert status == 0 and "scored and judged again" in shown


def test_the_ledger_remembers_its_questions_and_takes_a_new_run(cli):
    status, _, errors = cli("seal", "again", "quiz.jsonl", "--store", "facts.store")
    assert status == 2 and "not held out" in errors
    world.write_quiz("new.jsonl", [("a", "Port Ansel is the capital of which country?", "Veldoria", None)])
    assert cli("seal", "new", "new.jsonl", "--store", "facts.store")[0] == cli("run", "new")[0] == 0
    assert cli("ledger", "show")[1].count("finished") == 3
    assert cli("verify", "stored")[0] == 0


def test_the_recording_gives_the_answers_that_it_gave():
    rows = list(map(json.loads, Path("far.jsonl").read_text().splitlines()))
    with Reader.live(replay="far.recording.jsonl", policy="checked") as reader:
        results = list(reader.ask_many(row["question"] for row in rows))
        assert reader.ask("Who wrote Dracula?").reason == "unlinked_name"
    assert not any(isinstance(result, Failure) for result in results)
    answers = {row["id"]: result.answer_id for row, result in zip(rows, results, strict=True) if result}
    assert answers == RECORDED_ANSWERS


def test_a_store_of_format_2_answers_in_both_directions_and_keeps_its_dates(cli):
    store = Path(__file__).with_name("format-2") / "facts.store"
    status, shown, _ = cli("store", "info", store, "--check", "--json")
    assert (status, json.loads(shown)["format"]) == (0, 2)
    with Reader.open(store, policy="full") as reader:
        assert reader.ask("What is the capital of Veldoria?").answer == "Port Ansel"
        assert reader.ask("What was the capital of Veldoria in 1940?").answer == "Old Brenn"
        assert reader.ask("Which films did Ines Okoro direct?").answer == "Glass Harbour"
