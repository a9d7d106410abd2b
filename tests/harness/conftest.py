import json
import shutil
import sys

import pytest

from tests.harness import world


@pytest.fixture(scope="session")
def world_store(tmp_path_factory):
    return world.write_store(tmp_path_factory.mktemp("world") / "world.db")


@pytest.fixture
def project(tmp_path, monkeypatch, world_store):
    """A user's folder, as the current one, with quiz.jsonl, said.jsonl, world.db and system.py."""
    folder = tmp_path / "home" / "project"
    folder.mkdir(parents=True)
    monkeypatch.chdir(folder)
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    shutil.copy(world_store, folder / "world.db")
    world.write_quiz("quiz.jsonl")
    world.write_predictions("said.jsonl")
    world.write_system(folder)
    yield folder
    for name, module in list(sys.modules.items()):
        if str(vars(module).get("__file__")).startswith(str(tmp_path)):
            del sys.modules[name]


@pytest.fixture
def done(cli):
    """Runs a command that must succeed, and gives its stdout."""

    def run(line):
        status, out, err = cli(*line.split())
        assert status == 0, err or out
        return out

    return run


@pytest.fixture
def refused(cli):
    """Runs a command that must end with this status, and gives its stderr."""

    def run(line, status=2):
        found, out, err = cli(*line.split())
        assert found == status, err or out
        return err

    return run


@pytest.fixture
def first_run(project, done):
    done("seal first quiz.jsonl --predictions said.jsonl --store world.db --bar 0.95")
    done("run first")
    return project / "manifests" / "first"


@pytest.fixture
def scored(project, cli):
    """Scores predictions on questions, each given as rows, and gives the JSON of `eval`."""

    def run(questions, predictions, options=""):
        world.write_rows(
            "set.jsonl", [{"id": n, "question": f"Question {n}?", **row} for n, row in enumerate(questions)]
        )
        world.write_rows("said.jsonl", [{"id": n, **row} for n, row in enumerate(predictions)])
        status, out, err = cli(*f"eval set.jsonl --predictions said.jsonl --json {options}".split())
        assert status == 0, err
        report = json.loads(out)
        return report | {"notes": [note for note in report["notes"] if not note.startswith("The ledger")]}

    return run
