"""Changes to a question or a source whose effect is known without knowing the answer."""

import random
import re

import pytest

from onefact.reader import reader_over
from onefact.sources.memory import MemorySource
from onefact.sources.notation import WrittenFacts
from tests.reading.world import ANSWERED, POLICIES, PROPERTIES, WORLD, ask, check, film, reader_with

NAME = re.compile(r"(?<=[ \"])[A-Z][\w']+(?: (?:and )?[A-Z]\w+)*")


def recased(question, rng):
    change = rng.choice([str.lower, str.upper, str.title, str.swapcase, None])
    if change:
        return change(question)
    return " ".join(rng.choice([str.lower, str.upper, str.capitalize])(word) for word in question.split())


def requoted(question, rng):
    opening, closing = rng.choice(['""', "''", "“”", "‘’", "«»", ("", "")])
    quoted = NAME.sub(lambda name: opening + name[0] + closing, question.replace('"', ""))
    return quoted.replace("'", rng.choice("'’`"))


def respaced(question, rng):
    spaces = [" ", "  ", "\t", "\u00a0", "\n", "\u2009"]
    return "".join(rng.choice(spaces) + word for word in question.replace("?", " ?").split())


@pytest.mark.parametrize("question", ANSWERED)
def test_case_quotation_marks_and_spacing_never_give_another_answer(question):
    rng = random.Random(question)
    check(question, ANSWERED[question])
    check(respaced(question, rng), ANSWERED[question])
    changed = [change(question, rng) for change in (recased, requoted) for _ in range(5)]
    changed += [respaced(recased(requoted(question, rng), rng), rng) for _ in range(5)]
    for policy in POLICIES:
        answers = {result.answer for result in reader_with(policy=policy).ask_many(changed) if result}
        assert answers == {ANSWERED[question]}


@pytest.mark.parametrize("added", ["not ", "former ", "second ", "step-", "Zorblat ", "Quenby Zorblat's "])
@pytest.mark.parametrize("policy", POLICIES)
def test_an_added_word_makes_any_answered_question_decline(added, policy):
    changed = [
        question[: word.start()] + added + question[word.start() :]
        for question in ANSWERED
        for word in re.finditer(r"\S+", question)
    ]
    changed += [f"{question[:-1]} {added.strip()}?" for question in ANSWERED]
    assert [result.question for result in reader_with(policy=policy).ask_many(changed) if result] == []


def shuffled(mapping, rng):
    return dict(rng.sample(list(mapping.items()), len(mapping)))


@pytest.mark.parametrize("seed", range(4))
def test_the_order_of_statements_changes_nothing(seed):
    rng, facts, namesakes = (
        random.Random(seed),
        WrittenFacts(),
        film("Undertow", "Q9101") + film("Hélène", number=9901),
    )
    for text in (PROPERTIES, WORLD, namesakes):
        facts.read(text)
    facts.items = shuffled(facts.items, rng)
    for item in facts.items.values():
        item.statements = {key: rng.sample(s, len(s)) for key, s in shuffled(item.statements, rng).items()}
    reader = reader_over(MemorySource(facts), policy="checked")
    several = [
        "What is the capital of Trimark?",
        "Who directed Hélène?",
        "Which country borders Veldavia and Trimark?",
    ]
    for question in [*ANSWERED, *several]:
        assert reader.ask(question) == ask(question, namesakes, policy="checked")
