"""The `likely` policy beside `full`, on questions that it was not trained on: answers, calibration, time."""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks import common
from benchmarks.judged import judged_rows, load_questions, outcome, share
from benchmarks.quality import is_right
from onefact import Reader
from onefact.harness.evaluation.rows import Row
from onefact.support.data import data_beside

SETS = ("triviaqa-dev", "wikiwebquestions-dev", "everyday-dev")
HEADER = ("Set", "Questions", "full", "likely", "Ranked alone", "Their mean confidence")


def tally(name: str, rows: Sequence[Row]) -> str:
    answered = [row for row in rows if row.status == "answered"]
    # An everyday list's key may lack members, as that of WikiWebQuestions may.
    right = sum(is_right(SETS[1] if name == SETS[2] else name, row) for row in answered)
    return f"{right} of {len(answered)} ({share(right, len(answered))})"


def slices(name: str) -> dict[str, list[int]]:
    kinds = [row.get("kind") for row in common.development_rows(name)]
    if name != "everyday-dev":
        return {name: list(range(len(kinds)))}
    return {
        f"{name}, filters aside": [at for at, kind in enumerate(kinds) if kind not in ("filter", "trap")],
        f"{name}, traps": [at for at, kind in enumerate(kinds) if kind == "trap"],
    }


def public_rows(name: str, store: Path, *, listing: bool) -> Iterator[list[object]]:
    questions = load_questions(name)
    full, likely = (judged_rows(questions, store, policy) for policy in ("full", "likely"))
    for question, row in zip(questions, likely, strict=True) if listing else ():
        if row.ranked and not row.right:
            print(f"{name}: {question.text} | {outcome(row)} | {row.confidence}")
    for title, places in slices(name).items():
        before, after = ([rows[at] for at in places] for rows in (full, likely))
        ranked = [row for row in after if row.ranked]
        confidence = f"{sum(row.confidence for row in ranked) / len(ranked):.1%}" if ranked else "-"
        yield [title, len(places), *(tally(name, rows) for rows in (before, after, ranked)), confidence]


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


def cost(store: Path) -> list[list[object]]:
    rows = []
    for name in SETS:
        with common.scratch() as folder:
            command = ("answer", common.development_set(name), "--store", store, "-o", folder / "out.jsonl")
            spent = common.run_process(*common.ONEFACT, *command, "--policy", "likely")
        rows.append(
            [name, f"{1000 * spent.cpu / len(load_questions(name)):.1f} ms", f"{spent.megabytes:.0f} MB"]
        )
    return rows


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
