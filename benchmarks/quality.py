"""Right answers and judged precision on the development sets, for each policy that does not rank."""

import argparse
from collections.abc import Iterator
from typing import NamedTuple

from benchmarks import common
from benchmarks.judged import POLICIES, judged_rows, load_questions, outcome, share
from onefact.harness.evaluation.rows import JudgedRow
from onefact.harness.questions import Question

SETS = (
    "triviaqa-dev",
    "freebaseqa",
    "webquestions-train",
    "nq-open-train",
    "wikiwebquestions-dev",
    "mquake-dev",
    "mintaka-dev",
    "assistant-dev",
    "everyday-dev",
    "conversations-dev",
    "convquestions-dev",
)
HEADER = ("Set", "Policy", "Questions", "Answered", "Right", "Precision", "Target")
MIN_ANSWERS_OF_A_TYPE, MIN_PRECISION_OF_A_TYPE = 10, 90
MAX_TRAPS = 1


class Target(NamedTuple):
    right: int
    percent: int


TARGETS = {
    ("triviaqa-dev", "checked"): Target(215, 97),
    ("triviaqa-dev", "full"): Target(215, 96),
    ("freebaseqa", "checked"): Target(520, 97),
    ("webquestions-train", "checked"): Target(290, 83),
    ("wikiwebquestions-dev", "full"): Target(90, 88),
    ("mquake-dev", "full"): Target(180, 97),
    ("assistant-dev, single and value", "checked"): Target(48, 100),
    ("assistant-dev, answerable", "full"): Target(177, 98),
    ("everyday-dev, filters aside", "full"): Target(46, 98),
    ("everyday-dev, filter and reverse", "full"): Target(11, 100),
    ("conversations-dev, follow-ups", "full"): Target(71, 97),
    ("convquestions-dev, follow-ups", "full"): Target(25, 85),
}


def is_right(name: str, row: JudgedRow) -> bool:
    """The key of WikiWebQuestions is Wikidata of 2023, so a list counts there if most of it is in the key."""
    if name == "wikiwebquestions-dev" and row.overlap and row.kind == "list":
        return 2 * row.overlap.accepted > row.overlap.given
    return row.right


def slices(
    name: str, policy: str, questions: list[Question], rows: list[JudgedRow]
) -> Iterator[tuple[str, list[JudgedRow]]]:
    """The set, or the parts of it that have figures of their own."""

    def where(column: str, *values: str) -> list[JudgedRow]:
        sources = common.development_rows(name)
        return [row for row, source in zip(rows, sources, strict=False) if source.get(column) in values]

    traps = where("kind", "trap")
    answerable = [row for row in rows if row not in traps] if traps else rows
    if name.startswith("conv"):
        following = [row for row, question in zip(rows, questions, strict=True) if question.history]
        yield f"{name}, follow-ups", [row for row in following if row not in traps]
    elif name == "everyday-dev":
        yield f"{name}, filters aside", [row for row in answerable if row not in where("kind", "filter")]
        yield f"{name}, filter and reverse", where("kind", "filter", "reverse")
    elif name == "assistant-dev":
        yield f"{name}, answerable", answerable
        yield f"{name}, single and value", where("kind", "single", "value")
    else:
        yield name, rows
    if traps:
        yield f"{name}, traps", traps
    if openings := where("kind", "ambiguous_opening"):
        yield f"{name}, ambiguous openings", openings
    if (name, policy) == ("mintaka-dev", "full"):
        for kind in sorted({row["complexity"] for row in common.development_rows(name)}):
            yield f"{name}, {kind}", where("complexity", kind)


def against_target(part: str, policy: str, answered: int, right: int) -> str:
    if part.endswith("traps"):
        return f"at most {MAX_TRAPS} answered: {common.verdict(answered <= MAX_TRAPS)}"
    if part.startswith("mintaka-dev,") and answered >= MIN_ANSWERS_OF_A_TYPE:
        return (
            f"{MIN_PRECISION_OF_A_TYPE}%: {common.verdict(100 * right >= MIN_PRECISION_OF_A_TYPE * answered)}"
        )
    if target := TARGETS.get((part, policy)):
        met = right >= target.right and 100 * right >= target.percent * answered
        return f"{target.right} at {target.percent}%: {common.verdict(met)}"
    return ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    common.add_store_option(parser)
    parser.add_argument("--set", choices=common.DEVELOPMENT_SETS, action="append", help=f"default: {SETS}")
    parser.add_argument("--policy", choices=POLICIES, action="append", help="default: all")
    parser.add_argument("--limit", type=int, help="use only the first questions of each set, with no targets")
    parser.add_argument("--list", action="store_true", help="list the wrong answers")
    options = parser.parse_args()

    table = []
    with common.extract_store(options.store) as store:
        for name in options.set or SETS:
            questions = load_questions(name, options.limit)
            for policy in options.policy or POLICIES:
                rows = judged_rows(questions, store, policy)
                for part, some in slices(name, policy, questions, rows):
                    answered = sum(row.status == "answered" for row in some)
                    right = sum(is_right(name, row) for row in some)
                    target = "" if options.limit else against_target(part, policy, answered, right)
                    table.append(
                        [part, policy, f"{len(some):,}", answered, right, share(right, answered), target]
                    )
                for question, row in zip(questions, rows, strict=True):
                    if options.list and row.status == "answered" and not is_right(name, row):
                        golds = "; ".join((question.golds or question.gold_ids)[:3])
                        print(f"{name} {policy}: {question.text} | {outcome(row)} | key: {golds}")
    common.print_table(f"By the default judge. {common.EXTRACT_NOTE}", HEADER, table)


if __name__ == "__main__":
    main()
