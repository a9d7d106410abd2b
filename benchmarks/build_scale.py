"""Build time, memory and reading speed for a store many times the extract, beside the extract's own.

Each copy of an item has a new id and new names, which fall among the real ones in the store's indexes. The
questions therefore meet the same facts in both stores.
"""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path

from isal import igzip

from benchmarks.common import (
    EXTRACT_NOTE,
    ONEFACT,
    development_rows,
    print_table,
    run_process,
    scratch,
    shared,
    timed,
    verdict,
)
from onefact import Reader
from onefact.support.parallel import available_cores

ITEM_NUMBER = re.compile(rb'(id":(?:"Q)?)(\d+)(?=[",}])')
NAME = re.compile(rb'"(?:language":"\w+","value|title|text)":"(?:[^"\\]|\\.)*+')
MAX_TIMES = 10
MAX_MEGABYTES, MAX_SLOWDOWN, MAX_BUILD_GROWTH = 2000, 1.5, 1.25


def blocks(path: Path) -> Iterator[bytes]:
    with igzip.open(path, "rb") as file:
        while block := file.read(1 << 22):
            yield block + file.readline()


def multiply(dump: Path, prominence: Path, folder: Path, times: int) -> tuple[Path, Path]:
    taken = {int(number) for block in blocks(dump) for _, number in ITEM_NUMBER.findall(block)}

    def renumbered(numbers: list[int], copy: int) -> list[bytes]:
        wanted = [number * MAX_TIMES + copy for number in numbers]
        return [b"%d" % (number + 10**10 if number in taken else number) for number in wanted]

    with igzip.open(folder / "dump.json.gz", "wb", compresslevel=1) as output:
        for block in blocks(dump):
            lines = [line for line in block.splitlines(keepends=True) if line.startswith(b"{")]
            output.write(b"".join(lines))
            items = b"".join(line for line in lines if line.startswith(b'{"type":"item"'))
            parts = ITEM_NUMBER.split(NAME.sub(lambda name: name[0] + b"\0", items))
            numbers = list(map(int, parts[2::3]))
            for copy in range(1, times):
                parts[2::3] = renumbered(numbers, copy)
                output.write(b"".join(parts).replace(b"\0", b" copy%d" % copy))
    with (folder / "sitelinks.csv").open("wb") as output:
        for block in blocks(prominence):
            output.write(block)
            rows = re.findall(rb"Q(\d+),(\d+)", block)
            for copy in range(1, times):
                items = renumbered([int(number) for number, _ in rows], copy)
                output.writelines(b"Q%b,%b\n" % (item, row[1]) for item, row in zip(items, rows, strict=True))
    return folder / "dump.json.gz", folder / "sitelinks.csv"


def read_all(store: Path, questions: list[str]) -> tuple[float, int]:
    """The seconds that a newly opened reader takes, and how many questions it answers."""
    with Reader.open(store) as reader, timed() as cost:
        answered = sum(map(bool, reader.ask_many(questions)))
    return cost.wall, answered


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--times", type=int, default=MAX_TIMES, choices=range(2, MAX_TIMES + 1))
    times = parser.parse_args().times
    extract = shared("wikidata/extract.json.gz"), shared("wikidata/sitelinks.csv.gz")
    questions = [row["question"] for row in development_rows("triviaqa-dev")]
    with scratch() as folder:
        inputs = {folder / "extract.db": extract, folder / "large.db": multiply(*extract, folder, times)}
        small, large = (
            run_process(*ONEFACT, "store", "build", dump, "-o", store, "--prominence", prominence)
            for store, (dump, prominence) in inputs.items()
        )
        sizes = [store.stat().st_size / 1e6 for store in inputs]
        rounds = [[read_all(store, questions) for store in inputs] for _ in range(3)]
    quick, slow = map(min, zip(*rounds, strict=True))
    growth, slowdown = large.wall / small.wall, slow[0] / quick[0]
    memory = [cost.megabytes * (available_cores() + 1) for cost in (small, large)]
    rows = [
        [
            "Build",
            small,
            large,
            f"{growth:.1f}",
            f"about {times}",
            verdict(growth <= MAX_BUILD_GROWTH * times),
        ],
        ["Largest process, MB", f"{small.megabytes:.0f}", f"{large.megabytes:.0f}"],
        [
            "All processes at most, MB",
            *(f"{megabytes:.0f}" for megabytes in memory),
            "",
            f"under {MAX_MEGABYTES} MB",
            verdict(memory[1] < MAX_MEGABYTES),
        ],
        ["Store, MB", *(f"{size:.0f}" for size in sizes), f"{sizes[1] / sizes[0]:.1f}"],
        [
            "triviaqa-dev, best of 3",
            f"{quick[0]:.2f} s",
            f"{slow[0]:.2f} s",
            f"{slowdown:.2f}",
            f"at most {MAX_SLOWDOWN}",
            verdict(slowdown <= MAX_SLOWDOWN),
        ],
        ["Answered", quick[1], slow[1]],
    ]
    print_table(EXTRACT_NOTE, ("", "The extract", f"{times} times", "Ratio", "Target", ""), rows)


if __name__ == "__main__":
    main()
