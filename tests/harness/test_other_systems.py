"""What someone who compares several systems needs: the figures of a paper, and no input lost."""

import csv
import json
import zipfile
from pathlib import Path

import pytest

from onefact.harness import Setup, evaluate, evaluate_all
from onefact.harness.scoring.squad import squad_scores
from tests.harness import world


@pytest.fixture(autouse=True)
def files(project):
    Path("set.csv").write_text(
        "question,answer\nThe capital of Lesotho?,Maseru\nThe capital of Gabon?,Libreville\n"
    )
    Path("good.csv").write_text("id,answer\n1,Maseru\n2,Libreville\n")
    Path("poor.csv").write_text("id,answer\n1,Maseru\n2,Oslo\n")


@pytest.mark.parametrize(
    ("answer", "golds", "scores"),
    [
        ("The U.S.", ["US"], (True, 1)),
        ("well-known", ["well known"], (False, 0)),
        ("Zoe\u0308", ["x", "Zoë"], (True, 1)),
        ("a red red car", ["red car", "bus"], (False, 0.8)),
    ],
)
def test_exact_match_and_f1_are_squads(answer, golds, scores):
    assert squad_scores(answer, golds) == scores


def test_accuracy_exact_match_and_f1_are_over_all_questions(scored):
    said = [{"answer": text} for text in ("Ann Lee", "It was Ann Lee", "Bo", "I don't know", None)]
    report = scored([*[{"answer": "Ann Lee"}] * 4, {"answerable": False}], said)
    assert (report["precision"], report["coverage"]) == (pytest.approx(2 / 3), 0.6)
    assert (report["accuracy"], report["exact_match"]) == (0.6, 0.4)
    assert report["squad_f1"] == pytest.approx((1 + 2 / 3 + 1) / 5, abs=1e-5)


def test_two_names_of_one_item_are_one_answer(scored):
    def entity(key, label, *aliases):
        names = {"en": [{"language": "en", "value": alias} for alias in aliases]}
        return {"id": key, "labels": {"en": {"language": "en", "value": label}}, "aliases": names}

    rows = [entity("Q1", "Ida Quill", "Nib"), entity("Q2", "Tom Vale", "Ace"), entity("Q3", "Jo Ash", "Ace")]
    world.build_store(world.write_rows("names.jsonl", rows), "names.db", min_sitelinks=0)
    questions, said = (
        [{"answer": "Ida Quill"}, {"answer": "Tom Vale"}],
        [{"answer": "Answer: Nib"}, {"answer": "Ace"}],
    )
    assert [wrong["answer"] for wrong in scored(questions, said, "--store names.db")["wrong"]] == ["Ace"]
    assert scored(questions, said)["precision"] == 0


def test_several_named_systems_come_in_one_table_with_paired_intervals(done):
    command = "eval set.csv --predictions big=good.csv --predictions poor.csv --reader mute=system:answer"
    rows = list(csv.DictReader(done(f"{command} --csv -").splitlines()))
    assert [(row["system"], row["accuracy"], row["gap"]) for row in rows] == [
        ("mute", "0.0", ""),
        ("big", "1.0", "1.0"),
        ("poor.csv", "0.5", "0.5"),
    ]
    assert float(rows[2]["gap_low"]) < 0.5 < float(rows[2]["gap_high"])
    report = json.loads(done(f"{command} --json"))
    assert [(c["first"], c["second"], c["lost"]) for c in report["comparisons"]][2] == ("big", "poor.csv", 1)
    assert "big poor.csv 2 0 1 -50.0 (" in " ".join(done(command).split())


def test_python_measures_one_system_or_several():
    setup = Setup(predictions={"a": "good.csv", "b": "poor.csv"})
    assert [(each.system, each.figures.accuracy) for each in evaluate_all("set.csv", setup)] == [
        ("a", 1),
        ("b", 0.5),
    ]
    with pytest.raises(ValueError, match="one system"):
        evaluate("set.csv", setup)


def test_named_systems_are_sealed_and_found_again(done, refused):
    for folder, file in (("a", "good.csv"), ("b", "poor.csv")):
        Path(folder).mkdir()
        Path(file).rename(f"{folder}/out.csv")
    done("seal s set.csv --predictions a=a/out.csv --predictions b=b/out.csv --reader c=system:answer")
    Path("b/out.csv").rename("moved.csv")
    assert "NAME=FILE" in refused("run s --predictions moved.csv")
    outcomes = json.loads(done("run s --predictions b=moved.csv --json"))["outcomes"]
    assert {name: own["figures"]["accuracy"] for name, own in outcomes.items()} == {"c": 0, "a": 1, "b": 0.5}


def test_ids_from_zero_number_the_rows(cli, refused):
    Path("zero.csv").write_text("id,answer\n0,Maseru\n1,Libreville\n")
    _, out, err = cli("eval", "set.csv", "--predictions", "zero.csv", "--json")
    assert json.loads(out)["precision"] == 1 and "count from 0" in err
    Path("own.csv").write_text("id,question,answer\n1,Lesotho?,Maseru\n2,Gabon?,Libreville\n")
    assert "count from 0, and the questions' from 1" in refused("eval own.csv --predictions zero.csv")


@pytest.mark.parametrize(
    "command", ["eval set.csv --predictions", "seal s set.csv --predictions", "eval set.csv --core"]
)
def test_whatever_goes_unmatched_is_named(command, cli):
    Path("odd.csv").write_text("id,answer\n1,Maseru\n7,Libreville\n")
    err = cli(*command.split(), "odd.csv")[2]
    assert "match no question: 1 (7)" in err and "count as declined: 1 (2)" in err


def test_questions_that_share_an_id_are_named(cli):
    Path("own.csv").write_text("id,question,answer\n1,Lesotho?,Maseru\n1,Gabon?,Libreville\n")
    assert "for want of an id of their own: 1" in cli("eval", "own.csv", "--predictions", "good.csv")[2]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("eval set.csv --core good.csv --core poor.csv", "--core takes one value"),
        ("seal s set.csv --starter --scorer lenient --scorer triviaqa", "--scorer takes one value"),
        ("calibrate set.csv --predictions good.csv --predictions poor.csv", "one system"),
        ("eval set.csv --csv - --json", "one place"),
        ("audit rule --limit 5", "need a set"),
        ("audit ask-rate set.csv --seed 4", "--sample"),
        ("audit ask-rate set.csv --column id=a --column id=b", "two values"),
    ],
)
def test_no_option_goes_unused(command, message, refused):
    assert message in refused(command)


@pytest.mark.parametrize("command", ["eval set.csv", "calibrate set.csv --reader sure:answer"])
def test_a_set_that_was_evaluated_is_not_held_out(command, cli, refused):
    Path("sure.py").write_text("def answer(question): return {'answer': 'x', 'confidence': 1}")
    cli(*command.split())
    assert "not held out" in refused("seal s set.csv --starter")


def test_the_signature_names_the_questions_that_were_asked(cli, done):
    def questions_of(out):
        return out.partition("|questions:")[2][:8]

    whole, rest = (
        questions_of(done(f"eval set.csv --manifests other {more}")) for more in ("", "--offset 1")
    )
    done("ledger add set.csv --limit 1")
    done("seal s set.csv --starter --drop-overlap")
    assert questions_of(cli("run", "s")[1]) == rest != whole
    done("verify s --questions set.csv")


@pytest.mark.parametrize("option", ["--reader quits:answer", "--predictions good.csv --scorer quits:judge"])
def test_a_function_that_exits_did_not_finish(option, cli, done, refused):
    Path("quits.py").write_text(
        "import sys\n"
        "def answer(question): return sys.exit(0) if 'Gabon' in question else 'Maseru'\n"
        "def judge(attempt): return answer(attempt.question) == attempt.answer\n"
    )
    done(f"seal s set.csv {option}")
    assert "raised SystemExit" in refused("run s", 3)
    assert cli("eval", "set.csv", *option.split())[0] > 1


def test_a_module_that_exits_is_not_loaded(refused):
    Path("script.py").write_text("raise SystemExit(0)")
    assert "Cannot load" in refused("eval set.csv --reader script:answer")


def test_another_system_has_a_bar_only_if_one_is_asked_for(cli, done):
    assert "with no bar" in done("seal s set.csv --predictions poor.csv")
    assert json.loads(done("run s --json"))["passed"] is None
    for output in ("", "s", "s --html -", "s --markdown -"):
        assert "failed" not in done(f"report {output}").lower().replace(".failed", "")
    assert "has no bar" in done("audit rule --run s")
    done("seal asked set.csv --predictions poor.csv --bar 0.9 --reuse s")
    assert cli("run", "asked")[0] == 1


def test_beside_this_reader_another_system_still_has_no_bar(done):
    world.write_rows("bad.jsonl", [{"id": "a", "answer": "Nobody"}])
    done("seal s quiz.jsonl --store world.db --policy strict --predictions bad.jsonl")
    outcomes = json.loads(done("run s --json"))["outcomes"]
    assert [outcome["passed"] for outcome in outcomes.values()] == [True, None]


def inspect_log(path, padding=0, status="success"):
    sample = {
        "id": 1,
        "input": "The capital of Lesotho?",
        "output": {"choices": [{"message": {"content": "x"}}]},
    }
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("samples/1.json", json.dumps(sample) + " " * padding)
        archive.writestr("header.json", json.dumps({"status": status}))


def test_an_inspect_log_that_is_a_bomb_corrupt_or_unfinished_is_refused(done, refused):
    command = "eval set.csv --predictions log.eval"
    inspect_log("log.eval")
    done(command)
    content = bytearray(Path("log.eval").read_bytes())
    content[44] = 255
    Path("log.eval").write_bytes(content)
    assert "Copy it again" in refused(command)
    inspect_log("log.eval", padding=20_000_000)
    assert "200 times its size" in refused(command)
    inspect_log("log.eval", status="cancelled")
    assert "did not finish" in refused(command)


@pytest.mark.parametrize("output", ["", "--html -", "--markdown -", "--csv -", "--latex -"])
def test_no_control_character_reaches_a_report(output, done):
    world.write_rows("esc.jsonl", [{"question": "Who\x1b?", "answer": "x\x1b", "prediction": "\x1b[31mOslo"}])
    done("seal s esc.jsonl --predictions esc.jsonl")
    done("run s")
    assert "\x1b" not in done(f"report s --questions esc.jsonl --by question {output}")


def test_a_lower_bound_is_never_scored_as_a_count(scored):
    report = scored(
        [{"answer": "3"}] * 2, [{"answer": "3", "at_least": True}, {"answer": "3", "at_least": False}]
    )
    assert (report["declines"], report["right"]["judged"]) == ({"at_least": 1}, 1)


TALKS = [
    {"conversation": talk, "question": question, "answer": gold}
    for talk, question, gold in [
        (1, "Who directed Jaws?", "Steven Spielberg"),
        (2, "Who wrote Dracula?", "Bram Stoker"),
        (1, "When was he born?", "1946"),
        (2, "When was he born?", "1847"),
    ]
]


def test_the_turns_of_a_conversation_are_asked_with_those_before(done):
    world.write_rows("talks.jsonl", TALKS)
    assert "4 questions, held out" in done("seal s talks.jsonl --starter --policy full --drop-overlap")
    assert json.loads(done("run s --json"))["outcomes"]["full"]["figures"]["accuracy"] == 1
    done("verify s --questions talks.jsonl")
    assert json.loads(done("eval talks.jsonl --policy full --offset 3 --json"))["accuracy"] == 1


def test_a_function_gets_the_history_if_it_takes_one(cli):
    world.write_rows("talks.jsonl", TALKS)
    Path("talker.py").write_text(
        "def answer(question, history): return history == ['Who directed Jaws?'] and 1946"
    )
    assert (
        json.loads(cli("eval", "talks.jsonl", "--reader", "talker:answer", "--json")[1])["accuracy"] == 0.25
    )
    assert "no parameter `history`" in cli("eval", "talks.jsonl", "--reader", "system:answer")[2]
