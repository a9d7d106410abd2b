"""The crowding benchmark means something only if its decoys reach the reader."""

import gzip
import random

import pytest

from benchmarks.crowding import compare
from benchmarks.decoys import decoys, sitelinks, word_runs, write_crowded_dump
from benchmarks.judged import judged_rows
from onefact.harness.questions import Question
from onefact.sources.store import build_store

PERU = """[
{"type": "item", "id": "Q6256", "labels": {"en": {"language": "en", "value": "country"}}},
{"type": "item", "id": "Q419", "labels": {"en": {"language": "en", "value": "Peru"}}}
]
"""


def test_every_short_run_is_named_and_so_is_a_possessives_owner():
    runs = word_runs(["What is Peru’s capital city?"])
    assert {"what", "peru", "perus", "is peru", "is perus capital city"} <= runs.keys()
    assert "what is perus capital city" in runs


def test_decoys_are_seeded_obscure_and_share_no_value():
    records = list(decoys(["Who directed the film Jaws?"], seed=1))
    assert records == list(decoys(["Who directed the film Jaws?"], seed=1))
    assert records != list(decoys(["Who directed the film Jaws?"], seed=2))
    assert {len(record["sitelinks"]) for record in records} <= set(range(1, 21))
    for own, namesake in zip(records[::2], records[1::2], strict=True):
        (relation,) = namesake["claims"].keys() - {"P31"}
        assert namesake["claims"][relation][0]["mainsnak"]["datavalue"]["value"]["id"] == own["id"]


def test_an_answer_from_a_decoy_misses_the_target(tmp_path):
    """In a store too small to be crowded, the reader trusts an obscure village."""
    texts = [f"In which country is Xanadu{letter}?" for letter in "abcdefghijkl"]
    questions = [Question(id=text, text=text, golds=("Peru",)) for text in texts]
    (tmp_path / "real.json.gz").write_bytes(gzip.compress(PERU.encode()))
    write_crowded_dump(tmp_path / "real.json.gz", texts, 0, tmp_path / "crowded.json.gz")
    rows = []
    for name in ("real", "crowded"):
        build_store(tmp_path / f"{name}.json.gz", tmp_path / f"{name}.db")
        rows.append(judged_rows(questions, tmp_path / f"{name}.db", "strict"))
    *_, from_decoys, verdict = compare("strict", *rows)
    assert from_decoys.endswith("(100.0%)")
    assert verdict.endswith("MISSED")


def test_one_decoy_in_eight_has_more_than_three_sitelinks():
    chance = random.Random(0)
    counts = [sitelinks(chance) for _ in range(8000)]
    assert sum(count > 3 for count in counts) / len(counts) == pytest.approx(1 / 8, abs=0.01)
    assert (min(counts), max(counts)) == (1, 20)
