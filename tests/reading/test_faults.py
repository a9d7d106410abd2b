"""The shared faults on their own sources, and a table of invented examples for each of their kinds."""

import json
import os
import re

import pytest

from onefact import Reader
from onefact.sources.store import build_store
from tests.reading.tables import TABLES

POLICIES = ("strict", "checked", "full")
SOURCES = ("starter", "extract", "invented", "complete")


@pytest.fixture(scope="module")
def faults(shared):
    return [json.loads(line) for line in (shared / "cases/faults.jsonl").read_text("utf-8").splitlines()]


@pytest.fixture(scope="module")
def outcomes(shared):
    return [json.loads(line) for line in (shared / "cases/outcomes.jsonl").read_text("utf-8").splitlines()]


@pytest.fixture
def invented_store(shared, tmp_path):
    build_store(shared / "cases/invented.jsonl", tmp_path / "facts.db")
    return tmp_path / "facts.db"


@pytest.fixture
def complete_store(shared, tmp_path):
    """ONEFACT_TEST_COMPLETE_STORE names a ready one, which saves building it."""
    if ready := os.environ.get("ONEFACT_TEST_COMPLETE_STORE"):
        return ready
    data, path = shared / "wikidata", tmp_path / "facts.db"
    dumps = [data / "extract.json.gz", data / "complete.jsonl.gz"]
    build_store(dumps, path, prominence=data / "sitelinks.csv.gz", jobs=2)
    return path


def holds(fault, printed):
    if "expect" in fault:
        return re.search(fault["expect"], printed)
    return printed.startswith("Declined") or fault["never"] not in printed.splitlines()[0]


@pytest.mark.parametrize("source", SOURCES)
def test_no_shared_fault_comes_back(cli, faults, request, source):
    store = () if source == "starter" else ("--store", request.getfixturevalue(f"{source}_store"))
    replies = [
        (fault, policy, cli("ask", fault["question"], "--policy", policy, *store)[1])
        for fault in faults
        if fault["source"] == source
        for policy in ([fault["policy"]] if "expect" in fault else POLICIES)
    ]
    assert replies
    assert [(fault, policy, printed) for fault, policy, printed in replies if not holds(fault, printed)] == []


def test_every_shared_fault_is_run_and_its_kind_has_a_table(faults):
    assert {fault["source"] for fault in faults} == set(SOURCES)
    kinds = {table.rule.partition(": ")[0] for table in TABLES if table.topic.startswith("faults")}
    assert {fault["kind"] for fault in faults} - kinds == set()


def is_met(case, reader):
    if "claim" in case:
        result = reader.check(case["claim"]).verdict.value
    else:
        result = getattr(reader.ask(case["question"]), "answer", None)
    matches = result is not None and re.search(case.get("expect") or case["never"], result)
    return bool(matches) == ("expect" in case)


@pytest.mark.parametrize("source", SOURCES)
def test_every_shared_outcome_holds(outcomes, request, source):
    store = None if source == "starter" else request.getfixturevalue(f"{source}_store")
    readers = {one: Reader.open(store, policy=one) if store else Reader(policy=one) for one in POLICIES}
    cases = [one for one in outcomes if one["source"] == source and one.get("policy") != "likely"]
    assert cases
    unmet = [one for one in cases if not is_met(one, readers[one.get("policy", "full")])]
    assert unmet == []


def test_every_kind_of_outcome_has_a_table(outcomes):
    kinds = {one["kind"] for one in outcomes if one.get("policy") != "likely"}
    assert kinds - {table.rule.partition(": ")[0] for table in TABLES} == set()
