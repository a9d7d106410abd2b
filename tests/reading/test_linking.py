"""Names as people type them."""

import pytest

from onefact.model import Correction
from onefact.text import name_key
from tests.reading.world import ask, check, check_declined, film


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("GLASS  orchard", "Glass Orchard"),
        ("Hélène", "Helene"),
        ("He\u0301le\u0300ne", "Hélène"),
        ("Łódź", "Lodz"),
        ("Straße", "STRASSE"),
        ("Pilgrim’s", "Pilgrim's"),
        ("St. Odrick", "Saint Odrick"),
        ("Mt Skarrow", "Mount Skarrow"),
        ("Salt & Cinders", "Salt and Cinders"),
        ("T. R. Quill", "T.R. Quill"),
        ("Port-Ellery", "Port\u00a0Ellery"),
    ],
)
def test_spellings_of_one_name_share_a_key(one, other):
    assert name_key(one) == name_key(other) != ""


@pytest.mark.parametrize(
    ("one", "other"), [("C++", "C"), ("C#", "C"), ("Osric I", "Osric II"), ("東京", "京都")]
)
def test_different_names_keep_different_keys(one, other):
    assert name_key(one) != name_key(other)


@pytest.mark.parametrize("marks", ['""', "''", "“”", "‘’", "«»", "„“", "`'", "‹›"])
@pytest.mark.parametrize("title", ["Salt and Cinders", "pilgrim's almanac"])
def test_any_quotation_marks_may_hold_a_name(marks, title):
    check(f"Who wrote {marks[0]}{title}{marks[1]}?", "Tomas Quill")


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("who directed Glass orchard", "Kenji Oda"),
        ("Who directed glass orchard?", "Kenji Oda"),
        ("Who Directed Glass Orchard?", "Kenji Oda"),
        ("What's the capital of Veldavia", "Marlund"),
        ("what is veldavia's capital", "Marlund"),
        ("What is Ostrany Plains' capital?", "Fort Tansy"),
        ("Who directed HÉLÈNE?", "Ines Varga"),
        ("In which county is St Odrick?", "Harrowshire"),
        ("In which county is St. Odrick?", "Harrowshire"),
        ("In which country is Mt. Skarrow?", "Veldavia"),
    ],
)
def test_case_possessives_accents_and_short_forms_are_forgiven(question, expected):
    check(question, expected)
    assert ask(question, exact=True).corrections == ()


@pytest.mark.parametrize("name", ['aliases = ["Riptide"]', 'title = "Riptide (film)"'])
def test_an_alias_or_a_wikipedia_title_is_a_name(name):
    check("Who directed Riptide?", "Ines Varga", f"Q9201 = {{ {name} }}")


@pytest.mark.parametrize("typed", ["Winterborne", "Winterbuorne", "Winterbournne", "Winterbourme"])
def test_a_typo_in_a_long_name_is_corrected_and_recorded(typed):
    answer = ask(f"Who wrote {typed}?")
    assert answer.answer == "Tomas Quill"
    assert answer.corrections == (Correction(typed=typed, read_as="Winterbourne"),)


def test_a_typo_close_to_two_names_is_declined_with_both():
    result = ask("Who wrote Winterbourme?", film("Winterbourke"))
    assert result.reason == "unlinked_name"
    assert set(result.suggestions) == {"Winterbourne", "Winterbourke"}


def test_a_typo_in_a_short_name_is_only_given_a_suggestion():
    result = ask("In which country is Kesmat?")
    assert (result.reason, result.suggestions) == ("unlinked_name", ("Kesmet",))
    assert "Kesmet" in result.detail


def test_exact_turns_correction_off():
    result = ask("Who wrote Winterborne?", exact=True)
    assert (result.reason, result.suggestions) == ("unlinked_name", ("Winterbourne",))


@pytest.mark.parametrize(("known", "typed"), [("2", "3"), ("II", "III"), ("1984", "1985")])
def test_another_numeral_is_not_a_typo(known, typed):
    check(f"Who directed Midnight Ferry {typed}?", "declined unlinked_name", film(f"Midnight Ferry {known}"))


def test_a_known_name_is_never_corrected_to_one_that_has_the_fact():
    facts = 'Q9900 = { label = "Winterborne", P31 = "Q7725634" }'
    check_declined("Who wrote Winterborne?", "no_fact", facts)


def test_part_of_a_name_does_not_answer_for_the_whole():
    facts = 'Q9900 = { label = "The Film Undertow", P31 = "Q11424" }'
    check('Who directed "The Film Undertow"?', "declined no_fact", facts)
    check('Who directed "Undertow in Marlund"?', "declined unlinked_name")


def test_a_capitalised_word_of_praise_is_part_of_the_title():
    check("Who directed the famous Undertow?", "Ines Varga")
    check("Who directed The Famous Undertow?", "declined unlinked_name")
