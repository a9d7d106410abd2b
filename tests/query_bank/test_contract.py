import csv
import json
from importlib.resources import files

import jsonschema
import pytest

from onefact.harness.audit import audit_query_bank
from onefact.support.errors import InputError


def schema(name):
    text = files("onefact.harness.audit.query_bank").joinpath(f"schemas/{name}.schema.json").read_text()
    return jsonschema.Draft202012Validator(json.loads(text))


def test_every_bad_row_is_listed_and_nothing_is_written(audit, tmp_path):
    rows = [
        "a",
        ("b", {"query_id": 1}),
        " ",
        ("d", {"split": "test"}),
        ("e", {"provenance": "", "role": "x"}),
    ]
    with pytest.raises(InputError) as error:
        audit(*rows, ("f", {"is_synthetic": "maybe"}))
    for fault in (
        "6 contract violations",
        "line 3 ('1'): duplicate query_id, first used on line 2",
        "line 4 ('3'): query_text is empty",
        "line 5 ('4'): unknown split 'test'. Choose from 'development', 'held_out'",
        "line 6 ('5'): provenance is empty",
        "line 6 ('5'): unknown role 'x'",
        "line 7 ('6'): unknown is_synthetic 'maybe'",
    ):
        assert fault in str(error.value)
    assert not (tmp_path / "out").exists()


def test_a_missing_column_exits_with_2(cli, examples, tmp_path):
    (tmp_path / "b.csv").write_text(
        (examples / "bank.csv").read_text("utf-8").replace("split", "fold"), "utf-8"
    )
    status, out, err = cli(
        *("audit", "query-bank", "--frame", examples / "frame.json"),
        *("--input", tmp_path / "b.csv", "--output", tmp_path / "out"),
    )
    assert (status, out, (tmp_path / "out").exists()) == (2, "", False)
    assert "no column named 'split'" in err


def test_the_examples_fit_the_schemas(examples):
    assert schema("frame").is_valid(json.loads((examples / "frame.json").read_text()))
    rows = list(csv.DictReader((examples / "bank.csv").read_text("utf-8").splitlines()))
    assert [schema("bank").is_valid(row) for row in rows] == [True] * 12
    assert not schema("bank").is_valid(rows[0] | {"provenance": "scraped"})


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda frame: frame.pop("unit"), "'unit' is a required"),
        (lambda frame: frame.update(population=None), "population: None is not"),
        (lambda frame: frame.update(strata=[]), "strata: .* List the values"),
        (lambda frame: frame["strata"].update(provenance=["scraped"]), "'scraped' is not one of"),
        (lambda frame: frame.update(allocation={"brand": -1}), "allocation.brand: .* whole number"),
        (lambda frame: frame.update(target_terms="Examplo"), "target_terms: .* list of names"),
        (lambda frame: frame.update(minimum_queries=True), "minimum_queries: .* whole number"),
        (lambda frame: frame.update(written_after_bank="no"), "true or false"),
        (lambda frame: frame.update(format_version="1"), "without quotation marks"),
        (lambda frame: frame.update(format_version=2), "Upgrade onefact"),
    ],
)
def test_the_auditor_and_the_schema_refuse_the_same_frames(examples, tmp_path, change, message):
    frame = json.loads((examples / "frame.json").read_text())
    change(frame)
    (tmp_path / "frame.json").write_text(json.dumps(frame))
    assert not schema("frame").is_valid(frame)
    with pytest.raises(InputError, match=message):
        audit_query_bank(tmp_path / "frame.json", examples / "bank.csv")


@pytest.mark.parametrize(
    ("frame", "message"),
    [
        ({"allocation": {"buy": 1}}, "allocation has the unknown value 'buy'"),
        ({"branded_strata": ["brands"]}, "branded_strata has the unknown value"),
        ({"heldout_splits": ["test"]}, "heldout_splits has the unknown value"),
        ({"held_out_splits": ["test"]}, "Rename it 'heldout_splits'"),
    ],
)
def test_a_slip_that_would_switch_a_check_off_is_refused(audit, frame, message):
    with pytest.raises(InputError, match=message):
        audit("a", frame=frame)


@pytest.mark.parametrize("threshold", [0, 80, float("nan")])
def test_the_threshold_is_a_share(audit, threshold):
    with pytest.raises(InputError, match="above 0 and at most 1"):
        audit("a", similarity_threshold=threshold)
