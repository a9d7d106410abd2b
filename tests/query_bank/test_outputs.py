import hashlib
import json
import os
import subprocess
import sys

import pytest

from onefact.harness.audit import audit_query_bank
from onefact.support.errors import InputError


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_the_example_passes_and_every_row_is_accounted_for(cli, examples, tmp_path, written):
    inputs = ("--frame", examples / "frame.json", "--input", examples / "bank.csv")
    status, out, _ = cli("audit", "query-bank", *inputs, "--output", tmp_path / "out")
    files = contents(tmp_path / "out")
    report, manifest = json.loads(files["query_report.json"]), json.loads(files["run_manifest.json"])
    assert (status, out[:4], report["status"], report["excluded_count"], len(files)) == (
        0,
        "PASS",
        "PASS",
        2,
        6,
    )
    log = {row["query_id"]: row["reason"] for row in written("exclusion_log.csv")}
    assert log == {"q02": "near_duplicate", "q07": "leading_wording"}
    accepted = [row["query_id"] for row in written("accepted_query_bank.csv")]
    assert accepted == [id_ for n in range(1, 13) if (id_ := f"q{n:02}") not in log]
    assert (
        manifest["input_sha256"]["bank"] == hashlib.sha256((examples / "bank.csv").read_bytes()).hexdigest()
    )
    assert manifest["similarity_threshold"] == 0.8


def test_a_rerun_in_another_process_gives_the_same_bytes(examples, tmp_path):
    program = (
        "import sys; from onefact.harness.audit import audit_query_bank as audit;"
        "audit(*sys.argv[1:3], output=sys.argv[3], similarity_threshold=0.1);"
        "sys.exit('onefact.reader' in sys.modules)"
    )
    for seed in "12":
        command = [
            sys.executable,
            "-c",
            program,
            examples / "frame.json",
            examples / "bank.csv",
            tmp_path / seed,
        ]
        subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": seed}, check=True)
    assert contents(tmp_path / "1") == contents(tmp_path / "2")


def test_a_spreadsheets_copy_gives_the_same_results(examples, tmp_path):
    text = (examples / "bank.csv").read_text("utf-8").replace(",", ";").replace("true", "TRUE")
    saved = "Kettle queries;;\n\n" + text.replace("query_id", "Query ID") + ";;;\n"
    (tmp_path / "saved.csv").write_text(saved, "cp1252", newline="\r\n")
    audit_query_bank(examples / "frame.json", examples / "bank.csv", output=tmp_path / "a")
    audit_query_bank(examples / "frame.json", tmp_path / "saved.csv", output=tmp_path / "b")
    clean, other = contents(tmp_path / "a"), contents(tmp_path / "b")
    assert [name for name in clean if clean[name] != other[name]] == ["run_manifest.json"]


def test_formulas_stay_text_through_two_audits(audit, tmp_path, written):
    audit("=SUM(A1:A9) not working", ("-5 degrees", {"query_id": "@x"}))
    assert [(row["query_id"], row["query_text"]) for row in written("accepted_query_bank.csv")] == [
        ("1", "'=SUM(A1:A9) not working"),
        ("'@x", "'-5 degrees"),
    ]
    accepted = tmp_path / "out" / "accepted_query_bank.csv"
    audit_query_bank(tmp_path / "frame.json", accepted, output=tmp_path / "again")
    assert (tmp_path / "again" / accepted.name).read_bytes() == accepted.read_bytes()


def test_an_input_is_never_replaced(audit, tmp_path):
    audit("a", "a")
    with pytest.raises(InputError, match="would replace"):
        audit("a", "a", decisions=tmp_path / "out" / "duplicate_pairs.csv")


def test_a_failed_write_leaves_the_earlier_outputs_whole(audit, tmp_path):
    audit("a")
    (tmp_path / "out" / "run_manifest.json").unlink()
    before = contents(tmp_path / "out")
    (tmp_path / "out" / "run_manifest.json").mkdir()
    with pytest.raises(InputError, match="it is a folder"):
        audit("b", "c")
    (tmp_path / "out" / "run_manifest.json").rmdir()
    assert contents(tmp_path / "out") == before
