"""How fast `store build` reads real dump records, beside qwikidata on the same file."""

import argparse
import bz2
import gzip
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from isal import igzip
from qwikidata.entity import WikidataItem
from qwikidata.json_dump import WikidataJsonDump

from benchmarks.common import ONEFACT, print_table, run_process, scratch, shared, timed, verdict
from onefact.support.parallel import available_cores

TARGET = 5
# Unpacked, since the whole dump packs ten to one and these records only six to one.
FULL_DUMP_BYTES = 1.5e12
SAMPLES = ("dump-head.json.gz", "dump-sample.json.bz2", "dump-1000-2015.json.bz2")
FIRST_NEW_ID = 200_000_000


def sample_items() -> list[bytes]:
    items = []
    for name in SAMPLES:
        unpack = gzip.decompress if name.endswith(".gz") else bz2.decompress
        lines = unpack(shared(f"wikidata/samples/{name}").read_bytes()).splitlines()
        items += [line.rstrip(b",") for line in lines if re.match(rb'\{"type": ?"item"', line)]
    return items


def renumbered(items: list[bytes]) -> Iterator[bytes]:
    """The items over and over, each time under a new id, which their statements' ids follow."""
    templates = []
    for item in items:
        own = re.search(rb'"id": ?"Q(\d+)"', item)
        assert own
        head, rest = item[: own.start(1)], item[own.end(1) :]
        templates.append([head, *re.split(rb'(?<="[Qq])%b(?=\$)' % own[1], rest)])
    numbers = count(FIRST_NEW_ID)
    while True:
        for template in templates:
            yield (b"%d" % next(numbers)).join(template)


def write_dump(path: Path, size: int) -> tuple[int, int]:
    """Gives the number of entities and of unpacked bytes."""
    entities = written = 0
    with igzip.open(path, "wb") as dump:
        for line in renumbered(sample_items()):
            written += dump.write(b"%b\n%b" % (b"," if entities else b"[", line))
            entities += 1
            if written >= size:
                break
        dump.write(b"\n]\n")
    return entities, written


def read_with_qwikidata(path: Path) -> int:
    entities = 0
    for record in WikidataJsonDump(str(path)):
        item = WikidataItem(record)
        item.get_label()
        item.get_truthy_claim_groups()
        entities += 1
    return entities


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=int, default=2000, help="the dump's size, unpacked")
    options = parser.parse_args()
    with scratch() as folder:
        dump, store = folder / "dump.json.gz", folder / "store.db"
        entities, size = write_dump(dump, options.megabytes * 10**6)
        with timed() as baseline:
            assert read_with_qwikidata(dump) == entities
        rows = [["qwikidata", baseline, f"{size / 1e6 / baseline.wall:.0f}", "1.0", "", ""]]
        for jobs in sorted({1, available_cores()}):
            cost = run_process(*ONEFACT, "store", "build", dump, "-o", store, "--jobs", jobs)
            ratio = baseline.wall / cost.wall
            figures = [f"{size / 1e6 / cost.wall:.0f}", f"{ratio:.1f}", f"{cost.megabytes:.0f}"]
            rows.append([f"store build --jobs {jobs}", cost, *figures, verdict(ratio >= TARGET)])
        scale = FULL_DUMP_BYTES / size
        projection = (
            f"{scale * cost.wall / 3600:.1f} hours and a store of {scale * store.stat().st_size / 1e9:.0f} GB"
        )
        title = (
            f"{entities:,} real items under new ids: {size / 1e6:,.0f} MB unpacked, "
            f"{dump.stat().st_size / 1e6:,.0f} MB as gzip, {store.stat().st_size / 1e6:,.0f} MB as a store"
        )
    header = (
        "Work",
        "Time",
        "MB a second",
        "Times qwikidata",
        "Largest process, MB",
        f"Target: {TARGET} times",
    )
    print_table(title, header, rows)
    print(f"\nA projection for {FULL_DUMP_BYTES / 1e12} TB of such records: {projection}.")


if __name__ == "__main__":
    main()
