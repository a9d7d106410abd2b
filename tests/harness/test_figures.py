import json

import pytest

from tests.harness import world


def run_of(cli, done, answered, by_scorer, judged, options="--bar 0.95"):
    said = (
        ["Veldoria"] * by_scorer
        + ["Port Ansel"] * (judged - by_scorer)
        + ["Ines Okoro"] * (answered - judged)
    )
    quiz = [
        (f"q{n}", f"Where does ferry {n} dock?", "Veldoria", answer)
        for n, answer in enumerate(said + [None] * 18)
    ]
    world.write_quiz("ferries.jsonl", quiz)
    world.write_predictions("said.jsonl", quiz)
    done(f"seal ferries ferries.jsonl --predictions said.jsonl --store world.db {options}")
    status, out, _ = cli("run", "ferries", "--json")
    return status, json.loads(out)["outcomes"]["said.jsonl"]


@pytest.mark.parametrize(
    ("answered", "by_scorer", "judged", "precision", "passed"),
    [
        (82, 80, 81, "98.8%", True),
        (68, 62, 63, "92.6%", False),
        (17, 14, 16, "94.1%", False),
        (20, 18, 19, "95.0%", True),
    ],
)
def test_the_arithmetic_of_a_run(answered, by_scorer, judged, precision, passed, project, cli, done):
    status, outcome = run_of(cli, done, answered, by_scorer, judged)
    figures = outcome["figures"]
    assert figures["right"] == dict.fromkeys(("triviaqa", "lenient", "equivalent_v2"), by_scorer) | {
        "judged": judged
    }
    assert (figures["answered"], f"{figures['precision']:.1%}") == (answered, precision)
    assert figures["coverage"] == pytest.approx(answered / (answered + 18), abs=1e-6)
    assert (outcome["passed"], outcome["lower_bound_clears_bar"], status) == (
        passed,
        False,
        0 if passed else 1,
    )
    assert len(outcome["overruled"]) == judged - by_scorer
    expected = pytest.importorskip("scipy.stats").binomtest(judged, answered).proportion_ci()
    assert figures["interval"] == pytest.approx(list(expected), abs=1e-6)
    assert precision in done("verify ferries")


def test_a_long_clean_run_clears_the_bar_with_its_lower_bound(project, cli, done):
    assert run_of(cli, done, 72, 72, 72)[1]["lower_bound_clears_bar"]


def test_no_answers_is_a_fail(project, cli, done):
    status, outcome = run_of(cli, done, 0, 0, 0, "--bar 0.01")
    assert (status, outcome["passed"], outcome["figures"]["precision"]) == (1, False, None)
    assert "FAILED the bar of 1%, with no answers" in done("report ferries --markdown -")


@pytest.mark.parametrize(
    ("counts", "verdict"),
    [
        ((20, 18, 19), "pass depends on the rule"),
        ((82, 80, 81), "would have without"),
        ((17, 14, 16), "failed"),
    ],
)
def test_the_audit_says_whether_a_pass_depends_on_the_rule(counts, verdict, project, cli, done):
    run_of(cli, done, *counts)
    assert verdict in done("audit rule --run ferries")
