import json
import os
import shutil
from pathlib import Path

import pytest

import onefact
from onefact.harness import documents
from tests.harness import world

SEAL = "seal first quiz.jsonl --store world.db"


def test_sealing_asks_nothing_and_hashes_every_input(project, done):
    done(f"{SEAL} --policy strict --policy checked --reader system:answer")
    seal = json.loads(Path("manifests/first/seal.json").read_text())
    assert not Path("asked.log").exists()
    assert seal["systems"] == ["strict", "checked", "system:answer"]
    inputs = {
        "reader",
        "harness",
        "allowlist",
        "scorer",
        "rule",
        "questions",
        "store",
        "system system:answer",
    }
    assert seal["hashes"].keys() == inputs
    assert list(seal["files"]["system system:answer"]) == ["system.py", "system_data.py"]
    package = Path(onefact.__file__).parent
    data = {path.relative_to(package).as_posix() for path in package.glob("**/*.toml")}
    data = {name for name in data if not name.startswith(("harness/", "integrations/"))}
    assert data
    assert data | {"text.py", "reader/api.py"} <= seal["files"]["reader"].keys()
    assert {"onefact", "python", "rapidfuzz"} <= seal["versions"].keys()


def test_neither_manifest_nor_output_holds_a_question_a_gold_or_a_full_path(project, cli, tmp_path):
    store = shutil.move("world.db", tmp_path / "far.db")
    world.write_rows(
        "said.jsonl", [{"id": "d", "status": "declined", "reason": "my aunt is unknown", "detail": "aunt"}]
    )
    shown = [
        cli(
            "seal",
            "first",
            project / "quiz.jsonl",
            "--store",
            store,
            "--policy",
            "strict",
            "--predictions",
            "said.jsonl",
        ),
        cli("run", "first"),
        cli("verify", "first", "--questions", "quiz.jsonl", "--store", store, "--json"),
    ]
    assert [status for status, _, _ in shown] == [0, 0, 0]
    kept = "".join(path.read_text() for path in world.files_in("manifests"))
    assert "Ines Okoro" in kept
    assert [word for word in world.SECRETS if word in kept + repr(shown)] == []
    assert [word for word in (str(tmp_path), "../..", "detail") if word in kept] == []


@pytest.mark.parametrize(
    ("path", "old", "new", "named"),
    [
        ("quiz.jsonl", "marzipan", "marzipam", "the questions"),
        ("quiz.jsonl", "zedoary", "zedoarx", "the questions"),
        ("world.db", "Ines Okoro", "Inez Okoro", "the store"),
        ("mine.toml", "P35", "P37", "the allowlist"),
        ("said.jsonl", "Okoro", "Okora", "the system said.jsonl"),
        ("core.jsonl", "Okoro", "Okora", "the core"),
        ("system.py", "notes", "noted", "(system.py)"),
        ("system_data.py", "Okoro", "Okora", "(system_data.py)"),
        ("my_scorer.py", "==", "!=", "the scorer"),
        ("my_rule.py", "==", "!=", "the rule"),
        ("manifests/first/seal.json", "0.95", "0.15", "seal.json was changed"),
    ],
)
def test_run_refuses_one_changed_byte(path, old, new, named, project, done, refused):
    Path("mine.toml").write_text(world.ALLOWLIST)
    world.write_predictions("core.jsonl", world.QUIZ[:1])
    for name in ("my_scorer.py", "my_rule.py"):
        Path(name).write_text("def judge(attempt):\n    return attempt.answer == attempt.answer\n")
    done(
        f"{SEAL} --policy strict --allowlist mine.toml --reader system:answer --predictions said.jsonl "
        "--core core.jsonl --scorer my_scorer:judge --rule my_rule:judge"
    )
    original = Path(path).read_bytes()
    world.replace_in(path, old, new)
    assert named in refused("run first", 1)
    assert "started" not in done("ledger show")
    Path(path).write_bytes(original)
    assert "Measured" in done("run first")


def test_an_installed_copy_with_other_line_ends_runs_until_a_byte_of_it_changes(project, done, tmp_path):
    package = tmp_path / "installed" / "onefact"
    shutil.copytree(Path(onefact.__file__).parent, package, ignore=shutil.ignore_patterns("__pycache__"))
    done(SEAL)
    for path in world.files_in(package):
        if b"\0" not in (content := path.read_bytes()):  # As git does, leave binary files alone.
            path.write_bytes(content.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))

    def run():
        return world.finish(world.start("run", "first", env=os.environ | {"PYTHONPATH": str(package.parent)}))

    data = sorted(package.glob("reader/**/*.toml"))[0].relative_to(package).as_posix()
    names = [
        "reader/api.py",
        data,
        "harness/scoring/equivalent_v1/dates.py",
        "harness/scoring/adjudicate_v1.py",
    ]
    originals = {name: (package / name).read_bytes() for name in names}
    for name, content in originals.items():
        (package / name).write_bytes(content + b"#")
    status, _, err = run()
    assert status == 1
    assert [name for name in [*names, "the scorer", "the rule"] if name not in err] == []
    for name, content in originals.items():
        (package / name).write_bytes(content)
    assert run()[0] == 0


def test_the_same_rows_in_another_file_and_a_rebuilt_store_still_run(project, done):
    done("seal first quiz.jsonl --predictions said.jsonl --store world.db")
    Path("quiz.csv").write_text(
        "id,question,answers\r\n" + "".join(",".join(row[:3]) + "\r\n" for row in world.QUIZ)
    )
    world.write_store("rebuilt.db", dict(reversed(world.ITEMS.items())))
    assert "Measured" in done("run first --questions quiz.csv --store rebuilt.db")


def test_a_clone_finds_nearby_files_and_is_told_of_far_ones(project, done, refused, tmp_path, monkeypatch):
    store = shutil.move("world.db", tmp_path / "far.db")
    done(f"seal first quiz.jsonl --predictions said.jsonl --store {store}")
    monkeypatch.chdir(shutil.move(project, project.with_name("clone")))
    assert "Cannot find far.db, which first sealed. Give it with --store." in refused("run first")
    monkeypatch.setenv("ONEFACT_STORE", str(store))
    assert "Measured" in done("run first")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("seal first quiz.jsonl", "--starter"),
        (f"{SEAL} --starter", "do not go together"),
        (f"{SEAL} --bar 95", "such as 0.95"),
        (f"{SEAL} --bar nan", "such as 0.95"),
        (f"{SEAL} --policy strict --policy strict", "Give it once"),
        (f"{SEAL} --policy bold", "bold"),
        (f"{SEAL} --reuse nothing", "no run of that name"),
        ("seal ../up quiz.jsonl --starter", "cannot name a seal"),
        ("seal Ledger quiz.jsonl --starter", "cannot name a seal"),
        ("seal first - --starter", "cannot be piped in"),
        ("seal first quiz.jsonl --live --offline --endpoint http://127.0.0.1:9/", "asked before"),
        ("run first", "has no seal named 'first'"),
        ("report", "has no seals"),
    ],
)
def test_a_refusal_writes_nothing(line, message, project, refused):
    assert message in refused(line)
    assert not Path("manifests").exists()


def test_a_name_is_sealed_once(project, done, refused):
    done("seal first quiz.jsonl --starter")
    assert "already has a seal" in refused(SEAL)
    assert "sealed, not run" in done("verify first")


@pytest.mark.parametrize("failing", ["seal.json", "entries.jsonl"])
def test_a_full_disk_leaves_no_half_seal(failing, project, done, refused, monkeypatch):
    def write(path, content, real=documents.write_atomic):
        if path.name == failing:
            raise OSError(28, "No space left on device")
        real(path, content)

    with monkeypatch.context() as patch:
        patch.setattr(documents, "write_atomic", write)
        patch.setattr("onefact.harness.ledger.book.write_atomic", write)
        assert "No space left" in refused("seal first quiz.jsonl --predictions said.jsonl")
    assert not list(Path("manifests").glob("*first*"))
    done("seal first quiz.jsonl --predictions said.jsonl")
