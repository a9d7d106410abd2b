"""The same questions read from the extract's store and, through SPARQL, from a real engine."""

import argparse
import csv
import gzip
import shutil
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from math import inf
from pathlib import Path
from statistics import mean, median
from typing import Any

import msgspec

from benchmarks import common
from benchmarks.common import Cost, shared, verdict
from onefact import Answer, Failure, Reader
from onefact.model import Result
from onefact.sources.live.transport import select
from tests.live import engines
from tests.live.fault_server import FaultServer
from tests.live.rdf import write_turtle

# The filter keeps an engine from answering out of its statistics.
FULL_SCAN = "SELECT (COUNT(*) AS ?count) WHERE { ?subject ?link ?value FILTER(?link != ?value) }"


def extract_entities(complete: bool = False) -> Iterator[dict[str, Any]]:
    """With `complete`, the records of the complete store: a real one stands in for an older one."""
    real = (
        {one["id"]: one for one in common.json_lines(shared("wikidata/complete.jsonl.gz"))}
        if complete
        else {}
    )
    with gzip.open(shared("wikidata/extract.json.gz")) as dump:
        for entity in (msgspec.json.decode(line.rstrip(b",\n")) for line in dump if line.startswith(b"{")):
            other = real.pop(entity["id"], entity)
            yield entity if entity.get("lastrevid", 0) > other.get("lastrevid", inf) else other
    yield from real.values()


def extract_sitelinks() -> dict[str, int]:
    with gzip.open(shared("wikidata/sitelinks.csv.gz"), "rt") as rows:
        return {row["item"]: int(row["sitelinks"]) for row in csv.DictReader(rows)}


def questions_in(name: str) -> list[str]:
    """Those of a development set, or of a text file with one a line."""
    if Path(name).is_file():
        return Path(name).read_text(encoding="utf-8").splitlines()
    return [row["question"] for row in common.development_rows(name)]


def add_engine_options(parser: argparse.ArgumentParser) -> None:
    common.add_store_option(parser)
    parser.add_argument("--engine", choices=["oxigraph", "virtuoso"], default="oxigraph")
    parser.add_argument("--complete", action="store_true", help="load the complete store's records")
    parser.add_argument("--rdf", type=Path, help="a folder in which to keep the engine's copy for later runs")
    parser.add_argument("--endpoint", help="read this endpoint of your own instead of starting an engine")


@contextmanager
def counted_engine(options: argparse.Namespace, scratch: Path) -> Iterator[FaultServer]:
    """A proxy that counts the requests to an engine, which is loaded unless an earlier run did that."""
    with ExitStack() as stack:
        if not (address := options.endpoint):
            folder = (options.rdf or scratch) / f"{options.engine}{'-complete' * options.complete}"
            turtle, loaded = folder.with_suffix(".ttl"), folder.with_suffix(".loaded")
            if not loaded.exists():
                shutil.rmtree(folder, ignore_errors=True)
                folder.parent.mkdir(parents=True, exist_ok=True)
                with turtle.open("w", encoding="utf-8") as file:
                    write_turtle(extract_entities(options.complete), file, sitelinks=extract_sitelinks())
            files = [] if loaded.exists() else [turtle]
            address = stack.enter_context(getattr(engines, options.engine)(folder, *files))
            turtle.unlink(missing_ok=True)
            loaded.touch()
        yield stack.enter_context(FaultServer(address))


def read_live(
    questions: Sequence[str], proxy: FaultServer, cache: Path, policy: str
) -> tuple[list[Result], int, Cost]:
    proxy.received.clear()
    with (
        common.timed() as cost,
        Reader.live(endpoint=proxy.address, cache_dir=cache, policy=policy) as reader,
    ):
        results = list(reader.ask_many(questions))
    if failures := [result for result in results if isinstance(result, Failure)]:
        sys.exit(failures[0].detail)
    return results, len(proxy.received), cost


def ask_alone(
    questions: Sequence[str], size: int, proxy: FaultServer, policy: str
) -> list[tuple[int, float]]:
    """The requests and seconds of evenly spaced questions, each with a new reader and an empty cache."""
    costs = []
    for question in questions[:: max(len(questions) // size, 1)][:size] if size else ():
        with common.scratch() as cache:
            _, requests, cost = read_live([question], proxy, cache, policy)
        costs.append((requests, cost.wall))
    return costs


def chains_by_hops(store: Path) -> dict[int, list[str]]:
    """The chains of `mquake-dev` that the store answers."""
    rows, found = common.development_rows("mquake-dev"), defaultdict(list)
    with Reader.open(store, policy="full") as reader:
        for row, result in zip(rows, reader.ask_many(row["question"] for row in rows), strict=True):
            found[row["hops"]] += [row["question"]] * bool(result)
    return dict(sorted(found.items()))


def agreement(stored: Sequence[Result], live: Sequence[Result], *, listed: bool) -> list[list[object]]:
    outcomes: dict[str, list[tuple[Result, Result]]] = {"same": [], "other": [], "lost": [], "gained": []}
    for ours, theirs in zip(stored, live, strict=True):
        if isinstance(ours, Answer) and isinstance(theirs, Answer):
            same = ours.answer == theirs.answer and ours.answer_id == theirs.answer_id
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
        [
            "Live gives the same",
            f"{same} ({same / total:.1%})",
            "at least 98%",
            verdict(same >= 0.98 * total),
        ],
        ["Live gives another", other, "0", verdict(other == 0)],
        ["Live declines", lost, "", ""],
        ["Only live answers", gained, "", ""],
    ]


def alone_rows(title: str, costs: Sequence[tuple[int, float]]) -> list[list[object]]:
    counts, seconds = zip(*costs, strict=True)
    figure = f"median {median(counts):g}, mean {mean(counts):.1f} (at most {max(counts)}, in {len(counts)})"
    return [
        [f"Requests for {title}, ask, cold", figure, "", ""],
        [f"Time for {title}, ask, cold", f"{median(seconds):.2f} s (at most {max(seconds):.2f})", "", ""],
    ]


def scan_rows(endpoint: str, seconds_alone: float) -> list[list[object]]:
    """Beside the quickest of three scans, since the first warms the engine."""
    times = []
    for _ in range(3):
        with common.timed() as cost:
            (row,), _ = select(endpoint, "onefact benchmark", FULL_SCAN, 600)
        times.append(cost.wall)
    share = seconds_alone / min(times)
    return [
        [f"One full scan of {int(row['count'].value):,} triples", f"{min(times):.2f} s", "", ""],
        ["The median cold answer, in scans", f"{share:.2f}", "under 0.2", verdict(share < 0.2)],
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_engine_options(parser)
    parser.add_argument("--chains", type=int, default=0, help="how many chains of each length to ask, cold")
    parser.add_argument("--scan", action="store_true", help="also time a scan of the whole graph")
    parser.add_argument("--set", default="triviaqa-dev", help="a development set, or a file of questions")
    parser.add_argument("--policy", default="strict")
    parser.add_argument("--questions", type=int, default=2000, help="read only the first so many")
    parser.add_argument("--all", action="store_const", const=None, dest="questions", help="read them all")
    parser.add_argument("--answered", action="store_true", help="read only those that the store answers")
    parser.add_argument("--alone", type=int, default=50, help="how many to ask one at a time, cold")
    parser.add_argument("--list", action="store_true", help="print the questions on which the two differ")
    options = parser.parse_args()
    questions = questions_in(options.set)[: options.questions]

    with common.extract_store(options.store) as store:
        with Reader.open(store, policy=options.policy) as reader, common.timed() as store_cost:
            stored = list(reader.ask_many(questions))
        chains = chains_by_hops(store) if options.chains else {}
    if options.answered:
        stored = list(filter(None, stored))
        questions = [result.question for result in stored]
    with common.scratch() as folder, counted_engine(options, folder) as proxy:
        cold, cold_requests, cold_cost = read_live(questions, proxy, folder / "cache", options.policy)
        warm, warm_requests, warm_cost = read_live(questions, proxy, folder / "cache", options.policy)
        rows = agreement(stored, cold, listed=options.list)
        answered = [result.question for result in cold if result]
        for title, asked in (("a question", questions), ("an answered question", answered)):
            if costs := ask_alone(asked, options.alone, proxy, options.policy):
                rows += alone_rows(title, costs)
        if options.scan and costs:
            rows += scan_rows(proxy.upstream, median(seconds for _, seconds in costs))
        for hops, asked in chains.items():
            if costs := ask_alone(asked, options.chains, proxy, "full"):
                rows += alone_rows(f"a chain of {hops} facts", costs)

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
