"""The shared facts behind real engines, and a fault server in front of Oxigraph."""

import json
import os
from contextlib import ExitStack, closing

import pytest

from onefact.sources.live import open_live, opening
from onefact.sources.live.turns import Clock
from onefact.sources.store import build_store
from tests.live import engines, world
from tests.live.fault_server import FaultServer
from tests.live.rdf import write_turtle

OWN_ENDPOINT = os.environ.get("ONEFACT_TEST_ENDPOINT")
"""Another engine to hold to the contract. Load it with the world.ttl that `serve` writes."""
ENDPOINTS = ["endpoint", "dump_endpoint", "virtuoso_endpoint", *["own_endpoint"] * bool(OWN_ENDPOINT)]


def serve(folder, facts, layout="service", engine="oxigraph", **settings):
    if engine == "virtuoso" and not engines.VIRTUOSO:
        pytest.skip("needs Virtuoso: apt-get install virtuoso-opensource-7-bin")
    sitelinks = {key: item.sitelinks for key, item in facts.items.items()}
    with (folder / "world.ttl").open("w", encoding="utf-8") as file:
        entities = [*world.entities(facts), *world.WIKIDATA_ONLY, world.MERGED]
        write_turtle(entities, file, layout=layout, sitelinks=sitelinks)
    return getattr(engines, engine)(folder / engine, folder / "world.ttl", **settings)


@pytest.fixture(scope="session")
def endpoint(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("service"), world.facts()) as address:
        yield address


@pytest.fixture(scope="session")
def dump_endpoint(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("dump"), world.facts(), "dump") as address:
        yield address


@pytest.fixture(scope="session")
def virtuoso_endpoint(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("virtuoso"), world.facts(), engine="virtuoso") as address:
        yield address


@pytest.fixture(scope="session")
def own_endpoint():
    return OWN_ENDPOINT


@pytest.fixture(scope="session")
def store(tmp_path_factory):
    folder, facts = tmp_path_factory.mktemp("store"), world.facts()
    entities = [*world.entities(facts), *world.WIKIDATA_ONLY]
    (folder / "dump.jsonl").write_text("\n".join(map(json.dumps, entities)))
    counts = (f"{key},{item.sitelinks}" for key, item in facts.items.items())
    (folder / "sitelinks.csv").write_text("\n".join(["item,sitelinks", *counts]))
    build_store(folder / "dump.jsonl", folder / "world.db", prominence=folder / "sitelinks.csv")
    return folder / "world.db"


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
