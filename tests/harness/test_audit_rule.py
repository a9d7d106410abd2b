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
