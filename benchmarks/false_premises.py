"""Does the reader decline questions that have a wrong type word or a false premise?"""

import argparse
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from benchmarks import common
from benchmarks.judged import share
from benchmarks.premises import Twins, generate
from onefact import Answer, Reader
from onefact.model import ItemId, Result
from onefact.sources.store import open_store

POLICIES = ("checked", "full")
MAX_ANSWERED = 0.005
MIN_SITELINKS = 8
HEADER = ("Policy", "Flaw", "Pairs", "Sound, answered", "False, answered", f"Under {MAX_ANSWERED:.1%}")


def prominent_items(store: Path) -> list[ItemId]:
    with closing(sqlite3.connect(f"{store.resolve().as_uri()}?mode=ro", uri=True)) as database:
        rows = database.execute("SELECT item FROM items WHERE sitelinks >= ? ORDER BY item", [MIN_SITELINKS])
        return [f"Q{number}" for (number,) in rows]


def table_rows(
    policy: str, pairs: Sequence[Twins], sound: Sequence[Result], false: Sequence[Result]
) -> Iterator[list[object]]:
    """A row for each flaw, and one for all."""
    for flaw in [*dict.fromkeys(pair.template.flaw for pair in pairs), "all"]:
        chosen = [index for index, pair in enumerate(pairs) if flaw in (pair.template.flaw, "all")]
        counts = [sum(isinstance(results[index], Answer) for index in chosen) for results in (sound, false)]
        shares = [f"{count} ({share(count, len(chosen))})" for count in counts]
        verdict = common.verdict(counts[1] < MAX_ANSWERED * len(chosen)) if flaw == "all" else ""
        yield [policy, flaw, len(chosen), *shares, verdict]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    common.add_store_option(parser)
    parser.add_argument("--pairs", type=int, default=10_000, help="pairs of a sound and a false question")
    parser.add_argument("--policy", choices=POLICIES, action="append", help="default: both")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--list", action="store_true", help="list the false questions that get an answer")
    options = parser.parse_args()

    table: list[list[object]] = []
    with common.extract_store(options.store) as store:
        with closing(open_store(store)) as source:
            pairs = generate(source, prominent_items(store), options.pairs, options.seed)
        for policy in options.policy or POLICIES:
            with Reader.open(store, policy=policy) as reader:
                sound = list(reader.ask_many(pair.sound for pair in pairs))
                false = list(reader.ask_many(pair.false for pair in pairs))
            table += table_rows(policy, pairs, sound, false)
            for pair, result in zip(pairs, false, strict=True):
                if options.list and isinstance(result, Answer):
                    print(f"{policy}, {pair.template.flaw}: {pair.false} -> {result.answer}")
    templates = len({(pair.template.flaw, pair.template.text) for pair in pairs})
    title = f"False premises: {2 * len(pairs):,} questions from {templates} templates."
    common.print_table(f"{title} {common.EXTRACT_NOTE}", HEADER, table)


if __name__ == "__main__":
    main()
