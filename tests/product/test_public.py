from pathlib import Path

import pytest

import onefact
from tests.product.surface import commands, public_lines


def test_the_public_names_and_options_are_the_pinned_ones():
    """Users rely on every pinned name. Add to public.txt (see surface.py), but never take from it."""
    assert list(public_lines()) == Path(__file__).with_name("public.txt").read_text().splitlines()


def test_lazy_names_behave_like_others():
    assert set(onefact.__all__) <= set(dir(onefact))
    with pytest.raises(AttributeError, match="Source"):
        onefact.Source  # noqa: B018


def test_results_keep_their_json_fields():
    shared = {"question", "status", "answer", "answer_id", "records", "reason", "detail"}
    answer, decline = onefact.Reader().ask_many(["Who directed Jaws?", "Who is my father?"])
    assert answer.to_dict().keys() >= shared | {"source", "rivals", "corrections"}
    assert decline.to_dict().keys() >= shared | {"suggestions"}
    assert onefact.Failure(question="Who?", detail="Down.").to_dict().keys() >= shared


@pytest.mark.parametrize("name", commands())
def test_every_command_has_help(cli, name):
    status, out, _ = cli(*name.split()[1:], "--help")
    assert status == 0
    assert f"Usage: {name}" in " ".join(out.split())
