"""Confidences, thresholds, "I don't know", and calibration."""

import json
import random
from math import inf

import pytest

from onefact.harness.evaluation.calibration import lowest_certified
from onefact.harness.evaluation.selective import Cut, cuts_of
from onefact.harness.scoring.equivalent_v2 import is_refusal
from tests.harness import world

GOLD = {"answer": "Twinford"}


def answers(*pairs):
    return [
        {"answer": "Twinford" if right else "Oslo", "confidence": confidence} for confidence, right in pairs
    ]


def test_the_curve_its_area_and_calibration(scored):
    selective = scored([GOLD] * 5, answers((0.2, 0), ("９０％", 1), (0.6, 0), (0.6, 1)))["selective"]
    assert [tuple(point.values()) for point in selective["curve"]] == [
        (0.9, 0.2, 0),
        (0.6, 0.6, 0.333333),
        (0.2, 0.8, 0.5),
    ]
    assert selective["aurc"] == pytest.approx((0 + 0.5 / 2 + 1 / 3 + 2 / 4) / 4, abs=1e-6)
    assert selective["ece"] == pytest.approx((0.2 + 0.1 + 2 * 0.1) / 4)
    assert selective["brier"] == pytest.approx((0.04 + 0.01 + 0.36 + 0.16) / 4)


def test_scores_that_are_no_chances_have_a_curve_but_no_calibration(scored):
    selective = scored([GOLD] * 3, answers((-3.5, 0), (-0.1, 1), (None, 1)))["selective"]
    assert ([point["threshold"] for point in selective["curve"]], selective["ece"]) == (
        [None, -0.1, -3.5],
        None,
    )


def test_a_threshold_declines_what_lies_below_it(scored):
    report = scored([GOLD] * 3, answers((0.5, 0), (0.6, 1), (None, 1)), "--min-confidence 0.6")
    assert (report["answered"], report["declines"]) == (2, {"low_confidence": 1})
    assert "|min_confidence:0.6|" in report["signature"]
    assert any("Some answers (1) have no numeric" in note for note in report["notes"])
    report = scored([GOLD], answers(("high", 1)), "--min-confidence 0.6")
    assert any("--min-confidence declines none" in note for note in report["notes"])


def test_a_seal_fixes_the_threshold_and_what_is_a_decline(project, done):
    said = [("a", "Ines Okoro", 0.9), ("b", "Oslo", 0.4), ("c", "I don't know.", 0.9)]
    world.write_rows(
        "said.jsonl", [dict(zip(("id", "answer", "confidence"), row, strict=True)) for row in said]
    )
    assert "below 0.5 is a decline" in done(
        "seal first quiz.jsonl --predictions said.jsonl --min-confidence 0.5 --dont-know"
    )
    figures = json.loads(done("run first --json"))["outcomes"]["said.jsonl"]["figures"]
    assert figures["declines"] == {"dont_know": 1, "low_confidence": 1, "no_prediction": 1}
    assert "scored and judged again" in done("verify first --questions quiz.jsonl")
    page = done("report first --html -")
    assert 'aria-label="Risk against coverage"' in page
    assert 'aria-label="Precision against confidence"' in page


@pytest.mark.parametrize(
    ("answer", "declines"),
    [
        ("I don’t know.", True),
        ("i do not know who directed it", True),
        ("I'm sorry, but I couldn't find any information about that.", True),
        ("As an AI language model, I do not have access to that.", True),
        ("I'm not sure.", True),
        ("Unknown", True),
        ("N/A", True),
        ("There is not enough information to say.", True),
        ("I'm not sure, but it may be Twinford.", False),
        ("I don't have access to the news. However, it was Okoro.", False),
        ("Unknown Pleasures", False),
        ("The song is I Don't Know.", False),
        ("No", False),
    ],
)
def test_what_counts_as_not_knowing(answer, declines):
    assert is_refusal(answer, ()) is declines


@pytest.mark.parametrize(
    ("options", "declined"), [("", 1), ("--scorer lenient", 0), ("--scorer lenient --dont-know", 1)]
)
def test_a_refusal_is_a_decline_by_default(options, declined, scored):
    assert scored([GOLD], [{"answer": "No idea"}], options)["declined"] == declined


@pytest.mark.parametrize(
    ("true_precision", "least_power"),
    [
        pytest.param(lambda threshold: 0.8999, 0, id="just below at every threshold"),
        pytest.param(lambda threshold: 0.8 + 0.2 * threshold, 0.6, id="rising with the confidence"),
    ],
)
def test_the_guarantee_fails_in_at_most_one_trial_of_twenty(true_precision, least_power):
    chance, trials = random.Random(0), 500
    found = []
    for _ in range(trials):
        confidences = [chance.random() for _ in range(600)]
        # The precision above a threshold is linear in it, so this is the chance at the threshold itself.
        rights = [chance.random() < 2 * true_precision(c) - true_precision(1) for c in confidences]
        found.append(lowest_certified(cuts_of(list(zip(confidences, rights, strict=True))), 0.9))
    assert sum(cut is not None and true_precision(cut.threshold) < 0.9 for cut in found) <= 0.05 * trials
    assert sum(cut is not None for cut in found) >= least_power * trials


def test_it_takes_59_right_answers_to_certify_95_percent():
    assert lowest_certified([Cut(0.5, 58, 58)], 0.95) is None
    assert lowest_certified([Cut(inf, 59, 59), Cut(0.5, 60, 59)], 0.95) == Cut(inf, 59, 59)


def test_an_early_error_does_not_end_the_search():
    rows = [(1 - n / 1000, n != 3 and n < 800) for n in range(1000)]
    assert 800 <= lowest_certified(cuts_of(rows), 0.95).given < 840


def test_calibrate_gives_a_threshold_that_eval_reproduces(scored, done, cli):
    said = answers(*((n / 301, n >= 100) for n in range(300)))
    scored([GOLD] * 300, said)
    command = "calibrate set.jsonl --predictions said.jsonl --precision"
    certified = json.loads(done(f"{command} 0.9 --json"))["certified"]
    assert (certified["right"], certified["answered"]) == (200, 213)
    option = done(f"{command} 0.9").rpartition("Use it with: ")[2]
    assert scored([GOLD] * 300, said, option)["coverage"] == certified["coverage"] == 0.71

    status, out, _ = cli(*f"{command} 0.999".split())
    assert status == 1
    assert "at least 2,995 answers" in out
    assert "What can be certified: a precision of at least 97." in out


def test_calibrate_counts_a_repeated_question_once(scored, cli):
    scored([GOLD | {"question": "Where?"}] * 80, answers((0.9, 1)) * 80)
    status, out, _ = cli("calibrate", "set.jsonl", "--predictions", "said.jsonl", "--json")
    assert (status, json.loads(out)["questions"]) == (1, 1)


def test_calibrate_needs_confidences_and_a_share(project, refused):
    assert "No scored answer has a confidence" in refused("calibrate quiz.jsonl --predictions said.jsonl")
    assert "between 0 and 1" in refused("calibrate quiz.jsonl --predictions said.jsonl --precision 95")


def test_this_reader_is_calibrated_with_no_threshold_of_its_own(project, cli):
    _, out, _ = cli(
        "calibrate", "quiz.jsonl", "--store", "world.db", "--policy", "strict", "--precision", "0.2", "--json"
    )
    report = json.loads(out)
    assert "|min_confidence:0.0|" in report["signature"]
    assert (report["certified"]["threshold"], report["certified"]["answered"]) == (None, 2)
