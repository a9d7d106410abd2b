"""What only a real process shows: pipes, signals, encodings and imports."""

import json
import os
import signal
import subprocess
import sys
import time
from importlib.metadata import version
from pathlib import Path

import pytest

ONEFACT = [sys.executable, "-m", "onefact"]
PATIENCE = 120


def run(*arguments, stdout=subprocess.PIPE, **variables):
    environment = os.environ | {"PYTHONUNBUFFERED": ""} | variables
    return subprocess.run(
        [*ONEFACT, *arguments], stdout=stdout, stderr=subprocess.PIPE, env=environment, timeout=PATIENCE
    )


def modules_after(program):
    done = subprocess.run(
        [sys.executable, "-c", f"{program}\nimport sys; print(*sys.modules)"], capture_output=True, check=True
    )
    return set(done.stdout.decode().split())


def test_version(cli):
    assert cli("--version") == (0, f"onefact {version('onefact')}\n", "")


@pytest.mark.parametrize("arguments", [["ask", "Who directed Jaws?"], ["ask", "--help"], ["answer", "q.txt"]])
def test_a_closed_pipe_ends_quietly(arguments, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("q.txt").write_text("Who directed Jaws?\n")
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as closed:
        done = run(*arguments, stdout=closed)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_gets_one_line():
    with Path("/dev/full").open("wb") as full:
        done = run("ask", "Who directed Jaws?", stdout=full)
    assert (done.returncode, done.stderr) == (2, b"onefact: No space left on device\n")


def test_a_terminal_that_is_not_utf8_still_gets_the_answer():
    question = "What is the currency of Poland?"
    assert run("ask", question, PYTHONIOENCODING="cp1252").stdout.startswith(rb"z\u0142oty")
    assert json.loads(run("ask", question, "--json", PYTHONIOENCODING="ascii").stdout)["answer"] == "złoty"


def test_ctrl_c_stops_the_workers_quietly(tmp_path):
    (tmp_path / "q.txt").write_text("Who directed Jaws?\n" * 100_000)
    with subprocess.Popen(
        [*ONEFACT, "answer", tmp_path / "q.txt", "--jobs", "2"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as process:
        process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)
        _, err = process.communicate(timeout=PATIENCE)
    assert process.returncode == 130
    assert b"Traceback" not in err


def test_a_killed_run_resumes_and_leaves_nothing_behind(cli, tmp_path):
    questions, output = tmp_path / "q.txt", tmp_path / "out.jsonl"
    questions.write_text("Who directed Jaws?\n" * 100_000)
    with subprocess.Popen([*ONEFACT, "answer", questions, "-o", output]) as process:
        while len(list(tmp_path.glob("*/*.chunk"))) < 2 and process.poll() is None:
            time.sleep(0.02)
        process.kill()
    assert not output.exists()

    status, _, err = cli("answer", questions, "-o", output, "--limit", 600)
    assert status == 0
    assert "512 from an earlier run" in err
    assert [json.loads(line)["answer_id"] for line in output.read_text().splitlines()] == ["Q8877"] * 600
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out.jsonl", "q.txt"]


def test_the_library_loads_no_command_network_or_datasets_code():
    loaded = modules_after("import onefact; onefact.Reader().ask('Who directed Jaws?'); onefact.Fallback")
    assert "onefact.reader" in loaded
    unwanted = {"onefact.cli", "typer", "rich", "SPARQLWrapper", "http.client", "datasets", "distributed"}
    assert not loaded & unwanted


def test_ask_loads_no_integration_and_no_batch_code():
    program = "from onefact.cli.app import _run; _run(['ask', 'Who directed Jaws?'])"
    unwanted = {
        "asyncio",
        "pydantic",
        "mcp",
        "onefact.integrations",
        "onefact.harness",
        "onefact.reader.direct",
    }
    assert modules_after(program) & {"Spielberg", *unwanted} == {"Spielberg"}


@pytest.mark.parametrize("question", ["Who directed Jaws?", "Who is my father?", " "])
def test_ask_with_no_flag_needs_no_parser_and_does_the_same(cli, monkeypatch, question):
    parsed = cli("ask", "--", question)
    monkeypatch.delattr("onefact.cli.app.build_app")
    assert cli("ask", question) == parsed


def test_the_auditors_load_no_reader():
    loaded = modules_after("import onefact.harness.audit.ask_rate, onefact.harness.audit.query_bank")
    assert not loaded & {"onefact.reader", "onefact.linking", "onefact.sources"}
