"""What is too long, too many or not text, and the fields of a result that a table cannot show."""

import pytest

from onefact import Reader
from onefact.reader.english import Grammar
from onefact.reader.executor.lists import MAX_LISTED
from onefact.sources.protocol import MAX_STATEMENTS
from onefact.support.errors import InputError
from tests.reading.world import ask, check_declined, film, reader_with

TRUE = "Ines Varga directed Undertow."


@pytest.mark.parametrize(
    "question",
    [
        "Who directed Undertow?" + " " * 2000,
        "Who directed " + "\ufdfa" * 200,
        "Who is " + "the father of " * 30 + "Edda Quill?",
        "Which French woman " + "who directed Undertow " * 30 + "is it?",
    ],
    ids=["spaces", "one character that is spelt out as many", "nested", "ambiguous"],
)
def test_a_question_that_would_take_too_long_is_declined(question):
    check_declined(question, "too_long")


def test_so_is_a_claim_of_many_short_sentences_or_a_long_answer():
    assert reader_with().check(f"{TRUE} " * 100).reason == "too_long"
    assert reader_with().check("Who directed Undertow?", "Varga " * 400).reason == "too_long"


@pytest.mark.parametrize(("arguments", "named"), [((7,), "int"), (("Who directed Undertow?", 1.5), "float")])
def test_a_claim_and_its_answer_must_be_text(arguments, named):
    with pytest.raises(InputError, match=f"not {named}"):
        reader_with().check(*arguments)


def test_only_a_claim_of_several_sentences_has_parts():
    assert reader_with().check(TRUE).parts == ()
    parts = reader_with().check(f"{TRUE} Kenji Oda directed Undertow.").parts
    assert [part.verdict for part in parts] == ["supported", "contradicted"]


def neighbours(number):
    ids = [f"Q{20000 + n}" for n in range(number)]
    countries = "".join(f'{one} = {{ label = "Land {one}", P31 = "Q6256" }}\n' for one in ids)
    return f"Q9003 = {{ whole = true, P47 = {ids} }}\nQ9001 = {{ P47 = [] }}\n{countries}"


@pytest.mark.parametrize(("number", "closed"), [(MAX_LISTED, True), (MAX_LISTED + 1, False)])
def test_a_list_that_is_cut_says_so(number, closed):
    answer = ask("Which countries border New Carvonia?", neighbours(number), policy="full")
    assert (len(answer.values), answer.closed) == (MAX_LISTED, closed)


@pytest.mark.parametrize(("number", "verdict"), [(3, "contradicted"), (MAX_STATEMENTS + 1, "unknown")])
def test_a_reply_that_is_cut_rules_nothing_out(number, verdict):
    assert reader_with(neighbours(number)).check("New Carvonia borders Trimark.").verdict == verdict


def test_a_decline_lists_a_few_values_and_counts_no_more():
    assert ask("Which country borders New Carvonia?", neighbours(5)).detail.endswith("Land Q20004.")
    assert ask("Which country borders New Carvonia?", neighbours(6)).detail.endswith("Land Q20004 and more.")


def test_only_a_choice_has_candidates():
    assert [one.label for one in ask("What is the capital of Trimark?").candidates] == ["Aldby", "Brenn"]
    assert [one.id for one in ask("Who directed Undertow?", film("Undertow")).candidates] == [
        "Q9201",
        "Q9900",
    ]
    assert ask("Into which lake does the Ulme flow?").candidates == ()
    assert (
        ask("When was Tomas Quill born?", "Q9102 = { P569 = [1802, 1803] }", policy="full").candidates == ()
    )


@pytest.mark.parametrize(
    ("question", "fields"),
    [
        ("Who directed Undertow?", {"id": "Q9101", "date": None, "amount": None}),
        ("When was Ines Varga born?", {"id": None, "date": "1941-03-09", "precision": "day"}),
        ("When was Kenji Oda born?", {"date": "-0043-03", "precision": "month", "calendar": "julian"}),
        ("When was Tomas Quill born?", {"date": "1802", "precision": "year", "calendar": "gregorian"}),
        ("When was Edda Quill born?", {"label": "about 3000 BCE", "precision": "millennium"}),
        ("How high is Mount Skarrow?", {"amount": 2914.5, "unit": "metre", "unit_id": "Q11573"}),
        ("What is the population of Marlund?", {"amount": 48200, "unit": None}),
        ("What is the element symbol of Weirium?", {"label": "Wr", "id": None}),
    ],
)
def test_a_value_is_typed(question, fields):
    facts = """
    Q9103 = { P569 = { year = -3000, precision = 6 } }
    Q9104 = { P569 = { year = -44, month = 3, julian = true } }
    Q9900 = { label = "Weirium", P246 = "Wr" }
    """
    (value,) = ask(question, facts, policy="full").values
    assert {name: repr(getattr(value, name)) for name in fields} == {k: repr(v) for k, v in fields.items()}


def test_a_list_has_no_one_id():
    answer = ask("Which countries border Veldavia?", policy="full")
    assert (answer.answer_id, [value.id for value in answer.values]) == (None, ["Q9002", "Q9003"])


def test_a_record_carries_the_dates_of_its_statement():
    facts = """
    Q9011 = { P1082 = { value = { amount = 900 }, moment = 1850 } }
    Q9001 = { P36 = { value = "Q9011", start = 1900-05-01, end = 2999 } }
    """
    (counted,) = ask("What is the population of Marlund?", facts, policy="checked").records
    (capital,) = ask("What is the capital of Veldavia?", facts).records
    assert (counted.start, counted.end, counted.as_of) == (None, None, "1850")
    assert (capital.start, capital.end, capital.as_of) == ("1900-05-01", "2999", None)


def test_a_description_is_cited_by_its_items_page():
    (record,) = ask("What is Marlund?", 'Q9011 = { description = "a port" }', policy="full").records
    assert (record.property_label, record.url) == ("description", "https://www.wikidata.org/wiki/Q9011")


def test_strict_declines_a_year_without_parsing(monkeypatch):
    monkeypatch.delattr(Grammar, "propose")
    assert Reader().ask("Who directed Jaws in 1975?").reason == "year"


def test_a_year_that_is_also_a_title_is_parsed_only_where_nothing_else_is_named(monkeypatch):
    reader = Reader()
    assert reader.ask("Who is the author of 1984?").answer == "George Orwell"
    monkeypatch.delattr(Grammar, "propose")
    assert reader.ask("Who directed Jaws in 1984?").reason == "year"
