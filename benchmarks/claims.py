"""How many true and false statements `check` decides rightly, and how often it contradicts a true one."""

import argparse
from collections.abc import Sequence
from typing import NamedTuple

from benchmarks import common
from benchmarks.judged import share
from onefact import Check, Reader, Verdict

HEADER = ("Set", "Claims", "Decided rightly", "Precision", "True, but contradicted", "Target")
# The share of a set that must be decided rightly, or the number; and the precision.
TARGETS = {
    "cities": (0.65, 0.99),
    "cities-negated": (0.65, 0.99),
    "bear": (0.35, 0.98),
    "counterfact": (0.25, 0.96),
    "fever": (130, 0.93),
}
MAX_TRUE_CONTRADICTED = 0.01


class Judged(NamedTuple):
    set: str
    label: str
    check: Check


def table_row(name: str, claims: Sequence[Judged]) -> list[object]:
    decided = [one for one in claims if one.check.verdict is not Verdict.UNKNOWN]
    right = sum(one.check.verdict == one.label for one in decided)
    true = [one for one in claims if one.label == Verdict.SUPPORTED]
    denied = sum(one.check.verdict is Verdict.CONTRADICTED for one in true)
    target = ""
    if name in TARGETS:
        least, precision = TARGETS[name]
        met = right >= (least if least > 1 else least * len(claims)) and right >= precision * len(decided)
        target = f"{least if least > 1 else format(least, '.0%')} at {precision:.0%}: {common.verdict(met)}"
    elif name == "all":
        met = denied < MAX_TRUE_CONTRADICTED * len(true)
        target = f"under {MAX_TRUE_CONTRADICTED:.0%} contradicted: {common.verdict(met)}"
    rightly, wrongly = f"{right:,} ({share(right, len(claims))})", f"{denied} ({share(denied, len(true))})"
    return [name, f"{len(claims):,}", rightly, share(right, len(decided)), wrongly, target]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    common.add_store_option(parser)
    parser.add_argument("--set", action="append", help="default: every set")
    parser.add_argument("--list", action="store_true", help="list the wrong verdicts")
    options = parser.parse_args()

    # FEVER's "unknown" says that Wikipedia is silent, which Wikidata need not be.
    rows = [
        row
        for row in common.json_lines(common.shared("questions/claims-dev.jsonl.gz"))
        if row["label"] != Verdict.UNKNOWN and row["set"] in (options.set or [row["set"]])
    ]
    with common.extract_store(options.store) as store, Reader.open(store) as reader:
        judged = [Judged(row["set"], row["label"], reader.check(row["claim"])) for row in rows]
    for name, label, check in judged if options.list else ():
        if check.verdict not in (label, Verdict.UNKNOWN):
            print(f"{name}: {check.claim} | {check.verdict}: {check.detail}")
    names = dict.fromkeys(one.set for one in judged)
    table = [table_row(name, [one for one in judged if one.set == name]) for name in names]
    common.print_table(f"Claims. {common.EXTRACT_NOTE}", HEADER, [*table, table_row("all", judged)])


if __name__ == "__main__":
    main()
