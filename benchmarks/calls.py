"""The CPU time of a warm `ask`, `check`, `lookup`, `link` and `describe`, about the same facts in a store."""

import argparse
import random
import time
from collections.abc import Callable
from statistics import median
from typing import NamedTuple

from benchmarks import common
from onefact import Reader

# For each property: the question, and the statement.
WORDINGS = {
    "director": ("Who directed {}?", "{} was directed by {}"),
    "author": ("Who wrote {}?", "{} was written by {}"),
    "capital": ("What is the capital of {}?", "The capital of {} is {}"),
    "place of birth": ("Where was {} born?", "{} was born in {}"),
    "country": ("In which country is {}?", "{} is in {}"),
}
FACTS_PER_PROPERTY = 60


class Fact(NamedTuple):
    subject: str
    property: str
    value: str

    @property
    def question(self) -> str:
        return WORDINGS[self.property][0].format(self.subject)

    @property
    def statement(self) -> str:
        return WORDINGS[self.property][1].format(self.subject, self.value)


CALLS: dict[str, Callable[[Reader, Fact], object]] = {
    "ask": lambda reader, fact: reader.ask(fact.question),
    "check a statement": lambda reader, fact: reader.check(fact.statement),
    "check an answer": lambda reader, fact: reader.check(fact.question, fact.value),
    "lookup": lambda reader, fact: reader.lookup(fact.subject, fact.property),
    "link": lambda reader, fact: reader.link(fact.subject),
    "describe": lambda reader, fact: reader.describe(fact.subject),
}


def answered_facts(reader: Reader) -> list[Fact]:
    """Facts that a development set asks for, kept if `ask` answers our own wording of them."""
    questions = [row["question"] for row in common.development_rows("triviaqa-dev")]
    records = (result.records[0] for result in reader.ask_many(questions) if result)
    found = sorted({Fact(one.subject_label, one.property_label, one.value_label) for one in records}, key=str)
    random.Random(0).shuffle(found)
    kept = [one for one in found if one.property in WORDINGS and reader.ask(one.question).answer == one.value]
    return [one for name in WORDINGS for one in [f for f in kept if f.property == name][:FACTS_PER_PROPERTY]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    common.add_store_option(parser)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--policy", default="strict", help="for ask; the other calls do not depend on it")
    options = parser.parse_args()

    with common.extract_store(options.store) as store, Reader.open(store, policy=options.policy) as reader:
        facts = answered_facts(reader)
        found = {name: sum(bool(call(reader, fact)) for fact in facts) for name, call in CALLS.items()}
        rounds: dict[str, list[float]] = {name: [] for name in CALLS}
        # The calls take turns, so that a busy spell slows all of them alike.
        for _ in range(options.rounds):
            for name, call in CALLS.items():
                start = time.process_time()
                for fact in facts:
                    call(reader, fact)
                rounds[name].append((time.process_time() - start) / len(facts))
    took = {name: median(times) for name, times in rounds.items()}
    rows = [
        [
            name,
            found[name],
            f"{seconds * 1000:.2f}",
            f"{seconds / took['ask']:.2f}",
            common.verdict(seconds <= took["ask"]) if name.startswith(("check", "lookup")) else "",
        ]
        for name, seconds in took.items()
    ]
    header = ("Call", "Truthy", "Mean CPU ms", "Of an ask", "No longer than an ask")
    common.print_table(
        f"{len(facts)} facts, the median of {options.rounds} rounds. {common.EXTRACT_NOTE}", header, rows
    )


if __name__ == "__main__":
    main()
