"""Checks a model's answers against Wikidata, and cites or corrects each.

    python examples/check_answers.py examples/model_answers.csv [--store wikidata.db]

The CSV file has the columns `question` and `answer`. In a real system, call `review` on each reply.
"""

import argparse
import csv
from pathlib import Path

from onefact import Answer, Check, Reader, Verdict


def review(reader: Reader, question: str, answer: str) -> str:
    """The answer as a user should see it."""
    check = reader.check(question, answer=answer)
    if check.verdict is Verdict.SUPPORTED:
        return f"{answer} [{citation(check)}]"
    if check.verdict is Verdict.UNKNOWN:
        # Silence is no evidence, so the model's answer stands.
        return f"{answer} [not verified]"
    if right := reader.ask(question):
        return f"{right.answer}, not {answer} [{citation(right)}]"
    return f"Not {answer}. {check.detail} [{citation(check)}]"


def citation(result: Answer | Check) -> str:
    return result.records[0].url


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("answers", type=Path)
    parser.add_argument("--store", help="default: the starter facts")
    options = parser.parse_args()

    reader = Reader.open(options.store, policy="full") if options.store else Reader(policy="full")
    with reader, options.answers.open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file, restval=""):
            print(row["question"])
            print(" ", review(reader, row["question"], row["answer"]))


if __name__ == "__main__":
    main()
