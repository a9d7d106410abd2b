import os
import signal
import subprocess
import sys

import pytest

from onefact.sources.store import build, build_store, check_store
from onefact.support.errors import InputError
from tests.store.dumps import dump_text, entity, villages, write_dump

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")

ENTITIES = villages(200)
CHUNK_BYTES = 2000


@pytest.fixture
def dump(tmp_path):
    return write_dump(tmp_path / "dump.json", ENTITIES)


@pytest.fixture
def store(tmp_path):
    return tmp_path / "store.db"


def interrupt(dump, store, when, **options):
    def watch(progress):
        if when(progress):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        build_store(dump, store, chunk_bytes=CHUNK_BYTES, on_progress=watch, **options)


def nearly_read(progress):
    return int(progress.detail.split()[0]) > 150


def clean_build(dump):
    return build_store(dump, dump.with_name("clean.db")).summary


@pytest.mark.parametrize("step", ["Sorting items", "Indexing statements", "Finishing"])
def test_ctrl_c_spares_the_old_store_and_no_chunk_is_done_twice(dump, store, step, monkeypatch):
    old = build_store(write_dump(dump.with_name("old.json"), villages(1)), store).summary
    expected = clean_build(dump)
    interrupt(dump, store, lambda progress: progress.step == step)
    assert check_store(store) == old.fingerprint
    assert not list(store.parent.glob("*/*.partial"))
    monkeypatch.setattr(build, "stage_chunk", lambda chunk, **_: pytest.fail("a finished chunk was redone"))
    assert build_store(dump, store, chunk_bytes=CHUNK_BYTES).summary == expected
    assert not list(store.parent.glob("*.building"))


@pytest.mark.parametrize(
    "entities",
    [
        [entity("Q1", "Other"), *ENTITIES[1:]],
        [*ENTITIES[:50], entity("Q51", "Villago 51", P17="Q3"), *ENTITIES[51:]],
        ENTITIES[:30],
    ],
)
def test_resuming_with_another_dump_keeps_nothing_stale(dump, store, entities):
    interrupt(dump, store, nearly_read)
    write_dump(dump, entities)
    assert build_store(dump, store, chunk_bytes=CHUNK_BYTES).summary == clean_build(dump)


def test_resuming_without_the_flag_does_not_hide_a_skipped_line(dump, store):
    write_dump(dump, [*ENTITIES[:50], "oops", *ENTITIES[50:]])
    interrupt(dump, store, nearly_read, skip_malformed=True)
    with pytest.raises(InputError, match="Line 52"):
        build_store(dump, store, chunk_bytes=CHUNK_BYTES)


def test_damaged_work_is_redone(dump, store):
    interrupt(dump, store, nearly_read)
    (staged,) = store.parent.glob("*.building/*")
    staged.write_bytes(b"scrambled" * 1000)
    assert build_store(dump, store, chunk_bytes=CHUNK_BYTES).summary == clean_build(dump)


def test_a_second_build_of_the_same_store_is_refused(dump, store):
    def meddle(progress):
        with pytest.raises(InputError, match="Another build"):
            build_store(dump, store)

    assert build_store(dump, store, on_progress=meddle).summary == clean_build(dump)


@posix_only
def test_a_killed_build_resumes_and_its_workers_do_not_linger(dump, store):
    script = f"""
import os, sys
from onefact.sources.store import build_store
kill = lambda progress: int(progress.detail.split()[0]) > 100 and os.kill(os.getpid(), 9)
build_store(*sys.argv[1:], jobs=2, chunk_bytes={CHUNK_BYTES}, on_progress=kill)
"""
    # The workers share the output pipes, so this returns only once they have gone.
    killed = subprocess.run([sys.executable, "-c", script, dump, store], capture_output=True, timeout=120)
    assert killed.returncode == -signal.SIGKILL
    assert not store.exists()
    report = build_store(dump, store, chunk_bytes=CHUNK_BYTES)
    assert 100 < report.resumed_entities < 150
    assert report.summary == clean_build(dump)


@posix_only
def test_ctrl_c_at_a_terminal_prints_no_traceback(store):
    command = [sys.executable, "-m", "onefact", "store", "build", "-", "-o", store, "--jobs", "2"]
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, start_new_session=True, **pipes) as process:
        process.stdin.write(dump_text(ENTITIES).encode()[:-2] + (b" " * 100_000 + b"\n") * 200)
        os.killpg(process.pid, signal.SIGINT)
        errors = process.communicate(timeout=120)[1].decode()
    assert process.returncode == 130
    assert "Traceback" not in errors
    assert "Build again to resume" in errors
    assert not store.exists()


@posix_only
@pytest.mark.parametrize("room", [1000, 200_000])
def test_a_full_disk_gives_one_line_and_spares_the_old_store(dump, store, room):
    old = build_store(dump, store).summary
    write_dump(dump, villages(5000))
    limit = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))"
    script = f"from onefact.cli import main; {limit}; main()"
    command = [sys.executable, "-B", "-c", script, "store", "build", dump, "-o", store]
    failed = subprocess.run(command, capture_output=True, text=True)
    assert failed.returncode == 2
    assert failed.stderr.startswith("onefact: Cannot write the store")
    assert len(failed.stderr.splitlines()) == 1
    assert check_store(store) == old.fingerprint
    assert {path.name for path in store.parent.iterdir()} == {"dump.json", "store.db"}
