"""Writes the short hashes of the development questions that the package ships.

Run `python -m scripts.hash_development_sets` whenever the reader is developed on a new set.
"""

import argparse
from pathlib import Path

from onefact.harness.digests import question_key
from onefact.harness.ledger.developed_on import FOLDER
from onefact.harness.questions import QuestionSet
from onefact.support.atomic import write_atomic

# Named one by one, since a held-out set lies in the same folder.
SETS = (
    "assistant-dev",
    "claims-dev",
    "conversations-dev",
    "convquestions-dev",
    "everyday-dev",
    "freebaseqa",
    "judgments-evouna",
    "judgments-evouna-nq",
    "mintaka-dev",
    "mquake-dev",
    "nq-open-train",
    "simplequestions-train",
    "triviaqa-dev",
    "triviaqa-extra",
    "webquestions-train",
    "wikiwebquestions-dev",
    "wikiwebquestions-train",
)
COLUMNS = {"claims-dev": "claim"}


def keys_of_set(folder: Path, name: str) -> list[str]:
    questions = QuestionSet(folder / f"{name}.jsonl.gz", question_column=COLUMNS.get(name))
    return sorted({question_key(question) for question in questions})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path("../shared/questions"))
    folder = parser.parse_args().folder
    FOLDER.mkdir(exist_ok=True)
    for name in SETS:
        keys = keys_of_set(folder, name)
        write_atomic(FOLDER / f"{name}.txt", "".join(f"{key}\n" for key in keys))
        print(f"{name}: {len(keys):,} questions")


if __name__ == "__main__":
    main()
