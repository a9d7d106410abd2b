"""No known fault comes back as a ranked answer, even with no threshold."""

import gzip
import json
from contextlib import closing

import pytest

from onefact.sources.starter import open_starter
from onefact.sources.store import open_store
from tests.ranking.world import pipeline


def ranked(source, questions, **options):
    with closing(source):
        results = [trace.result for trace in pipeline(source=source, **options).read(questions)]
    return [result for result in results if result and result.confidence is not None]


def cases(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


@pytest.mark.parametrize("name", ["starter", "extract"])
def test_no_fault_comes_back(shared, extract_store, name):
    faults = cases(shared / "cases/faults.jsonl")
    never = {case["question"]: case["never"] for case in faults if "never" in case and case["source"] == name}
    assert never
    source = open_starter() if name == "starter" else open_store(extract_store)
    assert [one for one in ranked(source, list(never)) if never[one.question] in one.answer] == []


def test_no_trap_is_ranked(shared, extract_store):
    with gzip.open(shared / "questions/assistant-dev.jsonl.gz", "rt", encoding="utf-8") as lines:
        traps = [row["question"] for row in map(json.loads, lines) if row["kind"] == "trap"]
    assert traps
    assert ranked(open_store(extract_store), traps) == []


def test_no_case_that_must_be_declined_is_ranked_by_default(shared, extract_store):
    declined = [case["question"] for case in cases(shared / "cases/reader.jsonl") if not case["answer_id"]]
    assert declined
    assert ranked(open_store(extract_store), declined, min_confidence=None) == []
