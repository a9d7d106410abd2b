"""Containing places, and the traps of an untidy class tree."""

import pytest

from tests.reading.world import ask, check, triples


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("city", "Dunmarrow"),
        ("county", "Harrowshire"),
        ("country", "Veldavia"),
        ("continent", "Europe"),
        ("state", "declined wrong_type"),
    ],
)
def test_a_place_is_lifted_to_the_level_asked_for(kind, expected):
    check(f"In which {kind} is the Tolliver Museum?", expected)
    check(f"In which {kind} was Ines Varga born?", expected)


def test_the_records_lead_from_the_subject_to_the_lifted_place():
    found = triples(ask("In which county was Ines Varga born?"))
    assert found[0] == ("Q9101", "P19", "Q9016")
    assert ("Q9016", "P131", "Q9005") in found


@pytest.mark.parametrize(
    ("question", "expected", "facts"),
    [
        (
            "In which country is Saint Odrick?",
            "declined several_answers",
            'Q9018 = { P131 = ["Q9005", "Q9006"] }',
        ),
        (
            "In which county is Saint Odrick?",
            "declined no_fact",
            'Q9018 = { P131 = { value = "Q9005", end = 1974 } }',
        ),
        (
            "In which country is Saint Odrick?",
            "Ostrany",
            'Q9005 = { P131 = [], P17 = [{ value = "Q9001", end = 1920 }, "Q9002"] }',
        ),
        ("In which country is Marlund?", "Veldavia", 'Q9021 = { P17 = ["Q9001", "Q9002"] }'),
        (
            "In which country is Marlund?",
            "declined wrong_type",
            'Q9011 = { P17 = [] }\nQ9021 = { P17 = "Q9002" }',
        ),
        ("In which country was Ines Varga born?", "Veldavia", 'Q515 = { P279 = "Q6256" }'),
        ("On which island is Marlund?", "declined wrong_type", 'Q46 = { P31 = ["Q5107", "Q23442"] }'),
        (
            "On which island is Marlund?",
            "Holm",
            'Q9011 = { P706 = "Q9900" }\nQ9900 = { label = "Holm", P31 = "Q23442" }',
        ),
        (
            "In which country is Saint Odrick?",
            "declined wrong_type",
            'Q9005 = { P131 = [], P17 = { value = "Q9001", P518 = true } }',
        ),
        (
            "In which country is Saint Odrick?",
            "declined wrong_type",
            'Q9005 = { P131 = [], P17 = ["Q9001", "<unknown>"] }',
        ),
        (
            "In which county was Ines Varga born?",
            "declined wrong_type",
            'Q9016 = { P131 = ["Q9005", "<unknown>"] }',
        ),
        ("Where is the Tolliver Museum?", "Dunmarrow", ""),
        ("In which city is Harrowshire?", "declined wrong_type", ""),
        ("Dunmarrow is the capital of which country?", "declined wrong_type", ""),
        ("Which country borders Harrowshire?", "declined no_fact", ""),
    ],
)
def test_only_a_place_that_holds_the_subject_answers(question, expected, facts):
    check(question, expected, facts)


@pytest.mark.parametrize(
    ("question", "expected", "facts"),
    [
        ("Who wrote the song Thornfield?", "declined unread_words", ""),
        (
            "Who wrote the song Thornfield?",
            "Kenji Oda",
            'Q9900 = { label = "Thornfield", P31 = "Q7366", P86 = "Q9104" }',
        ),
        ("Who painted Thornfield?", "declined no_fact", ""),
        ("What did Tomas Quill die of?", "declined no_fact", ""),
        ("What did Tomas Quill die of?", "cholera", 'Q9102 = { P509 = "Q9900 cholera" }'),
        ("What nationality is Ines Varga?", "French", ""),
        ("What nationality was Tomas Quill?", "Veldavian", ""),
        ("What nationality was Tomas Quill?", "declined wrong_type", "Q9001 = { P1549 = [] }"),
    ],
)
def test_the_answer_has_the_right_kind_and_form(question, expected, facts):
    check(question, expected, facts)


@pytest.mark.parametrize(
    "question", ["In which country is Saint Odrick?", "Saint Odrick is in which country?"]
)
def test_a_town_in_scotland_is_not_just_put_in_the_united_kingdom(question):
    result = ask(question, 'Q9018 = { P131 = "Q22", P17 = "Q145" }')
    assert result.answer == "Scotland"


def test_the_answer_is_never_a_thing_that_the_question_names():
    check("In which country is Veldavia?", "declined wrong_type", 'Q9001 = { P17 = "Q9001" }')
    check("In which country is Marlund, Veldavia?", "declined names_disagree")
    check("Who wrote Tomas Quill's Winterbourne?", "declined no_fact")
