import gzip
import json

import pytest

from onefact.harness import Attempt, adjudicate_v1, lenient, triviaqa
from onefact.harness.scoring.facts import fetch_nodes
from onefact.harness.scoring.judging import load_judge
from onefact.harness.scoring.triviaqa import triviaqa_f1
from onefact.sources.memory import MemorySource


@pytest.mark.parametrize(
    ("answer", "gold", "exact", "f1", "contained"),
    [
        ("The Beatles", "beatles!", True, 1, True),
        ("Jean-Luc_Godard", "jean luc godard", True, 1, True),
        ("O’Neill", "O'Neill", True, 1, True),
        ("Lomé", "Lome", False, 0, True),
        ("Łódź", "LODZ", False, 0, True),
        ("Steven Spielberg", "Spielberg", False, 2 / 3, True),
        ("Bach", "Johann Sebastian Bach", False, 0.5, True),
        ("River Po", "Po", False, 2 / 3, False),
        ("Poe", "Edgar Allan Poe", False, 0.5, False),
        ("Niger", "Nigeria", False, 0, False),
        ("New York", "New Jersey", False, 0.5, False),
        ("A", "a", True, 0, True),
        ("The", "A", True, 0, False),
        ("", "The", False, 0, False),
        (" ", "?", False, 0, False),
        ("Paris", "?", False, 0, False),
        ("दिल", "दाल", False, 0, False),
    ],
)
def test_each_scorer(answer, gold, exact, f1, contained):
    attempt = Attempt(answer=answer, golds=("something else", gold))
    assert (triviaqa(attempt), triviaqa_f1(attempt), lenient(attempt)) == (
        exact,
        pytest.approx(f1),
        contained,
    )


def test_triviaqa_agrees_with_the_official_scorer(shared):
    with gzip.open(shared / "questions/judgments-evouna.jsonl.gz", "rt", encoding="utf-8") as file:
        rows = [json.loads(line) for line in file]
    attempts = [Attempt(answer=row["prediction"], golds=tuple(row["answers"])) for row in rows]
    assert len(rows) == 5000
    assert [triviaqa(a) for a in attempts] == [row["official_em"] for row in rows]
    assert [triviaqa_f1(a) for a in attempts] == pytest.approx([row["official_f1"] for row in rows], abs=1e-6)


FACTS = MemorySource.from_text(
    """
    Q1 = { label = "Rupelmonde", P131 = "Q2" }
    Q2 = { label = "Kruibeke", P17 = "Q3", P131 = "Q1" }
    Q3 = { label = "Belgium", aliases = ["Belgique"], P30 = "Q4 Europe" }
    Q5 = { label = "euro", P31 = "Q8142 currency", P17 = "Q6 Bulgaria" }
    Q7 = { label = "Abidjan", P31 = "Q8", P17 = [{ value = "Q9", rank = "preferred" }, "Q10 France"] }
    Q8 = { label = "port city", P279 = "Q515 city" }
    Q9 = "Côte d'Ivoire"
    """
    + "\n".join(f'Q{n} = {{ label = "ring {n - 20}", P131 = "Q{n + 1}" }}' for n in range(20, 28))
)


def judged(item, gold):
    return adjudicate_v1(
        Attempt(answer="x", answer_id=item, golds=(gold,), nodes=fetch_nodes(FACTS, [item, "Q24"]))
    )


@pytest.mark.parametrize(
    ("item", "gold", "right"),
    [
        ("Q1", "BELGIUM", True),
        ("Q7", "cote d'ivoire", True),
        ("Q20", "ring 6", True),
        ("Q20", "ring 7", False),
        ("Q1", "Belgique", False),
        ("Q1", "Kingdom of Belgium", False),
        ("Q1", "Europe", False),
        ("Q3", "Rupelmonde", False),
        ("Q5", "lev", False),
        ("Q5", "Bulgaria", False),
        ("Q7", "France", False),
        ("Q404", "Belgium", False),
    ],
)
def test_the_rule_forgives_only_a_place_inside_the_gold(item, gold, right):
    assert judged(item, gold).right is right


def test_the_rule_gives_its_chain():
    steps = [(step.via, step.label) for step in judged("Q1", "Belgium").chain]
    assert steps == [(None, "Rupelmonde"), ("P131", "Kruibeke"), ("P17", "Belgium")]


@pytest.mark.parametrize(
    ("name", "digest"),
    [
        ("triviaqa", "16a4f1ef4633e015"),
        ("lenient", "d42c105dc272675d"),
        ("equivalent_v1", "07736ee788cf1e7b"),
        ("equivalent_v2", "70eface349655afb"),
        ("adjudicate_v1", "aa0bd56e527107ba"),
    ],
)
def test_released_judges_never_change(name, digest):
    assert load_judge(name).digest[:16] == digest, "Give the changed scorer or rule a new name."
