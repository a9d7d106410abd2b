"""What goes into a paper: slices, differences, tables, other judges, and what a seal records."""

import csv
import json
import subprocess
from datetime import date
from pathlib import Path

import pytest

from onefact.harness import Setup, run, seal, verify
from onefact.harness.evaluation import hashes, trial
from onefact.reader import reader_over
from tests.harness import world

TOPICS = ["film & TV", "=towns"]


@pytest.fixture
def pair(project, cli):
    """Of 20 questions, `terse` has 10 right, and `wordy` 16 that only `equivalent_v1` takes."""
    rows = [
        {"id": n, "question": f"Who wrote {'x' * n}?", "answer": "Leo N. Tolstoy", "topic": TOPICS[n >= 12]}
        for n in range(20)
    ]
    world.write_rows("set.jsonl", [rows[0] | {"id": "twice"}, *rows])
    for name, right, text in (("terse", 10, "Leo N. Tolstoy"), ("wordy", 16, "It is by Leo Tolstoy.")):
        said = [
            {"question": row["question"], "answer": text if n < right else "Gogol"}
            for n, row in enumerate(rows)
        ]
        world.write_rows(f"{name}.jsonl", said)
    setup = Setup(predictions=["terse.jsonl", "wordy.jsonl"], scorer="lenient")
    seal("pair", "set.jsonl", setup, bar=0.75, drop_overlap=True)
    run("pair")
    return "pair/terse.jsonl pair/wordy.jsonl"


def table(text):
    return list(csv.DictReader(text.splitlines()))


def test_a_run_is_judged_again_and_marked_as_not_sealed(pair, done):
    before = {path: path.read_bytes() for path in world.files_in("manifests")}
    assert [row["right"] for row in table(done("report pair --csv -"))] == ["10", "0"]
    again = "report pair --scorer equivalent_v1"
    assert [row["right"] for row in table(done(f"{again} --csv -"))] == ["10", "16"]
    for output in ("", "--csv -", "--latex -", "--html -", "--markdown -"):
        out = done(f"{again} {output}")
        assert "not sealed" in out
        assert "PASSED" not in out
        assert "sealed:pair" not in out
    assert before == {path: path.read_bytes() for path in world.files_in("manifests")}


def test_a_run_is_judged_by_peoples_verdicts(pair, cli, refused):
    Path("people.csv").write_text("id,system,correct\n1,wordy,yes\n2,wordy,no\n3,wordy,\n1,terse.jsonl,yes\n")
    _, out, err = cli("report", "pair", "--verdicts", "people.csv", "--csv", "-")
    assert [(row["precision"], row["standing"]) for row in table(out)] == [
        (share, "judged again by people, not sealed") for share in ("1.0", "0.5")
    ]
    assert "wordy.jsonl: people judged 2 of 20 answers" in err
    Path("people.csv").write_text("id,prediction,correct\n1,Pushkin,yes\n")
    assert "No verdict in people.csv is on an answer of the run" in refused(
        "report pair --verdicts people.csv"
    )


def test_judging_again_runs_no_code_that_only_the_manifest_names(project, done, refused):
    Path("judges.py").write_text("def always(attempt):\n    return True\n")
    done("seal first quiz.jsonl --predictions said.jsonl --rule judges:always")
    done("run first")
    assert "Give --rule judges:always, or another" in refused("report first --scorer triviaqa")


def test_the_rule_has_the_sealed_store_when_it_judges_again(first_run, done, refused):
    assert table(done("report first --scorer triviaqa --csv -"))[0]["right"] == "3"
    assert table(done("report first --rule none --csv -"))[0]["right"] == "2"
    Path("world.db").unlink()
    assert "Give it with --store" in refused("report first --scorer triviaqa")


def test_slices_skip_what_the_seal_left_out_and_stay_text_in_every_table(pair, done, refused):
    rows = table(done("report pair --by topic --csv -"))[:3]
    assert [(r["slice"], r["questions"], r["right"]) for r in rows] == [
        ("all", "20", "10"),
        ("film & TV", "12", "10"),
        ("'=towns", "8", "0"),
    ]
    assert r"pair & terse.jsonl & film \& TV & 12 & 12 & 10 & 83.3\% &" in " ".join(
        done("report pair --by topic --latex -").split()
    )
    page = done("report pair --by topic --html -")
    assert "<td>film &amp; TV</td>" in page
    assert "Who wrote" not in page
    assert "no column named 'shelf'" in refused("report pair --by shelf")


def test_a_list_in_a_cell_puts_a_question_in_several_slices(scored, done):
    rows = [{"answer": "x", "tags": tags} for tags in (["a", "b"], ["a"], [])]
    slices = scored(rows, [{"answer": "x"}], "--by tags")["slices"]
    assert {name: figures["coverage"] for name, figures in slices.items()} == {"a": 0.5, "(empty)": 0, "b": 1}
    assert len(table(done("eval set.jsonl --predictions said.jsonl --by tags --csv -"))) == 4


def test_compare_gives_the_difference_in_a_summary(pair, done):
    command = f"compare {pair} --scorer equivalent_v1 --by topic"
    report = json.loads(done(f"{command} --json"))
    low, high = report["differences"]["accuracy"]["interval"]
    assert 0 < low < report["differences"]["accuracy"]["difference"] == 0.3 < high < 0.6
    assert {name: contrast["gained"] for name, contrast in report["slices"].items()} == {
        "film & TV": 2,
        "=towns": 4,
    }
    summary, whole = done(command), done(f"{command} --all")
    assert "Gained, 3 of 6 (see --all)" in summary
    assert (summary.count("→"), whole.count("→")) == (6, 16)
    assert table(done(f"{command} --csv -"))[0]["accuracy_gap"] == "0.3"
    assert "-50.0 (" in done("report pair --html -").partition('id="comparisons"')[2]


def test_a_seal_records_the_commit_and_whether_the_tree_was_clean(project):
    def git(*arguments):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
        return subprocess.run(
            ["git", *identity, *arguments], check=True, capture_output=True, text=True
        ).stdout

    def sealed(name):
        return seal(name, "quiz.jsonl", Setup(predictions=["said.jsonl"])).git

    assert sealed("outside") is None
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Start"]):
        git(*arguments)
    assert (sealed("clean").commit, sealed("after-a-seal").clean) == (git("rev-parse", "HEAD").strip(), True)
    Path("notes.txt").touch()
    assert not sealed("dirty").clean


def test_a_seal_fixes_the_day_and_a_replication_keeps_it(project, done, monkeypatch):
    options = []
    monkeypatch.setattr(
        "onefact.reader.reader_over",
        lambda source, **given: options.append(given) or reader_over(source, **given),
    )
    done("seal first quiz.jsonl --store world.db --today 2001-02-03 --min-confidence 0.7")
    done("run first")
    assert (options[-1]["today"], options[-1]["min_confidence"]) == (date(2001, 2, 3), 0.7)
    assert "as of 2001-02-03" in done("verify first")
    assert "as of 2001-02-03" in done("seal second quiz.jsonl --store world.db --reuse first")
    world.write_rows("fresh.jsonl", [{"question": "Who built Twinford?", "answer": "x"}])
    assert seal("third", "fresh.jsonl", Setup(store="world.db")).today == date.today()


def test_a_seal_holds_four_policies_and_shows_the_hash_of_the_rankers_model(
    project, done, refused, monkeypatch
):
    files = hashes.reader_files() | {"reader/learned/weights.npz": "1"}
    monkeypatch.setattr(trial, "reader_files", lambda: dict(files))
    monkeypatch.setattr("onefact.reader.reader_over", lambda source, **_: reader_over(source))
    policies = "--policy strict --policy checked --policy full --policy likely"
    sealed = done(f"seal first quiz.jsonl --store world.db {policies}")
    assert "  ranker " in sealed and "  encoder " in sealed
    with monkeypatch.context() as patch:
        patch.setitem(files, "reader/learned/weights.npz", "2")
        assert "the ranker; the reader (reader/learned/weights.npz)" in refused("run first", 1)
    done("run first")
    assert ["|ranker:" in outcome.signature for outcome in verify("first").result.outcomes.values()] == [
        False,
        False,
        False,
        True,
    ]
