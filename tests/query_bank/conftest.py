import csv
import json
from pathlib import Path

import pytest

from onefact.harness.audit import audit_query_bank

ROW = {
    "intent_stratum": "discover",
    "entity_class": "kettle",
    "locale": "en-GB",
    "provenance": "synthetic",
    "split": "development",
    "is_synthetic": "true",
    "role": "",
    "variant_group": "",
    "answer": "",
}


@pytest.fixture
def examples():
    return Path(__file__).parents[2] / "examples"


@pytest.fixture
def audit(tmp_path, examples):
    """Audits queries, each a text or a text with cells, under the example frame. Ids run from 1."""

    def run(*queries, frame=None, rulings=None, **options):
        declared = json.loads((examples / "frame.json").read_text())
        declared["strata"] |= {"locale": ["en-GB", "zh"], "provenance": ["synthetic", "naturalistic"]}
        (tmp_path / "frame.json").write_text(json.dumps(declared | (frame or {})))
        with (tmp_path / "bank.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, ["query_id", "query_text", *ROW])
            writer.writeheader()
            for number, query in enumerate(queries, 1):
                text, cells = (query, {}) if isinstance(query, str) else query
                writer.writerow({"query_id": number, "query_text": text} | ROW | cells)
        if rulings:
            options["decisions"] = tmp_path / "rulings.csv"
            options["decisions"].write_text("\n".join(["query_id_a,query_id_b,decision", *rulings]))
        return audit_query_bank(
            tmp_path / "frame.json", tmp_path / "bank.csv", output=tmp_path / "out", **options
        )

    return run


@pytest.fixture
def written(tmp_path):
    def rows(name):
        with (tmp_path / "out" / name).open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    return rows
