"""The shared cases on the extract, and each of their kinds on invented facts."""

import json

import pytest

from onefact import Reader
from tests.reading.world import POLICIES, ask, check, check_declined, film

STATE = 'Q9900 = { label = "Ostrany", P31 = "Q35657", P131 = "Q30", P17 = "Q30", P36 = "Q9017" }'
STRICT, CHECKED = ["strict"], ["checked"]


def titled(*titles):
    return [(f"Who directed {title}?", "Kenji Oda", film(title)) for title in titles]


# Each kind's questions, with the outcome and any further facts.
BOTH = {
    "plain": [("Who directed Undertow?", "Ines Varga"), ("Who wrote Thornfield?", "Edda Quill")],
    "relation named by a preposition": [
        ("In which country is Kesmet?", "Ostrany"),
        ("On which continent is Veldavia?", "Europe"),
        ("Which county is Dunmarrow in?", "Harrowshire"),
    ],
    "question word last": [
        ("Marlund is the capital of which country?", "Veldavia"),
        ("Dunmarrow is in which county?", "Harrowshire"),
        ("Undertow was directed by whom?", "Ines Varga"),
    ],
    "split verb phrase": [
        ("Into which sea does the Ulme flow?", "Pewter Sea"),
        ("In which city did Tomas Quill die?", "Kesmet"),
        ("To whom is Ines Varga married?", "Kenji Oda"),
    ],
    "lower case, no question mark": [
        ("what is the capital of new carvonia", "Port Ellery"),
        ("who directed glass orchard", "Kenji Oda"),
    ],
    "capitals": [("WHO WROTE THORNFIELD?", "Edda Quill"), ("WHAT IS VELDAVIA'S CAPITAL?", "Marlund")],
    "possessive, curly apostrophe": [
        ("What is Ostrany’s capital?", "Kesmet"),
        ("Who was Edda Quill’s father?", "Tomas Quill"),
    ],
    "apostrophe inside a name": [
        ("Who wrote Pilgrim's Almanac?", "Tomas Quill"),
        ("Who wrote ‘Pilgrim’s Almanac’?", "Tomas Quill"),
        *titled("O'Hara's Wake", "The Sailors' Return"),
    ],
    "accent left out": [
        ("Who directed Helene?", "Ines Varga"),
        ("Who directed Smorrebrod?", "Kenji Oda", film("Smørrebrød")),
    ],
    "quotes doubled by a CSV writer": [
        ('"Who directed ""Glass Orchard""?"', "Kenji Oda"),
        ('"""Thornfield"" was written by whom?"', "Edda Quill"),
    ],
    "misspelt title; a fragment must not win": [
        ("Who directed Lanterns of the Archipelago: The Drownned Bell?", "Kenji Oda"),
        ("Who directed Lanterns of the Archipellago: The Drowned Bell?", "Kenji Oda"),
        ("Who directed Lanterns of the Archipelago: The Last Voyage?", "declined unlinked_name"),
    ],
    '"and" inside a name is not a second part': [
        ("Who wrote Salt and Cinders?", "Tomas Quill"),
        *titled("Love and What Remains"),
    ],
    '"my" inside a name is not private': titled("My Quiet Uncle", "Our Little Harbour", "I Married a Comet"),
    "a qualifier word inside a name": titled("After Midnight", "The Second Tide", "Never Look Down"),
    "a year inside a name": titled("1913: A Summer", "Harbour 2046", "1666"),
    "a question word inside a name": titled("Who Stole the Moon", "Where Herons Sleep", "When Rivers Freeze"),
    '"US" is not "us"; a descriptor picks the namesake': [
        ("What is the capital of the US state of Ostrany?", "Fort Tansy", STATE),
        ("What is the capital of the U.S. state of Ostrany?", "Fort Tansy", STATE),
        ("What is the capital of the country Ostrany?", "Kesmet", STATE),
    ],
    "the relation belongs to the first name": [
        ("What is the capital of Harrowshire, Veldavia?", "Dunmarrow"),
        ("What is the capital of Harrowshire in Veldavia?", "Dunmarrow"),
        ("What is the capital of Saint Odrick, Veldavia?", "declined names_disagree"),
    ],
    "direction of a relation": [
        ("Who was the father of Edda Quill?", "Tomas Quill"),
        ("Tomas Quill was the father of whom?", "Edda Quill"),
        ("Edda Quill was the father of whom?", "declined no_fact"),
        ("Who was the father of Tomas Quill?", "declined no_fact"),
        ("What is the capital of Marlund?", "declined no_fact"),
    ],
    "a city is not a country": [
        ("In which country was Ines Varga born?", "Veldavia"),
        ("In which country did Tomas Quill die?", "Ostrany"),
    ],
    "a continent is not an island": [
        ("On which island is Marlund?", "declined wrong_type"),
        ("On which island is Ostrany?", "declined wrong_type"),
    ],
    "a word that changes the relation": [
        (f"Who was Edda Quill's {kin}?", "declined unread_words")
        for kin in ("father-in-law", "stepfather", "foster father", "grandfather")
    ],
    "one stray word must not name a relation": [
        ("Who is the minister of health in Veldavia?", "declined unread_words", 'Q9001 = { P6 = "Q9105" }'),
        ("Who was the art director of Undertow?", "declined wrong_type"),
        ("In which country does Undertow take place?", "declined no_fact"),
    ],
    "ordinal": [
        ("What is the second highest mountain in Veldavia?", "declined qualifier"),
        ("What is the 3rd highest point of Veldavia?", "declined qualifier"),
        ("Who was Kenji Oda's first wife?", "declined qualifier"),
    ],
    "negation": [
        ("Who did not write Thornfield?", "declined qualifier"),
        ("Who didn't direct Undertow?", "declined qualifier"),
        ("Which country does not border New Carvonia?", "declined qualifier"),
    ],
    "the nearest linked thing must not be read": [
        ("In which city in Harrowshire is Gribble Tannery?", "declined unlinked_name"),
        ("In which city is Mirela Stroud's Wonderhall?", "declined unlinked_name"),
        ("Who directed Undertow Returns?", "declined unlinked_name"),
    ],
    "a year that the facts cannot place": [
        ("What was the capital of Veldavia in 1920?", "declined year"),
        ("In 1920, what was the currency of Veldavia?", "declined year"),
    ],
}
# Each kind's reason, policies and questions.
DECLINED = {
    "two prominent namesakes": (
        "ambiguous_name",
        POLICIES,
        ["What is the capital of Ostrany?", "ostrany capital"],
    ),
    "three values": (
        "several_answers",
        POLICIES,
        ["What is the capital of Trimark?", "Which country borders Veldavia?"],
    ),
    "year": ("year", STRICT, ["Who directed the 1984 film Undertow?", "Who wrote Winterbourne in 1840?"]),
    "qualifier": (
        "qualifier",
        POLICIES,
        ["What was the capital of Veldavia during the war?", "What is the nickname of Marlund?"],
    ),
    "private": ("private", POLICIES, ["Who is my wife?", "Where was I born?", "What is our currency?"]),
    "two questions": (
        "multi_part",
        POLICIES,
        ["Who wrote Thornfield and who directed Undertow?", "Who wrote Thornfield? Where is Marlund?"],
    ),
}
DATED = {
    "a year that a statement confirms": [
        ("Who directed the 1984 film Undertow?", "Ines Varga"),
        ("Who wrote the 1840 novel Winterbourne?", "Tomas Quill"),
    ],
    "a year that no statement confirms": [
        ("Who directed the 1962 film Undertow?", "declined year"),
        ("Who wrote the 1840 novel Thornfield?", "declined year"),
    ],
}


def of_each_kind(kinds):
    return [pytest.param(case, id=f"{kind}: {case[0]}") for kind, cases in kinds.items() for case in cases]


@pytest.mark.parametrize("case", of_each_kind(BOTH))
def test_kinds_read_alike_by_both_policies(case):
    check(*case)


@pytest.mark.parametrize("case", of_each_kind(DATED))
def test_kinds_read_by_checked(case):
    check(*case, policies=CHECKED)


@pytest.mark.parametrize("kind", DECLINED)
def test_kinds_declined_for_a_reason(kind):
    reason, policies, questions = DECLINED[kind]
    for question in questions:
        check_declined(question, reason, STATE, policies=policies)


def test_an_unknown_subject_is_reported_rather_than_a_known_name_beside_it():
    result = ask("In which city is Mirela Stroud's Wonderhall?")
    assert result.reason == "unlinked_name"
    assert "Wonderhall" in result.detail


@pytest.fixture(scope="module")
def cases(shared):
    return [json.loads(line) for line in (shared / "cases/reader.jsonl").read_text("utf-8").splitlines()]


def test_every_shared_kind_has_a_test(cases):
    assert {case["kind"] for case in cases} <= {*BOTH, *DECLINED, *DATED}


def holds(case, result):
    if result:
        return case["answer_id"] is not None and result.answer_id == case["answer_id"]
    may_decline = case["answer_id"] is None or case.get("may_decline", False)
    return may_decline and case.get("reason") in (None, result.reason)


@pytest.mark.parametrize("policy", POLICIES)
def test_every_shared_case_holds_on_the_extract(cases, extract_store, policy):
    with Reader.open(extract_store, policy=policy) as reader:
        results = [
            (case, reader.ask(case["question"])) for case in cases if case["policy"] in ("both", policy)
        ]
    assert results
    assert [result for case, result in results if not holds(case, result)] == []
