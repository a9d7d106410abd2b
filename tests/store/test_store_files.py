import os
import random
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from multiprocessing import get_context
from pathlib import Path

import pytest

from onefact.model import Property, Quantity, Statement, Time
from onefact.sources import Edge, Span
from onefact.sources.store import build_store, check_store, open_store
from onefact.support.errors import InputError, OnefactError, SourceUnavailable
from tests.store.dumps import named, store_of, villages, write_dump

FORMAT_1 = Path(__file__).with_name("format-1.store")


def test_a_store_of_format_1_still_opens():
    source = open_store(FORMAT_1)
    assert check_store(FORMAT_1) == source.info.fingerprint
    assert source.properties(["P57"]) == {"P57": Property("P57", "director", ("directed by",))}
    assert named(source, "JAWS") == ["Q189505"]
    assert named(source, "St. Étienne") == ["Q42716"]
    assert source.similar_names("steven speilberg") == [Span("steven spielberg", "Steven Spielberg")]
    assert source.describe(["Q189505"])["Q11424"].label == "film"
    edges = [Edge("Q8877", "P57", inverse=True), Edge("Q189505", "P577"), Edge("Q189505", "P2047")]
    directed, released, lasts = (source.statements(edges)[edge].statements[0] for edge in edges)
    assert directed == Statement("Q189505", "P57", "Q8877", True, False, "Q189505$1", 5, moment=Time(1975))
    assert (released.value, lasts.value) == (Time(1975, 6, 20, 11), Quantity("124", "Q7727"))


def rewritten(sql):
    def change(path):
        with closing(sqlite3.connect(path)) as database:
            database.executescript(sql)

    return change


SPOILERS = {
    "There is no store": Path.unlink,
    "Cannot open the store": lambda path: (path.unlink(), path.mkdir()),
    "is cut off": lambda path: os.truncate(path, 9000),
    "is cut off, at": lambda path: os.truncate(path, path.stat().st_size - 1),
    "is not a onefact store": lambda path: path.write_bytes(b""),
    "not a onefact store": lambda path: path.write_text("item,sitelinks\n" * 50),
    "a onefact store. Make": rewritten("PRAGMA application_id = 0"),
    "has format 4": rewritten("PRAGMA user_version = 4"),
    "cannot be read": rewritten("DELETE FROM summary"),
}


@pytest.mark.parametrize("message", SPOILERS)
def test_a_bad_store_gives_one_clear_line(tmp_path, cli, message):
    store = tmp_path / "store.db"
    store.write_bytes(FORMAT_1.read_bytes())
    SPOILERS[message](store)
    status, _, errors = cli("store", "info", store)
    assert (status, len(errors.splitlines())) == (2, 1)
    assert message in errors


def test_a_changed_byte_fails_the_check_and_never_crashes_a_reader(tmp_path):
    whole, chance = FORMAT_1.read_bytes(), random.Random(1)
    for position in chance.sample([at for at, byte in enumerate(whole) if byte], 300):
        store = tmp_path / "store.db"
        store.write_bytes(
            whole[:position] + bytes([whole[position] ^ chance.randint(1, 255)]) + whole[position + 1 :]
        )
        with pytest.raises(InputError):
            check_store(store)
        with suppress(OnefactError), closing(open_store(store)) as source:
            source.properties(["P57"])
            named(source, "Jaws")
            source.similar_names("steven speilberg")
            source.describe(["Q189505"])
            source.statements([Edge("Q8877", "P57", inverse=True), Edge("Q189505", "P577")])


@pytest.mark.parametrize("name", ["what?mode=rw", "no #1", "100%41", "it's", "Kraków", ":memory:"])
def test_any_path(tmp_path, monkeypatch, name):
    (tmp_path / name).mkdir()
    monkeypatch.chdir(tmp_path / name)
    build_store(write_dump(tmp_path / "dump.json", villages(1)), name)
    assert named(open_store(name), "Village 1") == ["Q1"]
    assert [path.name for path in Path().iterdir()] == [name]


def test_threads_share_a_store(tmp_path):
    source = store_of(tmp_path, villages(500))

    def label(number):
        (item,) = named(source, f"Village {number}")
        return source.describe([item])[item].label

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(label, range(1, 501))) == [f"Village {n}" for n in range(1, 501)]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.parametrize("replaced", [False, True])
def test_a_forked_process_reads_the_same_store_or_says_why_not(tmp_path, replaced):
    source = store_of(tmp_path, villages(5))
    if replaced:
        store_of(tmp_path, villages(1))
    context = get_context("fork")
    replies = context.Queue()

    def child():
        try:
            replies.put(named(source, "Village 5"))
        except SourceUnavailable as error:
            replies.put("was replaced" in str(error))

    process = context.Process(target=child)
    process.start()
    assert replies.get(timeout=60) == (True if replaced else ["Q5"])
    process.join()
    assert named(source, "Village 5") == ["Q5"]


@pytest.mark.parametrize("count", [5, 6, 5000])
def test_a_store_that_is_overwritten_while_open_says_so(tmp_path, count):
    for name, size in (("open.db", 5), ("other.db", count)):
        build_store(write_dump(tmp_path / "dump.json", villages(size)), tmp_path / name)
    os.utime(tmp_path / "open.db", (0, 0))
    source = open_store(tmp_path / "open.db")
    assert named(source, "Village 1") == ["Q1"]
    shutil.copyfile(tmp_path / "other.db", tmp_path / "open.db")
    with pytest.raises(SourceUnavailable, match="overwritten while in use"):
        named(source, "Village 2")


def test_a_closed_store_is_unavailable():
    source = open_store(FORMAT_1)
    source.describe(["Q8877"])
    source.close()
    with pytest.raises(SourceUnavailable, match="closed"):
        source.describe(["Q8877"])
