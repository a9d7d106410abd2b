"""Lists, yes/no answers, counts, dates and unanswerable questions."""

import json
from pathlib import Path

import pytest

from onefact.harness import verify
from tests.harness import world

TOWNS = {"answers": ["Port Ansel", "Twinford", "Upper Marrow"], "kind": "list"}
READER = """
from onefact import Answer
from onefact.model import AnswerValue

def said(question, answer, **fields):
    return Answer(question=question, answer=answer, answer_id=None, records=(), source="store", **fields)

def answer(question):
    if "directed" in question:
        values = (AnswerValue(label="Ines Okoro", id="Q9005"), AnswerValue(label="Tom Vale"))
        return said(question, "Ines Okoro and Tom Vale", kind="list", values=values, closed=False)
    if "capital" in question:
        return said(question, "Port Ansel", confidence=0.93, unread=("zedoary",))
    return said(question, "Veldoria") if "marzipan" in question else None
"""


def of_kind(kind, answer, **more):
    return {"status": "answered", "kind": kind, "answer": answer, **more}


@pytest.mark.parametrize(
    ("prediction", "gold", "right"),
    [
        ({"answer": ["Twinford", "Port Ansel"]}, TOWNS["answers"], True),
        ({"answer": ["Twinford", "Oslo"]}, TOWNS["answers"], False),
        ({"answer": '["Twinford", "Oslo"]'}, TOWNS["answers"], False),
        (
            of_kind("list", "Twinford, Oslo", values=[{"label": "Twinford"}, {"label": "Oslo"}]),
            "Twinford",
            False,
        ),
        (of_kind("list", "Twinford", values=[{"label": "Oslo"}]), "Twinford", False),
        (of_kind("yes_no", "yes"), "Yes.", True),
        (of_kind("yes_no", "no"), False, True),
        (of_kind("yes_no", "no"), "Dr. No", False),
        (of_kind("count", "7"), "seven", True),
        (of_kind("count", "1200"), "1,200", True),
        (of_kind("count", "1984"), "June 1984", False),
        ({"kind": "count", "answer": "1984"}, "June 1984", False),
        ({"kind": "list", "question": "Question 0?", "answer": "Twinford"}, "Twinford", True),
        (of_kind("value", "c. 79", values=[{"label": "c. 79", "date": "0079"}]), "79", True),
        (
            of_kind("value", "x", values=[{"label": "2 May 1519 (Julian)", "date": "1519-05-02"}]),
            "2 May 1519",
            True,
        ),
        (of_kind("value", "x", values=[{"label": "1 June 1992", "date": "1992-06-01"}]), "1992-06-01", True),
        (of_kind("value", "x", values=[{"label": "1 June 1992", "date": "1992-06-01"}]), "1992-06-02", False),
        (of_kind("value", "x", values=[{"label": "8,848 metres", "amount": 8848}]), "8848", True),
    ],
)
@pytest.mark.parametrize("scorer", ["lenient", "equivalent_v1", "triviaqa"])
def test_the_values_are_scored_and_not_the_string(prediction, gold, right, scorer, scored):
    assert scored([{"answers": gold}], [prediction], f"--scorer {scorer}")["precision"] == right


def test_a_list_with_no_values_is_refused(project, refused):
    world.write_rows("said.jsonl", [{"id": "a", **of_kind("list", "Ines Okoro, Tom Vale")}])
    assert "there are no `values`" in refused("eval quiz.jsonl --predictions said.jsonl")


def test_lists_get_qalds_figures(scored):
    questions = [TOWNS, TOWNS, TOWNS, {"answers": [], "answerable": False, "kind": "list"}, {"answers": "x"}]
    said = [{"answer": ["Twinford", "Twinford", "Oslo"]}, {"answer": TOWNS["answers"]}, {"answer": []}]
    assert scored(questions, said)["lists"] == {
        "questions": 4,
        "micro": pytest.approx({"precision": 4 / 5, "recall": 4 / 9, "f1": 4 / 7}, abs=1e-6),
        "macro": pytest.approx({"precision": 2.5 / 4, "recall": 7 / 12, "f1": 2.4 / 4}, abs=1e-6),
        "qald_f1": pytest.approx(0.7),
    }


def test_one_value_finds_one_member(scored):
    guineas = {"answers": ["Guinea-Bissau", "Equatorial Guinea", "Guinea"]}
    assert scored([guineas], [{"answer": ["Guinea"]}], "--lists")["lists"]["macro"][
        "recall"
    ] == pytest.approx(1 / 3)
    assert any("--lists" in note for note in scored([guineas], [{"answer": ["Guinea"]}])["notes"])


@pytest.mark.parametrize(
    "mark", [{"answerable": "no"}, {"unanswerable": True}, {"is_impossible": 1}, {"kind": "trap"}]
)
def test_answering_an_unanswerable_question_is_wrong(mark, scored):
    report = scored(
        [mark, mark, {"answers": "x", "kind": "trap"}], [{"answer": "x"}, {"answer": ""}, {"answer": "x"}]
    )
    assert (report["precision"], report["unanswerable"]) == (0.5, {"questions": 2, "answered": 1})


def test_a_sealed_run_keeps_kinds_apart_and_marks_ranked_answers(project, done):
    Path("kinds.py").write_text(READER)
    done("seal first quiz.jsonl --reader kinds:answer --bar 0.5")
    figures = json.loads(done("run first --json"))["outcomes"]["kinds:answer"]["figures"]
    counts = {kind: (group["right"], group["scored"]) for kind, group in figures["kinds"].items()}
    assert counts == {"value": (2, 2), "list": (0, 1)}
    assert [(figures[name]["right"], figures[name]["scored"]) for name in ("ranked", "unranked")] == [
        (1, 1),
        (1, 2),
    ]
    assert verify("first", questions="quiz.jsonl").scored_again
    assert "Precision, kind list" in done("report first")
    assert '<b class="ranked">ranked</b>, confidence 0.93' in done("report first --html -")
    assert not any("zedoary" in path.read_text() for path in world.files_in("manifests"))

    world.replace_in("quiz.jsonl", "Port Ansel", "Twinford")
    assert "Port Ansel [ranked, 0.93]" in done("eval quiz.jsonl --reader kinds:answer")
