"""Simulates `onefact calibrate` on systems whose true precision is known, and counts broken guarantees."""

import random

from benchmarks import common
from onefact.harness.evaluation.calibration import RISK, lowest_certified
from onefact.harness.evaluation.selective import cuts_of

PRECISION = 0.95
# Small sets come closest to the bound, so telling them from it takes more trials.
TRIALS = {150: 20_000, 1000: 2000, 3000: 1000}
# Confidences are uniform, and the chance of being right runs straight from the first number to the second.
SYSTEMS = {
    "always just short": (0.9499, 0.9499),
    "barely informative": (0.93, 0.96),
    "informative": (0.8, 1.0),
    "calibrated": (0.0, 1.0),
}
HEADER = (
    "System",
    "Answers",
    "Trials",
    "Guarantee failed",
    "",
    "Certified",
    "Mean coverage",
    "Best possible",
)


def simulate(least: float, most: float, answers: int) -> list[str]:
    def true_precision(threshold: float) -> float:
        return least + (most - least) * (threshold + 1) / 2

    chance, cuts, trials = random.Random(0), [], TRIALS[answers]
    for _ in range(trials):
        confidences = [chance.random() for _ in range(answers)]
        rows = [(each, chance.random() < least + (most - least) * each) for each in confidences]
        if cut := lowest_certified(cuts_of(rows), PRECISION):
            cuts.append(cut)
    failed = sum(true_precision(cut.threshold) < PRECISION for cut in cuts) / trials
    coverage = sum(cut.given for cut in cuts) / answers / trials
    best = sum(true_precision(step / 1000) >= PRECISION for step in range(1000)) / 1000
    shares = (len(cuts) / trials, coverage, best)
    return [f"{failed:.1%}", common.verdict(failed <= RISK), *(f"{share:.1%}" for share in shares)]


def main() -> None:
    rows = [[name, n, TRIALS[n], *simulate(*ends, n)] for name, ends in SYSTEMS.items() for n in TRIALS]
    common.print_table(f"Seeded trials at a precision of {PRECISION:.0%}.", HEADER, rows)


if __name__ == "__main__":
    main()
