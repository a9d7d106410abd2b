"""Rebuilds the models of the `likely` policy from the development sets, and cross-validates them.

Run `python -m scripts.train_ranker` whenever the reader or the allowlist changes. It needs the extra `train`.
"""

import argparse
from pathlib import Path

import msgspec

from benchmarks import common
from benchmarks.crowding import ensure_decoy_store
from benchmarks.judged import load_questions
from onefact.reader.ranking import models
from scripts.ranker.training import CROWDED_SET, train

FOLDS_FILE = Path("build/ranker-folds.json")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    common.add_store_option(parser)
    parser.add_argument("--decoy-store", type=Path, help="keep the store with decoys here, and reuse it")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("-o", "--output", type=Path, default=models.SHIPPED, help="default: the package's")
    parser.add_argument("--folds", type=Path, default=FOLDS_FILE, help="where the out-of-fold answers go")
    options = parser.parse_args()

    with common.extract_store(options.store) as store, common.scratch() as folder:
        decoy_store = options.decoy_store or folder / "crowded.db"
        ensure_decoy_store(decoy_store, load_questions(CROWDED_SET), seed=0)
        trained = train(store, decoy_store, options.seed)
    for folder in (options.output, options.folds.parent):
        folder.mkdir(parents=True, exist_ok=True)
    models.save(options.output, trained.words, trained.forest)
    options.folds.write_bytes(msgspec.json.encode(trained.held_out))
    for path in sorted(options.output.glob("*.npz")):
        print(f"{path.name}: {path.stat().st_size / 1000:.0f} kB")
    print("For the out-of-fold figures, run: python -m benchmarks.likely")


if __name__ == "__main__":
    main()
