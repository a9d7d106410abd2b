import json
from pathlib import Path

import pytest

from onefact.harness import Setup, evaluate
from tests.harness import world

SAID = "eval quiz.jsonl --predictions said.jsonl"


def test_the_reader_is_scored_under_a_signature(project, done):
    world.write_quiz("quiz.jsonl", [(*world.QUIZ[0][:2], "Someone Else", None), *world.QUIZ[1:]])
    signature, *lines = done("eval quiz.jsonl --store world.db").splitlines()
    fields = [field.partition(":")[0] for field in signature.split("|")]
    assert fields == [
        "onefact",
        "policy",
        "reader",
        "allowlist",
        "store",
        "scorer",
        "rule",
        "questions",
        "unsealed",
    ]
    text = " ".join(" ".join(lines).split())
    assert "Questions 4 Answered 2 Right by triviaqa 1 (50.0%)" in text
    assert "private 1" in text
    assert "Glass Harbour (Q9004) → director (P57) → Ines Okoro (Q9005)" in text


def test_a_bare_string_is_adjudicated_only_if_it_names_one_item(project, done):
    quiz = [
        (name, f"Where is {name}?", "Veldoria", name)
        for name in ("Port Ansel", "Twinford", "Nowhere", "Ines Okoro")
    ]
    world.write_quiz("quiz.jsonl", quiz)
    world.write_predictions("said.jsonl", quiz)
    report = json.loads(done(f"{SAID} --store world.db --json"))
    assert (report["right"], report["not_adjudicable"]) == (
        {"triviaqa": 0, "lenient": 0, "equivalent_v2": 0, "judged": 1},
        2,
    )
    assert [step["label"] for step in report["overruled"][0]["chain"]] == [
        "Port Ansel",
        "Upper Marrow",
        "Veldoria",
    ]
    assert json.loads(done(f"{SAID} --json"))["not_adjudicable"] == 4


def test_item_ids_serve_as_golds_and_a_question_with_none_is_set_apart(project):
    rows = [
        {"id": "a", "question": "Who?", "answers": [], "answer_qids": ["Q9005"]},
        {"id": "b", "question": "Which?", "answers": [], "answer_qids": ["Q404"]},
        {"id": "c", "question": "Where?", "answers": []},
    ]
    setup = Setup(store="world.db", predictions=["said.jsonl"])
    figures = evaluate(world.write_rows("ids.jsonl", rows), setup).figures
    assert (figures.answered, figures.unscored, figures.precision) == (3, 1, 0.5)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("by-id.csv", "ID;Prediction;Answer\nb;Port Ansel;ignored\na;Ines Okoro;ignored\nzz;stray;\n"),
        (
            "by-text.csv",
            "question,answer\nWho directed  Glass Harbour?,Ines Okoro\n"
            "What is the capital of Veldoria?,Port Ansel",
        ),
        ("official.json", '{"a": "Ines Okoro", "b": "Port Ansel", "c": ""}'),
    ],
)
def test_each_form_of_predictions(name, content, project, done):
    Path(name).write_text(content)
    report = json.loads(done(f"eval quiz.jsonl --predictions {name} --json"))
    assert (report["answered"], report["right"]["judged"], report["declined"]) == (2, 2, 2)


def test_ids_match_though_a_spreadsheet_gave_them_a_point(project, done):
    Path("quiz.csv").write_text("id,question,answers\n1.0,Who?,Zoë\n2,When?,1066\n", encoding="utf-8")
    Path("said.csv").write_text("id,answer\n1,Zoe\n2.0,1066\n")
    assert json.loads(done("eval quiz.csv --predictions said.csv --json"))["right"]["judged"] == 2


def test_the_output_of_answer_scores_as_the_reader_does(project, done):
    done("answer quiz.jsonl --store world.db -o said.jsonl")
    direct, saved = (
        json.loads(done(f"{line} --store world.db --json")) for line in ("eval quiz.jsonl", SAID)
    )
    assert direct["answered"] == 2
    assert direct | {"signature": "", "notes": []} == saved | {"signature": ""}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([], "has no predictions"),
        ([{"id": "a", "guess": "x"}], "has no predictions"),
        ([{"answer": "x"}], "no id and no question"),
        ([{"id": "zz", "answer": "x"}], "No prediction in"),
        ([{"id": "a", "answer": "x"}, {"id": "a", "answer": "y"}], "line 2: line 1 predicts otherwise"),
        ([{"id": "a", "question": "Another one?", "answer": "x"}], "another question's"),
        ([{"id": "a", "answer": {"x": "y"}}], "Give a string, a list"),
        ([{"id": "a", "status": "answered"}], "there is no `answer`"),
        ([{"id": "a", "answer": "x", "status": "maybe"}], "'maybe' is unknown"),
        ([{"id": "a", "answer": "x", "answer_id": "} DROP"}], "no item id"),
        ([{"id": "a", "answer": "x", "records": [7]}], "give each record"),
    ],
)
def test_bad_predictions_are_refused(rows, message, project, refused):
    world.write_rows("said.jsonl", rows)
    assert message in refused(SAID)


def test_an_error_is_never_a_decline(project, cli, refused):
    world.write_rows("said.jsonl", [{"id": "a", "status": "error"}, {"id": "b", "answer": "Port Ansel"}])
    status, out, _ = cli(*SAID.split(), "--json")
    assert (status, json.loads(out)["errors"], json.loads(out)["declined"]) == (3, 1, 2)
    assert "status is error" in refused("seal first quiz.jsonl --predictions said.jsonl")


def test_behind_a_core_the_reader_is_asked_only_where_that_found_no_reading(project, done):
    core = [
        {"id": "a", "answer": "Nobody"},
        {"id": "b", "status": "no_reading"},
        {"id": "c", "status": "refused"},
    ]
    world.write_rows("core.jsonl", core)
    report = json.loads(done("eval quiz.jsonl --reader system:answer --core core.jsonl --json"))
    assert Path("asked.log").read_text().splitlines() == [world.QUIZ[1][1], world.QUIZ[3][1]]
    assert (report["answered"], report["precision"], report["coverage"]) == (1, 1, 0.25)
    assert report["core"] == {
        "answered": 1,
        "right": 0,
        "refused": 1,
        "coverage": 0.25,
        "combined_coverage": 0.5,
        "combined_precision": 0.5,
    }


JUDGES = """
from onefact.harness import Verdict
def never(attempt): return False
def ports(attempt): return Verdict(right=attempt.answer.startswith("Port"))
def vague(attempt): return 0.3
def broken(attempt): raise KeyError("oops")
"""


def test_one_signature_serves_scorers_and_rules(project, done):
    Path("judges.py").write_text(JUDGES)
    for options in ("--scorer judges:never --rule judges:ports", "--scorer judges:ports --rule none"):
        assert json.loads(done(f"{SAID} {options} --json"))["right"]["judged"] == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--scorer judges:vague", "must return True, False or a Verdict"),
        ("--scorer judges:broken", "raised KeyError"),
        ("--scorer judges:absent", "Cannot load"),
        ("--rule fuzzy", "No scorer or rule is named 'fuzzy'"),
        ("--reader system", "module:callable"),
        ("--predictions ./said.jsonl", "named said.jsonl"),
        ("--exact", "only to this reader"),
    ],
)
def test_bad_options_are_refused(options, message, project, refused):
    Path("judges.py").write_text(JUDGES)
    assert message in refused(f"{SAID} {options}")


def test_text_stays_text_in_a_terminal(project, done):
    quiz = [("[/b]", "[red]Who?\x1b[2J", "x", "[/bold]\x1b]0;title\x07")]
    world.write_quiz("quiz.jsonl", quiz)
    world.write_predictions("said.jsonl", quiz)
    out = done(SAID)
    assert "[/b]: [red]Who?" in out
    assert not {"\x1b", "\x07"} & set(out)
