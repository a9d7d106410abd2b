"""How lists, dated values and ranked answers are printed."""

from dataclasses import replace

import pytest

from onefact import Reader
from onefact.cli.printing import result_lines
from onefact.reader import reader_over
from onefact.sources.memory import MemorySource

FACTS = """
P36 = ["capital"]
P1082 = ["population"]
P2046 = ["area"]
P9001 = ["guest"]
Q9101 = { label = "Dunmarrow", P1082 = { value = { amount = 70 }, moment = 2020 }, P2046 = { amount = 5 } }
Q9102 = { label = "Veldavia", P36 = { value = "Q9101", start = 1950 } }
Q9103 = { label = "Fair", P9001 = [{ value = "Q9104 Ines", start = 1960, end = 1961-05-02 }, "Q9105 Kenji"] }
"""
CUT = "  The list may be incomplete: it stops at the 100 best known of the values that were read."


def printed(*arguments, facts=""):
    return list(result_lines(reader_over(MemorySource.from_text(FACTS, facts)).lookup(*arguments)))


def test_a_closed_list_has_a_line_for_each_value_and_no_note(cli):
    status, out, _ = cli("ask", "What countries border Belgium?", "--policy", "full")
    lines = out.splitlines()
    assert (status, sorted(lines[:4])) == (0, ["France", "Germany", "Luxembourg", "Netherlands"])
    assert lines[4].startswith("  Belgium (Q31), shares border with (P47): ")


def test_an_open_list_says_so_and_dates_each_value():
    assert printed("Fair", "guest")[:3] == [
        "Ines (from 1960 to 1961-05-02)",
        "Kenji",
        "  The list may be incomplete.",
    ]


def test_a_list_that_was_cut_says_so():
    guests = ", ".join(f'"Q{8000 + number} Guest {number}"' for number in range(120))
    lines = printed("Gala", "guest", facts=f'Q9200 = {{ label = "Gala", P9001 = [{guests}] }}')
    assert lines[100] == CUT


def test_a_hubs_list_does_not_claim_the_best_known_of_all():
    films = (
        f'Q{8000 + n} = {{ label = "Film {n}", P31 = "Q11424", P57 = "Q1", sitelinks = {n} }}'
        for n in range(400)
    )
    source = MemorySource.from_text('P57 = ["director"]', 'Q1 = "Kenji Oda"', 'Q11424 = "film"', *films)
    lines = list(result_lines(reader_over(source, policy="full").ask("Which films did Kenji Oda direct?")))
    assert (lines[0], lines[100]) == ("Film 299", CUT)


@pytest.mark.parametrize(
    ("arguments", "first"),
    [
        (("Veldavia", "capital"), "Dunmarrow (from 1950)"),
        (("Veldavia", "capital", "population"), "70 (as of 2020)"),
        (("Veldavia", "capital", "area"), "5"),
    ],
)
def test_a_value_has_the_dates_of_its_own_statement(arguments, first):
    assert printed(*arguments)[0] == first


def test_a_date_is_printed_in_words(cli):
    assert cli("ask", "When was Douglas Adams born?", "--policy", "checked")[1].startswith("11 March 1952\n")


@pytest.mark.parametrize(("unread", "note"), [((), ""), (("scary", "old"), " Unread words: scary, old.")])
def test_a_ranked_answer_shows_its_confidence_and_what_it_did_not_read(unread, note):
    answer = Reader().ask("Who directed Jaws?")
    first, *rest = result_lines(answer)
    ranked = result_lines(replace(answer, confidence=0.874, unread=unread))
    assert list(ranked) == [first, f"  A ranked answer, with confidence 0.87.{note}", *rest]
