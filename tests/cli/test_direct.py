"""`onefact link`, `lookup` and `describe`."""

import json

import pytest

from onefact import Reader, SourceUnavailable
from onefact.sources.memory import MemorySource

CALLS = [("link", "Georgia"), ("lookup", "Jaws", "director", "P19"), ("describe", "Douglas Adams")]


def test_link_prints_a_line_for_each_bearer(cli):
    status, out, _ = cli("link", "Georgia")
    assert (status, [line.split(",")[0] for line in out.splitlines()[:2]]) == (
        0,
        ["Georgia (Q230)", "Georgia (Q1428)"],
    )
    status, out, _ = cli("link", "Frankenstien", "--exact")
    assert (status, out.splitlines()[:2]) == (
        1,
        ['No item is named "Frankenstien".', "  Near names: Frankenstein"],
    )


def test_lookup_prints_as_ask_does(cli):
    question = "What countries border Germany?"
    looked_up = cli("lookup", "Germany", "shares border with")
    assert looked_up[1].splitlines()[:9] == cli("ask", question, "--policy", "full")[1].splitlines()[:9]
    status, out, _ = cli("lookup", "Jaws", "directr")
    assert status == 1
    assert out.startswith("Declined (no_relation)") and out.endswith('Did you mean "director" (P57)?\n')
    assert len(out.splitlines()) == 1


def test_describe_prints_the_item_and_its_statements(cli):
    status, out, _ = cli("describe", "Douglas", "Adams")
    assert (status, out.split(",")[0]) == (0, "Douglas Adams (Q42)")
    assert "  date of birth (P569): 11 March 1952" in out.splitlines()
    assert cli("describe", "Georgia")[0] == 1


@pytest.mark.parametrize("call", CALLS)
def test_json_is_the_librarys_result(cli, call):
    result = getattr(Reader(), call[0])(*call[1:])
    assert json.loads(cli(*call, "--json")[1]) == result.to_dict()


@pytest.mark.parametrize("call", CALLS)
def test_an_outage_is_an_error(cli, monkeypatch, call):
    def down(self, spans):
        raise SourceUnavailable("It is down.")

    monkeypatch.setattr(MemorySource, "names", down)
    status, out, err = cli(*call, "--json")
    assert (status, json.loads(out)["status"], err) == (3, "error", "onefact: It is down.\n")


@pytest.mark.parametrize("call", CALLS)
def test_a_terminal_obeys_nothing_in_a_name(cli, call):
    status, out, _ = cli(call[0], "Zo\x1b[2Jrg\x9b \udcff Qux", *call[2:])
    assert status == 1
    assert not {"\x1b", "\x9b"} & set(out)
