"""The claims that `checked` confirms and `strict` declines."""

import pytest

from tests.reading.world import ask, check, triples

CHECKED = ["checked"]
MOVED = """Q9004 = { P36 = [
    { value = "Q9014", start = 1900, end = 1960 }, { value = "Q9015", start = 1960, rank = "preferred" },
] }"""


@pytest.mark.parametrize(
    ("question", "expected", "evidence"),
    [
        ("Who directed the 1984 film Undertow?", "Ines Varga", ("Q9201", "P577")),
        ("Who directed Undertow (1984)?", "Ines Varga", ("Q9201", "P577")),
        ("Who directed the film Undertow, released in 1984?", "Ines Varga", ("Q9201", "P577")),
        ("Where was Tomas Quill (1802-1871) born?", "Marlund", ("Q9102", "P570")),
        ("Which novelist (1802–1871) wrote Winterbourne?", "Tomas Quill", ("Q9102", "P569")),
        ("What was the capital of Trimark in 1950?", "Aldby", ("Q9004", "P36")),
        ("In 1975, what was the capital of Trimark?", "Brenn", ("Q9004", "P36")),
        ("Who composed the music for Varga's Undertow?", "Kenji Oda", ("Q9201", "P57")),
        ("Who composed the music for Ines Varga's Undertow?", "Kenji Oda", ("Q9201", "P57")),
        ("Who directed the Mirela Stroud film Undertow?", "Ines Varga", ("Q9201", "P161")),
    ],
)
def test_checked_lists_the_statement_behind_a_claim_that_strict_declines(question, expected, evidence):
    reason = "year" if any(map(str.isdigit, question)) else "names_disagree"
    check(question, f"declined {reason}", MOVED, policies=["strict"])
    check(question, expected, MOVED, policies=CHECKED)
    assert evidence in [triple[:2] for triple in triples(ask(question, MOVED, policy="checked"))]


@pytest.mark.parametrize(
    ("question", "strict", "checked"),
    [
        ("Who directed the film Undertow, released in 1999?", "year", "year"),
        ("Who directed the 1984 film Hélène?", "year", "year"),
        ("Where was Tomas Quill (1802-1850) born?", "year", "year"),
        ("Where was Tomas Quill (1790-1871) born?", "year", "year"),
        ("What was the capital of Trimark in 1850?", "year", "year"),
        ("What was the capital of Trimark in 1960?", "year", "several_answers"),
        ("What was the capital of Trimark before 1950?", "year", "qualifier"),
        ("Who composed the music for Quill's Undertow?", "unlinked_name", "unlinked_name"),
        ("Who directed the Edda Quill film Undertow?", "names_disagree", "names_disagree"),
        ("Who wrote Winterbourne, Pilgrim's Almanac and Thornfield?", "names_disagree", "names_disagree"),
        ("Who wrote Winterbourne and Zorblat?", "unlinked_name", "unlinked_name"),
        ("Which country borders both New Carvonia and Trimark?", "names_disagree", "names_disagree"),
        ("When was Kenji Oda born?", "qualifier", "no_fact"),
    ],
)
def test_a_claim_that_no_statement_confirms_still_declines(question, strict, checked):
    check(question, f"declined {strict}", MOVED, policies=["strict"])
    check(question, f"declined {checked}", MOVED, policies=CHECKED)


def test_the_past_tense_does_not_give_the_successor():
    result = ask("What was the capital of Trimark?", MOVED, policy="checked")
    assert (result.reason, "Aldby" in result.detail) == ("several_answers", True)
    check("What is the capital of Trimark?", "Brenn", MOVED)


@pytest.mark.parametrize(
    ("question", "expected", "named"),
    [
        (
            "Who wrote Winterbourne, Pilgrim's Almanac and Salt and Cinders?",
            "Tomas Quill",
            {"Q9301", "Q9302", "Q9303"},
        ),
        ("Who directed both Undertow and Hélène?", "Ines Varga", {"Q9201", "Q9203"}),
        ("Which country borders both Veldavia and Trimark?", "Ostrany", {"Q9001", "Q9004"}),
    ],
)
def test_the_facts_of_several_names_meet_in_one_answer(question, expected, named):
    answer = ask(question, policy="checked")
    assert answer.answer == expected
    assert named <= {part for triple in triples(answer) for part in triple}


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("When was Ines Varga born?", "9 March 1941"),
        ("What is the date of birth of Ines Varga?", "9 March 1941"),
        ("In which year was Ines Varga born?", "1941"),
        ("When did Tomas Quill die?", "1871"),
        ("In what year was Undertow released?", "1984"),
        ("When was Halden Works founded?", "1962"),
        ("How high is Mount Skarrow?", "2914.5 metres"),
        ("What is the population of Marlund?", "48200"),
        ("What is the birth name of Ines Varga?", "Agnes Vargha"),
    ],
)
def test_only_checked_gives_dates_quantities_and_text(question, expected):
    facts = 'P1477 = "birth name"\nQ9101 = { P1477 = "Agnes Vargha" }'
    reason = {"When": "qualifier", "In": "year"}.get(question.split()[0], "no_relation")
    check(question, f"declined {reason}", facts, policies=["strict"])
    answer = ask(question, facts, policy="checked")
    assert (answer.answer, answer.answer_id) == (expected, None)


@pytest.mark.parametrize(
    ("written", "date", "year"),
    [
        ("{ year = 1802, month = 6 }", "June 1802", "1802"),
        ("-44", "44 BCE", "44 BCE"),
        ("{ year = 1800, precision = 8 }", "1800s", "declined wrong_type"),
        ("{ year = 1750, precision = 7 }", "18th century", "declined wrong_type"),
        ("[1802, 1802-06-01]", "1 June 1802", "1802"),
        ("[1802-06-01, 1802-07-01]", "declined several_answers", "1802"),
        ("[1802, 1803]", "declined several_answers", "declined several_answers"),
        ('"<unknown>"', "declined no_fact", "declined no_fact"),
    ],
)
def test_a_date_is_no_more_precise_than_its_statement(written, date, year):
    facts = f"Q9102 = {{ P569 = {written} }}"
    check("When was Tomas Quill born?", date, facts, policies=CHECKED)
    check("In which year was Tomas Quill born?", year, facts, policies=CHECKED)


def test_a_date_known_only_to_its_century_confirms_no_year():
    check(
        "Who wrote the 1840 novel Winterbourne?",
        "declined year",
        "Q9301 = { P577 = { year = 1840, precision = 7 } }",
    )


def test_a_quantity_keeps_its_unit():
    facts = 'Q9023 = { P2044 = { amount = 9562, unit = "Q3710 foot" } }'
    assert ask("How high is Mount Skarrow?", facts, policy="checked").answer == "9562 feet"
    check("How high is Mount Skarrow in metres?", "2914 metres", facts, policies=CHECKED)
    check("How high is Mount Skarrow in acres?", "declined wrong_type", facts, policies=CHECKED)


def test_a_quantity_whose_unit_has_no_name_is_not_given():
    facts = 'Q9023 = { P2044 = { amount = 9562, unit = "Q9999" } }'
    check("How high is Mount Skarrow?", "declined no_fact", facts, policies=CHECKED)
