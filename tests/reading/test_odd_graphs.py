"""Cycles and very large items neither hang nor mislead."""

import random

import pytest

from onefact.model import Statement
from onefact.reader import reader_over
from onefact.sources.memory import MemorySource
from onefact.sources.notation import WrittenFacts
from tests.reading.world import POLICIES, PROPERTIES, WORLD, check, outcome


@pytest.mark.parametrize(
    ("question", "expected", "facts"),
    [
        ("Who directed the film Undertow?", "Ines Varga", 'Q11424 = { P279 = "Q11424" }'),
        (
            "Into which lake does the Ulme flow?",
            "declined wrong_type",
            'Q165 = { P279 = "Q9900" }\nQ9900 = { P279 = "Q165" }',
        ),
        (
            "In which country is Dunmarrow?",
            "Veldavia",
            'Q515 = { P279 = "Q6256" }\nQ6256 = { P279 = "Q515" }',
        ),
        ("In which country is Dunmarrow?", "Veldavia", 'Q9005 = { P131 = "Q9016" }'),
        ("In which city is Dunmarrow?", "declined wrong_type", 'Q9005 = { P131 = "Q9016" }'),
        ("In which country is Dunmarrow?", "declined wrong_type", 'Q9005 = { P131 = "Q9016", P17 = [] }'),
        ("Where is Dunmarrow?", "declined no_fact", 'Q9016 = { P131 = "Q9016" }'),
    ],
)
def test_a_cycle_gives_no_false_answer(question, expected, facts):
    check(question, expected, facts)


@pytest.mark.parametrize("seed", range(5))
def test_a_random_tangle_of_classes_and_places_leads_only_to_its_one_country(seed):
    rng = random.Random(seed)
    classes, places = [f"Q{9500 + n}" for n in range(12)], [f"Q{9600 + n}" for n in range(12)]
    facts = "".join(f"{one} = {{ P279 = {rng.sample(classes, 4)} }}\n" for one in classes)
    for one in places:
        facts += (
            f'{one} = {{ P31 = {rng.sample(classes, 2)}, P131 = {rng.sample(places, 4)}, P17 = "Q9002" }}\n'
        )
    facts += 'Q9018 = { P131 = "Q9600" }'
    check("In which country is Saint Odrick?", "Ostrany", facts)
    check("In which county is Saint Odrick?", "declined several_answers", facts)


@pytest.fixture(scope="module")
def huge():
    """Each property has a fitting value at both ends of its list, so that a cut one looks unique."""
    facts = WrittenFacts()
    for text in (PROPERTIES, WORLD):
        facts.read(text)
    for subject, property_id, values in [
        ("Q9201", "P161", ["Q9101", *(f"Q9101{n:05}" for n in range(100_000)), "Q9105"]),
        ("Q9016", "P131", ["Q9005", *(f"Q9005{n:03}" for n in range(400)), "Q9006"]),
        ("Q9005", "P131", ["Q9001", *(f"Q9001{n:03}" for n in range(400)), "Q9002"]),
    ]:
        facts.items[subject].statements[property_id] = [Statement(subject, property_id, v) for v in values]
    facts.read("Q9005 = { P17 = [] }")
    return MemorySource(facts)


@pytest.mark.parametrize("policy", POLICIES)
@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Who directed Undertow?", "Ines Varga"),
        ("Who starred in Undertow?", "declined several_answers"),
        ("Which woman starred in Undertow?", "declined several_answers"),
        ("In which country is Dunmarrow?", "declined several_answers"),
        ("In which country is Saint Odrick?", "declined several_answers"),
        ("In which country was Ines Varga born?", "declined several_answers"),
    ],
)
def test_an_item_with_a_hundred_thousand_statements(huge, policy, question, expected):
    result = reader_over(huge, policy=policy).ask(question)
    assert outcome(result) == expected
