import pytest

from onefact.harness.audit import audit_ask_rate

ASK = {"body": "@ann why?", "author": "bo"}
REPLY = {"body": "Because.", "author": "Ann"}
OTHER = {"body": "Hello.", "author": "cy"}
A, B = {"thread_id": "a"}, {"thread_id": "b"}


def at(time):
    return {"created_at": time}


@pytest.fixture
def answers(board, graded):
    return lambda *comments: (
        audit_ask_rate(board(*comments), grades=graded((1, "ann", "DIRECTED"))).answer_rate
    )


@pytest.mark.parametrize(
    ("comments", "answered"),
    [
        ([ASK | A, REPLY | A], 1),
        ([ASK | A, OTHER | A, REPLY | B], 0),
        ([ASK, REPLY | {"parent_id": 1}], 1),
        ([ASK, OTHER | {"parent_id": "1.0"}, REPLY | {"parent_id": 2}], 1),
        ([ASK, REPLY | {"thread_id": 1}], 1),
        ([ASK | {"parent_id": 0}, REPLY | {"parent_id": 0}, OTHER | {"parent_id": 1}], 0),
        ([ASK | {"parent_id": 2}, REPLY], 0),
        ([ASK | {"parent_id": 2}, OTHER | {"parent_id": 1}, REPLY], 0),
        ([ASK | A | at("2024-01-02"), REPLY | A | at("2024/01/01 23:00")], 0),
        ([ASK | A | at("2024-01-01T10:00+02:00"), REPLY | A | at("2024-01-01T09:00Z")], 1),
        ([ASK | A | at("2024-01-01T00:00Z"), REPLY | A | at(1704067100000)], 0),
        ([ASK | A | at("31/01/2024 10:00"), REPLY | A | at("01/02/2024 09:00")], 1),
        ([ASK | A | at("1/2/24 1:00 PM"), REPLY | A | at("1/2/24 9:00 AM")], 0),
        ([ASK | A | at("3-Apr-2024"), REPLY | A | at("4-Mar-2024")], 0),
        ([ASK | A | at(999), REPLY | A | at(1000)], 1),
    ],
)
def test_only_a_later_comment_by_the_addressee_answers(answers, comments, answered):
    result = answers(*comments)
    assert (result.answered, result.directed, result.refused) == (answered, 1, None)


@pytest.mark.parametrize(
    ("comments", "reason"),
    [
        ([{"body": "@ann why?"} | A, {"body": "Because."} | A], "no author field"),
        ([ASK | A, ASK | A], "a single author"),
        ([ASK, REPLY], "no reply or thread structure"),
        ([ASK | A, OTHER | A], "most addressees (1 of 1) cannot be matched"),
        ([ASK | A | at("01/02/2024"), REPLY | A | at("02/01/2024")], "'01/02/2024'"),
    ],
)
def test_the_rate_is_refused_with_its_reason(answers, comments, reason):
    result = answers(*comments)
    assert result.rate is None
    assert reason in result.refused


def test_only_directed_pairs_count(board, graded):
    grades = graded((1, "ann", "QUOTE"), (3, "ann", "DIRECTED"))
    result = audit_ask_rate(board(ASK | A, REPLY | A, ASK | A), grades=grades).answer_rate
    assert (result.answered, result.directed) == (0, 1)
