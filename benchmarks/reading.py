"""How fast the reader reads: a batch, one warm question, a whole process, and two jobs against one."""

import argparse
import filecmp
import json
import random
import re
import sqlite3
import statistics
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path

from isal import igzip

from benchmarks import common
from benchmarks.common import ONEFACT, Cost, run_process, verdict
from benchmarks.judged import POLICIES
from onefact import Answer, Reader

PARTS = ("batch", "warm", "process", "jobs")
HEADER = ("Work", "Figure", "Baseline", "Target")
MAX_RATIO = 6
Row = tuple[str, str, str, str]

WORD_LOOKUP = """
import gzip, json, re, sqlite3, sys
names = sqlite3.connect(sys.argv[2])
names.execute("PRAGMA mmap_size = 1000000000")
names.execute("BEGIN")  # or else each lookup would lock the file, and flatter the reader
for line in gzip.open(sys.argv[1], "rt", encoding="utf-8"):
    for word in re.findall(r"\\w+", json.loads(line)["question"].casefold()):
        names.execute("SELECT item FROM names WHERE name = ?", (word,)).fetchall()
"""
ASK_MANY = """
import gzip, json, sys
from onefact import Reader
questions = (json.loads(line)["question"] for line in gzip.open(sys.argv[1], "rt", encoding="utf-8"))
sum(map(bool, Reader.open(sys.argv[2], policy=sys.argv[3]).ask_many(questions)))
"""
_LONG_NAME_WORD = re.compile(r"(?<= )[A-Z][a-z]{7,}")


def write_name_table(path: Path) -> None:
    """The baseline's own table of the extract's labels and aliases, which owes nothing to the store."""

    def names() -> Iterator[tuple[str, str]]:
        with igzip.open(common.shared("wikidata/extract.json.gz"), "rb") as lines:
            for record in (json.loads(line.rstrip(b",\n")) for line in lines if line.startswith(b"{")):
                aliases = [alias for group in (record.get("aliases") or {}).values() for alias in group]
                for name in (*(record.get("labels") or {}).values(), *aliases):
                    yield name["value"].casefold(), record["id"]

    with closing(sqlite3.connect(path)) as database, database:
        database.execute("CREATE TABLE names (name TEXT, item TEXT, PRIMARY KEY (name, item)) WITHOUT ROWID")
        database.executemany("INSERT OR IGNORE INTO names VALUES (?, ?)", sorted(names()))


def median_runs(repeats: int, *commands: tuple[object, ...]) -> list[Cost]:
    """The commands take turns, so that a busy spell slows them alike."""
    for command in commands:
        run_process(*command)  # warms the file cache
    rounds = [[run_process(*command) for command in commands] for _ in range(repeats)]
    return [sorted(costs, key=lambda cost: cost.wall)[repeats // 2] for costs in zip(*rounds, strict=True)]


def batch(store: Path, folder: Path, count: int, repeats: int) -> Iterator[Row]:
    questions = common.development_set("triviaqa-dev")
    write_name_table(folder / "names.db")
    lookup, library, checked, full, command = median_runs(
        repeats,
        (sys.executable, "-c", WORD_LOOKUP, questions, folder / "names.db"),
        *((sys.executable, "-c", ASK_MANY, questions, store, policy) for policy in POLICIES),
        (*ONEFACT, "answer", questions, "--store", store),
    )
    for name, cost in (("ask_many", library), ("onefact answer", command)):
        ratio = cost.wall / lookup.wall
        yield (
            f"triviaqa-dev, fresh process, {name}",
            f"{cost}, {count / cost.wall:,.0f} a second",
            f"word lookups: {lookup}, {count / lookup.wall:,.0f} a second",
            f"{ratio:.1f} times, of at most {MAX_RATIO}: {verdict(ratio <= MAX_RATIO)}",
        )
    ratio = full.wall / checked.wall
    yield (
        "The same, full",
        str(full),
        f"checked: {checked}",
        f"{ratio:.2f} times, of at most 1.5: {verdict(ratio <= 1.5)}",
    )


def misspelt(question: str, chance: random.Random) -> str | None:
    """The question with two letters swapped in a long word of a name."""
    if not (word := _LONG_NAME_WORD.search(question)):
        return None
    at = chance.randrange(word.start() + 1, word.end() - 1)
    return question[:at] + question[at + 1] + question[at] + question[at + 2 :]


def warm(store: Path, questions: list[str]) -> Iterator[Row]:
    chance = random.Random(0)
    with Reader.open(store) as reader:
        answered = [result.question for result in reader.ask_many(questions) if result]
    typos = [typo for question in answered if (typo := misspelt(question, chance))]
    # A new reader, warmed on other questions, so that no reply to the timed ones is cached.
    with Reader.open(store) as reader:
        for row in common.development_rows("freebaseqa")[:1000]:
            reader.ask(row["question"])
        for name, texts, limit in (("triviaqa-dev", questions, 5), ("answered ones, misspelt", typos, 25)):
            times, corrected = [], 0
            for text in texts:
                start = time.perf_counter()
                result = reader.ask(text)
                times.append((time.perf_counter() - start) * 1000)
                corrected += isinstance(result, Answer) and bool(result.corrections)
            p99 = statistics.quantiles(times, n=100, method="inclusive")[98]
            yield (
                f"One warm question: {name}",
                f"p99 {p99:.2f} ms of {len(times):,}, {corrected} corrected",
                f"median {statistics.median(times):.2f} ms",
                f"under {limit} ms: {verdict(p99 < limit)}",
            )


def process(store: Path, repeats: int) -> Iterator[Row]:
    ask, bare = median_runs(
        repeats, (*ONEFACT, "ask", "Who directed Jaws?", "--store", store), (sys.executable, "-c", "pass")
    )
    yield (
        "onefact ask, whole process",
        f"{ask}, {ask.megabytes:.0f} MB",
        f"empty Python: {bare}, {bare.megabytes:.0f} MB",
        f"under 0.4 s and 150 MB: {verdict(ask.wall < 0.4 and ask.megabytes < 150)}",
    )


def beside(python: Path, store: Path, folder: Path, repeats: int) -> Iterator[Row]:
    """Against another version, which reads a store of its own making."""
    theirs, questions = folder / "theirs.db", common.development_set("triviaqa-dev")
    dump, prominence = common.shared("wikidata/extract.json.gz"), common.shared("wikidata/sitelinks.csv.gz")
    # Isolated, or it would import this checkout.
    other = (python, "-I")
    run_process(*other, "-m", "onefact", "store", "build", dump, "-o", theirs, "--prominence", prominence)
    for name, arguments in (
        ("triviaqa-dev, ask_many", lambda one: ("-c", ASK_MANY, questions, one, "strict")),
        ("triviaqa-dev, onefact answer", lambda one: ("-m", "onefact", "answer", questions, "--store", one)),
        ("onefact ask", lambda one: ("-m", "onefact", "ask", "Who directed Jaws?", "--store", one)),
    ):
        now, then = median_runs(repeats, (sys.executable, *arguments(store)), (*other, *arguments(theirs)))
        yield name, str(now), f"the other version: {then}", f"{then.wall / now.wall:.2f} times as fast"


def jobs(store: Path, folder: Path, count: int) -> Iterator[Row]:
    texts = [row["question"] for name in common.DEVELOPMENT_SETS for row in common.development_rows(name)]

    def answer(size: int, job_count: int) -> tuple[Cost, Path]:
        questions, output = folder / "questions.jsonl", folder / f"{size}-{job_count}.jsonl"
        with questions.open("w", encoding="utf-8") as file:
            file.writelines(f"{json.dumps({'question': text})}\n" for text in islice(cycle(texts), size))
        cost = run_process(*ONEFACT, "answer", questions, "--store", store, "-o", output, "--jobs", job_count)
        return cost, output

    (one, first), (two, second), (half, _) = answer(count, 1), answer(count, 2), answer(count // 2, 2)
    same, speed_up = filecmp.cmp(first, second, shallow=False), one.wall / two.wall
    yield (
        f"answer --jobs 2, {count:,} questions",
        f"{two}, {'the same' if same else 'OTHER'} output",
        f"one job: {one}",
        f"{speed_up:.2f} times, of at least 1.6: {verdict(same and speed_up >= 1.6)}",
    )
    yield (
        "Its largest process",
        f"{two.megabytes:.0f} MB",
        f"half the questions: {half.megabytes:.0f} MB",
        f"flat, within a fifth: {verdict(two.megabytes <= 1.2 * half.megabytes)}",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    common.add_store_option(parser)
    parser.add_argument("--only", choices=PARTS, action="append", help="default: every part")
    parser.add_argument("--questions", type=int, default=200_000, help="how many the jobs part answers")
    parser.add_argument(
        "--repeats", type=int, default=5, help="runs of each short process; the median counts"
    )
    parser.add_argument("--beside", type=Path, metavar="PYTHON", help="compare with the onefact that it has")
    options = parser.parse_args()

    questions = [row["question"] for row in common.development_rows("triviaqa-dev")]
    with common.extract_store(options.store) as store, common.scratch() as folder:
        parts = {
            "batch": batch(store, folder, len(questions), options.repeats),
            "warm": warm(store, questions),
            "process": process(store, options.repeats),
            "jobs": jobs(store, folder, options.questions),
        }
        if options.beside:
            rows = list(beside(options.beside, store, folder, options.repeats))
        else:
            rows = [row for name in options.only or PARTS for row in parts[name]]
    common.print_table(f"Reading speed, strict. {common.EXTRACT_NOTE}", HEADER, rows)


if __name__ == "__main__":
    main()
