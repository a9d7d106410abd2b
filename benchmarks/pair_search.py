"""The query-bank auditor's pair search beside SetSimilaritySearch, on the development questions."""

import argparse
import sys
from fractions import Fraction

from SetSimilaritySearch import all_pairs

from benchmarks.common import DEVELOPMENT_SETS, development_rows, print_table, timed, verdict
from onefact.harness.pair_search import jaccard, similar_pairs
from onefact.harness.token_sets import token_set

TARGET = 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, help="use only this many questions (default: all)")
    parser.add_argument("--threshold", type=Fraction, default="0.8")
    options = parser.parse_args()
    questions = [row["question"] for name in DEVELOPMENT_SETS for row in development_rows(name)]
    sets = [token_set(question) for question in questions[: options.size]]

    with timed() as ours:
        found = set(similar_pairs(sets, options.threshold))
    with timed() as theirs:
        scored = list(all_pairs(sets, "jaccard", float(options.threshold)))
    expected = {(min(a, b), max(a, b)) for a, b, _ in scored}

    speed = theirs.wall / ours.wall
    print_table(
        f"Pairs among {len(sets):,} questions at a Jaccard similarity of {float(options.threshold)} or more",
        ("Search", "Pairs", "Time", "Speed", f"Target: same pairs, {TARGET} times as fast"),
        [
            ("SetSimilaritySearch", f"{len(expected):,}", theirs, "1.0", ""),
            (
                "onefact",
                f"{len(found):,}",
                ours,
                f"{speed:.1f}",
                verdict(found == expected and speed >= TARGET),
            ),
        ],
    )
    for a, b in sorted(found ^ expected)[:20]:
        finder = "onefact" if (a, b) in found else "SetSimilaritySearch"
        print(f"Only {finder} found questions {a} and {b}, whose similarity is {jaccard(sets[a], sets[b])}.")
    sys.exit(found != expected)


if __name__ == "__main__":
    main()
