"""What `likely` answers beyond `full`, and what it must still decline, on the starter."""

import json
import re

import pytest

from onefact import Reader

pytestmark = pytest.mark.usefixtures("encoder")


@pytest.fixture(scope="module")
def reader():
    return Reader(policy="likely")


@pytest.fixture(scope="module")
def unguarded():
    """With no threshold, so that only a veto declines."""
    return Reader(policy="likely", min_confidence=0)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("who sat in the director's chair for jaws", "Steven Spielberg"),
        ("who diercted jaws", "Steven Spielberg"),
        ("einstein born where lol", "Ulm"),
        ("einstein was born in which country tho", "Germany"),
        ("einstein death year", "18 April 1955"),
        ("in what year did einstein pass on", "1955"),
        ("countries surrounding portugal lol", "Spain"),
        ("whose capital is lima tho", "Peru"),
        ("is jaws done by spielberg", "yes"),
        ("was jaws directed by hitchcock or nah", "no"),
        ("whats perus capital", "Lima"),
        ("the director of jaws born where tho", "Cincinnati"),
    ],
)
def test_a_loose_wording_gets_the_plain_questions_answer(reader, question, answer):
    assert not reader.ask(question, policy="full")
    result = reader.ask(question)
    assert result.answer == answer
    assert result.records and 0 < result.confidence <= 1


def test_an_answer_that_was_read_whole_has_no_confidence(reader):
    result = reader.ask("Who directed Jaws?")
    assert (result.confidence, result.unread) == (None, ())


def test_a_harmless_word_is_listed_as_unread_and_the_threshold_holds(reader):
    question = "Lima is the bustling capital of which country?"
    result = reader.ask(question)
    assert (result.answer, result.unread) == ("Peru", ("bustling",))
    assert not Reader(policy="likely", min_confidence=min(result.confidence + 0.001, 1)).ask(question)


@pytest.mark.parametrize(
    "question",
    [
        "who never sat in the director's chair for jaws",  # a stop
        "who painted the fake mona lisa",  # a word that was taught to change the answer
        "who painted the unsigned mona lisa",  # one that was not taught
        "Which celebrated English author of the last century wrote Pride and Prejudice and Zombies?",
        "Which celebrated Hollywood director sat in the director's chair for the 1999 film Jaws?",
        "einstein was born in which desert tho",  # another kind of place
        "georgia capitol is called what lol",  # namesakes
        "what was brazil's capitol called lol",  # the past tense
        "my friend einstein born where",
        "what was einstein known for",
        "Which two Hollywood veterans sat in the director's chair for Jaws?",
        "is sydney near australia",
        "where to visit in ulm",
        "The famous Statue of Liberty was created in which large city in 1884?",
        "is jaws done by benchley",  # he wrote it
    ],
)
def test_a_veto_declines_at_any_confidence(unguarded, question):
    assert not unguarded.ask(question)


def test_a_lesser_namesake_does_not_answer_for_want_of_a_fact(extract_store):
    with Reader.open(extract_store, policy="likely", min_confidence=0) as reader:
        assert not reader.ask("what country did marco polo come from?")
        assert reader.ask("who made gandhi").answer == "Richard Attenborough"


def test_a_relation_off_the_allowlist_is_not_guessed(tmp_path):
    (tmp_path / "mine.toml").write_text('remove = ["P19"]')
    assert not Reader(policy="likely", allowlist=tmp_path / "mine.toml").ask("einstein born where lol")


def test_a_guess_is_the_same_in_any_batch(reader):
    questions = ["who diercted jaws", "Is Jaws any good?", "einstein born where lol"]
    assert list(reader.ask_many(questions)) == list(map(reader.ask, questions))


def test_a_follow_up_may_refer_to_a_guessed_answer(reader):
    assert reader.ask("Where was he born?", history=["who diercted jaws"]).answer == "Cincinnati"


def test_a_question_that_was_reworded_for_its_history_is_not_guessed_at(unguarded):
    assert not unguarded.ask("Where did their dog bark at Einstein?", history=["Who directed Jaws?"])
    assert not unguarded.ask("Who's his barber in Ulm", history=["Who directed Jaws?"])


def test_the_shared_outcomes_hold(shared, reader, extract_store):
    cases = map(json.loads, (shared / "cases/outcomes.jsonl").read_text("utf-8").splitlines())
    with Reader.open(extract_store, policy="likely") as stored:
        for case in (one for one in cases if one.get("policy") == "likely"):
            answer = (reader if case["source"] == "starter" else stored).ask(case["question"]).answer or ""
            assert bool(re.search(case.get("expect") or case["never"], answer)) == ("expect" in case), case
