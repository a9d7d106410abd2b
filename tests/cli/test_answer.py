import gzip
import json
from pathlib import Path

import pytest

from onefact import SourceUnavailable
from onefact.cli import batch
from onefact.sources.memory import MemorySource

ANSWERS = {
    "Who directed Jaws?": "Steven Spielberg",
    "Who directed Amélie?": "Jean-Pierre Jeunet",
    "Who wrote Dracula?": "Bram Stoker",
    "What is the capital of Georgia?": None,
    "What is the capital of Peru?": "Lima",
    "What is the capital of Iceland?": "Reykjavík",
}


@pytest.fixture(autouse=True)
def questions(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(batch, "LOCAL_CHUNK", 1)
    Path("questions.txt").write_text("\n".join(ANSWERS), encoding="utf-8")


class Faults:
    """Makes the starter raise `error` on a question that holds one of `words`."""

    def __init__(self):
        self.words, self.error, self.asked = set(), SourceUnavailable("It is down."), set()


@pytest.fixture
def faults(monkeypatch):
    faults, names = Faults(), MemorySource.names

    def faulty(self, spans):
        keys = {span.key for span in spans}
        faults.asked |= keys
        if keys & faults.words:
            raise faults.error
        return names(self, spans)

    monkeypatch.setattr(MemorySource, "names", faulty)
    return faults


def column(text, name):
    return [json.loads(line)[name] for line in text.splitlines()]


def files():
    return sorted(path.name for path in Path().iterdir())


def test_each_question_gets_a_line_with_its_id(cli):
    status, out, err = cli("answer", "questions.txt")
    assert status == 0
    assert column(out, "answer") == list(ANSWERS.values())
    assert column(out, "id") == list("123456")
    assert json.loads(out.splitlines()[0]) == {"id": "1"} | json.loads(
        cli("ask", "Who directed Jaws?", "--json")[1]
    )
    assert "6/6" in err
    assert "5 answered, 1 declined" in err


def test_columns_can_be_named(cli):
    Path("sheet.csv").write_text("Ref;Prompt\r\nj-1;Who directed Jaws?\r\n", encoding="utf-16")
    out = cli("answer", "sheet.csv", "--question-column", "Prompt", "--id-column", "Ref")[1]
    assert (column(out, "id"), column(out, "answer_id")) == (["j-1"], ["Q8877"])


def test_a_file_holds_what_stdout_would(cli):
    expected = cli("answer", "questions.txt")[1]
    assert cli("answer", "questions.txt", "-o", "out.jsonl")[:2] == (0, "")
    assert cli("answer", "questions.txt", "-o", "out.jsonl.gz")[:2] == (0, "")
    assert (
        Path("out.jsonl").read_text()
        == gzip.decompress(Path("out.jsonl.gz").read_bytes()).decode()
        == expected
    )
    assert files() == ["out.jsonl", "out.jsonl.gz", "questions.txt"]


def test_any_number_of_jobs_gives_the_same_output(cli):
    assert cli("answer", "questions.txt", "--jobs", 2)[:2] == cli("answer", "questions.txt")[:2]


def test_a_dask_cluster_gives_the_same_output(cli):
    from distributed import LocalCluster

    expected = cli("answer", "questions.txt")[:2]
    with LocalCluster(n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address=None) as cluster:
        assert cli("answer", "questions.txt", "--scheduler", cluster.scheduler_address)[:2] == expected


def test_a_failure_is_a_row_and_only_it_is_asked_again(cli, faults):
    faults.words = {"dracula"}
    status, _, err = cli("answer", "questions.txt", "-o", "out.jsonl")
    assert status == 3
    assert "It is down. Run the same command" in err
    assert column(Path("out.jsonl").read_text(), "status")[1:4] == ["answered", "error", "declined"]

    faults.words, faults.asked = set(), set()
    assert cli("answer", "questions.txt", "-o", "out.jsonl")[0] == 0
    assert faults.asked & {"jaws", "dracula", "peru"} == {"dracula"}
    assert column(Path("out.jsonl").read_text(), "answer") == list(ANSWERS.values())
    assert files() == ["out.jsonl", "questions.txt"]


def test_repeated_failures_stop_the_run(cli, faults):
    faults.words = {"amelie", "dracula", "georgia"}
    status, out, err = cli("answer", "questions.txt")
    assert (status, column(out, "status")) == (3, ["answered", "error", "error", "error"])
    assert "Stopped after repeated failures" in err
    assert "peru" not in faults.asked


def test_misses_in_the_cache_do_not_stop_an_offline_run(cli, monkeypatch):
    monkeypatch.setattr(batch, "LIVE_CHUNK", 1)
    status, out, _ = cli(
        "answer", "questions.txt", "--live", "--offline", "--endpoint", "http://127.0.0.1/unused"
    )
    assert (status, column(out, "status")) == (3, ["error"] * len(ANSWERS))


@pytest.mark.parametrize(
    ("error", "expected"),
    [
        (KeyboardInterrupt(), 130),
        (SourceUnavailable("Down."), 3),
        (OSError(28, "No space left on device"), 2),
    ],
)
def test_a_stopped_run_leaves_the_old_file_and_resumes(cli, faults, error, expected):
    whole = cli("answer", "questions.txt")[1]
    Path("out.jsonl").write_text("old")
    faults.words, faults.error = {"dracula", "georgia", "peru"}, error
    status, _, err = cli("answer", "questions.txt", "-o", "out.jsonl")
    assert (status, Path("out.jsonl").read_text()) == (expected, "old")
    assert "Run the same command to resume" in err
    assert files() == ["out.jsonl", "out.jsonl.resume", "questions.txt"]

    faults.words = set()
    assert "2 from an earlier run" in cli("answer", "questions.txt", "-o", "out.jsonl")[2]
    assert Path("out.jsonl").read_text() == whole


@pytest.mark.parametrize("change", ["policy", "question", "cut"])
def test_nothing_stale_or_damaged_is_resumed(cli, faults, change):
    faults.words, faults.error = {"amelie"}, KeyboardInterrupt()
    cli("answer", "questions.txt", "-o", "out.jsonl")
    (saved,) = Path("out.jsonl.resume").iterdir()
    faults.words = set()
    flags = ["--policy", "checked"] if change == "policy" else []
    if change == "question":
        Path("questions.txt").write_text("Who directed Psycho?")
    if change == "cut":
        saved.write_bytes(saved.read_bytes()[:-1])
    assert "earlier run" not in cli("answer", "questions.txt", "-o", "out.jsonl", *flags)[2]
    assert Path("out.jsonl").read_text() == cli("answer", "questions.txt", *flags)[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["questions.txt", "-o", "./questions.txt"], "would replace an input"),
        (["questions.txt", "-o", "absent/out.jsonl"], "folder does not exist"),
        (["questions.txt", "-o", "."], "is a folder"),
        (["absent.txt", "-o", "out.jsonl"], "absent.txt"),
        (["empty.txt", "-o", "out.jsonl"], "no questions"),
        (["questions.txt", "--live", "--offline", "--jobs", "2"], "one query at a time"),
    ],
)
def test_bad_usage_gets_one_line_and_writes_nothing(cli, arguments, message):
    Path("empty.txt").touch()
    status, out, err = cli("answer", *arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err
    assert files() == ["empty.txt", "questions.txt"]
