import json
from pathlib import Path

import pytest

from onefact.harness.digests import text_key
from onefact.harness.ledger import developed_on
from scripts.hash_development_sets import SETS, keys_of_set
from tests.harness import world

SEAL = "seal first quiz.jsonl --predictions said.jsonl --store world.db"
FRESH = ("e", "How tall is the Twinford obelisk?", "9 metres", None)


def listed(name):
    return [json.loads(line) for line in Path(f"manifests/{name}.1.jsonl").read_text().splitlines()]


def test_repeats_are_refused_or_dropped_and_listed(project, done, refused):
    repeats = [("x", "WHO directed  Gláss Harbour", "y", None), ("b", "Another wording entirely?", "y", None)]
    world.write_quiz("quiz.jsonl", world.QUIZ + repeats)
    assert "2 of the 6 questions" in refused(SEAL)
    assert "Left out 2" in done(f"{SEAL} --drop-overlap")
    assert [(row["id"], row["by"], row["repeats"]) for row in listed("first/left-out")] == [
        ("x", "text", "the earlier question a"),
        ("b", "id", "the earlier question b"),
    ]
    assert json.loads(done("run first --json"))["outcomes"]["said.jsonl"]["figures"]["questions"] == 4


def test_a_reordered_and_renamed_copy_of_a_spent_set_is_refused(first_run, refused):
    world.write_quiz(
        "copy.jsonl", [(f"new-{key}", text.upper(), gold, None) for key, text, gold, _ in world.QUIZ[::-1]]
    )
    for options in ("", "--drop-overlap"):
        assert "4 repeating the run first" in refused(f"seal second copy.jsonl --starter {options}")


def test_ids_count_only_within_one_data_set(project, done, refused):
    world.write_quiz("dev.jsonl", [("a", *FRESH[1:])])
    done("ledger add dev.jsonl --dataset veldoria")
    assert "the development set dev.jsonl, by id alone" in refused(f"{SEAL} --dataset veldoria")
    done(SEAL)


def test_row_numbers_are_not_ids(project, done):
    world.write_rows("set.jsonl", [{"question": "Who rings the Twinford bell?"}])
    done("ledger add set.jsonl")
    world.write_rows("set.jsonl", [{"question": FRESH[1], "answer": "x"}])
    assert "not sought in set.jsonl" in done("seal first set.jsonl --starter")


def test_eval_adds_to_a_ledger_once_and_spoils_a_waiting_seal(project, done, refused):
    done(SEAL)
    for _ in range(2):
        done("eval quiz.jsonl --predictions said.jsonl --limit 1")
    assert [entry["event"] for entry in json.loads(done("ledger show --json"))] == ["sealed", "development"]
    assert "went into the development set quiz.jsonl" in refused("run first", 1)


def test_near_repeats_are_reported_and_kept(project, done):
    world.write_quiz("dev.jsonl", [("old", "Where was the great marzipan treaty signed?", "y", None), FRESH])
    done("ledger add dev.jsonl")
    world.write_quiz("quiz.jsonl", [*world.QUIZ, ("z", "Who directed the Glass Harbour?", "y", None)])
    assert "5 questions" in done(SEAL)
    assert listed("first/near-repeats") == [
        {"id": "c", "other_id": "old", "other_set": "dev.jsonl", "similarity": 0.857},
        {"id": "z", "other_id": "a", "other_set": "quiz.jsonl", "similarity": 0.8},
    ]


def test_a_replication_is_marked_wherever_it_is_shown(first_run, done, refused):
    done("eval quiz.jsonl --predictions said.jsonl")
    shown = [done("seal again quiz.jsonl --reader system:answer --store world.db --reuse first")]
    commands = (
        "run again",
        "verify again",
        "report",
        "report --markdown -",
        "report --html -",
        "ledger show",
    )
    shown += map(done, (*commands, "compare first again", "audit rule --run again"))
    assert ["not held out" in out for out in shown] == [True] * 9
    assert json.loads(done("verify again --json"))["held_out"] is False
    world.write_quiz("fresh.jsonl", [FRESH])
    assert "none of the questions of first" in refused("seal third fresh.jsonl --starter --reuse first")


def test_reuse_excuses_only_that_runs_questions(first_run, done, refused):
    world.write_quiz("dev.jsonl", [FRESH])
    done("ledger add dev.jsonl")
    world.write_quiz("more.jsonl", [*world.QUIZ, FRESH])
    assert "1 of the 5 questions" in refused("seal again more.jsonl --starter --reuse first")


def test_the_readers_own_development_questions_bar_this_reader_alone(project, refused, done, monkeypatch):
    shipped = {"trivia": frozenset({text_key(world.QUIZ[2][1])})}
    monkeypatch.setattr("onefact.harness.sealing.leaks.developed_on", lambda: shipped)
    assert "1 repeating onefact's development set trivia (c)" in refused(
        "seal own quiz.jsonl --store world.db"
    )
    assert "4 questions, held out" in done(SEAL)


def test_every_development_set_is_shipped():
    assert developed_on().keys() == set(SETS)


@pytest.mark.parametrize("name", SETS)
def test_the_shipped_hashes_are_those_of_the_shared_sets(name, shared):
    assert sorted(developed_on()[name]) == keys_of_set(shared / "questions", name)
