"""The shipped models, and their format."""

import re
import shutil

import numpy as np
import pytest

from onefact import InputError
from onefact.reader.ranking import models
from onefact.reader.ranking.features import Candidate
from tests.ranking.world import LONG, Pipeline, pipeline

FILES = sorted(models.SHIPPED.iterdir())


def test_the_models_are_small_and_hold_no_words_of_questions():
    assert sum(path.stat().st_size for path in FILES) < 5_000_000
    for path in FILES:
        with np.load(path, allow_pickle=False) as arrays:
            assert {name for name in arrays if arrays[name].dtype.kind not in "iuf"} <= {"labels", "names"}
            for label in arrays.get("labels", ()):
                assert re.fullmatch(r"\^?[PQ]\d+|within|none|Time|Quantity", label)


def test_the_forest_reads_the_features_that_the_code_makes():
    ranked, (words, forest) = pipeline(), models.load()
    cases = list(ranked.cases(Pipeline.read(ranked, [LONG])).values())
    [[candidate]] = ranked.candidates(cases, words, ranked.new_results().facts)
    assert isinstance(candidate, Candidate)

    def always(names):
        return {name for name in names if name.split()[0] not in ("step", "answer", "vetoed")}

    assert always(forest.names.tolist()) == always(candidate.features), "run python -m scripts.train_ranker"


def test_saving_what_was_loaded_gives_the_same_arrays(tmp_path):
    models.save(tmp_path, *models.load())
    for path in FILES:
        with np.load(path) as shipped, np.load(tmp_path / path.name) as saved:
            assert list(saved) == list(shipped)
            assert all(np.array_equal(saved[name], shipped[name]) for name in shipped)


def test_another_format_is_refused(tmp_path):
    shutil.copytree(models.SHIPPED, tmp_path, dirs_exist_ok=True)
    np.savez(tmp_path / "kinds.npz", format=models.FORMAT + 1)
    with pytest.raises(InputError, match="has model format 2"):
        models.load(tmp_path)


def test_a_forest_sums_the_leaves_that_a_row_reaches():
    forest = models.Forest(
        names=np.array(["a", "b"]),
        roots=np.array([2, 3]),
        feature=np.array([0, 0, 1, 0]),
        threshold=np.array([0, 0, 0.5, 0]),
        children=np.array([[0, 0], [1, 1], [0, 1], [3, 3]]),
        value=np.array([-1, np.log(3) - 1, 0, 1]),
    )
    assert forest.probabilities([{"a": 9}, {"b": 0.5}, {"b": 1}]) == pytest.approx([0.5, 0.5, 0.75])
    assert forest.probabilities([]).size == 0


def test_a_table_ignores_clues_that_it_never_learned():
    table = models.Table.rounded(np.array([models.hashed("x")]), "AB", np.array([[np.log(3), 0]]), 0.01)
    chances = table.softmax([["x", "y"], ["y"]])
    assert chances == pytest.approx(np.array([[0.75, 0.25], [0.5, 0.5]]), abs=0.01)
