import gc
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from onefact import (
    Answer,
    Failure,
    Fallback,
    InputError,
    NoReading,
    Reader,
    Refused,
    SourceUnavailable,
)
from onefact.support.deadline import time_left

JAWS = "Who directed Jaws?"
AMPLE = 60


def behind_silent_core(ask, **options):
    return Fallback(lambda question: NoReading, SimpleNamespace(ask=ask), **options)


def raising(error):
    def fail(question):
        raise error

    return fail


@pytest.mark.parametrize("reply", ["Spielberg", "", None, 0, {"answer": 1}, Refused("off topic")])
def test_the_cores_answer_or_refusal_never_reaches_the_reader(reply):
    reader = SimpleNamespace(ask=raising(AssertionError("the reader was asked")))
    assert Fallback(lambda question: reply, reader).ask(JAWS) is reply


def test_the_bare_class_refuses_too():
    result = Fallback(lambda question: Refused, Reader())(JAWS)
    assert result == Refused() != NoReading()
    assert not result


@pytest.mark.parametrize("deadline", [None, AMPLE])
@pytest.mark.parametrize("reply", [NoReading, NoReading(), NoReading("no parse")])
def test_no_reading_reaches_the_reader(reply, deadline):
    qa = Fallback(lambda question: reply, Reader(), deadline=deadline)
    assert isinstance(qa(JAWS), Answer)
    assert qa("Who is my father?").reason == "private"


def test_the_cores_own_exception_is_not_hidden():
    with pytest.raises(KeyError):
        Fallback(raising(KeyError()), Reader()).ask(JAWS)


@pytest.mark.parametrize("deadline", [None, AMPLE])
def test_an_outage_is_a_failure_and_a_bug_is_raised(deadline):
    qa = behind_silent_core(raising(SourceUnavailable("Down.")), deadline=deadline)
    assert qa(JAWS) == Failure(question=JAWS, detail="Down.")
    with pytest.raises(TimeoutError, match="a bug"):
        behind_silent_core(raising(TimeoutError("a bug")), deadline=deadline).ask(JAWS)


def test_the_source_is_told_the_deadline():
    assert 0 < behind_silent_core(lambda question: time_left(), deadline=AMPLE).ask(JAWS) <= AMPLE
    assert behind_silent_core(lambda question: time_left()).ask(JAWS) is None


def test_a_source_that_ignores_the_deadline_gives_failures_on_a_bounded_number_of_threads():
    release, stuck = threading.Event(), []

    def stall(question):
        stuck.append(threading.current_thread())
        release.wait(AMPLE)

    qa = behind_silent_core(stall, deadline=0.005)
    try:
        results = [qa(JAWS) for _ in range(50)]
        assert 0 < len(stuck) <= 32
    finally:
        release.set()
    assert all(isinstance(result, Failure) and "0.005 s" in result.detail for result in results)


def test_a_stalled_source_does_not_keep_the_program_from_ending():
    program = """
import threading, types, onefact
stalled = types.SimpleNamespace(ask=lambda question: threading.Event().wait())
print(onefact.Fallback(lambda question: onefact.NoReading, stalled, deadline=0.05)("Who?").status)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=AMPLE)
    assert (done.stdout, done.stderr) == ("error\n", "")


def test_one_thread_is_reused_and_ends_with_the_fallback():
    qa = behind_silent_core(lambda question: threading.current_thread(), deadline=AMPLE)
    (thread,) = {qa(JAWS) for _ in range(20)}
    del qa
    gc.collect()
    thread.join(AMPLE)
    assert not thread.is_alive()


def test_threads_can_share_it():
    qa = Fallback(lambda question: NoReading, Reader(), deadline=AMPLE)
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(qa, [JAWS, "Who wrote Dracula?"] * 40))
    assert [answer.answer for answer in answers] == ["Steven Spielberg", "Bram Stoker"] * 40


@pytest.mark.parametrize("deadline", [0, -1, float("nan"), float("inf")])
def test_a_senseless_deadline_is_refused(deadline):
    with pytest.raises(InputError, match="deadline"):
        behind_silent_core(print, deadline=deadline)


def test_ask_refuses_an_async_core_since_its_coroutine_would_pass_for_an_answer():
    async def core(question):
        return NoReading

    with pytest.raises(InputError, match="aask"):
        Fallback(core, Reader()).ask(JAWS)
