import json
import shutil
from pathlib import Path

import msgspec
import pytest

from onefact.harness import SealBroken, verify
from onefact.harness.evaluation.marking import Marker
from onefact.harness.sealing import run as running
from tests.harness import world

ROWS = "first/rows/1-said-jsonl.1.jsonl"
SAMPLE = Path(__file__).parent / "format-1"


def test_a_clone_with_other_line_ends_needs_only_the_manifest(first_run, done, tmp_path, monkeypatch):
    shutil.copytree("manifests", tmp_path / "clone" / "manifests")
    monkeypatch.chdir(tmp_path / "clone")
    for path in world.files_in("manifests"):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    out = done("verify first")
    assert "recomputed from the rows" in out
    assert "not scored again. That takes --questions and --store." in out


@pytest.mark.parametrize(
    ("path", "old", "new", "message"),
    [
        (ROWS, "Ines Okoro", "Ines Okora", "changed after the run"),
        (ROWS, '"judged":true', '"judged":false', "changed after the run"),
        (ROWS, '"id":"a"', '"id":"z"', "not those of the sealed questions"),
        (ROWS, '{"status"', '{{"status"', "is damaged"),
        (ROWS, '"answered"', "7", "is damaged"),
        ("first/result.json", '"answered": 3', '"answered": 4', "not those that its rows give"),
        ("first/result.json", 'clears_bar": false', 'clears_bar": true', "not those that its rows give"),
        (
            "first/result.json",
            '"started_at": "2',
            '"started_at": "1',
            "not the result that the ledger records",
        ),
        ("first/seal.json", '"bar": 0.95', '"bar": 0.5', "changed after it was sealed"),
        ("ledger/entries.jsonl", '"at":"2', '"at":"1', "entry 1"),
        ("ledger/entries.jsonl", "passed", "failed", "entry 3"),
    ],
)
def test_an_edit_is_caught(path, old, new, message, first_run, refused):
    world.replace_in(Path("manifests", path), old, new)
    assert message in refused("verify first", 1)


def test_any_dropped_line_or_file_is_caught(project, done):
    world.write_quiz(
        "quiz.jsonl", [*world.QUIZ, world.QUIZ[0], ("z", "Who directed the Glass Harbour?", "y", None)]
    )
    done("seal first quiz.jsonl --predictions said.jsonl --store world.db --drop-overlap")
    done("run first")
    files = world.files_in("manifests")
    assert len(files) == 7
    for path in files:
        lines = path.read_bytes().splitlines(keepends=True)
        path.unlink()
        with pytest.raises(SealBroken):
            verify("first")
        for dropped in range(min(len(lines), 4)):
            path.write_bytes(b"".join(lines[:dropped] + lines[dropped + 1 :]))
            with pytest.raises(SealBroken):
                verify("first")
        path.write_bytes(b"".join(lines))
    assert verify("first").state == "finished"


def test_scoring_again_catches_verdicts_that_were_false_from_the_start(project, done, refused, monkeypatch):
    def flattering(*arguments, real=Marker.row):
        row = real(*arguments)
        return msgspec.structs.replace(
            row, marks=row.marks and msgspec.structs.replace(row.marks, judged=True)
        )

    world.write_rows("said.jsonl", [{"id": "a", "answer": "Port Ansel"}])
    done("seal first quiz.jsonl --predictions said.jsonl --store world.db")
    with monkeypatch.context() as patch:
        patch.setattr(Marker, "row", flattering)
        assert running.run("first").outcomes
    assert "not judged again. That takes --store." in done("verify first --questions quiz.jsonl")
    assert "question a gets another verdict" in refused(
        "verify first --questions quiz.jsonl --store world.db", 1
    )


def test_given_inputs_are_checked_by_hash(first_run, done, refused, monkeypatch):
    assert "scored and judged again" in done("verify first --questions quiz.jsonl --store world.db")
    world.write_store("other.db", world.ITEMS | {"Q9100": ("Newcomer", {})})
    for name, again in (("world.db", True), ("other.db", False), ("absent.db", False)):
        monkeypatch.setenv("ONEFACT_STORE", name)
        assert verify("first", questions="quiz.jsonl").scored_again is again
    world.replace_in("quiz.jsonl", "zedoary", "saffron")
    for command in ("verify", "report"):
        assert "does not hold the facts" in refused(f"{command} first --store other.db", 1)
        assert "does not hold the questions" in refused(f"{command} first --questions quiz.jsonl", 1)


def test_code_that_a_manifest_names_runs_only_by_consent(project, done):
    Path("judges.py").write_text(
        "def always(attempt):\n    open('judged.log', 'w').close()\n    return True\n"
    )
    done("seal first quiz.jsonl --predictions said.jsonl --rule judges:always")
    done("run first")
    Path("judged.log").unlink()
    assert "That takes --rule judges:always." in done("verify first --questions quiz.jsonl")
    assert not Path("judged.log").exists()
    assert "scored and judged again" in done("verify first --questions quiz.jsonl --rule judges:always")


def test_a_newer_reader_is_noted_and_a_newer_format_is_named(first_run, done, refused, monkeypatch):
    monkeypatch.setattr("onefact.harness.sealing.verify.reader_files", dict)
    assert "installed reader is not the sealed one" in done("verify first")
    world.replace_in(first_run / "seal.json", '"format": 3', '"format": 4')
    assert "Upgrade onefact" in refused("verify first")


def test_a_manifest_of_format_1_still_verifies_and_scores_again(project, done):
    options = f"--manifests {SAMPLE} --questions quiz.jsonl"
    world.write_quiz("quiz.jsonl", world.SAMPLE_QUIZ)
    report = json.loads(done(f"verify sample {options} --json"))
    assert report["passed"]
    assert "scored again by triviaqa and lenient" in report["checks"][-1]
    rights = {system: outcome["figures"]["right"] for system, outcome in report["outcomes"].items()}
    assert rights == {
        "strict": {"triviaqa": 2, "lenient": 2, "judged": 2},
        "said.jsonl": {"triviaqa": 2, "lenient": 2, "judged": 3},
    }
    assert "Glass Harbour" in done(f"report sample {options} --html -")


def test_a_set_that_is_now_read_otherwise_keeps_its_format_1_verdicts():
    folder = SAMPLE.with_name("format-1-lists")
    run = verify("old", manifests=folder, questions=folder / "quiz.jsonl")
    assert run.scored_again
    assert [row.marks and row.right for row in run.rows["said.jsonl"]] == [True, True, False, None, False]


def test_a_manifest_of_format_2_verifies_and_scores_again():
    folder = SAMPLE.with_name("format-2")
    run = verify("sample", manifests=folder, questions=folder / "quiz.jsonl")
    figures = run.result.outcomes["said.jsonl"].figures
    assert run.scored_again
    assert all((figures.kinds, figures.ranked, figures.unanswerable, figures.lists, figures.selective))
