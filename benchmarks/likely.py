"""The `likely` policy, cross-validated: right answers, calibration, crowding and time, with a plot."""

import argparse
import math
import statistics
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec

from benchmarks import common, decoys
from benchmarks.judged import load_questions, share
from benchmarks.precision_plot import Curve, plot
from onefact import Reader
from onefact.reader.ranking.pipeline import DEFAULT_CONFIDENCE
from scripts.ranker.examples import FOLDS, SETS
from scripts.ranker.training import CROWDED_SET, HeldOut
from scripts.train_ranker import FOLDS_FILE

THRESHOLDS = (0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95)
PLOTTED = ("triviaqa-dev", "freebaseqa", "webquestions-train")
_BINS, _RUNS = 10, 3


def answers(rows: Sequence[HeldOut], threshold: float) -> list[HeldOut]:
    return [row for row in rows if row.confidence is None or row.confidence >= threshold]


def ranked(rows: Sequence[HeldOut], threshold: float) -> list[HeldOut]:
    return [row for row in answers(rows, threshold) if row.confidence is not None]


def right(rows: Sequence[HeldOut]) -> int:
    return sum(row.right for row in rows)


def tally(rows: Sequence[HeldOut]) -> str:
    return f"{right(rows)} of {len(rows)} ({share(right(rows), len(rows))})"


def calibration_error(rows: Sequence[HeldOut]) -> float:
    """The mean gap between confidence and the share judged right, over ten bins of equal size."""
    pairs = sorted((row.confidence or 0, row.right) for row in rows)
    bins = [pairs[len(pairs) * i // _BINS : len(pairs) * (i + 1) // _BINS] for i in range(_BINS)]
    return sum(abs(sum(confidence - is_right for confidence, is_right in some)) for some in bins) / len(pairs)


def seconds(store: Path) -> dict[str, float]:
    """The median CPU time of a new reader over `triviaqa-dev`. The policies take turns."""
    texts = [question.text for question in load_questions("triviaqa-dev")]
    times: dict[str, list[float]] = {"checked": [], "likely": []}
    for policy in [*times] * _RUNS:
        with common.timed() as cost, Reader.open(store, policy=policy) as reader:
            list(reader.ask_many(texts))
        times[policy].append(cost.cpu)
    return {policy: statistics.median(some) for policy, some in times.items()}


def targets(by_set: dict[str, list[HeldOut]], crowded: list[HeldOut], store: Path) -> Iterator[list[str]]:
    def reaches(rows: list[HeldOut], least: int, percent: int) -> list[str]:
        met = right(rows) >= least and 100 * right(rows) >= percent * len(rows)
        return [tally(rows), f"{least} at {percent}%: {common.verdict(met)}"]

    at = DEFAULT_CONFIDENCE
    yield ["triviaqa-dev, all answers", *reaches(answers(by_set["triviaqa-dev"], at), 340, 95)]
    yield ["webquestions-train, ranked answers", *reaches(ranked(by_set["webquestions-train"], at), 150, 83)]
    everything = [row for rows in by_set.values() for row in rows]
    for title, rows in (
        ("ranked answers", ranked(everything, at)),
        ("with no threshold", ranked(everything, 0)),
    ):
        error = calibration_error(rows)
        yield [
            f"Calibration error, {title}",
            f"{error:.3f} over {len(rows):,}",
            f"0.05: {common.verdict(error < 0.05)}",
        ]
    before, after = (
        {row.id for row in answers(rows, at) if row.right} for rows in (by_set[CROWDED_SET], crowded)
    )
    kept = len(before & after)
    met = common.verdict(kept >= 0.9 * len(before))
    yield [
        "Right answers kept among decoys",
        f"{kept} of {len(before)} ({share(kept, len(before))})",
        f"90%: {met}",
    ]
    decoyed = sum(decoys.is_decoy(row.subject or "") for row in answers(crowded, at))
    yield ["Answers about a decoy", f"{decoyed} of {len(answers(crowded, at))}", ""]
    times = seconds(store)
    ratio = times["likely"] / times["checked"]
    measured = f"{times['likely']:.1f} s against {times['checked']:.1f} s: {ratio:.2f} times"
    yield ["CPU time against checked", measured, f"3 times: {common.verdict(ratio <= 3)}"]


def curve(name: str, rows: list[HeldOut]) -> Curve:
    questions = len(load_questions(name))

    def point(threshold: float) -> tuple[float, float]:
        given = answers(rows, threshold)
        return len(given) / questions, right(given) / len(given)

    return Curve(name, [point(step / 100) for step in range(101, 29, -1)], point(DEFAULT_CONFIDENCE))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    common.add_store_option(parser)
    parser.add_argument("--folds", type=Path, default=FOLDS_FILE, help="what scripts.train_ranker wrote")
    parser.add_argument("--plot", type=Path, help="write precision against coverage here, as SVG")
    options = parser.parse_args()

    common.shared("questions")
    if not options.folds.exists():
        sys.exit(f"There is no {options.folds}. Run python -m scripts.train_ranker first.")
    rows = msgspec.json.decode(options.folds.read_bytes(), type=list[HeldOut])
    by_set = {name: [row for row in rows if row.set == name and not row.crowded] for name in SETS}
    at = DEFAULT_CONFIDENCE
    common.print_table(
        f"Right of answered at the default threshold, {at}, out of fold ({FOLDS} folds), "
        f"by lenient plus adjudicate_v1. {common.EXTRACT_NOTE}",
        ("Set", "Not ranked", "Ranked", "All"),
        (
            [name, tally(answers(some, math.inf)), tally(ranked(some, at)), tally(answers(some, at))]
            for name, some in by_set.items()
        ),
    )
    common.print_table(
        "Ranked answers by threshold.",
        ("Threshold", *by_set),
        ([at, *(tally(ranked(some, at)) for some in by_set.values())] for at in THRESHOLDS),
    )
    if options.plot:
        options.plot.write_text(plot([curve(name, by_set[name]) for name in PLOTTED]), encoding="utf-8")
    with common.extract_store(options.store) as store:
        measured = list(targets(by_set, [row for row in rows if row.crowded], store))
    common.print_table("Targets.", ("Measure", "Figure", "Target"), measured)


if __name__ == "__main__":
    main()
