import json
from pathlib import Path

import pytest

from onefact.harness.audit import audit_ask_rate
from onefact.support.errors import InputError

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize(
    ("raw", "directed", "precision", "publish"),
    [
        (10, 5, 0.5, "ASK_RATE_OK"),
        (10, 4, 0.4, "REFUSE_RAW_AS_ASK_RATE"),
        (71, 7, 0.09859, "REFUSE_RAW_AS_ASK_RATE"),
        (10_003, 5001, 0.5, "REFUSE_RAW_AS_ASK_RATE"),
    ],
)
def test_the_verdict_turns_at_one_half_before_rounding(board, graded, raw, directed, precision, publish):
    grades = graded(*((number + 1, "ann", "DIRECTED") for number in range(directed)))
    report = audit_ask_rate(board(*["@ann why?"] * raw, "hello"), grades=grades)
    assert (report.raw, report.directed, report.precision, report.publish) == (
        raw,
        directed,
        precision,
        publish,
    )
    assert (report.ask_rate.pairs, report.ask_rate.comments) == (directed, raw + 1)
    assert (report.raw_ask_rate is not None) == (publish == "ASK_RATE_OK")


def test_without_grades_there_is_no_rate(board, graded):
    for grades in (None, graded((1, "ann", ""))):
        report = audit_ask_rate(board("@ann why?"), grades=grades)
        assert (report.publish, report.precision, report.ask_rate) == ("UNGRADED", None, None)
    assert audit_ask_rate(board("hello"), grades=graded()).publish == "NO_PAIRS"


def test_grades_are_read_as_people_type_them(board, graded):
    grades = graded(("1.0", "@Ann", "directed"), (1, "bo", "Room test"))
    assert audit_ask_rate(board("@ann @bo why?"), grades=grades).labels == {"DIRECTED": 1, "ROOM_TEST": 1}


def test_every_bad_grade_is_named(board, graded):
    grades = graded((1, "ann", "MAYBE"), (2, "ann", "QUOTE"), (1, "ann", "QUOTE"), (1, "ann", "MENTION"))
    with pytest.raises(InputError) as error:
        audit_ask_rate(board("@ann why?"), grades=grades)
    label, pair, conflict = str(error.value).splitlines()
    assert "line 2: unknown label 'MAYBE'" in label
    assert "line 3: comment '2' and addressee 'ann' are not a pair" in pair
    assert "line 5: this grader already labelled the pair QUOTE" in conflict


@pytest.mark.parametrize("one_file", [True, False])
def test_a_disputed_pair_is_listed_and_stays_ungraded(board, graded, one_file):
    first = [(n, "ann", label) for n, label in enumerate(["DIRECTED", "DIRECTED", "QUOTE", "QUOTE"], 1)]
    second = [(n, "ann", label) for n, label in enumerate(["DIRECTED", "QUOTE", "QUOTE", "QUOTE"], 1)]
    if one_file:
        grades = graded(*((*row, "a") for row in first), *((*row, "b") for row in second))
    else:
        grades = [graded(*first, name="a.csv"), graded(*second, name="b.csv")]
    report = audit_ask_rate(board(*["@ann why?"] * 4), grades=grades)
    assert (report.kappa, report.directed, report.ungraded) == (0.5, 1, 1)
    assert [(d.comment_id, [*d.labels.values()]) for d in report.disputed] == [("2", ["DIRECTED", "QUOTE"])]


def test_the_command_refuses_the_example_with_exit_1(cli):
    arguments = ("audit", "ask-rate", EXAMPLES / "comments.csv", "--grades", EXAMPLES / "grades.csv")
    status, out, _ = cli(*arguments, "--json")
    report = json.loads(out)
    assert (status, report["raw"], report["directed"], report["publish"]) == (
        1,
        7,
        2,
        "REFUSE_RAW_AS_ASK_RATE",
    )
    assert (report["addressees"], report["directed_addressees"]) == (4, 2)
    _, out, _ = cli(*arguments)
    assert "20.00% (2 directed pairs over 10 comments)" in out
    assert "70.0" not in out


def test_the_command_shows_the_raw_rate_once_it_is_allowed(cli, board, graded):
    status, out, _ = cli(
        "audit", "ask-rate", board("@ann @bo why?"), "--grades", graded((1, "bo", "DIRECTED"))
    )
    assert status == 0
    assert "Raw ask-rate    200.00% (2 pairs over 1 comments)" in out
