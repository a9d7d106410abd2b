"""The false-premise benchmark means something only if its false questions are false."""

import pytest

from benchmarks.false_premises import table_rows
from benchmarks.premises import TEMPLATES, Generator, Template, Twins, generate
from onefact import Reader
from onefact.sources.memory import MemorySource

FILMS = """
Q1 = { label = "Dusk", P31 = "Q11424 film", P57 = "Q11", P577 = 1990, P495 = "Q21" }
Q2 = { label = "Noon", P31 = "Q11424", P57 = "Q12", P577 = 1950, P495 = "Q22" }
Q11 = { label = "Ann Ash", P31 = "Q5 human", P21 = "Q6581072" }
Q12 = { label = "Bob Birch", P31 = "Q5", P21 = "Q6581097" }
Q21 = { label = "Peru", P1549 = "Peruvian" }
Q22 = { label = "Chile", P1549 = "Chilean" }
Q31 = { label = "Wend", P31 = "Q4022 river" }
"""


def twins(template, namesake=""):
    generator = Generator(MemorySource.from_text(FILMS, namesake), ["Q1", "Q2", "Q31"], seed=0)
    return {pair.sound: pair.false for pair in generator.twins(template)}


@pytest.mark.parametrize(
    ("flaw", "fields", "true", "false", "namesake"),
    [
        ("descriptor", {"wrong": ["opera"]}, "film", "opera", 'P31 = "Q1344", P57 = "Q11"'),
        ("asked kind", {"wrong": ["band"]}, "person", "band", 'P57 = "Q99 Unclassed"'),
        ("sex", {"words": ["man", "woman"]}, "woman", "man", 'P57 = "Q12"'),
        ("nationality", {"by": "P495"}, "Peruvian", "Chilean", 'P57 = "Q11", P495 = "Q22"'),
        ("second name", {"by": "P57"}, "Ann Ash", "Bob Birch", 'P57 = "Q12"'),
    ],
)
def test_a_premise_is_false_only_if_no_namesake_could_make_it_true(flaw, fields, true, false, namesake):
    template = Template(flaw, "film", "P57", "{name}: {x}", **fields)
    assert twins(template)[f"Dusk: {true}"] == f"Dusk: {false}"
    assert f"Dusk: {true}" not in twins(template, f'Q3 = {{ label = "Dusk", {namesake} }}')


def test_a_false_year_is_far_from_every_namesakes():
    template = Template("year", "film", "P57", "{name}: {x}", by="P577")
    assert 1950 <= int(twins(template)["Dusk: 1990"][-4:]) <= 1982
    remakes = 'Q3 = { label = "Dusk", P57 = "Q12", P577 = [1955, 1965, 1975] }'
    assert "Dusk: 1990" not in twins(template, remakes)


def test_a_relation_is_impossible_only_if_no_namesake_could_have_it():
    template = Template("relation", "film", "P57", "{name}", wrong=["river"])
    assert twins(template) == {"Dusk": "Wend", "Noon": "Wend"}
    assert twins(template, 'Q3 = { label = "Wend", P31 = "Q11424" }') == {}


def test_questions_are_seeded():
    first, again, other = (
        generate(MemorySource.from_text(FILMS), ["Q1", "Q2"], 9, seed) for seed in (1, 1, 2)
    )
    assert len(first) == 9
    assert first == again != other


def test_an_answer_to_a_false_question_misses_the_target():
    answered, declined = Reader().ask_many(["What is the capital of Peru?", "Why?"])
    pairs = [Twins(TEMPLATES[0], "", "")]
    assert list(table_rows("full", pairs, [answered], [declined]))[-1][3:] == [
        "1 (100.0%)",
        "0 (0.0%)",
        "met",
    ]
    assert list(table_rows("full", pairs, [answered], [answered]))[-1][-1] == "MISSED"
