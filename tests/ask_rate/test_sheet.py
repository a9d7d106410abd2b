import csv

import pytest

from onefact.harness.audit import audit_ask_rate
from onefact.harness.audit.ask_rate.grades import Grade
from onefact.harness.audit.ask_rate.report import summary
from onefact.support.errors import InputError


def rows_of(sheet):
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def save(sheet, rows):
    with sheet.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0], delimiter=";")
        writer.writeheader()
        writer.writerows(rows)


@pytest.fixture
def sampled(board, tmp_path):
    """A board of 100 pairs, and a sheet of 10 of them with 6 graded as directed."""
    comments, sheet = board(*["@ann why?"] * 100), tmp_path / "sheet.csv"
    audit_ask_rate(comments, sheet=sheet, sample=10, seed=7)
    rows = [row | {"label": "DIRECTED" if n < 6 else "QUOTE"} for n, row in enumerate(rows_of(sheet))]
    save(sheet, rows)
    return comments, sheet, rows


def test_a_sheet_defines_every_label_and_reads_back(board, tmp_path):
    comments, sheet = board({"id": "-5", "body": "@Zoë why?"}), tmp_path / "sheet.csv"
    audit_ask_rate(comments, sheet=sheet)
    (row,) = rows_of(sheet)
    assert (row["comment_id"], row["addressee"], row["body"], row["label"]) == (
        "'-5",
        "zoë",
        "'@Zoë why?",
        "",
    )
    assert all(f"{label.name}: {label.value}" in row["definitions"] for label in Grade)
    save(sheet, [row | {"label": "DIRECTED"}])
    assert audit_ask_rate(comments, grades=sheet).publish == "ASK_RATE_OK"


def test_a_sheet_never_replaces_a_file(sampled):
    comments, sheet, rows = sampled
    with pytest.raises(InputError, match="may hold grades"):
        audit_ask_rate(comments, sheet=sheet)
    assert sheet.read_text().count(";QUOTE;") == sum(row["label"] == "QUOTE" for row in rows)


def test_a_seed_draws_the_same_pairs_in_every_release(sampled, tmp_path):
    comments, _, rows = sampled
    assert rows[0]["sample"] == "v1 seed 7 size 10 of 100"
    assert [row["comment_id"] for row in rows[:4]] == ["89", "80", "9", "93"]
    audit_ask_rate(comments, sheet=tmp_path / "other.csv", sample=10, seed=8)
    assert {row["comment_id"] for row in rows_of(tmp_path / "other.csv")} != {r["comment_id"] for r in rows}


def test_its_own_sample_gives_an_estimate(sampled):
    comments, sheet, _ = sampled
    report = audit_ask_rate(comments, grades=sheet)
    assert (report.directed, report.precision, report.publish) == (6, 0.6, "ASK_RATE_OK")
    assert (report.estimate.directed, report.estimate.precision_interval) == (60, (0.2624, 0.8784))
    assert "95% interval 26.2% to 87.8%" in summary(report)
    assert "a larger sample could change the verdict" in summary(report)


def test_dropping_unwelcome_rows_does_not_raise_the_estimate(sampled):
    comments, sheet, rows = sampled
    save(sheet, rows[:6])
    assert audit_ask_rate(comments, grades=sheet).precision == 0.6


def test_chosen_pairs_are_not_a_sample(sampled):
    comments, sheet, rows = sampled
    outsider = min({str(n) for n in range(1, 101)} - {row["comment_id"] for row in rows})
    save(sheet, [*rows[:-1], rows[0] | {"comment_id": outsider}])
    report = audit_ask_rate(comments, grades=sheet)
    assert (report.estimate, report.precision, report.publish) == (None, 0.07, "REFUSE_RAW_AS_ASK_RATE")


def test_a_sample_needs_a_sheet(board):
    with pytest.raises(InputError, match="--sheet"):
        audit_ask_rate(board("@ann why?"), sample=5)
