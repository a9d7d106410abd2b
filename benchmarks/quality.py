"""Right answers and judged precision on the development sets, for both policies."""

import argparse

from benchmarks import common
from benchmarks.judged import POLICIES, judged_rows, load_questions, outcome, share
from onefact.harness.evaluation.rows import Row

SETS = ("triviaqa-dev", "freebaseqa", "webquestions-train", "nq-open-train", "mintaka-dev")
# Right answers, and precision in percent.
TARGETS = {
    ("triviaqa-dev", "strict"): (190, 96),
    ("triviaqa-dev", "checked"): (265, 96),
    ("freebaseqa", "strict"): (380, 95),
    ("freebaseqa", "checked"): (620, 95),
    ("webquestions-train", "checked"): (200, 80),
    ("nq-open-train", "checked"): (60, 80),
}
MAX_WRONG_COMPLEX = 3
HEADER = ("Set", "Policy", "Questions", "Answered", "Right", "Precision", "Target")


def is_wrong(row: Row) -> bool:
    return row.marks is not None and not row.right


def against_target(name: str, policy: str, rows: list[Row]) -> str:
    if name == "mintaka-dev":
        kinds = [row["complexity"] for row in common.development_rows(name)[: len(rows)]]
        wrong = sum(is_wrong(row) and kind != "generic" for row, kind in zip(rows, kinds, strict=True))
        verdict = common.verdict(wrong <= MAX_WRONG_COMPLEX)
        return f"{wrong} wrong outside generic, of at most {MAX_WRONG_COMPLEX}: {verdict}"
    if (name, policy) not in TARGETS:
        return ""
    least, percent = TARGETS[name, policy]
    right, wrong = sum(row.right for row in rows), sum(map(is_wrong, rows))
    met = right >= least and 100 * right >= percent * (right + wrong)
    return f"{least} at {percent}%: {common.verdict(met)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    common.add_store_option(parser)
    parser.add_argument("--set", choices=common.DEVELOPMENT_SETS, action="append", help=f"default: {SETS}")
    parser.add_argument("--policy", choices=POLICIES, action="append", help="default: both")
    parser.add_argument("--limit", type=int, help="use only the first questions of each set, with no targets")
    parser.add_argument("--list", action="store_true", help="list the wrong answers")
    options = parser.parse_args()

    table = []
    with common.extract_store(options.store) as store:
        for name in options.set or SETS:
            questions = load_questions(name, options.limit)
            for policy in options.policy or POLICIES:
                rows = judged_rows(questions, store, policy)
                answered, right = (
                    sum(row.status == "answered" for row in rows),
                    sum(row.right for row in rows),
                )
                precision = share(right, right + sum(map(is_wrong, rows)))
                target = "" if options.limit else against_target(name, policy, rows)
                table.append([name, policy, f"{len(rows):,}", answered, right, precision, target])
                for question, row in zip(questions, rows, strict=True):
                    if options.list and is_wrong(row):
                        golds = "; ".join((question.golds or question.gold_ids)[:3])
                        print(f"{name} {policy}: {question.text} | {outcome(row)} | key: {golds}")
    common.print_table(f"Judged by lenient plus adjudicate_v1. {common.EXTRACT_NOTE}", HEADER, table)


if __name__ == "__main__":
    main()
