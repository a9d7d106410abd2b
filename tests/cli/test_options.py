import pickle
from pathlib import Path

import pytest

from onefact.cli.options import ReaderOptions


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--store", "a.db", "--live"], "--store and --live do not go together"),
        (["--live", "--record", "a", "--replay", "b"], "--record and --replay do not go together"),
        (["--endpoint", "http://127.0.0.1/"], "--endpoint goes with --live"),
        (["--contact", "me@example.org"], "--contact goes with --live"),
        (["--cache-dir", "cache"], "--cache-dir goes with --live"),
        (["--offline"], "--offline goes with --live"),
        (["--replay", "a"], "--replay goes with --live"),
        (["--policy", "bold"], "bold"),
        (["--store", "absent.db"], "absent.db"),
        (["--allowlist", "absent.toml"], "absent.toml"),
    ],
)
def test_bad_flags_get_one_line(cli, flags, message):
    status, out, err = cli("ask", "Who directed Jaws?", *flags)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_the_environment_gives_defaults_and_a_flag_wins(monkeypatch):
    monkeypatch.setenv("ONEFACT_STORE", "usual.db")
    monkeypatch.setenv("ONEFACT_CONTACT", "usual@example.org")
    assert ReaderOptions.from_flags() == ReaderOptions(store=Path("usual.db"))
    assert ReaderOptions.from_flags(store=Path("other.db")).store == Path("other.db")
    assert ReaderOptions.from_flags(live=True) == ReaderOptions(live=True, contact="usual@example.org")
    assert ReaderOptions.from_flags(live=True, contact="me@example.org").contact == "me@example.org"


def test_an_empty_variable_counts_as_unset(monkeypatch):
    monkeypatch.setenv("ONEFACT_STORE", "")
    assert ReaderOptions.from_flags().store is None


def test_options_can_be_sent_to_another_process():
    with pickle.loads(pickle.dumps(ReaderOptions(policy="checked"))).open() as reader:
        assert reader.ask("Who directed the 1975 film Jaws?").answer == "Steven Spielberg"
