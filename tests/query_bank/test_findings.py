import pytest

from onefact.harness.audit.query_bank.report import summary

SOUND = [
    "quiet kettle",
    ("glass or steel", {"intent_stratum": "compare"}),
    ("lid is stuck", {"intent_stratum": "troubleshoot"}),
    ("warranty length", {"intent_stratum": "brand", "split": "held_out"}),
    ("bicycle pump", {"role": "negative_control", "variant_group": "g"}),
]
FRAME = {"minimum_queries": 4, "allocation": {"discover": 1}}


@pytest.mark.parametrize(
    ("queries", "frame", "codes"),
    [
        (SOUND, {}, []),
        (SOUND, {"minimum_queries": 5}, ["too_few_queries"]),
        (SOUND, {"allocation": {"discover": 2}}, ["underfilled_stratum"]),
        (SOUND[1:], {"minimum_queries": 3}, ["too_few_intent_strata", "empty_stratum"]),
        (SOUND, {"heldout_splits": []}, ["no_heldout_split"]),
        (SOUND[:-1], {}, ["no_controls"]),
        (SOUND, {"written_after_bank": True}, ["frame_written_after_bank"]),
        (SOUND, {"population": " "}, ["frame_incomplete"]),
        ([*SOUND, ("水壶", {"locale": "zh"})], {}, ["mixed_locales"]),
        ([*SOUND, ("tea", {"is_synthetic": "false"})], {}, ["provenance_mismatch"]),
        ([*SOUND, ("tea", {"provenance": "naturalistic"})], {}, ["provenance_mismatch"]),
        ([*SOUND, ("tea", {"variant_group": "g", "split": "held_out"})], {}, ["variants_across_splits"]),
        ([*SOUND, "write to me@example.org"], {}, ["contact_details"]),
        ([*SOUND, "call +44 20 7946 0958"], {}, ["contact_details"]),
        ([*SOUND, "call (202) 555-0143."], {}, ["contact_details"]),
        ([*SOUND, "call 020 7946 0958"], {}, ["contact_details"]),
        ([*SOUND, "1939-1945, 2024-01-31, 01-02-2024 10:30, $1,000,000,000, 1920 x 1080"], {}, []),
    ],
)
def test_a_finding_warns_and_excludes_nothing(audit, queries, frame, codes):
    report = audit(*queries, frame=FRAME | frame)
    assert (report.status, report.excluded_count) == ("PASS", 0)
    assert [warning.code for warning in report.warnings] == codes


def test_controls_locales_and_provenance_are_counted_apart(audit, written):
    real = ("水壶", {"locale": "ZH", "provenance": "Naturalistic", "is_synthetic": "FALSE"})
    report = audit(*SOUND, real, "quiet kettle")
    assert report.roles == {"target": 5, "counterfactual": 0, "negative_control": 1}
    assert report.coverage["locale"] == {"en-GB": 4, "zh": 1}
    assert report.coverage["provenance"] == {"synthetic": 4, "naturalistic": 1}
    rows = [",".join(row.values()) for row in written("coverage.csv")]
    assert len(rows) == 4 * 2 * 2
    assert rows[:3] == [
        "discover,en-GB,development,1,0,1,1,0,0,1",
        "discover,en-GB,held_out,0,0,0,0,0,0,0",
        "discover,zh,development,1,0,0,0,1,0,0",
    ]


BRANDED = ["Is the Brewmax quiet?", "Brewmax lid is stuck", "where to buy a brewmax"]


@pytest.mark.parametrize(
    ("queries", "frame", "ids"),
    [
        (BRANDED, {}, [["1", "2", "3"]]),
        (["iKettle price", "iKettle lid", "iKettle manual"], {}, [["1", "2", "3"]]),
        (BRANDED[:2], {}, []),
        ([*BRANDED, *(f"tea {number}" for number in range(30))], {}, []),
        (BRANDED, {"target_terms": ["Other"]}, []),
        (BRANDED, {"branded_strata": ["discover"]}, []),
        (
            ["Which urn? Which lid", "Hi. Which tea do I buy", "Which pot do I need", "Do I? Which cup"],
            {},
            [],
        ),
        (["The Best Urn", "Best Lid", "My Best Pot"], {}, []),
        (["a Kettle for tea", "my Kettle leaks", "one Kettle each"], {}, []),
        (["a Lid for tea", "my lid leaks", "one lid each", "red lid"], {}, []),
    ],
)
def test_a_name_in_many_queries_is_pointed_out_when_no_terms_are_declared(audit, queries, frame, ids):
    report = audit(*queries, frame={"target_terms": []} | frame)
    assert [warning.query_ids for warning in report.warnings if warning.code == "undeclared_brand"] == ids


def test_a_near_duplicate_shows_the_words_that_differ(audit, written):
    common = "which electric kettle is the quietest one for a small shared flat in"
    report = audit(f"{common} Leeds", f"{common} north York", similarity_threshold=0.7)
    assert [(pair["only_in_a"], pair["only_in_b"]) for pair in written("duplicate_pairs.csv")] == [
        ("leeds", "north york")
    ]
    assert "'2' is near '1', but adds 'north york' and lacks 'leeds'." in summary(report)
