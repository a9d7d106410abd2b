"""Other people's files. Those in tool-logs/ were written by Inspect AI 0.3.298 and lm-eval 0.4.13."""

import json
import math
from pathlib import Path

import openpyxl
import pytest

from onefact.harness import QuestionSet
from onefact.harness.evaluation.prediction_file import read_predictions
from onefact.harness.questions import GoldKey
from tests.harness import world

LOGS = Path(__file__).with_name("tool-logs")
ENTITY = "http://www.wikidata.org/entity/"


def qald(number, text, answer):
    if isinstance(answer, list):
        answer = {
            "results": {"bindings": [{"result": {"type": "literal", "value": value}} for value in answer]}
        }
    wordings = [{"language": "de", "string": f"Frage {number}"}, {"language": "en", "string": text}]
    return {
        "id": number,
        "question": wordings,
        "answers": [{"head": {}, **answer}],
        "query": {"sparql": "ASK {}"},
    }


def test_qald(project, done, refused):
    rows = [
        qald(0, "Who directed Glass Harbour?", [f"{ENTITY}Q9005", f"{ENTITY}Q404"]),
        qald(1, "Is it old?", {"boolean": False}),
        qald(2, "When was it made?", ["1975-06-20T00:00:00Z"]),
        qald(3, "How deep is it?", ["+12"]),
        qald(4, "Who is its king?", []),
    ]
    Path("qald.json").write_text(json.dumps({"dataset": {"id": "ours"}, "questions": rows}, indent=1))
    first, *others, last = QuestionSet("qald.json").load()
    assert (first.id, first.members) == ("0", (GoldKey(ids=("Q9005",)), GoldKey(ids=("Q404",))))
    assert [q.golds for q in others] == [
        ("no", "false"),
        ("1975-06-20", "20 June 1975", "June 20, 1975"),
        ("12",),
    ]
    assert last.unanswerable
    report = json.loads(done("eval qald.json --store world.db --json"))
    assert (report["precision"], report["lists"]["macro"]["recall"]) == (1, 0.3)
    assert QuestionSet("qald.json", language="de").load()[0].text == "Frage 0"
    assert "Choose from de, en with --language" in refused("eval qald.json --language fr")
    assert "one language only" in refused("eval quiz.jsonl --language fr")


def test_rubq(project):
    rows = [
        {"uid": 7, "question_text": "Кто?", "query": "SELECT", "answer_text": "Окоро", "question_eng": "Who?"}
        | {"answers": answers}
        for answers in ([{"type": "uri", "value": f"{ENTITY}Q9005"}], [])
    ]
    Path("rubq.json").write_text(json.dumps(rows))
    for options in ({}, {"question_column": "question_eng"}, {"language": "en"}):
        first, second = QuestionSet("rubq.json", **options).load()
        assert (first.id, first.text, first.golds, first.gold_ids) == ("7", "Who?", (), ("Q9005",))
        assert second.unanswerable
    assert QuestionSet("rubq.json", language="ru").load()[0].golds == ("Окоро",)


@pytest.mark.parametrize(("name", "questions"), [("qald_10", 394), ("RuBQ_1.0_dev", 300)])
def test_the_published_files_need_no_flags(name, questions, shared):
    loaded = QuestionSet(shared / f"formats/{name}.json.gz").load()
    assert len(loaded) == questions
    assert all(question.has_gold and question.has_own_id for question in loaded)
    assert not any("/entity/Q" in gold for question in loaded for gold in question.golds)


def test_simpleqa_is_read_and_sliced_by_its_metadata(project, done):
    rows = [
        f""""{{'topic': '{topic}', 'urls': []}}",{text},{gold}"""
        for topic, (_, text, gold, _) in zip("AAB", world.QUIZ, strict=False)
    ]
    Path("simple.csv").write_text("\n".join(["metadata,problem,answer", *rows]))
    slices = json.loads(done("eval simple.csv --store world.db --by metadata.topic --json"))["slices"]
    assert {name: figures["coverage"] for name, figures in slices.items()} == {"A": 1, "B": 0}


def test_a_table_with_no_header(project, done, refused):
    Path("bare.tsv").write_text("".join(f"x\t{text}\t{gold}\n" for _, text, gold, _ in world.QUIZ))
    assert "--header question,answers" in refused("eval bare.tsv")
    done("seal first bare.tsv --header ,question,answers --store world.db")
    assert json.loads(done("run first --json"))["outcomes"]["strict"]["figures"]["coverage"] == 0.5


def test_a_workbook_holds_questions_and_predictions(project, done):
    book = openpyxl.Workbook()
    for row in [("id", "question", "answers", "prediction"), *world.QUIZ]:
        book.active.append(row)
    book.save("quiz.xlsx")
    assert json.loads(done("eval quiz.xlsx --predictions quiz.xlsx --json"))["right"]["judged"] == 2


@pytest.mark.parametrize("has_ids", [True, False])
@pytest.mark.parametrize(
    ("log", "said", "confidence"),
    [
        ("inspect.eval", ["It was directed by Ines Okoro.", "Twinford", "I don't know."], math.exp(-0.75)),
        ("inspect.json.gz", ["It was directed by Ines Okoro.", "Twinford", "I don't know."], math.exp(-0.75)),
        ("lm-eval-generated.jsonl", ["lol"] * 3, None),
        ("lm-eval-choices.jsonl", ["Tom Vale", "Twinford", "Veldoria"], 0.5397),
    ],
)
def test_the_logs_of_other_harnesses(log, said, confidence, has_ids, project):
    quiz = world.QUIZ[2::-1]
    world.write_rows(
        "set.jsonl",
        [
            {"question": text, "answer": gold} | ({"id": key} if has_ids else {})
            for key, text, gold, _ in quiz
        ],
    )
    predictions = list(read_predictions(LOGS / log, QuestionSet("set.jsonl").load())[0].values())[::-1]
    assert [prediction.answer for prediction in predictions] == said
    assert predictions[1].confidence == pytest.approx(confidence, abs=1e-4)


def test_logs_that_cannot_be_used_say_why(project, refused):
    assert "several epochs" in refused(f"eval quiz.jsonl --predictions {LOGS / 'inspect-epochs.eval'}")
    Path("cut.eval").write_bytes((LOGS / "inspect.eval").read_bytes()[:3000])
    assert "as a zip archive" in refused("eval quiz.jsonl --predictions cut.eval")
    world.write_rows("other.jsonl", [{"id": "1", "question": "Who built it?", "answer": "x"}])
    assert "Is it the right file?" in refused(f"eval other.jsonl --predictions {LOGS / 'inspect.json.gz'}")
