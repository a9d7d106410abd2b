import os
import socket
import sys
from contextlib import closing
from itertools import count, islice

import pytest

from onefact.sources.store import build_store
from onefact.support import cluster as cluster_module
from onefact.support.errors import InputError, OnefactError
from onefact.support.parallel import ordered_map
from tests.store.dumps import villages, write_dump

LOCAL = {
    "host": "127.0.0.1",
    "dashboard_address": None,
    "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
}


@pytest.fixture(scope="module")
def scheduler():
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **LOCAL) as cluster:
        yield cluster.scheduler_address


@pytest.fixture(params=["inline", "processes", "dask"])
def where(request):
    if request.param == "dask":
        return {"scheduler": request.getfixturevalue("scheduler")}
    return {"jobs": 1 if request.param == "inline" else 2}


def test_results_come_in_order_and_lazily(where):
    numbers = count()
    with closing(ordered_map(str, numbers, **where)) as results:
        assert list(islice(results, 20)) == [str(n) for n in range(20)]
    assert next(numbers) <= 25


def test_errors_come_after_the_results_before_them(where):
    def chunks():
        yield from "123"
        raise InputError("unreadable")

    for failing, message in ((chunks(), "unreadable"), ("123x5", "invalid literal")):
        seen = []
        with pytest.raises(ValueError, match=message):
            seen.extend(ordered_map(int, failing, **where))
        assert seen == [1, 2, 3]


def test_a_build_is_the_same_byte_for_byte_wherever_it_runs(tmp_path, where):
    dump = write_dump(tmp_path / "dump.json", villages(100))
    build_store(dump, tmp_path / "here.db")
    build_store(dump, tmp_path / "there.db", chunk_bytes=2000, **where)
    assert (tmp_path / "here.db").read_bytes() == (tmp_path / "there.db").read_bytes()


def test_the_build_command_runs_its_chunks_on_the_cluster(tmp_path, cli, scheduler):
    from distributed import Client, get_task_stream

    dump = write_dump(tmp_path / "dump.json", villages(3))
    with Client(scheduler) as client, get_task_stream(client) as tasks:
        assert cli("store", "build", dump, "-o", tmp_path / "store.db", "--scheduler", scheduler)[0] == 0
    assert len(tasks.data) == 1


def test_a_worker_that_dies_is_reported():
    with pytest.raises(OnefactError, match="worker process died"):
        list(ordered_map(os._exit, [1, 1], jobs=2))


def test_a_scheduler_that_does_not_answer(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster_module, "CONNECT_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="Cannot reach Dask"):
            list(ordered_map(str, [1], scheduler=f"tcp://127.0.0.1:{deaf.getsockname()[1]}"))


@pytest.mark.parametrize("address", ["bogus://address", "tcp://127.0.0.1:port"])
def test_a_malformed_address(address):
    pytest.importorskip("distributed")
    with pytest.raises(InputError, match="Cannot reach Dask"):
        list(ordered_map(str, [1], scheduler=address))


def test_a_scheduler_without_workers(monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr(cluster_module, "WORKER_WAIT_SECONDS", 0.3)
    with (
        distributed.LocalCluster(n_workers=0, **LOCAL) as idle,
        pytest.raises(InputError, match="no workers"),
    ):
        list(ordered_map(str, [1], scheduler=idle.scheduler_address))


def test_without_dask_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=r"onefact\[dask\]"):
        list(ordered_map(str, [1], scheduler="unused"))
