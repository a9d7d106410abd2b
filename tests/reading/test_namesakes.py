"""Several things that bear one name, and names that match by chance."""

import pytest

from onefact.sources.protocol import MAX_NAMESAKES
from tests.reading.world import ask, check, check_declined, film

QUESTION = "Who directed Undertow?"


@pytest.mark.parametrize(("sitelinks", "expected"), [(4, "Ines Varga"), (9, "Ines Varga"), (45, "Kenji Oda")])
def test_a_clear_margin_picks_a_namesake(sitelinks, expected):
    check(QUESTION, expected, film("Undertow", sitelinks=sitelinks))


@pytest.mark.parametrize("sitelinks", [12, 20, 35])
def test_a_narrow_margin_picks_none(sitelinks):
    check_declined(QUESTION, "ambiguous_name", film("Undertow", sitelinks=sitelinks))


def test_the_answer_lists_the_rivals_passed_over():
    rivals = ask(QUESTION, film("Undertow", sitelinks=5)).rivals
    assert [(rival.id, rival.label, rival.sitelinks) for rival in rivals] == [("Q9900", "Undertow", 5)]
    assert ask(QUESTION).rivals == ()


def test_exact_turns_the_guess_off():
    check_declined(QUESTION, "ambiguous_name", film("Undertow", sitelinks=1), exact=True)
    check(QUESTION, "Ines Varga", exact=True)


def test_namesakes_that_agree_give_their_answer():
    check(QUESTION, "Ines Varga", film("Undertow", "Q9101"))


@pytest.mark.parametrize("kind", ["Q515", "Q5", "Q7366"])
def test_a_namesake_that_cannot_have_the_relation_is_no_rival(kind):
    check(QUESTION, "Ines Varga", f'Q9900 = {{ label = "Undertow", P31 = "{kind}", sitelinks = 200 }}')


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ('P31 = "Q11424", sitelinks = 200', "no_fact"),
        ('P31 = "Q11424"', "ambiguous_name"),
        ("sitelinks = 200", "no_fact"),
    ],
)
def test_a_namesake_does_not_win_because_the_meant_item_lacks_the_fact(fields, reason):
    check_declined(QUESTION, reason, f'Q9900 = {{ label = "Undertow", {fields} }}')


@pytest.mark.parametrize(
    ("date", "expected"), [(", P577 = 2011", "Ines Varga"), ("", "declined ambiguous_name")]
)
def test_a_refuted_claim_removes_a_rival_and_an_unknown_one_does_not(date, expected):
    facts = f'Q9900 = {{ label = "Undertow", P31 = "Q11424", P57 = "Q9104"{date} }}'
    check("Who directed the 1984 film Undertow?", expected, facts, policies=["checked"])


def test_a_second_name_picks_the_namesake():
    facts = 'Q9900 = { label = "Dunmarrow", P31 = "Q515", P131 = "Q9006", sitelinks = 200 }'
    check("In which county in Veldavia is Dunmarrow?", "Harrowshire", facts)


def test_a_cut_list_of_namesakes_is_not_taken_for_all_of_them():
    agreeing = "".join(film("Undertow", "Q9101", number=9500 + n) for n in range(MAX_NAMESAKES))
    check_declined(QUESTION, "ambiguous_name", agreeing + film("Undertow", sitelinks=19))


@pytest.mark.parametrize(
    ("question", "facts", "expected"),
    [
        ("Who directed Low Tide?", film("Low Tide", "Q9990 Bo Renn", sitelinks=12), "Bo Renn"),
        (
            "In which country is Low Tide?",
            'Q9900 = { label = "Low Tide", P31 = "Q532", P17 = "Q9002", sitelinks = 1 }',
            "Ostrany",
        ),
    ],
)
def test_a_stub_or_a_hamlet_is_trusted_only_in_a_small_source(question, facts, expected):
    check(question, expected, facts)
    check(question, "declined ambiguous_name", facts, crowded=True)


def test_a_crowded_source_still_reads_a_name_that_cannot_be_chance():
    check("Who directed Low Tide?", "Kenji Oda", film("Low Tide", sitelinks=1), crowded=True)
    title = "Nine Herons Above Cold Water"
    check(f"Who directed {title}?", "Kenji Oda", film(title, sitelinks=1), crowded=True)
    question, facts = "Who directed the 1991 film Glass Orchard?", "Q9202 = { sitelinks = 1 }"
    check(question, "Kenji Oda", facts, crowded=True, policies=["checked"])


@pytest.mark.parametrize("question", ["Who directed the film Undertow?", "who directed the film undertow"])
def test_a_decoy_for_every_run_of_words_changes_nothing(question):
    words = question.rstrip("?").title().split()
    runs = [" ".join(words[start:end]) for end in range(len(words) + 1) for start in range(end)]
    decoys = "".join(film(run, number=9500 + n, sitelinks=1 + n % 3) for n, run in enumerate(runs))
    check(question, "Ines Varga", decoys, crowded=True)
