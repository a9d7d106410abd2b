import json
import subprocess
import sys
from pathlib import Path

import pytest

from onefact.harness.audit import audit_rule
from tests.harness import world

VERDICTS = """question,answers,prediction,correct
Who?,Ines Okoro,Ines Okoro,TRUE
Who?,Ines Okoro,It was Ines Okoro,yes
Who?,Ines Okoro,Okoro I.,1
Who?,Ines Okoro,not Ines Okoro,FALSE
Which country?,Veldoria,Port Ansel,no
Which country?,Veldoria,Ruritania,0
"""


def accepted(report):
    return {name: (tally.count, tally.of) for name, tally in report.controls.items()}


@pytest.mark.parametrize(
    ("options", "false_accepts", "false_rejects", "kappa"),
    [
        ("--scorer triviaqa", 0, 2, 1 / 3),
        ("--scorer lenient", 1, 1, 1 / 3),
        ("--scorer lenient --rule adjudicate_v1", 2, 1, 0),
    ],
)
def test_agreement_with_people(options, false_accepts, false_rejects, kappa, project, cli):
    Path("verdicts.csv").write_text(VERDICTS)
    agreement = json.loads(cli(*f"audit rule verdicts.csv --store world.db {options} --json".split())[1])[
        "agreement"
    ]
    assert (agreement["false_accepts"]["count"], agreement["false_accepts"]["of"]) == (false_accepts, 3)
    assert (agreement["false_rejects"]["count"], agreement["kappa"]) == (false_rejects, pytest.approx(kappa))


def test_examples_are_shown_and_a_bad_verdict_is_named(project, done, refused):
    Path("verdicts.csv").write_text(VERDICTS)
    out = " ".join(done("audit rule verdicts.csv --store world.db").split())
    assert "Wrongly overruled by the rule 1 of 1" in out
    assert "answer Port Ansel gold Veldoria chain Port Ansel (Q9002)" in out
    world.replace_in("verdicts.csv", "yes", "perhaps")
    assert "line 3: the verdict 'perhaps' is unknown" in refused("audit rule verdicts.csv")


LAX_RULES = """
def shares_a_word(attempt):
    return any(set(attempt.answer.split()) & set(gold.split()) for gold in attempt.golds)

def is_near(attempt):
    return attempt.answer.isdigit() and str(int(attempt.answer) - 1) in attempt.golds

def linked(attempt, item, via):
    return attempt.nodes[item].links.get(via, ()) if item in attempt.nodes else ()

def is_tied_to_the_gold(attempt):
    return any(attempt.nodes[c].label in attempt.golds for c in linked(attempt, attempt.answer_id, "P17"))

def is_a_city(attempt):
    return "Q515" in linked(attempt, attempt.answer_id, "P31") and "city" in attempt.question

def is_a_country(attempt):
    return "Q6256" in linked(attempt, attempt.answer_id, "P31") and "city" in attempt.question

def holds_the_gold(attempt):
    return any(gold in attempt.answer for gold in attempt.golds)

def never(attempt):
    return False
"""


@pytest.mark.parametrize(
    ("rule", "verdict", "kind"),
    [
        ("adjudicate_v1", "TRUST_FOR_PLACES", "city_for_country"),
        ("rules:never", "TRUST", "at most 5 points"),
        ("rules:shares_a_word", "TOO_LAX", "shared_word (+100.0 points)"),
        ("rules:is_near", "TOO_LAX", "near_number (+100.0 points)"),
        ("rules:is_tied_to_the_gold", "TOO_LAX", "currency_for_country (+100.0 points)"),
        ("rules:is_a_city", "TOO_LAX", "other_city (+100.0 points)"),
        ("rules:is_a_country", "TOO_LAX", "country_for_city"),
        ("rules:holds_the_gold", "TOO_LAX", "negated (+100.0 points)"),
    ],
)
def test_the_audit_ends_in_a_verdict_that_tells_lax_rules_apart(rule, verdict, kind, project, cli):
    Path("rules.py").write_text(LAX_RULES)
    status, out, _ = cli("audit", "rule", "--rule", rule)
    last = out.splitlines()[-1]
    assert (status, last.partition(":")[0]) == (verdict == "TOO_LAX", verdict)
    assert kind in last


def test_a_scorer_is_set_against_exact_match():
    assert audit_rule(scorer="triviaqa").verdict == "TRUST"
    assert {"negated", "hedged"} <= set(audit_rule(scorer="lenient").lets_through)
    assert audit_rule(scorer="equivalent_v2").verdict == "TRUST"


def test_controls_are_made_from_a_users_questions_and_store(project):
    quiz = [
        ("a", "Which country mints the florin?", "Veldoria", None),
        ("b", "In which city is it?", "Twinford", None),
    ]
    Path("judges.py").write_text("def always(attempt): return True")
    report = audit_rule(world.write_quiz("quiz.jsonl", quiz), rule="judges:always", store="world.db")
    answers = {
        name: sorted(example.answer for example in tally.examples)
        for name, tally in report.controls.items()
        if name not in report.notes[0]
    }
    assert answers == {
        "other_golds": ["Twinford", "Veldoria"],
        "empty": ["", ""],
        "negated": ["not Twinford", "not Veldoria"],
        "hedged": ["Twinford or Veldoria"] * 2,
        "namesake": [],
        "other_city": ["Port Ansel"],
        "city_for_country": ["Port Ansel"],
        "country_for_city": ["Veldoria"],
    }


@pytest.mark.parametrize(
    ("scorer", "figures"), [("triviaqa", (0, 3192, 0.090)), ("lenient", (21, 497, 0.673))]
)
def test_the_documented_agreement(scorer, figures, shared):
    found = audit_rule(shared / "questions/judgments-evouna.jsonl.gz", scorer=scorer).agreement
    assert (found.false_accepts.count, found.false_rejects.count, round(found.kappa, 3)) == figures


def test_the_other_auditors_load_neither_reader_nor_source():
    code = (
        "import sys; from onefact.harness.audit import audit_ask_rate, audit_query_bank; "
        "print([m for m in sys.modules if m.startswith(('onefact.reader', 'onefact.sources', 'datasets'))])"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"


def test_the_audit_says_whether_a_judge_ranks_systems_as_people_do(project, done, refused):
    said = {"terse": ["Leo Tolstoy", "Gogol"], "wordy": ["It was Leo Tolstoy."] * 2}
    rows = [
        {
            "question": f"Who wrote book {n}?",
            "answers": ["Leo Tolstoy"],
            "prediction": answers[n % 2],
            "system": system,
            "correct": "Tolstoy" in answers[n % 2],
            "shelf": "ab"[n // 6],
        }
        for system, answers in said.items()
        for n in range(8)
    ]
    world.write_rows("verdicts.jsonl", rows)
    assert audit_rule("verdicts.jsonl", scorer="triviaqa").verdict == "AT_ODDS_WITH_PEOPLE"
    assert audit_rule("verdicts.jsonl").verdict == "TRUST_FOR_PLACES"
    exact = audit_rule("verdicts.jsonl", scorer="triviaqa", by="shelf").agreement
    assert (exact.accuracy, exact.precision, exact.recall) == (0.5, 1, pytest.approx(1 / 3))
    assert [(name, s.by_people, s.by_judge) for name, s in exact.systems.items()] == [
        ("wordy", 1, 0),
        ("terse", 0.5, 0.5),
    ]
    assert {name: shares.verdicts for name, shares in exact.slices.items()} == {"a": 12, "b": 4}
    assert "not rank the systems as people do. Its order is terse, wordy." in done(
        "audit rule verdicts.jsonl --scorer triviaqa"
    )
    out = done("audit rule verdicts.jsonl --scorer equivalent_v1")
    assert "ranks the systems as people do" in out
    assert "1.000 (95% interval 1.000 to 1.000)" in out
    assert "--by slices the agreement" in refused("audit rule quiz.jsonl --by id")


def test_equivalent_v1_rejects_the_negated_and_hedged_controls():
    counts = accepted(audit_rule(scorer="equivalent_v1"))
    assert (counts["negated"], counts["hedged"], counts["other_golds"]) == ((0, 11),) * 3


@pytest.mark.parametrize("name", ["judgments-evouna-nq", "judgments-evouna"])
def test_equivalent_v1_agrees_with_people(name, shared):
    found = audit_rule(shared / f"questions/{name}.jsonl.gz", scorer="equivalent_v1").agreement
    assert found.kappa >= 0.8
    assert all(abs(system.by_judge - system.by_people) <= 0.03 for system in found.systems.values())
