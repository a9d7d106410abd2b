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
        ("--rule adjudicate_v1", 2, 1, 0),
    ],
)
def test_agreement_with_people(options, false_accepts, false_rejects, kappa, project, done):
    Path("verdicts.csv").write_text(VERDICTS)
    agreement = json.loads(done(f"audit rule verdicts.csv --store world.db {options} --json"))["agreement"]
    assert (agreement["false_accepts"]["count"], agreement["false_accepts"]["of"]) == (false_accepts, 3)
    assert (agreement["false_rejects"]["count"], agreement["kappa"]) == (false_rejects, pytest.approx(kappa))


def test_examples_are_shown_and_a_bad_verdict_is_named(project, done, refused):
    Path("verdicts.csv").write_text(VERDICTS)
    out = " ".join(done("audit rule verdicts.csv --store world.db").split())
    assert "Wrongly overruled by the rule 1 of 1" in out
    assert "answer Port Ansel gold Veldoria chain Port Ansel (Q9002)" in out
    world.replace_in("verdicts.csv", "yes", "perhaps")
    assert "line 3: the verdict 'perhaps' is unknown" in refused("audit rule verdicts.csv")


def test_the_built_in_controls_show_what_each_judge_lets_through():
    exact, contained, judged = (
        accepted(audit_rule(**o)) for o in ({"scorer": "triviaqa"}, {"scorer": "lenient"}, {})
    )
    assert [name for name, (count, _) in exact.items() if count] == ["namesake"]
    assert contained == {
        "other_golds": (2, 30),
        "empty": (0, 6),
        "negated": (6, 6),
        "hedged": (6, 6),
        "namesake": (1, 1),
        "city_for_country": (1, 2),
        "country_for_city": (1, 2),
    }
    assert judged == contained | {"city_for_country": (2, 2)}


def test_controls_are_made_from_a_users_questions_and_store(project):
    quiz = [
        ("a", "Which country mints the florin?", "Veldoria", None),
        ("b", "In which city is it?", "Twinford", None),
    ]
    Path("judges.py").write_text("def always(attempt): return True")
    report = audit_rule(world.write_quiz("quiz.jsonl", quiz), rule="judges:always", store="world.db")
    assert report.notes == ()
    answers = {
        name: sorted(example.answer for example in tally.examples) for name, tally in report.controls.items()
    }
    assert answers == {
        "other_golds": ["Twinford", "Veldoria"],
        "empty": ["", ""],
        "negated": ["not Twinford", "not Veldoria"],
        "hedged": ["Twinford or Veldoria"] * 2,
        "namesake": ["Twinford"],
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
    assert (counts["negated"], counts["hedged"], counts["other_golds"]) == ((0, 6), (0, 6), (0, 30))


@pytest.mark.parametrize("name", ["judgments-evouna-nq", "judgments-evouna"])
def test_equivalent_v1_agrees_with_people(name, shared):
    found = audit_rule(shared / f"questions/{name}.jsonl.gz", scorer="equivalent_v1").agreement
    assert found.kappa >= 0.8
    assert all(abs(system.by_judge - system.by_people) <= 0.03 for system in found.systems.values())
