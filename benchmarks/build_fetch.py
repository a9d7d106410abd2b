"""`store fetch --endpoint` from a real engine, with its records and answers beside a dump's store's."""

import argparse
import re
from collections import Counter
from collections.abc import Collection
from contextlib import closing
from decimal import Decimal
from pathlib import Path

from more_itertools import chunked

from benchmarks import common
from benchmarks.live import add_engine_options, counted_engine, extract_sitelinks
from onefact import Answer, Reader
from onefact.model import Result
from onefact.sources import Statements
from onefact.sources.store import open_store
from tests.store.entity_api import EntityApi

_AMOUNT = re.compile(r"(?<=amount=')[-\d.]+")


def differing_records(built: Path, fetched: Path, chosen: Collection[str]) -> tuple[list[str], list[str]]:
    """The chosen items whose records differ: those with only fewer trailing zeros, and the others."""
    in_zeros, otherwise = [], []
    with closing(open_store(built)) as ours, closing(open_store(fetched)) as theirs:
        for batch in chunked(chosen, 500):
            stores = [(one.describe(batch), one.statements_of(batch)) for one in (ours, theirs)]
            for key in filter(stores[0][0].__contains__, batch):
                held, got = ((items.get(key), own.get(key, Statements(()))) for items, own in stores)
                if held != got:
                    is_same = held[0] == got[0] and less_zeros(held[1]) == less_zeros(got[1])
                    (in_zeros if is_same else otherwise).append(key)
    return in_zeros, otherwise


def less_zeros(reply: Statements) -> tuple[list[str], bool]:
    texts = (_AMOUNT.sub(lambda found: str(Decimal(found[0]).normalize()), repr(s)) for s in reply.statements)
    return sorted(texts), reply.complete


def outcome(built: Result, fetched: Result, chosen: Collection[str]) -> str | None:
    if not isinstance(built, Answer):
        return f"answered, where the dump's store declines ({built.reason})" if fetched else None
    held = "held" if all(record.subject in chosen for record in built.records) else "not all chosen"
    if not isinstance(fetched, Answer):
        return f"its items {held}: declined ({fetched.reason})"
    if (built.answer_id, built.answer) == (fetched.answer_id, fetched.answer):
        return f"its items {held}: the same"
    is_part = built.kind == "list" and not fetched.closed and set(fetched.values) < set(built.values)
    return f"its items {held}: {'part of the list' if is_part else 'another answer'}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_engine_options(parser)
    parser.add_argument("--top", type=int, default=3000)
    parser.add_argument("--policy", default="full")
    parser.add_argument("--set", nargs="*", default=common.DEVELOPMENT_SETS)
    parser.add_argument("--keep", type=Path, help="where to leave the fetched store")
    parser.add_argument("--list", action="store_true", help="print the questions on which the two differ")
    options = parser.parse_args()
    questions = [row["question"] for name in options.set for row in common.development_rows(name)]
    sitelinks = extract_sitelinks()
    chosen = dict.fromkeys(sorted(sitelinks, key=lambda item: -sitelinks[item])[: options.top])

    with common.scratch() as folder, common.extract_store(options.store) as built:
        store = options.keep or folder / "fetched.db"
        with counted_engine(options, folder) as proxy, EntityApi({}, chosen) as ranking:
            flags = "--top", options.top, "--endpoint", proxy.address, "--ranking", ranking.options["ranking"]
            cost = common.run_process(*common.ONEFACT, "store", "fetch", "-o", store, *flags)
        with closing(open_store(store)) as source:
            size = f"{source.summary.items:,} ({store.stat().st_size / 1e6:.0f} MB)"
        (in_zeros, differing), results = differing_records(built, store, chosen), []
        for path in (built, store):
            with Reader.open(path, policy=options.policy) as reader:
                results.append(list(reader.ask_many(questions)))

    counts: Counter[str] = Counter()
    for pair in zip(*results, strict=True):
        if name := outcome(*pair, chosen):
            counts[name] += 1
            if options.list and not name.endswith("the same"):
                said = (one.answer if isinstance(one, Answer) else one.detail for one in pair)
                print(name, pair[0].question, *said, sep=" | ")
    rows = [
        ["Items in the store", size],
        ["Requests, counted by a proxy", len(proxy.received)],
        ["Time (CPU of the fetch alone), and its peak memory", f"{cost}, {cost.megabytes:.0f} MB"],
        ["Chosen items whose records differ only in a quantity's trailing zeros", len(in_zeros)],
        ["Those that differ otherwise", f"{len(differing)} {' '.join(differing[:10])}"],
        *([name.capitalize(), count] for name, count in sorted(counts.items())),
    ]
    title = f"--top {options.top}, {len(questions):,} questions, {options.policy}. {common.EXTRACT_NOTE}"
    common.print_table(title, ["", "Figure"], rows)


if __name__ == "__main__":
    main()
