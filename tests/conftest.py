import os
import signal
from pathlib import Path
from uuid import uuid4

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"


def pytest_configure():
    # A job started in the background ignores SIGINT, and would hand that down to the tests of Ctrl-C.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def shared():
    if not (SHARED / "wikidata").is_dir():
        pytest.skip("needs the shared data in ../shared")
    return SHARED


@pytest.fixture
def encoder(monkeypatch):
    """The folder of the `likely` policy's encoder. No test downloads it."""
    folder = Path(os.environ.get("ONEFACT_ENCODER") or Path(__file__).parents[1] / "build/encoder")
    if not (folder / "tokenizer.json").exists():
        pytest.skip("needs the encoder: run `make encoder`")
    monkeypatch.setenv("ONEFACT_ENCODER", str(folder.absolute()))
    return folder


@pytest.fixture(autouse=True)
def no_user_defaults(monkeypatch, tmp_path_factory):
    for name in ("ONEFACT_STORE", "ONEFACT_CONTACT"):
        monkeypatch.delenv(name, raising=False)
    home = tmp_path_factory.getbasetemp() / "home" / uuid4().hex
    monkeypatch.setenv("XDG_STATE_HOME", str(home / "state"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(home / "cache"))


@pytest.fixture
def cli(capsys):
    """Runs the command in this process, and gives its exit status, stdout and stderr."""
    from onefact.cli import main

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([os.fspath(a) if isinstance(a, Path) else str(a) for a in arguments])
        return stop.value.code or 0, *capsys.readouterr()

    return run


@pytest.fixture(scope="session")
def extract_store(shared, tmp_path_factory):
    """The path of the extract's store. ONEFACT_TEST_STORE names a ready one, which saves building it."""
    if ready := os.environ.get("ONEFACT_TEST_STORE"):
        return Path(ready)
    from onefact.sources.store import build_store

    path = tmp_path_factory.mktemp("extract") / "extract.db"
    dump, prominence = shared / "wikidata/extract.json.gz", shared / "wikidata/sitelinks.csv.gz"
    build_store(dump, path, prominence=prominence, jobs=2)
    return path
