import json

import pytest

from onefact.harness.audit import audit_query_bank
from onefact.support.errors import InputError

DECLARED = ("--set", "provenance=naturalistic", "--set", "split=development")


@pytest.fixture
def draft(cli, tmp_path):
    (tmp_path / "q.tsv").write_text("Prompt\tkind\tclicks\nquiet kettle\tfind\t3\nstuck lid\t\t5\n")

    def run(*options, table=tmp_path / "q.tsv"):
        return cli("audit", "query-bank", "--init", "--input", table, "--output", tmp_path / "out", *options)

    return run


def audit_draft(tmp_path):
    return audit_query_bank(tmp_path / "out" / "frame.json", tmp_path / "out" / "bank.csv")


def test_a_draft_invents_nothing_and_cannot_pass_as_it_is(draft, tmp_path, written):
    status, out, _ = draft("--column", "intent_stratum=kind")
    assert status == 0
    assert "empty cells under provenance, split, is_synthetic" in out
    assert [",".join(row.values()) for row in written("bank.csv")] == [
        "q1,quiet kettle,find,unclassified,und,,,,3",
        "q2,stuck lid,unclassified,unclassified,und,,,,5",
    ]
    frame = json.loads((tmp_path / "out" / "frame.json").read_text())
    assert (frame["allocation"], frame["strata"]["provenance"], frame["strata"]["split"]) == ({}, [], [])
    with pytest.raises(InputError, match="provenance is empty"):
        audit_draft(tmp_path)


def test_the_report_says_that_the_frame_came_after_the_bank(draft, tmp_path):
    draft(*DECLARED)
    report = audit_draft(tmp_path)
    assert report.frame_written_after_bank
    assert [warning.code for warning in report.warnings[:2]] == [
        "frame_written_after_bank",
        "frame_incomplete",
    ]


def test_a_draft_never_replaces_an_earlier_one(draft):
    draft()
    status, _, err = draft()
    assert status == 2
    assert "already exists" in err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--set", "provenance"), "NAME=VALUE"),
        (("--set", "query_text=a"), "cannot fill 'query_text'"),
        (("--set", "provenance=scraped"), "Choose from naturalistic"),
        (("--column", "split=fold"), "no column named 'fold'"),
        (("--frame", "frame.json"), "Leave out --frame"),
    ],
)
def test_a_bad_option_writes_nothing(draft, tmp_path, options, message):
    status, _, err = draft(*options)
    assert (status, (tmp_path / "out").exists()) == (2, False)
    assert message in err


@pytest.mark.parametrize(("name", "count"), [("wands-query.csv", 480), ("ai-product-bench.csv", 132)])
def test_real_banks(draft, shared, tmp_path, name, count):
    draft(*DECLARED, table=shared / "banks" / name)
    report = audit_draft(tmp_path)
    assert report.accepted_count + report.excluded_count == count
    assert not any(exclusion.reason == "leading_wording" for exclusion in report.exclusions)
