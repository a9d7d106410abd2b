"""Ranks, ends, parts, blanks and cut replies."""

import pytest

from onefact.sources.protocol import MAX_STATEMENTS
from tests.reading.world import ask, check, check_declined

CAPITAL = "What is the capital of Trimark?"


def capitals(*values):
    return f"Q9004 = {{ P36 = [{', '.join(values)}] }}"


def brenn(fields):
    return f'{{ value = "Q9015", {fields} }}'


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (['"Q9014"', brenn('rank = "preferred"')], "Brenn"),
        (['"Q9014"', brenn('rank = "deprecated"')], "Aldby"),
        ([brenn('rank = "deprecated"')], "declined no_fact"),
        (['"Q9014"', brenn("end = 1950")], "Aldby"),
        (['"Q9014"', brenn('end = "<unknown>"')], "Aldby"),
        ([brenn("end = 1950")], "declined no_fact"),
        ([brenn('start = 1950, end = "<none>"')], "Brenn"),
        ([brenn("P518 = true")], "declined qualifier"),
        (['"<unknown>"'], "declined no_fact"),
        (['"<none>"'], "declined no_fact"),
        (['"Q9999"'], "declined no_fact"),
    ],
)
def test_only_a_best_current_whole_and_named_value_answers(values, expected):
    check(CAPITAL, expected, capitals(*values))


@pytest.mark.parametrize("other", ['"<unknown>"', '"Q9999"'])
def test_an_unknown_or_unlabelled_value_still_counts_as_a_candidate(other):
    check_declined(CAPITAL, "several_answers", capitals('"Q9014"', other))
    check_declined("Who directed Undertow?", "several_answers", f'Q9201 = {{ P57 = ["Q9101", {other}] }}')


@pytest.mark.parametrize(("limit", "reason"), [("end = 1950", "no_fact"), ("P518 = true", "qualifier")])
def test_the_same_limits_hold_in_the_inverse_direction(limit, reason):
    check_declined("Brenn is the capital of which country?", reason, capitals(brenn(limit)))


def test_an_outranked_value_does_not_answer_in_the_inverse_direction():
    check(
        "Aldby is the capital of which country?",
        "declined no_fact",
        capitals('"Q9014"', brenn('rank = "preferred"')),
    )


def test_an_ended_statement_is_not_revived_by_an_undated_inverse():
    check(
        "What is the capital of Ostrany?",
        "declined no_fact",
        'Q9002 = { P36 = { value = "Q9012", end = 1950 } }',
    )


@pytest.mark.parametrize("ending", ["P576 = 1918", 'P31 = ["Q6256", "Q3024240"]'])
def test_a_subject_that_has_ended_does_not_answer_the_present_tense(ending):
    facts = f"Q9002 = {{ {ending} }}"
    check("What is the capital of Ostrany?", "declined no_fact", facts)
    check("Kesmet is the capital of which country?", "declined no_fact", facts)
    check("In which country is Kesmet?", "declined no_fact", facts)
    check("What was the capital of Ostrany?", "Kesmet", facts)


@pytest.mark.parametrize("inverse", ['{ value = "Q9104", end = 1990 }', '"Q9104"'])
def test_a_former_spouse_does_not_answer_the_present_tense(inverse):
    facts = 'Q9104 = { P26 = { value = "Q9101", end = 1990 } }'
    check("Who is Kenji Oda's wife?", "declined no_fact", f"{facts}\nQ9101 = {{ P26 = {inverse} }}")


def test_a_value_that_has_not_begun_does_not_answer():
    result = ask(CAPITAL, capitals('{ value = "Q9014", end = 2999 }', brenn("start = 2999")))
    assert result.answer == "Aldby"


def test_types_and_descriptors_use_every_rank():
    facts = """
    Q9002 = { P31 = ["Q6256", { value = "Q9900 federation", rank = "preferred" }] }
    Q9104 = { P106 = ["Q36834", { value = "Q2526255", rank = "preferred" }] }
    """
    check("Kesmet is the capital of which country?", "Ostrany", facts)
    check("Who is the wife of the composer Kenji Oda?", "Ines Varga", facts)


@pytest.mark.parametrize(
    ("others", "expected"), [(3, "New Carvonia"), (MAX_STATEMENTS + 5, "declined several_answers")]
)
def test_a_cut_reply_never_means_unique(others, expected):
    towns = "".join(f'Q{20000 + n} = {{ P31 = "Q3957", P36 = "Q9013" }}\n' for n in range(others))
    check("Port Ellery is the capital of which country?", expected, towns)
