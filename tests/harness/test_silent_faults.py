"""Inputs that could give a wrong figure without a word."""

import json
import shutil
from pathlib import Path

import openpyxl
import pytest

from onefact.harness import verify
from tests.harness import world

ENTITY = "http://www.wikidata.org/entity/"
BOTH = "id,question,answer,model_said\n1,Who?,Ines Okoro,Ines Okoro\n2,Where?,Twinford,Port Ansel\n"
JUDGE = '''"""A judge that notes each call, and misbehaves where a file tells it to."""
from pathlib import Path

def judge(attempt):
    with open("judged.log", "a") as log:
        print(attempt.question, file=log)
    if Path("down").exists() or ("marzipan" in attempt.question and Path("flaky").exists()):
        raise TimeoutError("no reply")
    return (attempt.answer in attempt.golds) != ("capital" in attempt.question and Path("fickle").exists())
'''


@pytest.mark.parametrize("command", ["eval", "seal first", "calibrate"])
@pytest.mark.parametrize("predictions", ["both.csv", "copy.csv", "both.csv --prediction-column Answer"])
def test_golds_are_never_scored_against_themselves(command, predictions, project, refused):
    Path("both.csv").write_text(BOTH)
    shutil.copy("both.csv", "copy.csv")
    message = refused(f"{command} both.csv --predictions {predictions}")
    assert "'answer' as both the golds and the predictions" in message
    assert "model_said" in message


@pytest.mark.parametrize("option", ["--prediction-column model_said", "--answer-column model_said"])
def test_one_file_may_hold_both_in_two_columns(option, project, done):
    Path("both.csv").write_text(BOTH)
    done(f"seal first both.csv --predictions both.csv {option} --bar 0.5")
    assert json.loads(done("run first --json"))["outcomes"]["both.csv"]["figures"]["precision"] == 0.5


def test_answers_that_are_all_their_golds_are_pointed_out(scored):
    rows = [{"answer": f"town {n}"} for n in range(10)]
    assert any(
        "Every answer is its gold" in note for note in scored(rows, [r | {"more": 1} for r in rows])["notes"]
    )


@pytest.mark.parametrize(
    "gold", ["Q9005", f"{ENTITY}Q9005", "wd:Q9005", [{"type": "uri", "value": f"{ENTITY}Q9005"}]]
)
def test_golds_that_are_items_are_matched_by_id_or_by_label(gold, scored):
    said = [{"answer": f"{ENTITY}Q9005"}, {"answer": "I. O.", "answer_id": "Q9005"}, {"answer": "Q9002"}]
    said += [{"answer": "Okoro"}, {"answer": "Nobody"}]
    report = scored([{"answers": gold}] * 5, said, "--store world.db")
    assert ([wrong["id"] for wrong in report["wrong"]], report["right"]["judged"]) == (["2", "4"], 3)

    report = scored([{"answers": gold}] * 5, said)
    assert (report["right"]["judged"], report["unscored"]) == (2, 2)
    assert any("2 answers in words go unscored" in note for note in report["notes"])


def test_a_gold_item_that_the_store_lacks_leaves_words_unscored(scored):
    report = scored([{"answers": "Q404"}], [{"answer": "Somebody"}], "--store world.db")
    assert (report["precision"], report["notes"]) == (
        None,
        ["Answers whose golds are items that the facts lack go unscored (1)."],
    )


def test_a_dotted_column_reaches_into_a_list_of_objects(scored, refused):
    questions = [{"answers": [{"label": "Twinford", "value": "other"}, {"label": "Port Ansel"}]}] * 2
    report = scored(
        questions, [{"answer": "Port Ansel"}, {"answer": "other"}], "--answer-column answers.label"
    )
    assert [wrong["golds"] for wrong in report["wrong"]] == [["Twinford", "Port Ansel"]]
    message = refused("eval set.jsonl --predictions said.jsonl --answer-column answers.nonsense")
    assert "answers.nonsense names no field. Choose from: label, value." in message


def test_a_dotted_column_on_plain_text_is_refused_unless_it_is_so_named(project, done, refused):
    assert "answers.label names no field" in refused("eval quiz.jsonl --answer-column answers.label")
    Path("flat.csv").write_text("id,question,answers.label\na,Who directed Glass Harbour?,Ines Okoro\n")
    assert (
        json.loads(done("eval flat.csv --answer-column answers.label --store world.db --json"))["precision"]
        == 1
    )


@pytest.mark.parametrize("missing", [float("nan"), "NaN", "nan", "<NA>"])
def test_a_missing_value_is_no_answer(missing, scored):
    report = scored([{"answer": "Nan"}] * 2, [{"answer": missing}, {"answer": "Nan"}])
    assert (report["answered"], report["declined"], report["precision"]) == (1, 1, 1)


def test_a_missing_value_is_no_gold(scored):
    assert scored([{"answer": float("nan")}, {"answer": "x"}], [{"answer": "y"}] * 2)["unscored"] == 1


def test_repeated_questions_are_pointed_out(scored):
    report = scored(
        [{"question": "Who?", "answer": "Okoro"}] * 80, [{"answer": "Ines Okoro"}] * 80, "--rule none"
    )
    assert report["notes"][0].startswith("79 of the 80 questions repeat an earlier one.")


@pytest.fixture
def judged_by_a_model(project, done):
    Path("model.py").write_text(JUDGE)
    done("seal first quiz.jsonl --predictions said.jsonl --scorer model:judge --rule none --bar 0.5")


def test_a_judge_that_fails_is_an_outage_and_no_verdict_is_asked_twice(judged_by_a_model, done, refused):
    Path("down").touch()
    assert "No sealed question was asked" in refused("run first", 3)
    Path("down").rename("flaky")
    assert "incomplete, at question 3 of 4" in refused("run first", 3)
    Path("flaky").unlink()
    done("run first")
    calls = Path("judged.log").read_text().splitlines()
    assert [calls.count(text) for _, text, _, _ in world.QUIZ] == [1, 1, 2, 0]


def test_a_judge_that_changes_its_mind_breaks_no_run(judged_by_a_model, done):
    done("run first")
    Path("fickle").touch()
    out = done("verify first --questions quiz.jsonl --scorer model:judge")
    assert "first is intact" in out
    assert "disagrees with itself on 1 of the 3 answers of said.jsonl (b)" in out
    run = verify("first", questions="quiz.jsonl", scorer="model:judge")
    assert (run.disagreements, run.scored_again) == ({"said.jsonl": ["b"]}, False)


def test_a_row_with_no_question_is_named(project, cli):
    Path("set.csv").write_text("id,question,answer,prediction\n1,Who wrote it?,Ann,Ann\nTotal,,,\n")
    for command in ("seal first", "eval"):
        status, _, notes = cli(*command.split(), "set.csv", "--predictions", "set.csv")
        assert status == 0 and "no question, such as a total, lower the figures: Total" in notes


def test_predictions_are_found_on_a_later_sheet(project, cli):
    book = openpyxl.Workbook()
    book.active.append(["Exported on Monday"])
    sheet = book.create_sheet()
    sheet.append(["question", "answer", "prediction"])
    sheet.append(["Who wrote it?", "Ann", "Ann"])
    book.save("set.xlsx")
    assert json.loads(cli("eval", "set.xlsx", "--predictions", "set.xlsx", "--json")[1])["accuracy"] == 1
