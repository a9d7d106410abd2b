"""Fits the ranker with LightGBM, and turns it into the plain arrays that the package reads."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, starmap
from typing import Any

import lightgbm
import numpy as np

from onefact.reader.ranking.models import Forest
from scripts.ranker.hostile import HOSTILE
from scripts.ranker.outcomes import Option, Outcome

_TREES, _MIN_ROWS, _COMPARED = 600, 30, 500
_SETTINGS = {
    "objective": "binary",
    "learning_rate": 0.04,
    "extra_trees": True,
    "num_leaves": 16,
    "max_depth": 6,
    "min_data_in_leaf": 8,
    "feature_fraction": 0.4,
    "bagging_fraction": 0.8,
    "bagging_freq": 1,
    "lambda_l2": 3,
    "use_missing": False,
    "num_threads": 1,
    "deterministic": True,
    "force_col_wise": True,
    "verbosity": -1,
}
# More evidence must never lower the confidence, nor more unread words raise it, whatever a small sample says.
_RISING = (
    "confirmed",
    "backed",
    "probability",
    "share",
    "support",
    "partner",
    "phrase",
    "kind fit",
    "subject lead",
    "best sign",
    "weakest",
)
_FALLING = ("unknown", "loose", "unread", "rival")
_HOSTILE_WEIGHT, _CROWDED_WEIGHT, _VETOED_WEIGHT = 0.3, 0.5, 0.5


def fit_forest(outcomes: Sequence[Outcome], seed: int) -> Forest:
    pairs = [
        (outcome, option) for outcome in outcomes for option in outcome.options if _weight(outcome, option)
    ]
    # A vetoed candidate never answers, but with its veto as a feature it still shows what the others mean.
    rows = [
        option.features | ({"vetoed": 1, f"vetoed {option.veto}": 1} if option.veto else {})
        for _, option in pairs
    ]
    names = sorted(name for name, count in Counter(chain(*rows)).items() if count >= _MIN_ROWS)
    table = np.array([[row.get(name, 0) for name in names] for row in rows], np.float32)
    data = lightgbm.Dataset(
        table, [option.marked.label for _, option in pairs], weight=list(starmap(_weight, pairs))
    )
    directions = [name.startswith(_RISING) - name.startswith(_FALLING) for name in names]
    booster = lightgbm.train(_SETTINGS | {"seed": seed, "monotone_constraints": directions}, data, _TREES)
    forest = _flattened(booster.dump_model()["tree_info"], names)
    agree = np.allclose(forest.probabilities(rows[:_COMPARED]), booster.predict(table[:_COMPARED]), atol=1e-4)
    assert agree, "the arrays must predict as LightGBM does"
    return forest


def _weight(outcome: Outcome, option: Option) -> float:
    weight = (_VETOED_WEIGHT if option.veto else 1) * (_CROWDED_WEIGHT if outcome.crowded else 1)
    if outcome.example.set != HOSTILE:
        return weight
    # Where two names meet in one value, a swapped word seldom makes it the wrong one.
    return 0 if option.features["confirmed Partner"] else weight * _HOSTILE_WEIGHT


def _flattened(trees: Sequence[dict[str, Any]], names: list[str]) -> Forest:
    nodes: list[tuple[int, float, tuple[int, int], float]] = []

    def add(node: dict[str, Any]) -> int:
        if "leaf_value" in node:
            nodes.append((0, 0, (len(nodes), len(nodes)), node["leaf_value"]))
        else:
            children = add(node["left_child"]), add(node["right_child"])
            nodes.append((node["split_feature"], node["threshold"], children, 0))
        return len(nodes) - 1

    roots = [add(tree["tree_structure"]) for tree in trees]
    feature, threshold, children, value = zip(*nodes, strict=True)
    return Forest(
        np.array(names),
        np.array(roots, np.int32),
        np.array(feature, np.int32),
        np.array(threshold, np.float64),
        np.array(children, np.int32),
        np.array(value, np.float32),
    )
