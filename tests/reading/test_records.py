"""What an answer rests on, and how `explain` shows the reading."""

import json
from dataclasses import FrozenInstanceError

import pytest

from onefact.model import Record
from onefact.reader import explain
from tests.reading.world import ANSWERED, ask, film, reader_with, source_with, triples


def test_a_record_has_labels_a_link_and_the_statements_id_and_revision():
    facts = 'Q9201 = { P57 = { value = "Q9101", id = "Q9201$ab-12", revision = 77 } }'
    assert ask("Who directed Undertow?", facts).records[0] == Record(
        subject="Q9201",
        property="P57",
        value="Q9101",
        subject_label="Undertow",
        property_label="director",
        value_label="Ines Varga",
        url="https://www.wikidata.org/wiki/Q9201#P57",
        statement_id="Q9201$ab-12",
        revision=77,
    )


def test_an_id_or_revision_that_the_source_lacks_is_not_made_up():
    record = ask("Who directed Undertow?").records[0]
    assert (record.statement_id, record.revision) == (None, None)


def test_the_answering_record_comes_first_and_each_descriptor_adds_its_own():
    first, *rest = triples(ask("Which French woman directed the horror film Undertow?"))
    assert first == ("Q9201", "P57", "Q9101")
    assert {("Q9101", "P27", "Q142"), ("Q9101", "P21", "Q6581072"), ("Q9201", "P136", "Q200092")} <= {*rest}


def test_an_inverse_reading_lists_the_statement_as_it_stands():
    answer = ask("Port Ellery is the capital of which country?")
    assert (answer.answer_id, triples(answer)[0]) == ("Q9003", ("Q9003", "P36", "Q9013"))


@pytest.mark.parametrize("question", ANSWERED)
def test_each_record_is_a_statement_of_the_source_and_is_listed_once(question):
    found, items = triples(ask(question)), source_with().facts.items
    assert len(found) == len(set(found)) > 0
    for subject, property_id, value in found:
        assert value in [statement.value for statement in items[subject].statements[property_id]]


def test_an_answer_is_frozen_and_becomes_json():
    answer = ask("Who directed Undertow?")
    with pytest.raises(FrozenInstanceError):
        answer.answer = "Kenji Oda"
    written = json.loads(json.dumps(answer.to_dict()))
    expected = {"status": "answered", "answer": "Ines Varga", "answer_id": "Q9101", "reason": None}
    assert written.items() >= expected.items()
    assert written["records"][0]["property"] == "P57"


def test_explain_shows_the_links_the_readings_and_what_stopped_each():
    reader = reader_with(film("Undertow", sitelinks=5) + 'Q9901 = { label = "Undertow", P31 = "Q515" }')
    result, lines = explain(reader, "Who directed Undertow?")
    assert result == reader.ask("Who directed Undertow?")
    assert any("Q9201" in line and "Q9900" in line for line in lines)
    assert any("Q9201" in line and "Ines Varga" in line for line in lines)
    assert any("Q9901" in line and "no_fact" in line for line in lines)
