"""Many questions: in one call, and from several threads."""

import random
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

import pytest

from onefact import Reader
from onefact.reader import reader_over
from onefact.support.errors import InputError
from tests.reading.world import ANSWERED, POLICIES, source_with

QUESTIONS = [
    *ANSWERED,
    "Who wrote Winterborne?",
    "In which country is Kesmat?",
    "What is the capital of Trimark?",
    "Who directed the 1984 film Undertow?",
    "When was Ines Varga born?",
    "Who is my father?",
    "",
]


def asked_alone(policy):
    reader = reader_over(source_with(), policy=policy)
    return {question: reader.ask(question) for question in QUESTIONS}


@pytest.fixture(scope="module", params=POLICIES)
def policy_and_results(request):
    return request.param, asked_alone(request.param)


def test_ask_many_equals_asking_one_at_a_time(policy_and_results):
    policy, alone = policy_and_results
    questions = random.Random(1).choices(QUESTIONS, k=150)
    results = reader_over(source_with(), policy=policy).ask_many(questions)
    assert list(results) == [alone[question] for question in questions]


def test_threads_can_share_a_new_reader(policy_and_results):
    policy, alone = policy_and_results
    questions = random.Random(2).choices(QUESTIONS, k=200)
    with reader_over(source_with(), policy=policy) as reader, ThreadPoolExecutor(8) as pool:
        assert list(pool.map(reader.ask, questions)) == [alone[question] for question in questions]


def test_threads_can_share_a_reader_of_a_store(extract_store):
    questions = [
        f"What is the capital of {name}?" for name in ("Peru", "Kenya", "Norway", "Kazakhstann")
    ] * 10
    with Reader.open(extract_store) as reader, ThreadPoolExecutor(8) as pool:
        results = list(pool.map(reader.ask, questions))
        assert results == list(map(reader.ask, questions))
    assert results[0].answer == "Lima"


def test_ask_many_reads_no_further_than_it_must():
    taken = count()
    results = reader_over(source_with()).ask_many("Who wrote Thornfield?" for _ in islice(taken, 5000))
    assert next(taken) == 0
    assert next(results).answer == "Edda Quill"
    assert next(taken) < 1000


def test_ask_many_of_nothing_is_empty():
    assert list(Reader().ask_many([])) == []


@pytest.mark.parametrize(
    ("misuse", "cause"),
    [
        (lambda: Reader().ask_many("Who wrote Emma?"), "one string"),
        (lambda: Reader().ask(None), "NoneType"),
        (lambda: Reader().ask(b"Who wrote Emma?"), "bytes"),
        (lambda: Reader(policy="loose"), "loose"),
    ],
)
def test_a_misuse_is_named(misuse, cause):
    with pytest.raises(InputError, match=cause):
        misuse()
