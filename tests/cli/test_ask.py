import json

import pytest

from onefact import SourceUnavailable
from onefact.sources.memory import MemorySource

JAWS = "Who directed Jaws?"


def test_an_answer_comes_first_then_its_records(cli):
    status, out, err = cli("ask", JAWS)
    assert (status, err) == (0, "")
    first, record, link, *_, note = out.splitlines()
    assert first == "Steven Spielberg"
    assert record == "  Jaws (Q189505), director (P57): Steven Spielberg (Q8877)"
    assert "wikidata.org/wiki/Q189505" in link
    assert "starter" in note


def test_a_question_needs_no_quotes(cli):
    assert cli("ask", "Who", "directed", "Jaws?") == cli("ask", JAWS)


def test_a_decline_exits_with_1(cli):
    status, out, _ = cli("ask", "Who is my father?")
    assert status == 1
    assert out.startswith("Declined (private): ")


def test_json(cli):
    status, out, _ = cli("ask", JAWS, "--json")
    result = json.loads(out)
    assert (status, result["status"], result["answer_id"], result["reason"]) == (0, "answered", "Q8877", None)
    assert [result["records"][0][key] for key in ("subject", "property", "value")] == [
        "Q189505",
        "P57",
        "Q8877",
    ]


def test_explain_adds_the_same_steps_in_both_forms(cli):
    steps = json.loads(cli("ask", JAWS, "--json", "--explain")[1])["explanation"]
    assert any("Q189505" in step for step in steps)
    assert cli("ask", JAWS, "--explain")[1].splitlines() == [*cli("ask", JAWS)[1].splitlines(), "", *steps]


def test_a_correction_is_shown_and_exact_turns_it_off(cli):
    assert 'as "Frankenstein"' in cli("ask", "Who wrote Frankenstien?")[1]
    assert cli("ask", "Who wrote Frankenstien?", "--exact")[0] == 1


def test_an_outage_is_an_error_and_never_a_decline(cli, monkeypatch):
    def down(self, spans):
        raise SourceUnavailable("It is down.")

    monkeypatch.setattr(MemorySource, "names", down)
    assert cli("ask", JAWS) == (3, "", "onefact: It is down.\n")
    status, out, _ = cli("ask", JAWS, "--json")
    assert (status, json.loads(out)["status"]) == (3, "error")


@pytest.mark.parametrize("flags", [[], ["--explain"], ["--json"]])
def test_a_terminal_obeys_nothing_in_a_question(cli, flags):
    status, out, _ = cli("ask", 'Who directed "Zo\x1b[2Jrg\x9b [/bold] \udcff Qux"?', *flags)
    assert status == 1
    assert not {"\x1b", "\x9b"} & set(out)
