"""Does the reader keep its answers when every run of words in the questions also names something obscure?"""

import argparse
import json
import sys
from pathlib import Path

from benchmarks import common, decoys
from benchmarks.judged import POLICIES, judged_rows, load_questions, outcome, share
from onefact import InputError
from onefact.harness.digests import digest, file_digest
from onefact.harness.evaluation.rows import JudgedRow
from onefact.harness.questions import Question
from onefact.sources.store import build_store, open_store
from onefact.support.parallel import available_cores

MIN_KEPT, MAX_FROM_DECOYS = 0.93, 0.01
HEADER = ("Policy", "Right, extract", "Kept", "Target", "Answers", "Right", "From a decoy", "Target")


def ensure_decoy_store(path: Path, questions: list[Question], seed: int) -> None:
    """Build the store unless the one at `path` was made for these questions, in today's format."""
    texts = [question.text for question in questions]
    recipe, note = digest([texts, seed, file_digest(Path(decoys.__file__))]), Path(f"{path}.json")
    if path.exists() and not note.exists():
        sys.exit(f"{path} is not a decoy store. Give --decoy-store another path.")
    if path.exists() and json.loads(note.read_text()) == recipe:
        try:
            open_store(path).close()
            return
        except InputError as error:
            print(error, file=sys.stderr)
    print("Building the extract with decoys.", file=sys.stderr)
    with common.scratch() as folder:
        dump = folder / "crowded.json.gz"
        decoys.write_crowded_dump(common.shared("wikidata/extract.json.gz"), texts, seed, dump)
        build_store(dump, path, prominence=common.shared("wikidata/sitelinks.csv.gz"), jobs=available_cores())
    note.write_text(json.dumps(recipe))


def from_decoy(row: JudgedRow) -> bool:
    return any(decoys.is_decoy(record.subject) or decoys.is_decoy(record.value) for record in row.records)


def compare(policy: str, plain: list[JudgedRow], crowded: list[JudgedRow]) -> list[object]:
    right = sum(row.right for row in plain)
    kept = sum(before.right and after.right for before, after in zip(plain, crowded, strict=True))
    answers = sum(row.status == "answered" for row in crowded)
    decoyed = sum(map(from_decoy, crowded))
    few_decoys = answers > 0 and decoyed <= MAX_FROM_DECOYS * answers
    return [
        policy,
        right,
        f"{kept} ({share(kept, right)})",
        f"at least {MIN_KEPT:.0%}: {common.verdict(right > 0 and kept >= MIN_KEPT * right)}",
        answers,
        sum(row.right for row in crowded),
        f"{decoyed} ({share(decoyed, answers)})",
        f"at most {MAX_FROM_DECOYS:.0%}: {common.verdict(few_decoys)}",
    ]


def list_changes(
    policy: str, questions: list[Question], plain: list[JudgedRow], crowded: list[JudgedRow]
) -> None:
    for question, before, after in zip(questions, plain, crowded, strict=True):
        lost = before.right and not after.right
        if tags := [tag for tag, holds in (("lost", lost), ("decoy", from_decoy(after))) if holds]:
            print(f"{policy} {'+'.join(tags)}: {question.text} | {outcome(before)} -> {outcome(after)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    common.add_store_option(parser)
    parser.add_argument("--decoy-store", type=Path, help="keep the store with decoys here, and reuse it")
    parser.add_argument("--set", default="triviaqa-dev", help="the development set")
    parser.add_argument("--limit", type=int, help="use only the first questions")
    parser.add_argument("--policy", choices=POLICIES, action="append", help="default: all")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--list", action="store_true", help="list lost answers and answers from decoys")
    options = parser.parse_args()

    questions, table = load_questions(options.set, options.limit), []
    with common.extract_store(options.store) as store, common.scratch() as folder:
        decoy_store = options.decoy_store or folder / "crowded.db"
        ensure_decoy_store(decoy_store, questions, options.seed)
        for policy in options.policy or POLICIES:
            plain, crowded = (judged_rows(questions, path, policy) for path in (store, decoy_store))
            table.append(compare(policy, plain, crowded))
            if options.list:
                list_changes(policy, questions, plain, crowded)
    names = len(decoys.word_runs(question.text for question in questions))
    title = f"Crowding: {len(questions):,} questions of {options.set}, {names:,} decoy names."
    common.print_table(f"{title} {common.EXTRACT_NOTE}", HEADER, table)


if __name__ == "__main__":
    main()
