"""The `likely` policy beside `full`, on questions that it was not trained on: answers, calibration, time."""

import argparse
import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks import common
from benchmarks.judged import judged_rows, load_questions, outcome, share
from benchmarks.quality import is_right, slices
from onefact import Reader
from onefact.harness.evaluation.rows import JudgedRow
from onefact.support.data import data_beside

SETS = ("triviaqa-dev", "wikiwebquestions-dev", "everyday-dev")
_TIMED = 1000
HEADER = ("Set", "Questions", "full", "likely", "Ranked alone", "Their mean confidence")


def tally(name: str, rows: Sequence[JudgedRow]) -> str:
    answered = [row for row in rows if row.status == "answered"]
    right = sum(is_right(name, row) for row in answered)
    return f"{right} of {len(answered)} ({share(right, len(answered))})"


def public_rows(name: str, store: Path, *, listing: bool) -> Iterator[list[object]]:
    questions = load_questions(name)
    full, likely = (judged_rows(questions, store, policy) for policy in ("full", "likely"))
    for question, row in zip(questions, likely, strict=True) if listing else ():
        if row.ranked and not row.right:
            print(f"{name}: {question.text} | {outcome(row)} | {row.confidence}")
    for (title, before), (_, after) in zip(
        *(slices(name, "", questions, rows) for rows in (full, likely)), strict=True
    ):
        ranked = [row for row in after if row.ranked]
        confidence = f"{sum(row.confidence for row in ranked) / len(ranked):.1%}" if ranked else "-"
        yield [title, len(after), *(tally(name, rows) for rows in (before, after, ranked)), confidence]


def own_rows(store: Path, *, listing: bool) -> Iterator[list[object]]:
    """A loose wording is right if it gets the answer that `full` gives to its plain one."""
    written = data_beside(__file__, "likely.toml")
    with Reader.open(store, policy="full") as reader:
        keys = {
            loose: key.answer for loose, plain in written["wordings"].items() if (key := reader.ask(plain))
        }
        for title, expected in (("Own wordings", keys), ("Own traps", dict.fromkeys(written["traps"]))):
            cells = []
            for policy in ("full", "likely"):
                given = {loose: one.answer for loose in expected if (one := reader.ask(loose, policy=policy))}
                # A year is as right as the day in it.
                right = [
                    loose for loose, answer in given.items() if (expected[loose] or "\0").endswith(answer)
                ]
                cells.append(f"{len(right)} of {len(given)} ({share(len(right), len(given))})")
            for loose in expected.keys() - right if listing else ():
                if expected[loose] or loose in given:
                    print(f"{title}: {loose} | {given.get(loose)}")
            yield [title, len(expected), *cells, "", ""]


def cost(store: Path) -> Iterator[list[object]]:
    """Of a fresh process, start-up included."""
    for name in SETS[:2]:
        texts = [question.text for question in load_questions(name, _TIMED)]
        with common.scratch() as folder:
            (folder / "in.jsonl").write_text("".join(json.dumps({"question": text}) + "\n" for text in texts))
            command = ("answer", folder / "in.jsonl", "--store", store, "-o", folder / "out.jsonl")
            spent = common.run_process(*common.ONEFACT, *command, "--policy", "likely")
        yield [
            f"{name}, {len(texts)}",
            f"{1000 * spent.cpu / len(texts):.1f} ms",
            f"{spent.megabytes:.0f} MB",
        ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    common.add_store_option(parser)
    parser.add_argument("--list", action="store_true", help="list the wrong ranked answers")
    options = parser.parse_args()
    with common.extract_store(options.store) as store:
        rows = [row for name in SETS for row in public_rows(name, store, listing=options.list)]
        rows += own_rows(store, listing=options.list)
        common.print_table(f"Right of answered. {common.EXTRACT_NOTE}", HEADER, rows)
        header = ("Set", "CPU time a question", "Peak memory")
        common.print_table("`onefact answer --policy likely`, start-up included.", header, cost(store))


if __name__ == "__main__":
    main()
