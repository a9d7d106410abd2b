"""The gates, and each reason for a decline."""

import pytest

from onefact.model import Reason
from onefact.reader import reader_over
from onefact.sources.memory import MemorySource
from tests.reading.world import PROPERTIES, WORLD, ask, check, check_declined, film

# Each reason, with a question and the words at fault.
REASONS = {
    "year": ("Who directed the 1984 film Undertow?", "1984"),
    "qualifier": ("What was the capital of Veldavia before independence?", "before"),
    "private": ("Who is my mother?", "my"),
    "multi_part": ("Who wrote Thornfield and who directed Undertow?", "who directed Undertow"),
    "not_a_question": ("Marlund is lovely.", ""),
    "too_long": ("Who directed " + "Undertow " * 1000, ""),
    "no_entity": ("What is the capital?", ""),
    "unlinked_name": ("Who directed Zorblat?", "Zorblat"),
    "ambiguous_name": ("Who directed Glass Orchard?", "Glass Orchard"),
    "no_relation": ("Who financed Undertow?", "financed"),
    "no_fact": ("What is the currency of Ostrany?", "Ostrany"),
    "wrong_type": ("Into which lake does the Ulme flow?", "lake"),
    "several_answers": ("What is the capital of Trimark?", "Trimark"),
    "names_disagree": ("What is the capital of Harrowshire, Ostrany?", "Ostrany"),
    "unread_words": ("Who directed Undertow underwater?", "underwater"),
}


@pytest.mark.parametrize("reason", Reason)
def test_a_decline_gives_its_reason_and_quotes_the_words_at_fault(reason):
    question, fault = REASONS[reason]
    result = ask(question, film("Glass Orchard", "Q9101"))
    assert not result
    assert (result.question, result.reason) == (question, reason)
    assert fault in result.detail
    assert result.detail.endswith((".", "?"))
    assert result.to_dict().items() >= {"status": "declined", "reason": reason, "answer": None}.items()


@pytest.mark.parametrize(
    "question",
    [
        "Who directed Undertow when it was remade?",
        "What was the capital of Veldavia after the flood?",
        "What was the capital of Veldavia until independence?",
        "What is the former capital of Veldavia?",
        "Who originally recorded Paper Comets?",
        "Who was the second director of Undertow?",
        "Who never directed Undertow?",
        "What is Tomas Quill's nickname?",
    ],
)
def test_a_qualifier_closes_the_gate(question):
    check_declined(question, "qualifier")


@pytest.mark.parametrize(
    "question",
    [
        "who is my father",
        "WHO IS MY FATHER?",
        "Where do we live?",
        "Who directed us?",
        "In which country am I?",
    ],
)
def test_a_question_about_the_asker_is_private(question):
    check_declined(question, "private")


def test_an_obscure_title_does_not_make_a_private_question_public():
    check_declined(
        "who directed my wedding video", "private", film("My Wedding Video", sitelinks=1), crowded=True
    )


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("In which country would you find Kesmet?", "Ostrany"),
        ("In which US state is Fort Tansy?", "Ostrany Plains"),
        ("Who was the father of Osric I?", "Tomas Quill"),
    ],
)
def test_words_that_only_look_private_are_read(question, expected):
    check(question, expected, 'Q9900 = { label = "Osric I", P31 = "Q5", P22 = "Q9102" }')


@pytest.mark.parametrize("question", ["", " \t\n", "???"])
def test_text_with_no_words_is_not_a_question(question):
    check_declined(question, "not_a_question")


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("Did Ines Varga direct Undertow?", "not_a_question"),
        ("Why did Ines Varga direct Undertow?", "unread_words"),
    ],
)
def test_a_question_that_no_value_answers_is_declined(question, reason):
    check_declined(question, reason)


def test_a_gate_word_outside_a_name_counts_though_the_name_holds_it_too():
    check_declined("Who directed After Midnight after the strike?", "qualifier", film("After Midnight"))


def test_a_decline_says_when_no_value_of_an_open_list_fits():
    facts = 'Q9900 = { label = "Low Tide", P31 = "Q11424", P57 = "Q9102", P577 = 1990-01-01 }'
    source = MemorySource.from_text(PROPERTIES, WORLD, facts, selective=True)
    result = reader_over(source, policy="checked").ask("Which 1950 film did Tomas Quill direct?")
    assert result.reason == "several_answers"
    assert result.detail.endswith('for "Tomas Quill", and none that it has fits.')


def test_a_decline_does_not_take_an_ordinary_word_for_a_second_name():
    facts = 'Q9900 = { label = "Born", P31 = "Q11424", sitelinks = 30 }'
    result = ask("where was the author of thornfield born", facts, policy="full")
    assert result.detail.endswith('for "Edda Quill".')
