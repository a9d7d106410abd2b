import pytest

from onefact.harness.audit.ask_rate.boards import read_corpus
from onefact.harness.audit.ask_rate.corpus import find_pairs


@pytest.mark.parametrize(
    ("body", "addressees"),
    [
        ("thanks @egress. next?", ["egress"]),
        ("@Ann, @ANN and @ann: why?", ["ann"]),
        ("@a-b @c_d @e.f @g__h @i9?", ["a-b", "c_d", "e.f", "g__h", "i9"]),
        ("@ann...really? @bo--you too, _@cy_ and @di's", ["ann", "bo", "cy", "di"]),
        ("@Zoë or @Zoe\u0308 or @Иван?", ["zoë", "иван"]),
        ("@हिन्दी क्या?", ["हिन्दी"]),
        ("＠太郎 本当？", ["太郎"]),
        ("@ann no question here", []),
        ("meet @ noon?", []),
    ],
)
def test_addressees(board, body, addressees):
    assert [pair.addressee for pair in find_pairs(read_corpus([board(body)], {}))] == addressees


@pytest.mark.parametrize(
    ("body", "hints"),
    [
        ("@ann why?", []),
        ("@ann try `a ? b : c`", ["question_mark_in_code"]),
        ("@ann try `a ? b : c`, will you?", []),
        ("why?\n```\n@cache\n```", ["mention_in_code"]),
        ("why?\n\n    @cache\n", ["mention_in_code"]),
        ("@ann see https://example.org/a?b=1", ["question_mark_in_url"]),
        ("@ann have you seen https://example.org/a?", []),
        ("seen https://example.org/@ann yet?", ["mention_in_url"]),
        ("is it ann@example.org?", ["mention_in_email"]),
        ("> @ann why?\nNo idea.", ["question_mark_in_quotation", "mention_in_quotation"]),
        ("@ann you said “why?” and `x?`", ["question_mark_in_code", "question_mark_in_quotation"]),
        ("note to @ME: why?", ["self_mention"]),
    ],
)
def test_a_hint_never_removes_a_pair(board, body, hints):
    (pair,) = find_pairs(read_corpus([board({"body": body, "author": "Me"})], {}))
    assert list(pair.hints) == hints
