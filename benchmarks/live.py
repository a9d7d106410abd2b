"""The same questions read from the extract's store and, through SPARQL, from Oxigraph on loopback."""

import argparse
import csv
import gzip
import json
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import mean

from benchmarks import common
from benchmarks.common import Cost, shared, verdict
from onefact import Answer, Failure, Reader
from onefact.model import Result
from onefact.reader import source_of
from onefact.sources.live import LiveSource
from tests.live import oxigraph
from tests.live.rdf import write_turtle


def load_extract(folder: Path) -> Path:
    """Oxigraph's copy of the extract, made in `folder` unless an earlier run finished one there."""
    database, turtle, finished = (
        folder / "extract.oxigraph",
        folder / "extract.ttl",
        folder / "extract.loaded",
    )
    if finished.exists():
        return database
    print("Loading the extract into Oxigraph.", file=sys.stderr)
    shutil.rmtree(database, ignore_errors=True)
    folder.mkdir(parents=True, exist_ok=True)
    with gzip.open(shared("wikidata/sitelinks.csv.gz"), "rt") as rows:
        sitelinks = {row["item"]: int(row["sitelinks"]) for row in csv.DictReader(rows)}
    with gzip.open(shared("wikidata/extract.json.gz")) as dump, turtle.open("w", encoding="utf-8") as file:
        entities = (json.loads(line.rstrip(b",\n")) for line in dump if line.startswith(b"{"))
        write_turtle(entities, file, sitelinks=sitelinks)
    oxigraph.load(database, turtle)
    oxigraph.optimize(database)
    turtle.unlink()
    finished.touch()
    return database


def requests_of(reader: Reader) -> int:
    source = source_of(reader)
    assert isinstance(source, LiveSource)
    return source.requests


def read_live(
    questions: Sequence[str], endpoint: str, cache: Path, policy: str
) -> tuple[list[Result], int, Cost]:
    with common.timed() as cost, Reader.live(endpoint=endpoint, cache_dir=cache, policy=policy) as reader:
        results = list(reader.ask_many(questions))
    if failure := next((result for result in results if isinstance(result, Failure)), None):
        sys.exit(failure.detail)
    return results, requests_of(reader), cost


def requests_alone(questions: Sequence[str], size: int, endpoint: str, policy: str) -> list[int]:
    """For evenly spaced questions, each with a new reader and an empty cache."""
    counts = []
    for question in questions[:: max(len(questions) // size, 1)][:size]:
        with common.scratch() as cache:
            counts.append(read_live([question], endpoint, cache, policy)[1])
    return counts


def agreement(stored: Sequence[Result], live: Sequence[Result], *, listed: bool) -> list[list[object]]:
    outcomes: dict[str, list[tuple[Result, Result]]] = {"same": [], "other": [], "lost": [], "gained": []}
    for ours, theirs in zip(stored, live, strict=True):
        if isinstance(ours, Answer) and isinstance(theirs, Answer):
            same = (ours.answer_id or ours.answer) == (theirs.answer_id or theirs.answer)
            outcomes["same" if same else "other"].append((ours, theirs))
        elif ours or theirs:
            outcomes["lost" if ours else "gained"].append((ours, theirs))
    for name in ("other", "lost", "gained") if listed else ():
        for ours, theirs in outcomes[name]:
            said = (str(result) if isinstance(result, Answer) else result.detail for result in (ours, theirs))
            print(name, ours.question, *said, sep=" | ")
    same, other, lost, gained = map(len, outcomes.values())
    total = max(same + other + lost, 1)
    return [
        ["The store's answers", same + other + lost, "", ""],
        ["Live gives the same", f"{same} ({same / total:.1%})", "at least 90%", verdict(same >= 0.9 * total)],
        ["Live gives another", f"{other} ({other / total:.1%})", "at most 1%", verdict(other <= total / 100)],
        ["Live declines", lost, "", ""],
        ["Only live answers", gained, "", ""],
    ]


def alone_row(title: str, counts: Sequence[int]) -> list[object]:
    figure = f"{mean(counts):.2f} (at most {max(counts)}, in {len(counts)})"
    return [title, figure, "at most 5", verdict(mean(counts) <= 5)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    common.add_store_option(parser)
    parser.add_argument("--rdf", type=Path, help="a folder in which to keep Oxigraph's copy for later runs")
    parser.add_argument("--set", default="triviaqa-dev", choices=common.DEVELOPMENT_SETS)
    parser.add_argument("--policy", default="strict")
    parser.add_argument("--questions", type=int, default=2000, help="read only the first so many")
    parser.add_argument("--all", action="store_const", const=None, dest="questions", help="read them all")
    parser.add_argument("--alone", type=int, default=50, help="how many to ask one at a time, cold")
    parser.add_argument("--list", action="store_true", help="print the questions on which the two differ")
    options = parser.parse_args()
    questions = [row["question"] for row in common.development_rows(options.set)][: options.questions]

    with (
        common.extract_store(options.store) as store,
        Reader.open(store, policy=options.policy) as reader,
        common.timed() as store_cost,
    ):
        stored = list(reader.ask_many(questions))
    with common.scratch() as folder, oxigraph.serving(load_extract(options.rdf or folder)) as endpoint:
        cold, cold_requests, cold_cost = read_live(questions, endpoint, folder / "cache", options.policy)
        warm, warm_requests, warm_cost = read_live(questions, endpoint, folder / "cache", options.policy)
        rows = agreement(stored, cold, listed=options.list)
        answered = [result.question for result in cold if result]
        for title, asked in (("a question", questions), ("an answered question", answered)):
            if counts := requests_alone(asked, options.alone, endpoint, options.policy):
                rows.append(alone_row(f"Requests for {title}, ask, cold", counts))

    rows += [
        ["Requests for a question, ask_many, cold", f"{cold_requests / len(questions):.2f}", "", ""],
        ["Requests in all, warm", warm_requests, "0", verdict(warm_requests == 0)],
        ["Warm results equal cold ones", warm == cold, "True", verdict(warm == cold)],
        ["Time from the store", store_cost, "", ""],
        ["Time live, cold (the server's CPU not counted)", cold_cost, "", ""],
        ["Time live, warm", warm_cost, "", ""],
    ]
    title = f"{options.set}, {len(questions):,} questions, {options.policy}. {common.EXTRACT_NOTE}"
    common.print_table(title, ["", "Figure", "Target", ""], rows)


if __name__ == "__main__":
    main()
