"""What `review` finds in paragraphs and biographies, how fast it reads, and how many requests it sends."""

import argparse
from collections import Counter
from collections.abc import Iterator
from typing import Any

from benchmarks import common
from benchmarks.common import verdict
from benchmarks.judged import share
from benchmarks.live import add_engine_options, counted_engine
from onefact import Reader
from onefact.model import MarkedCheck, Review

HEADER = ("Measure", "Figure", "Baseline", "Target")
Row = tuple[object, object, object, str]
Json = dict[str, Any]


def texts(name: str) -> list[Json]:
    return common.json_lines(common.shared(f"questions/{name}.jsonl.gz"))


def overlaps(found: MarkedCheck, marked: Json) -> bool:
    return found.start < marked["end"] and marked["start"] < found.end


def outcomes(review: Review, marks: list[Json]) -> Iterator[str]:
    """A marked claim is found by a verdict on its words that cites its subject. All else is true."""
    for marked in marks:
        cited = [
            (found, record)
            for found in review.claims
            for record in found.records
            if overlaps(found, marked) and marked["subject"] in (record.subject, record.value)
        ]
        yield marked["label"]
        if any(found.verdict == marked["label"] for found, _ in cited):
            yield f"found {marked['label']}"
        elif marked["label"] == "contradicted":
            yield from ["wrong"] * bool(cited)
        elif marked["label"] == "not_asserted":
            yield from ["wrong"] * any(record.property == marked["property"] for _, record in cited)
    errors = [marked for marked in marks if marked["label"] == "contradicted"]
    yield from ("wrong" for found in review.contradicted if not any(overlaps(found, one) for one in errors))


def paragraphs(reader: Reader) -> Iterator[Row]:
    rows = texts("paragraphs-dev")
    counts = Counter(one for row in rows for one in outcomes(reader.review(row["text"]), row["claims"]))
    for label, name, least in (
        ("supported", "true claims confirmed", 65),
        ("contradicted", "errors caught", 70),
    ):
        found, whole = counts[f"found {label}"], counts[label]
        figure = f"{found} of {whole} ({share(found, whole)})"
        yield f"paragraphs-dev, {name}", figure, "", f"{least}%: {verdict(100 * found >= least * whole)}"
    yield "paragraphs-dev, wrong verdicts", counts["wrong"], "", f"at most 1: {verdict(counts['wrong'] <= 1)}"


def biographies(reader: Reader) -> Iterator[Row]:
    counts = Counter(
        bool(found)
        for row in texts("biographies-dev")
        for found in reader.review(row["text"]).claims
        if any(one["true"] and one["start"] <= found.start < one["end"] for one in row["sentences"])
    )
    yield (
        "biographies-dev, true sentences, supported",
        counts[True],
        "",
        f"135: {verdict(counts[True] >= 135)}",
    )
    yield "The same, contradicted", counts[False], "", f"at most 2: {verdict(counts[False] <= 2)}"


def speed(store: Any) -> Iterator[Row]:
    """Each text gets a new reader, warmed on one sentence, so that none finds the last one's facts cached."""

    def seconds(text: str) -> float:
        with Reader.open(store) as reader:
            reader.review("Lima is the capital of Peru.")
            with common.timed() as cost:
                reader.review(text)
        return cost.cpu

    for name in ("paragraphs-dev", "biographies-dev"):
        text = "\n\n".join(row["text"] for row in texts(name))
        rate = len(text.split()) / seconds(text)
        yield f"{name}, words a second", f"{rate:,.0f}", "", f"2,000: {verdict(rate >= 2000)}"
    tenth = "\n\n".join(row["text"] for row in texts("biographies-dev")[::10])
    long, short = seconds(text), seconds(tenth)
    ratio = 10 * (long / len(text)) / (short / len(tenth))
    yield (
        "Ten times the text",
        f"{long:.2f} s",
        f"{short:.2f} s",
        f"{ratio:.1f} times, of 12: {verdict(ratio <= 12)}",
    )


def requests(options: argparse.Namespace) -> Iterator[Row]:
    """Texts of 300 words, cut from the paragraphs in their order, each on a cold cache."""
    words = "\n\n".join(row["text"] for row in texts("paragraphs-dev")).split(" ")
    counts = []
    with common.scratch() as folder, counted_engine(options, folder) as proxy:
        for start in range(0, len(words) - 300, 300):
            proxy.received.clear()
            with Reader.live(endpoint=proxy.address, cache_dir=folder / str(start)) as reader:
                reader.review(" ".join(words[start : start + 300]))
            counts.append(len(proxy.received))
    yield "Requests for 300 words, cold", sorted(counts), "", f"at most 15: {verdict(max(counts) <= 15)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_engine_options(parser)
    parser.add_argument("--live", action="store_true", help="count the requests to an engine instead")
    options = parser.parse_args()
    if options.live:
        rows = list(requests(options))
    else:
        with common.extract_store(options.store) as store, Reader.open(store) as reader:
            rows = [*paragraphs(reader), *biographies(reader), *speed(store)]
    common.print_table(f"Reviews. {common.EXTRACT_NOTE}", HEADER, rows)


if __name__ == "__main__":
    main()
