import json
import shutil

import pytest

from onefact.harness.audit import audit_query_bank
from onefact.support.errors import InputError


@pytest.fixture
def halves(tmp_path, examples):
    """The example bank as two files that share two rows, in a folder with the frame."""
    header, *rows = (examples / "bank.csv").read_text("utf-8").splitlines(keepends=True)
    (folder := tmp_path / "bank").mkdir()
    (folder / "a.csv").write_text("".join([header, *rows[:7]]), "utf-8")
    (folder / "b.csv").write_text("".join([header, *rows[5:]]), "utf-8")
    shutil.copy(examples / "frame.json", folder)
    return folder


@pytest.mark.parametrize("names", [["a.csv", "b.csv"], ["."]])
def test_several_inputs_give_the_report_of_the_whole_bank(cli, halves, examples, tmp_path, names):
    inputs = [word for name in names for word in ("--input", halves / name)]
    status, _, _ = cli("audit", "query-bank", "--frame", halves / "frame.json", *inputs, "--output", tmp_path)
    audit_query_bank(examples / "frame.json", examples / "bank.csv", output=tmp_path / "whole")
    assert status == 0
    assert (tmp_path / "query_report.json").read_bytes() == (
        tmp_path / "whole/query_report.json"
    ).read_bytes()
    assert [*json.loads((tmp_path / "run_manifest.json").read_text())["input_sha256"]] == [
        "frame",
        "bank",
        "bank_2",
    ]


def test_a_draft_takes_several_inputs(cli, halves, tmp_path, written):
    inputs = ("--input", halves / "a.csv", "--input", halves / "b.csv")
    assert cli("audit", "query-bank", "--init", *inputs, "--output", tmp_path / "out")[0] == 0
    assert len(written("bank.csv")) == 12


def test_one_id_on_different_rows_names_both_files(halves):
    (halves / "b.csv").write_text((halves / "a.csv").read_text("utf-8").replace("kettle", "urn", 1), "utf-8")
    with pytest.raises(InputError, match=r"b\.csv, line 2.*a different row in .*a\.csv, line 2"):
        audit_query_bank(halves / "frame.json", halves)


def test_an_empty_file_among_the_inputs_is_refused(halves):
    (halves / "c.csv").touch()
    with pytest.raises(InputError, match=r"c\.csv holds no queries"):
        audit_query_bank(halves / "frame.json", halves)
    with pytest.raises(InputError, match=r"c\.csv is empty"):
        audit_query_bank(halves / "frame.json", halves, decisions=halves / "c.csv")


def test_a_second_frame_is_refused_and_a_second_file_of_rulings_is_read(cli, halves, examples, tmp_path):
    command = (
        "audit",
        "query-bank",
        "--frame",
        halves / "frame.json",
        "--input",
        halves,
        "--output",
        tmp_path,
    )
    assert cli(*command, "--frame", examples / "frame.json")[::2] == (
        2,
        "onefact: --frame takes one value. Give it once.\n",
    )
    first, *others = [line.split(",")[0] for line in (halves / "a.csv").read_text("utf-8").splitlines()[1:4]]
    for other in others:
        (tmp_path / other).write_text(f"query_id_a,query_id_b,decision\n{first},{other},distinct\n")
    _, out, _ = cli(*command, "--decisions", tmp_path / others[0], "--decisions", tmp_path / others[1])
    assert "Rulings: 2." in out
