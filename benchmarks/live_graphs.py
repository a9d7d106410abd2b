"""Writes Turtle for testing whether an engine's time grows with its graph, and the questions to ask it.

Load `core.ttl` into the engine and run `benchmarks.live --endpoint URL --set DIR/questions.txt --scan`. Then
add `unrelated.ttl`, which holds items of the extract that those questions never touch, and run it again.
"""

import argparse
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any

from benchmarks import common
from benchmarks.live import extract_entities, extract_sitelinks
from onefact import Reader
from onefact.reader import reader_over
from onefact.sources.store import StoreSource
from tests.live.rdf import triple_count, write_turtle


class WatchedStore(StoreSource):
    """Notes every item and property that a reply mentions."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.touched: set[str] = set()

    def properties(self, ids):
        self.touched.update(ids)
        return super().properties(ids)

    def names(self, spans):
        replies = super().names(spans)
        self.touched.update(found.item for reply in replies.values() for found in reply.candidates)
        return replies

    def statements(self, edges):
        replies = super().statements(edges)
        self.touched.update(found.subject for reply in replies.values() for found in reply.statements)
        return replies

    def describe(self, items):
        replies = super().describe(items)
        self.touched.update(replies)
        return replies


def up_to(entities: Iterator[dict[str, Any]], triples: int) -> Iterator[dict[str, Any]]:
    while triples > 0 and (entity := next(entities, None)):
        triples -= triple_count(entity)
        yield entity


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    common.add_store_option(parser)
    parser.add_argument("--policy", default="strict")
    parser.add_argument("--core", type=int, default=1_000_000, help="triples")
    parser.add_argument("--unrelated", type=int, default=4_000_000, help="triples")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)

    with common.extract_store(options.store) as store:
        with Reader.open(store, policy=options.policy, exact=True) as reader:
            results = reader.ask_many(row["question"] for row in common.development_rows("triviaqa-dev"))
            questions = [result.question for result in islice(filter(None, results), 100)]
        with closing(WatchedStore(store)) as watched:
            list(reader_over(watched, policy=options.policy, exact=True).ask_many(questions))
    (options.folder / "questions.txt").write_text("\n".join(questions), encoding="utf-8")

    needed = [entity for entity in extract_entities() if entity["id"] in watched.touched]
    others = (entity for entity in extract_entities() if entity["id"] not in watched.touched)
    padding = up_to(others, options.core - sum(map(triple_count, needed)))
    sitelinks = extract_sitelinks()
    for name, entities in (("core", [*needed, *padding]), ("unrelated", up_to(others, options.unrelated))):
        with (options.folder / f"{name}.ttl").open("w", encoding="utf-8") as file:
            write_turtle(entities, file, sitelinks=sitelinks)


if __name__ == "__main__":
    main()
