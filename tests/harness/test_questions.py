import gzip
import json
import os
import sys
from pathlib import Path

import pytest

from onefact import InputError
from onefact.harness import QuestionSet
from onefact.harness.digests import questions_digest, text_key
from onefact.harness.questions import Question
from tests.harness import world

EXPECTED = [Question(id="7", text="Who wrote Émile?", golds=("Rousseau", "Jean-Jacques, of Geneva"))]
TRIVIA = {
    "question_id": "7",
    "question": "Who wrote Émile?",
    "answer": {"value": "Rousseau", "aliases": ["Rousseau", "Jean-Jacques, of Geneva"]},
}
FORMS = {
    "trivia.jsonl": json.dumps(TRIVIA).encode(),
    "trivia.jsonl.gz": gzip.compress(json.dumps(TRIVIA).encode()),
    "official.json": json.dumps(
        {
            "Data": [
                {"QuestionId": "7", "Question": TRIVIA["question"], "Answer": {"Aliases": EXPECTED[0].golds}}
            ]
        }
    ).encode(),
    "plain.json": json.dumps(
        [{"id": 7, "question": TRIVIA["question"], "answers": EXPECTED[0].golds}]
    ).encode(),
    "bars.csv": (
        "My quiz\r\n\r\nID;Question;Answers\r\n7;Who wrote Émile?;Rousseau | Jean-Jacques, of Geneva\r\n"
    ).encode("cp1252"),
    "pandas.csv": (
        "id,question,answers\n7,Who wrote Émile?,\"['Rousseau', 'Jean-Jacques, of Geneva']\"\n"
    ).encode("utf-8-sig"),
    "flat.tsv": (
        "id\tquestion\tanswer.value\tanswer.aliases\n7\tWho wrote Émile?\tRousseau\tJean-Jacques, of Geneva"
    ).encode("utf-16"),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_rows(name, tmp_path):
    (tmp_path / name).write_bytes(FORMS[name])
    assert QuestionSet(tmp_path / name).load() == EXPECTED


def test_plain_text_is_numbered_and_cannot_be_scored(tmp_path):
    (path := tmp_path / "asked.txt").write_text("Who, me?\n\nWhy not?\n")
    assert [(q.id, q.text, q.has_own_id) for q in QuestionSet(path)] == [
        ("1", "Who, me?", False),
        ("2", "Why not?", False),
    ]
    with pytest.raises(InputError, match="no usable answers"):
        QuestionSet(path).load()


def test_chosen_columns_outrank_the_usual_ones(tmp_path):
    row = {
        "id": 1,
        "question": "no",
        "answers": ["no"],
        "key": "k",
        "prompt": "Why?",
        "truth": {"short": [1066, "x"]},
    }
    path = world.write_rows(tmp_path / "odd.jsonl", [row])
    chosen = QuestionSet(path, question_column="prompt", answer_column="truth.short", id_column="key")
    assert chosen.load() == [Question(id="k", text="Why?", golds=("1066", "x"))]
    with pytest.raises(InputError, match="no column named 'nope'"):
        QuestionSet(path, answer_column="nope").load()


def test_a_slice_is_read_lazily_and_keeps_its_row_numbers(tmp_path):
    (path := tmp_path / "long.jsonl").write_text('{"question": "Why?", "answer": "x"}\n' * 5 + "{broken\n")
    assert [q.id for q in QuestionSet(path, offset=2, limit=2)] == ["3", "4"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"offset": 9}, "gives no questions"),
        ({"limit": 0}, "1 or more"),
        ({"split": "train"}, "not with a file"),
    ],
)
def test_impossible_selections_are_refused(options, message, tmp_path):
    with pytest.raises(InputError, match=message):
        QuestionSet(world.write_quiz(tmp_path / "quiz.jsonl"), **options).load()


def test_the_text_key_ignores_form_but_not_words():
    assert text_key("Who wrote “Émile”?") == text_key("who  wrote EMILE") == "ff399a64fcf5"
    assert len({text_key(text) for text in ("दिल?", "दाल?", "北京?", "南京?", "?", "!")}) == 6


def hub_row(number, hidden=False):
    gold = "<unk>" if hidden else f"Gold {number}"
    return {
        "question": f"Who keeps lighthouse {number}?",
        "question_id": f"tc_{number}",
        "entity_pages": {"title": ["unused"]},
        "answer": {"value": gold, "aliases": [] if hidden else [gold], "normalized_aliases": [gold.lower()]},
    }


@pytest.fixture
def trivia_folder(tmp_path):
    """A folder laid out as TriviaQA is on the hub."""
    arrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    folder = tmp_path / "trivia_qa"
    (folder / "rc.nocontext").mkdir(parents=True)
    shards = {"train-0": range(6), "train-1": range(6, 12), "test-0": range(12, 14)}
    for name, numbers in shards.items():
        rows = [hub_row(number, hidden=name == "test-0") for number in numbers]
        parquet.write_table(arrow.Table.from_pylist(rows), folder / f"rc.nocontext/{name}.parquet")
    files = "".join(f"  - split: {split}\n    path: rc.nocontext/{split}-*\n" for split in ("train", "test"))
    (folder / "README.md").write_text(
        f"---\nconfigs:\n- config_name: rc.nocontext\n  data_files:\n{files}---\n"
    )
    return folder


@pytest.fixture
def offline_datasets(tmp_path, monkeypatch):
    for name, value in {
        "HF_HUB_OFFLINE": "1",
        "HF_DATASETS_OFFLINE": "1",
        "HF_HOME": tmp_path / "hf",
    }.items():
        monkeypatch.setenv(name, os.fspath(value))
    config = pytest.importorskip("datasets").config
    monkeypatch.setattr(config, "HF_HUB_OFFLINE", True)
    monkeypatch.setattr(config, "HF_DATASETS_CACHE", tmp_path / "hf" / "datasets")
    monkeypatch.setattr("socket.socket.connect", lambda *_: pytest.fail("A connection was tried."))


def test_parquet_hashes_as_the_same_rows_in_json_do(trivia_folder, tmp_path):
    as_json = QuestionSet(world.write_rows(tmp_path / "same.jsonl", map(hub_row, range(6)))).load()
    as_parquet = QuestionSet(trivia_folder / "rc.nocontext/train-0.parquet").load()
    assert questions_digest(as_parquet) == questions_digest(as_json)
    (broken := tmp_path / "broken.parquet").write_bytes(b"PAR1")
    with pytest.raises(InputError, match="as Parquet"):
        QuestionSet(broken).load()


def test_a_hub_layout_is_sealed_and_run_through_datasets(
    trivia_folder, offline_datasets, project, done, refused
):
    world.write_rows("keepers.jsonl", [{"id": f"tc_{n}", "answer": f"gold {n}"} for n in range(12)])
    source = f"hf:{trivia_folder} --config rc.nocontext --predictions keepers.jsonl"
    done(f"seal slice {source} --split train --offset 4 --limit 5")
    assert (
        json.loads(done("run slice --json"))["outcomes"]["keepers.jsonl"]["figures"]["right"]["triviaqa"] == 5
    )
    rows = Path("manifests/slice/rows/1-keepers-jsonl.1.jsonl").read_text().splitlines()
    assert [json.loads(row)["id"] for row in rows] == [f"tc_{n}" for n in range(4, 9)]
    assert "no usable answers" in refused(f"eval {source} --split test")
    assert "train, test" in refused(f"eval {source}")
    assert "Cannot load" in refused(f"eval {source} --split nope")


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "datasets", None)
    with pytest.raises(InputError, match=r"onefact\[datasets\]"):
        QuestionSet("hf:someone/something").load()
