from pathlib import Path

import pytest

from onefact import Reader, SourceUnavailable
from onefact.sources.memory import MemorySource
from onefact.sources.store import build_store
from tests.live import world
from tests.live.conftest import serve
from tests.store.dumps import write_dump

FACTS = MemorySource.from_text(Path(__file__).with_name("world.toml").read_text(encoding="utf-8")).facts


@pytest.fixture(scope="session")
def store(tmp_path_factory):
    folder = tmp_path_factory.mktemp("world")
    write_dump(folder / "dump.json", list(world.entities(FACTS)))
    counts = "".join(f"{key},{item.sitelinks}\n" for key, item in FACTS.items.items())
    (folder / "sitelinks.csv").write_text(f"id,sitelinks\n{counts}")
    build_store(folder / "dump.json", folder / "world.db", prominence=folder / "sitelinks.csv")
    return folder / "world.db"


@pytest.fixture(scope="session")
def endpoint(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("endpoint"), FACTS) as address:
        yield address


@pytest.fixture(scope="module", params=["store", "live"])
def reader(request, tmp_path_factory):
    """A reader of world.toml, under the default policy."""
    if request.param == "store":
        opened = Reader.open(request.getfixturevalue("store"))
    else:
        opened = Reader.live(
            endpoint=request.getfixturevalue("endpoint"), cache_dir=tmp_path_factory.mktemp("cache")
        )
    with opened:
        yield opened


@pytest.fixture
def outage(monkeypatch):
    """The starter cannot be read."""

    def down(self, spans):
        raise SourceUnavailable("It is down.")

    monkeypatch.setattr(MemorySource, "names", down)
