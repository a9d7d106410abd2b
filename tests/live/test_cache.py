import pickle
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest
from diskcache.core import MODE_PICKLE, MODE_TEXT

from onefact.sources import Edge
from onefact.sources.live.cache import EXPIRY_DAYS, Cache, cache_folder, cache_size
from onefact.sources.unsaved import NotSaved
from onefact.support.errors import InputError
from tests.live.world import read_everything, span


@pytest.fixture
def database(tmp_path):
    return cache_folder(tmp_path / "cache") / "cache.db"


def tamper(database, change, *values):
    with closing(sqlite3.connect(database)) as connection, connection:
        assert connection.execute(f"UPDATE Cache SET {change}", values).rowcount


def test_warm_and_offline_replies_equal_cold_ones_with_no_request(live):
    cold, warm = read_everything(live()), live()
    assert read_everything(warm) == read_everything(live(offline=True)) == cold
    assert warm.requests == 0


def test_a_reply_serves_whatever_batch_asks_next(live, server):
    live().names([span("Jaws"), span("Zzyzx"), span("Belgium")])
    live().describe(["Q239"])
    assert live(offline=True).names([span("Zzyzx"), span("Jaws")]).keys() == {span("Jaws")}
    assert "Q46" in live(offline=True).describe(["Q31"])
    live().names([span("Jaws"), span("Brussels")])
    assert "Jaws" not in server.received[-1].query


@pytest.mark.parametrize("call", [("describe", ["Q31"]), ("statements", [Edge("Q31", "P36")])])
def test_offline_a_miss_is_an_error(live, server, call):
    with pytest.raises(NotSaved, match="without --offline"):
        getattr(live(offline=True), call[0])(call[1])
    assert not server.received


def test_another_endpoint_has_its_own_replies(live, endpoint):
    live().properties(["P9"])
    with pytest.raises(NotSaved):
        live(endpoint=endpoint, offline=True).properties(["P9"])


@pytest.mark.parametrize(("days", "requests"), [(EXPIRY_DAYS - 0.1, 1), (EXPIRY_DAYS + 0.1, 2)])
def test_replies_expire(live, monkeypatch, days, requests):
    source, later = live(), time.time() + days * 86400
    source.properties(["P9"])
    monkeypatch.setattr(time, "time", lambda: later)
    source.properties(["P9"])
    assert source.requests == requests


def test_offline_an_expired_reply_is_called_so(live, monkeypatch):
    live().properties(["P9"])
    later = time.time() + (EXPIRY_DAYS + 1) * 86400
    monkeypatch.setattr(time, "time", lambda: later)
    with pytest.raises(NotSaved, match="has expired"):
        live(offline=True).properties(["P9"])


def test_offline_the_cache_of_an_earlier_release_is_called_so(live, database):
    live().properties(["P9"])
    with pytest.raises(NotSaved, match="lacks a reply"):
        live(offline=True).properties(["P8"])
    tamper(database, "tag = NULL, key = 'of another form'")
    with pytest.raises(NotSaved, match="another release"):
        live(offline=True).properties(["P9"])


def test_a_write_drops_the_replies_that_have_expired(live, monkeypatch, database):
    source, later = live(), time.time() + (EXPIRY_DAYS + 1) * 86400
    source.properties(["P9"])
    monkeypatch.setattr(time, "time", lambda: later)
    source.properties(["P8"])
    with closing(sqlite3.connect(database)) as connection:
        assert connection.execute("SELECT count(*) FROM Cache").fetchone() == (1,)


class Planted:
    def __init__(self, marker):
        self.marker = marker

    def __reduce__(self):
        return Path.touch, (self.marker,)


def test_a_pickled_row_is_never_loaded(live, database, tmp_path, cli):
    right, planted = live().properties(["P9"]), pickle.dumps(Planted(tmp_path / "ran"))
    tamper(database, "mode = ?, value = ?", MODE_PICKLE, planted)
    assert live().properties(["P9"]) == right
    tamper(database, "raw = 0, key = ?", planted)
    for command in ("info", "clear"):
        assert cli("cache", command, "--cache-dir", tmp_path / "cache")[0] == 0
    assert not (tmp_path / "ran").exists()


def test_a_row_cannot_point_at_a_file(live, database, tmp_path):
    right, precious = live().properties(["P9"]), tmp_path / "precious"
    precious.write_text('["P9", "stolen", []]')
    tamper(database, "mode = ?, filename = ?, value = NULL", MODE_TEXT, str(precious))
    assert live().properties(["P9"]) == right
    assert precious.exists()


@pytest.mark.parametrize("garbage", ["{", '{"a": 1}', "[[[1]], true]", "[" * 5000], ids=lambda text: text[:9])
def test_a_garbled_row_is_fetched_again(live, database, garbage):
    right = read_everything(live())
    tamper(database, "value = ?", garbage)
    assert read_everything(live()) == right


def test_a_cache_that_cannot_be_written_costs_only_requests(live, monkeypatch, caplog, tmp_path):
    right = read_everything(live(cache_dir=tmp_path / "other"))

    def full(*arguments):
        raise sqlite3.OperationalError("database or disk is full")

    monkeypatch.setattr(Cache, "_write", full)
    assert read_everything(live()) == right
    assert caplog.text.count("disk is full") == 1


def test_processes_share_a_cache(tmp_path):
    script = (
        "import sys, pathlib; from onefact.sources.live.cache import Cache\n"
        "cache = Cache(pathlib.Path(sys.argv[1]))\n"
        "for n in range(100): cache.put(sys.argv[2], {f'{n} {m}': '1' for m in range(5)})"
    )
    writers = [subprocess.Popen([sys.executable, "-c", script, tmp_path, name]) for name in "abc"]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    assert cache_size(tmp_path)[0] == 1500


def test_info_and_clear(live, cli, tmp_path):
    source, flags = live(), ("--cache-dir", tmp_path / "cache")
    source.properties(["P9", "P8"])
    source.close()
    (tmp_path / "cache/notes.txt").touch()
    assert "Replies: 2\n" in cli("cache", "info", *flags)[1]
    assert cli("cache", "clear", *flags)[1].startswith("Removed 2 replies")
    assert "Replies: 0\n" in cli("cache", "info", *flags)[1]
    assert (tmp_path / "cache/notes.txt").exists()
    assert not any(b"nickname" in file.read_bytes() for file in tmp_path.rglob("cache.db*"))


def test_info_makes_no_cache(cli):
    assert str(cache_folder(None)) in cli("cache", "info")[1]
    assert not cache_folder(None).exists()


def test_a_damaged_cache_is_explained_and_can_be_cleared(live, cli, database, tmp_path):
    database.parent.mkdir(parents=True)
    database.write_text("not a database" * 100)
    with pytest.raises(InputError, match="onefact cache clear"):
        live()
    assert "damaged" in cli("cache", "clear", "--cache-dir", tmp_path / "cache")[1]
    assert "P9" in live().properties(["P9"])


def test_foreign_settings_are_explained(live, database):
    live().close()
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("INSERT INTO Settings VALUES ('disk_surprise', 1)")
    with pytest.raises(InputError, match="onefact cache clear"):
        live()


def test_a_file_is_no_cache_folder(live, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="--cache-dir"):
        live(cache_dir=tmp_path / "file")
