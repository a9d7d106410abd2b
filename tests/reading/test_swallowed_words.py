"""Words that change a question's meaning. Each case sets the plain question beside the changed one."""

import pytest

from tests.reading.world import check, check_declined, film

CHECKED = ("checked",)


@pytest.mark.parametrize(
    ("plain", "answer", "changed", "reason"),
    [
        (
            "Who is the founder of Halden Works?",
            "Mirela Stroud",
            "Who are the founders of Halden Works?",
            "several_answers",
        ),
        ("Who was Tomas Quill's child?", "Edda Quill", "Who were Tomas Quill's children?", "several_answers"),
        (
            "Harrowshire is part of which country?",
            "Veldavia",
            "Harrowshire was part of which country?",
            "qualifier",
        ),
        (
            "Who directed the famous Undertow?",
            "Ines Varga",
            "Who directed the modern Undertow?",
            "unread_words",
        ),
        ("Who directed Undertow?", "Ines Varga", "Who also directed Undertow?", "unread_words"),
        (
            "What is the capital of Veldavia?",
            "Marlund",
            "What is the state capital of Veldavia?",
            "unread_words",
        ),
        ("Who was Ines Varga married to?", "Kenji Oda", "Who was Ines Varga married by?", "unread_words"),
        (
            "Whose painting is Blue Harvesters?",
            "Mirela Stroud",
            "Whose portrait is Blue Harvesters?",
            "no_relation",
        ),
        ("Where was Tomas Quil born?", "Marlund", "Where was Tomasa Quill born?", "unlinked_name"),
        ("Who composed Undertow?", "Kenji Oda", "Who directed Varga's Undertow?", "no_fact"),
    ],
)
def test_a_small_change_is_not_passed_over(plain, answer, changed, reason):
    check(plain, answer)
    check_declined(changed, reason)


def test_a_far_better_known_alias_does_not_beat_a_things_own_name():
    facts = 'Q9003 = { aliases = ["Ostrany"], sitelinks = 80 }'
    check_declined("What is the capital of Ostrany?", "ambiguous_name", facts)


def test_a_band_is_not_its_own_singer_by_way_of_an_album():
    facts = 'Q9900 = { label = "Velvet Herons", P31 = "Q7366", P175 = "Q9106" }'
    check("Who is the singer of Velvet Herons?", "declined no_fact", facts)


@pytest.mark.parametrize(
    ("title", "reason"), [("The Island", "unread_words"), ("The Meeting", "ambiguous_name")]
)
def test_an_everyday_phrase_is_not_a_title(title, reason):
    facts = film("The Island", sitelinks=60) + film("The Meeting", number=9901, sitelinks=6)
    check(f"Who directed {title}?", "Kenji Oda", facts, crowded=True)
    check_declined(f"Who directed {title.lower()}?", reason, facts, crowded=True)


@pytest.mark.parametrize("question", ["Where was I born?", "Where was my mother born?"])
def test_a_title_does_not_hide_a_private_question(question):
    check_declined(question, "private", film("I") + film("My Mother", number=9901))


def test_a_second_sentence_is_not_a_clause_of_the_first():
    check_declined("Who directed Undertow? Who starred in Undertow?", "multi_part")


def test_an_open_end_does_not_reach_into_the_future():
    facts = 'Q9003 = { P36 = { value = "Q9013", start = 1900 } }'
    check("What was the capital of New Carvonia in 1990?", "Port Ellery", facts, policies=CHECKED)
    check("What is the capital of New Carvonia in 2090?", "declined year", facts, policies=CHECKED)


def test_what_changes_often_needs_a_sign_that_it_still_holds():
    question = "Who is the owner of Halden Works?"
    named = 'P127 = ["owned by"]\n'
    check(question, "Kenji Oda", named + 'Q9107 = { P127 = { value = "Q9104", start = 1999 } }')
    check_declined(question, "no_fact", named + 'Q9107 = { P127 = "Q9104" }')


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("What year was Ines Varga born?", "1941"),
        ("Ines Varga was born where?", "Dunmarrow"),
        ("Veldavia's capital is what?", "Marlund"),
        ("What is the capital of Veldavia, please?", "Marlund"),
        ("What is the state capital of Ostrany Plains?", "Fort Tansy"),
        ("Veldavia borders Ostrany and which other country?", "New Carvonia"),
    ],
)
def test_everyday_wordings(question, answer):
    check(question, answer, policies=CHECKED)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Who in 1984 directed Undertow?", "Ines Varga"),
        ("Who directed a film in 1984 called Undertow?", "Ines Varga"),
        ("Who directed a film in 1985 called Undertow?", "declined year"),
        ("Who directed the 80s film Undertow?", "Ines Varga"),
        ("Who directed the 70s film Undertow?", "declined year"),
        ("Can you name the director of Undertow?", "Ines Varga"),
    ],
)
def test_years_and_openings_in_other_places(question, answer):
    check(question, answer, policies=CHECKED)
