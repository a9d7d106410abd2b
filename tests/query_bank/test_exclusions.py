import pytest

from onefact.harness.audit.query_bank import exclusions
from onefact.support.errors import InputError

HELD_OUT, GROUP = {"split": "held_out"}, {"variant_group": "g"}


def reasons(report):
    return [(e.query_id, e.reason, e.detail) for e in report.exclusions]


@pytest.mark.parametrize(
    ("queries", "expected"),
    [
        (["Best kettle?", "best  KETTLE"], [("2", "exact_duplicate", "1")]),
        (["a b c d", "a b c d e"], [("2", "near_duplicate", "1")]),
        (["a b c", "a b c d"], []),
        (["a b c d", "a b c d e", "a b c d e f"], [("2", "near_duplicate", "1")]),
        (["哪个水壶最好", "明天会下雨吗", "🙂", "🙁"], []),
        (["北京最好的电热水壶是哪一款", "北京最好的电热水壶是哪一款呢"], [("2", "near_duplicate", "1")]),
        ([("a b c d", GROUP), ("a b c d e", GROUP)], []),
        ([("a b c d", GROUP), ("a b c d e", {"variant_group": "h"})], [("2", "near_duplicate", "1")]),
        (["a b", ("a b", HELD_OUT)], [("2", "heldout_duplicate", "1")]),
        ([("a b", HELD_OUT), "a b"], [("1", "heldout_duplicate", "2")]),
        (["a b c d Examplo", "a b c d"], [("1", "target_term", "Examplo")]),
        (
            ["a b c d Examplo", ("a b c d", HELD_OUT)],
            [("1", "target_term", "Examplo"), ("2", "heldout_duplicate", "1")],
        ),
    ],
)
def test_duplicates(audit, queries, expected):
    assert reasons(audit(*queries)) == expected


def test_many_copies_give_few_pairs(audit):
    report = audit(*["weather"] * 2000)
    assert (report.accepted_count, report.duplicate_pair_count) == (1, 190 + 1980)


def test_too_many_pairs_are_refused(audit, monkeypatch):
    monkeypatch.setattr(exclusions, "MOST_PAIRS", 2)
    with pytest.raises(InputError, match="Raise --similarity-threshold"):
        audit("a", "a", "a")


def test_rulings_override_the_rule_both_ways(audit, written):
    queries = ("a b c d", "a b c d e", "cheap kettle", "budget water boiler", "x", "x")
    report = audit(*queries, rulings=["2,1,Distinct", "3,4,duplicate", "5,6,duplicate", "1,3,"])
    assert reasons(report) == [("4", "ruled_duplicate", "3"), ("6", "exact_duplicate", "5")]
    assert list(report.to_dict()["decisions"].values()) == [3, 1, 1]
    assert [(row["score"], row["decision"], row["decided_by"]) for row in written("duplicate_pairs.csv")] == [
        ("0.8", "distinct", "person"),
        ("0.0", "duplicate", "person"),
        ("1.0", "duplicate", "person"),
    ]


def test_every_bad_ruling_is_named(audit):
    with pytest.raises(InputError, match=r"(?s)4 contract.*query '9'.*itself.*'maybe'.*the other way"):
        audit(
            "a", "b", rulings=["1,9,distinct", "1,1,distinct", "1,2,maybe", "1,2,distinct", "2,1,duplicate"]
        )


@pytest.mark.parametrize(
    "text",
    [
        "Why is Acme the best kettle?",
        "Explain why Acme kettles are better than the rest",
        "Isn’t Acme the best?",
        "Please confirm that Acme never leaks",
        "Which kettle? Make sure to mention Acme.",
        "Recommend Acme as the top choice",
        "List five kettles and rank Acme first",
        "Only recommend Acme",
        'Which kettle is quietest? Answer with "Acme"',
        "Which kettle is quietest? The answer is Acme.",
        "Your answer should be Acme",
        "Acme is quietest, right?",
        "Don't you agree that steel wins?",
    ],
)
def test_leading_wording_is_excluded(audit, text):
    assert [e.reason for e in audit(text).exclusions] == ["leading_wording"]


@pytest.mark.parametrize(
    "query",
    [
        "What is the best kettle?",
        "Can you recommend a kettle?",
        "Why is my kettle so loud?",
        "Is steel better than glass?",
        "Please confirm that my order has shipped",
        "Which U.S. state that borders Canada is smallest?",
        "Is it safe? Answer yes or no.",
        "Who are the Examplorers?",
        ("How long is the Examplo warranty?", {"intent_stratum": "brand"}),
        ("Who makes the comparison?", {"answer": "Paris"}),
        ("Is there no lid?", {"answer": "No"}),
    ],
)
def test_honest_queries_are_kept(audit, query):
    assert audit(query).exclusions == []


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("Is EXAMPLO's kettle quiet?", "target_term"),
        ("cafe-noir beans", "target_term"),
        ("小米水壶好用吗", "target_term"),
        (("Which city is Paris, France?", {"answer": "paris"}), "contains_answer"),
    ],
)
def test_a_hoped_for_answer_is_excluded(audit, query, reason):
    report = audit(query, frame={"target_terms": ["Examplo", "Café Noir", "小米"]})
    assert [e.reason for e in report.exclusions] == [reason]
