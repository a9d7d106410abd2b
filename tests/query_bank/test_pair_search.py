from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from onefact.harness.pair_search import similar_pairs
from onefact.harness.token_sets import token_set

TOKEN_SETS = st.frozensets(st.sampled_from("abcdefghijklmnop"))
# Small edits of one set, so that pairs lie on both sides of high thresholds too.
FAMILIES = st.builds(
    lambda base, edits: [base ^ edit for edit in edits],
    TOKEN_SETS,
    st.lists(st.frozensets(st.sampled_from("abcdwxyz"), max_size=3), max_size=10),
)


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.lists(TOKEN_SETS, max_size=10), FAMILIES, st.integers(1, 20))
def test_the_search_equals_brute_force(strangers, family, twentieths):
    sets, threshold = strangers + family, Fraction(twentieths, 20)
    expected = [
        (a, b)
        for (a, one), (b, other) in combinations(enumerate(sets), 2)
        if one and other and Fraction(len(one & other), len(one | other)) >= threshold
    ]
    assert sorted(similar_pairs(sets, threshold)) == expected


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("What's C++, or C#?", "what s c++ or c#"),
        ("ＣＡＦＥ\u0301 Straße Examplo™", "café strasse examplo"),
        ("हिन्दी किताब", "हिन्दी किताब"),
        ("最好的iPhone 猫", "最好 好的 iphone 猫"),
        ("🙂", "🙂"),
    ],
)
def test_tokens(text, tokens):
    assert token_set(text) == set(tokens.split())
