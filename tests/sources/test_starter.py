from contextlib import closing

import pytest

from onefact import Answer, Reader, Reason
from onefact.model import Precision, Time
from onefact.sources import Edge
from onefact.sources.starter import open_starter
from onefact.sources.store import open_store

FACTS = open_starter().facts
STATEMENTS = [s for item in FACTS.items.values() for group in item.statements.values() for s in group]


@pytest.fixture(scope="module")
def extract(extract_store):
    with closing(open_store(extract_store)) as source:
        yield source


def supports(known, written):
    if isinstance(known, Time) and isinstance(written, Time) and written.precision == Precision.YEAR:
        return known.year == written.year and known.precision >= Precision.YEAR
    return known == written


def test_every_id_and_label_is_in_the_extract(extract):
    known = extract.describe(list(FACTS.items))
    labels = {key: known[key].label for key in FACTS.items if key in known}
    assert labels == {key: item.label for key, item in FACTS.items.items()}


def test_every_fact_is_in_the_extract(extract):
    known = extract.statements({Edge(s.subject, s.property) for s in STATEMENTS})
    values = {edge: [s.value for s in reply.statements] for edge, reply in known.items()}
    assert [
        s
        for s in STATEMENTS
        if not any(supports(value, s.value) for value in values.get(Edge(s.subject, s.property), ()))
    ] == []


def test_every_property_label_and_alias_is_in_the_extract(extract):
    known = extract.properties(list(FACTS.properties))
    for key, written in FACTS.properties.items():
        assert written.label == known[key].label
        assert set(written.aliases) <= set(known[key].aliases)


def test_everything_mentioned_has_a_label():
    assert len(FACTS.items) > 300
    assert {s.property for s in STATEMENTS} <= FACTS.properties.keys()
    assert all(item.label for item in FACTS.items.values())
    assert {s.value for s in STATEMENTS if isinstance(s.value, str)} <= FACTS.items.keys()


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Who directed Jaws?", "Steven Spielberg"),
        ("In which country is Timbuktu?", "Mali"),
        ("Tallinn is the capital of which country?", "Estonia"),
        ("Into which sea does the Danube flow?", "Black Sea"),
        ("WHO WROTE FRANKENSTEIN?", "Mary Shelley"),
        ("what is the currency of japan", "Japanese yen"),
        ("What is the official language of Brazil?", "Portuguese"),
        ("Who painted the Mona Lisa?", "Leonardo da Vinci"),
        ("What is the capital of the US state of Georgia?", "Atlanta"),
    ],
)
def test_answers_say_that_they_come_from_the_starter(question, expected):
    result = Reader().ask(question)
    assert isinstance(result, Answer), result
    assert (result.answer, result.source) == (expected, "starter")


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("What is the capital of Georgia?", Reason.AMBIGUOUS_NAME),
        ("What is the capital of South Africa?", Reason.SEVERAL_ANSWERS),
        ("What is the official language of Belgium?", Reason.SEVERAL_ANSWERS),
    ],
)
def test_namesakes_and_lists_are_declined(question, reason):
    assert Reader().ask(question).reason == reason


@pytest.mark.parametrize(
    "question",
    [
        "Which film did Ridley Scott direct?",
        "Which novel did Jane Austen write?",
        "What is the occupation of Leonardo da Vinci?",
        "Who was the child of Francis Ford Coppola?",
        "Which river flows into the Black Sea?",
    ],
)
def test_the_one_value_that_the_starter_holds_does_not_look_unique(question):
    assert Reader(policy="checked").ask(question).status == "declined"


def test_a_decline_says_how_to_reach_all_of_wikidata():
    detail = Reader().ask("What is the capital of Bhutan?").detail
    assert "starter" in detail
    assert "live" in detail
