"""The shared facts behind a real Oxigraph, and a fault server in front of it."""

from contextlib import ExitStack, closing

import pytest

from onefact.sources.live import open_live, opening
from onefact.sources.live.turns import Clock
from tests.live import oxigraph, world
from tests.live.fault_server import FaultServer
from tests.live.rdf import write_turtle


def serve(folder, facts, layout="service"):
    sitelinks = {key: item.sitelinks for key, item in facts.items.items()}
    with (folder / "world.ttl").open("w", encoding="utf-8") as file:
        write_turtle([*world.entities(facts), *world.WIKIDATA_ONLY], file, layout=layout, sitelinks=sitelinks)
    oxigraph.load(folder / "oxigraph", folder / "world.ttl")
    return oxigraph.serving(folder / "oxigraph")


@pytest.fixture(scope="session")
def endpoint(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("service"), world.facts()) as address:
        yield address


@pytest.fixture(scope="session")
def dump_endpoint(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("dump"), world.facts(), "dump") as address:
        yield address


class FakeClock:
    def __init__(self):
        self.time = 0.0
        self.sleeps = []
        self.clock = Clock(self.now, self.sleep)

    def now(self):
        return self.time

    def sleep(self, seconds):
        self.sleeps.append(seconds)
        self.time += seconds


@pytest.fixture
def clock(monkeypatch):
    fake = FakeClock()
    monkeypatch.setattr(opening, "CLOCK", fake.clock)
    monkeypatch.setattr(opening, "_public_turns", {})
    return fake


@pytest.fixture
def server(endpoint, clock):
    with FaultServer(endpoint) as running:
        yield running


@pytest.fixture
def live(server, tmp_path):
    """Opens sources that share a cache and read through the fault server."""
    with ExitStack() as stack:

        def open_source(**options):
            options = {"endpoint": server.address, "cache_dir": tmp_path / "cache"} | options
            return stack.enter_context(closing(open_live(**options)))

        yield open_source
