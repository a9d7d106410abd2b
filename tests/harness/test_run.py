import json
import shutil
import time
from pathlib import Path

from tests.harness import world

SEAL = "seal first quiz.jsonl --reader system:answer --store world.db"
ROWS = "first/rows/1-system-answer.1.jsonl"


def asked():
    return Path("asked.log").read_text() if Path("asked.log").exists() else ""


def test_a_run_lists_what_the_rule_changed(project, done):
    done(SEAL)
    out = done("run first")
    assert "first/system:answer: Measured, with no bar; held out." in out
    assert "c  Port Ansel (Q9002) –P131→ Upper Marrow (Q9003) –P17→ Veldoria (Q9001)" in out
    assert "|sealed:first@" in out


def test_a_second_run_is_refused_even_with_its_result_removed(first_run, refused):
    assert "a seal runs once" in refused("run first")
    (first_run / "result.json").unlink()
    assert "a seal runs once" in refused("run first")
    shutil.rmtree(first_run)
    assert "already has a seal" in refused(SEAL)


def test_a_run_cut_from_the_ledger_cannot_be_run_again(first_run, refused):
    ledger = Path("manifests/ledger/entries.jsonl")
    ledger.write_text(ledger.read_text().splitlines()[0])
    assert "ledger does not record" in refused("run first", 1)
    assert "ledger lacks the run first" in refused("seal second quiz.jsonl --starter", 1)


def test_of_two_runs_at_once_one_is_refused(project, done, refused):
    done(SEAL)
    done(SEAL.replace("first", "twin"))
    Path("stall").touch()
    process = world.start("run", "first")
    try:
        give_up = time.monotonic() + 60
        while "marzipan" not in asked() and process.poll() is None and time.monotonic() < give_up:
            time.sleep(0.02)
        assert "Another process" in refused("run first")
        assert "went into the run first" in refused("run twin", 1)
    finally:
        Path("stall").unlink()
        status = world.finish(process)[0]
    assert (status, asked().count("marzipan")) == (0, 1)


def test_a_killed_run_resumes_to_the_same_rows(project, done, refused):
    done(f"{SEAL} --manifests steady")
    done("run first --manifests steady")
    Path("asked.log").unlink()
    done(SEAL)
    Path("crash").touch()
    assert world.finish(world.start("run", "first"))[0] == 9
    Path("crash").unlink()
    assert "incomplete" in done("report")
    assert "the run first" in refused("seal again quiz.jsonl --starter")

    (journal,) = world.files_in("manifests/first/journal")
    world.replace_in(journal, "Port Ansel", "Port Edited")
    journal.write_bytes(journal.read_bytes() + b'0123456789ab {"id":"c","ke')
    done("run first")
    assert Path("manifests", ROWS).read_bytes() == Path("steady", ROWS).read_bytes()
    assert [asked().count(text) for _, text, _, _ in world.QUIZ] == [1, 2, 2, 1]
    assert "resumed 1 time." in done("verify first")


def test_a_source_that_is_down_costs_no_questions(project, done, refused):
    done(SEAL)
    Path("down").touch()
    assert "No sealed question was asked" in refused("run first", 3)
    assert "started" not in done("ledger show")


def test_a_source_error_leaves_the_run_incomplete(project, cli, done, refused):
    done(SEAL)
    Path("flaky").touch()
    message = refused("run first", 3)
    assert "incomplete, at question 3 of 4" in message
    assert "marzipan" not in message
    status, out, _ = cli("verify", "first", "--json")
    assert (status, json.loads(out)["state"], json.loads(out)["passed"]) == (1, "incomplete", False)
    Path("flaky").unlink()
    assert "Measured" in done("run first")


def test_a_long_run_is_split_into_small_files(project, done):
    quiz = [(f"question-{n}", f"Who owns {n}a {n}b?", "Ines Okoro", "Ines Okoro") for n in range(2500)]
    world.write_quiz("quiz.jsonl", quiz)
    world.write_predictions("said.jsonl", quiz)
    done("seal long quiz.jsonl --predictions said.jsonl")
    assert "2,500 (100.0%)" in done("run long")
    assert [path.stat().st_size <= 300_000 for path in world.files_in("manifests/long/rows")] == [True, True]
