"""The reader inside other programs: event loops, process pools, data frames and web frameworks."""

import asyncio
import json
import pickle
import shutil
import threading
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient
from pydantic import TypeAdapter

from onefact import (
    Answer,
    Check,
    Decline,
    Failure,
    Fallback,
    InputError,
    Links,
    NoReading,
    Profile,
    Reader,
    Refused,
    SourceUnavailable,
)
from onefact.support.deadline import time_left

JAWS, UNDERTOW = "Who directed Jaws?", "Who directed Undertow?"
AMPLE = 60
AnyResult = Answer | Decline | Failure | Check | Links | Profile
RESULTS = {
    "answered": lambda: Reader(policy="full").ask("When was Douglas Adams born?"),
    "declined": lambda: Reader().ask("What is the capital of Georgia?"),
    "error": lambda: Failure(question=JAWS, detail="Down."),
    "checked": lambda: Reader().check("Paris is in France. Sydney is the capital of Australia."),
    "linked": lambda: Reader().link("Georgia"),
    "unlinked": lambda: Reader().link("Qqqq"),
    "described": lambda: Reader().describe("Jaws"),
}


async def silent_core(question):
    await asyncio.sleep(0)
    return NoReading


def test_aask_gives_what_ask_does(reader):
    async def ask_at_once():
        return await asyncio.gather(*(reader.aask(UNDERTOW) for _ in range(8)))

    assert asyncio.run(ask_at_once()) == [reader.ask(UNDERTOW)] * 8


def test_aask_leaves_the_loop_free(monkeypatch):
    monkeypatch.setattr(Reader, "ask", lambda *_, **__: threading.current_thread())
    assert asyncio.run(Reader().aask(JAWS)) is not threading.current_thread()


def test_an_outage_is_raised_by_aask_and_is_a_failure_behind_a_core(outage):
    with pytest.raises(SourceUnavailable):
        asyncio.run(Reader().aask(JAWS))
    assert asyncio.run(Fallback(silent_core, Reader()).aask(JAWS)).detail == "It is down."


@pytest.mark.parametrize("deadline", [None, AMPLE])
@pytest.mark.parametrize("core", [silent_core, lambda text: silent_core(text), lambda text: NoReading("no")])
def test_any_kind_of_core_can_be_awaited(core, deadline):
    assert asyncio.run(Fallback(core, Reader(), deadline=deadline).aask(JAWS)).answer == "Steven Spielberg"


@pytest.mark.parametrize(("reply", "expected"), [("Lucas", "Lucas"), (None, None), (Refused, Refused())])
def test_an_async_cores_answer_or_refusal_stands(reply, expected):
    async def core(question):
        return reply

    assert asyncio.run(Fallback(core, Reader()).aask(JAWS)) == expected


def test_a_plain_core_does_not_block_the_loop():
    qa = Fallback(lambda question, **_: threading.current_thread(), Reader())
    assert asyncio.run(qa.aask(JAWS)) is not threading.current_thread()


def test_an_awaited_fallback_keeps_its_deadline():
    told = Fallback(silent_core, SimpleNamespace(ask=lambda question, **_: time_left()), deadline=AMPLE)
    assert 0 < asyncio.run(told.aask(JAWS)) <= AMPLE
    release = threading.Event()
    stalled = Fallback(
        silent_core, SimpleNamespace(ask=lambda question, **_: release.wait(AMPLE)), deadline=0.01
    )
    result = asyncio.run(stalled.aask(JAWS))
    release.set()
    assert (result.status, "0.01 s" in result.detail) == ("error", True)


def test_a_pickled_reader_keeps_its_options():
    copy = pickle.loads(pickle.dumps(Reader(policy="full", exact=True)))
    assert copy.ask("Is Paris the capital of France?").answer == "yes"
    assert copy.ask("Who wrote Frankenstien?").reason == "unlinked_name"


def test_a_store_pickles_by_its_path_and_opens_in_another_folder(store, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(store, "copy.db")
    Path("more.toml").write_text('[P9001]\nanswer = "thing"\n')
    with Reader.open("copy.db", allowlist="more.toml") as reader:
        monkeypatch.chdir(store.parent)
        pickled = pickle.dumps(reader)
    assert len(pickled) < 2000
    with pickle.loads(pickled) as copy:
        assert copy.ask("What is the mascot of Dunmarrow?").answer == "Old Heron"
    (tmp_path / "more.toml").write_text('[P9001]\nanswer = "person"\n')
    with pytest.raises(InputError, match="changed since the reader was pickled"):
        pickle.loads(pickled)


def test_a_reader_and_its_results_cross_processes(store):
    with Reader.open(store) as reader, ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert pool.submit(reader.ask, UNDERTOW).result() == reader.ask(UNDERTOW)
        assert pool.submit(reader.describe, "Undertow").result() == reader.describe("Undertow")


def test_a_reader_of_an_endpoint_says_why_it_does_not_pickle(endpoint):
    with Reader.live(endpoint=endpoint) as reader, pytest.raises(TypeError, match="take turns"):
        pickle.dumps(reader)


@pytest.mark.parametrize("dtype", [object, "string", "str", "category"])
def test_an_empty_cell_fails_alone(dtype):
    column = pd.Series([JAWS, None, float("nan"), pd.NA, "Who is my father?"], dtype=dtype)
    results = list(Reader().ask_many(column))
    assert [result.status for result in results] == ["answered", "error", "error", "error", "declined"]
    assert [result.answer for result in results] == ["Steven Spielberg", None, None, None, None]
    assert "missing" in json.dumps(results[2].to_dict(), allow_nan=False)


def test_a_whole_frame_is_refused_rather_than_read_by_its_column_names():
    with pytest.raises(InputError, match="one column"):
        Reader().ask_many(pd.DataFrame({"question": [JAWS]}))


def test_a_fallback_refuses_at_once_what_is_no_reader_or_no_deadline():
    with pytest.raises(InputError, match="not a reader"):
        Fallback(silent_core, "wikidata.db")
    with pytest.raises(InputError, match="Give seconds"):
        Fallback(silent_core, Reader(), deadline="2")


@pytest.mark.parametrize("status", RESULTS)
def test_pydantic_keeps_the_status_and_reads_it_back(status):
    result, adapter = RESULTS[status](), TypeAdapter(AnyResult)
    text = adapter.dump_json(result)
    assert json.loads(text)["status"] == status
    assert adapter.validate_json(text) == result


@pytest.mark.parametrize("model", [None, AnyResult])
@pytest.mark.parametrize("status", RESULTS)
def test_fastapi_sends_every_field(status, model):
    app, result = FastAPI(), RESULTS[status]()
    app.get("/", response_model=model)(lambda: result)
    client = TestClient(app)
    sent, expected = client.get("/").json(), json.loads(json.dumps(result.to_dict()))
    assert sent["status"] == status
    assert (
        {name: value for name, value in expected.items() if value}.items() <= sent.items() <= expected.items()
    )
    assert client.get("/openapi.json").status_code == 200
