"""The seven conditions on which `strict` answers."""

import pytest

from tests.reading.world import ask, check, check_declined, triples

STRICT = ["strict"]


def test_a_relation_is_named_by_the_label_or_an_alias_in_the_source():
    question = "What is the chief burgh of Veldavia?"
    check(question, "declined unread_words")
    check(question, "Marlund", 'P36 = ["capital", "chief burgh"]')
    check(question, "Marlund", 'P36 = "chief burgh"')


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("Who is Undertow?", "unread_words"),
        ("Who financed Undertow?", "no_relation"),
        ("What is Veldavia?", "unread_words"),
    ],
)
def test_a_question_that_names_no_relation_is_declined(question, reason):
    check_declined(question, reason)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Who sang Paper Comets?", "Velvet Herons"),
        ("Which band recorded Paper Comets?", "Velvet Herons"),
        ("Which singer recorded Paper Comets?", "declined wrong_type"),
        ("Which novelist wrote Thornfield?", "Edda Quill"),
        ("Which painter wrote Thornfield?", "declined wrong_type"),
        ("Into which lake does the Ulme flow?", "declined wrong_type"),
        ("Dunmarrow is the capital of which county?", "Harrowshire"),
        ("Dunmarrow is the capital of which country?", "declined wrong_type"),
        ("Who is the capital of Veldavia?", "declined wrong_type"),
    ],
)
def test_the_answer_is_the_kind_of_thing_asked_for(question, expected):
    check(question, expected)


def test_who_is_not_answered_with_a_place():
    check_declined("Who directed Undertow?", "wrong_type", 'Q9201 = { P57 = "Q9011" }')


def test_any_class_can_be_asked_for_by_its_label():
    facts = 'Q9022 = { P31 = "Q9900 lagoon" }'
    check("Into which lagoon does the Ulme flow?", "Pewter Sea", facts)
    check("Into which sea does the Ulme flow?", "declined wrong_type", facts)


def test_prominence_never_chooses_among_values():
    check_declined("What is the capital of Trimark?", "several_answers")
    check_declined("Which book did Tomas Quill write?", "several_answers", "Q9301 = { sitelinks = 300 }")


def test_a_value_stated_twice_is_one_candidate():
    check(
        "Who directed Undertow?", "Ines Varga", 'Q9201 = { P57 = ["Q9101", { value = "Q9101", id = "b" }] }'
    )


def test_a_relation_off_the_allowlist_is_not_read():
    check(
        "What is the mascot of Halden Works?",
        "declined unread_words",
        'P822 = "mascot"\nQ9107 = { P822 = "Q9900 Otto" }',
    )


@pytest.mark.parametrize(
    "question",
    [
        "Who directed Zorblat?",
        "What is the capital of Harrowshire, Zorblat?",
        "Who directed Zorblat's Undertow?",
    ],
)
def test_every_name_must_be_linked(question):
    check_declined(question, "unlinked_name")


def test_two_names_agree_through_a_chain_of_places():
    answer = ask("In which city in Veldavia was Ines Varga born?")
    assert answer.answer == "Dunmarrow"
    assert ("Q9016", "P131", "Q9005") in triples(answer)


@pytest.mark.parametrize(
    "question",
    [
        "In which city in Ostrany was Ines Varga born?",
        "What is the capital of Harrowshire, Ostrany?",
        "Who wrote Winterbourne and Thornfield?",
    ],
)
def test_names_that_disagree_are_declined(question):
    check_declined(question, "names_disagree")


def test_a_name_tied_only_to_the_subject_is_not_agreement():
    check_declined("Who directed the Mirela Stroud film Undertow?", "names_disagree", policies=STRICT)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Who directed the film Undertow?", "Ines Varga"),
        ("Who directed the opera Undertow?", "declined unread_words"),
        ("Who is the wife of the composer Kenji Oda?", "Ines Varga"),
        ("Who is the wife of the painter Kenji Oda?", "declined unread_words"),
        ("Kesmet is the capital of which European country?", "Ostrany"),
        ("Kesmet is the capital of which Asian country?", "declined unread_words"),
        ("Who directed the remake of Undertow?", "declined unread_words"),
        ("Who directed Undertow on stage?", "declined unread_words"),
        ("What is the cultural capital of Veldavia?", "declined wrong_type"),
        ("Who almost directed Undertow?", "declined qualifier"),
    ],
)
def test_no_word_is_left_unread(question, expected):
    check(question, expected)
