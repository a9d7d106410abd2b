"""Any text ends in an answer or a decline."""

import json
import random

import pytest

from onefact import Answer, Decline, Reader
from onefact.reader import explain
from tests.reading.world import ANSWERED, POLICIES, check, reader_with

ODD = [
    *["�", "�", "\x00", "\x1b[31m", "\u202e", "\u200b", "́", "\ufeff", "ﷺ", "ß", "İ", "ǆ", "🦈", "東京"],
    *[
        '"',
        "'",
        "“",
        "”",
        "‘",
        "’",
        "«",
        "(",
        ")",
        "[",
        "]",
        ",",
        ".",
        "?",
        ":",
        ";",
        "-",
        "–",
        "&",
        "%",
        "_",
        "\\",
        "'s",
        "s'",
        "{0}",
    ],
    *[
        "١٩٨٤",
        "１９８４",
        "¹⁹⁸⁴",
        "१९८४",
        "½",
        "⑩",
        "Ⅷ",
        "0",
        "0000",
        "1984",
        "1980s",
        "19th",
        "²nd",
        "(1802-1871)",
        "(1802-",
        "BC",
    ],
    "9" * 400,
]
WORDS = sorted(
    {word for question in ANSWERED for word in question.rstrip("?").split()}
    | {
        *[
            "and",
            "both",
            "by",
            "with",
            "whose",
            "when",
            "how",
            "high",
            "name",
            "year",
            "century",
            "besides",
            "my",
            "I",
            "not",
            "as",
            "its",
            "has",
            "French",
        ]
    }
)
LONG = [
    "Undertow " * 222,
    "Who directed " + "Undertow " * 220,
    "Who directed " + "Undertow, " * 190 + "and Hélène?",
    "Who wrote " + "Salt and Cinders and " * 90 + "Thornfield?",
    "What is " + "the capital of " * 130 + "Veldavia?",
    "What is " + "Veldavia's " * 175 + "capital?",
    "In which city " + "in Harrowshire " * 125 + "is the Tolliver Museum?",
    "Who directed the " + "French horror " * 135 + "film Undertow?",
    "Who directed " + "the film " * 210 + "Undertow?",
    "Who directed Undertow" + ", a film" * 240,
    "Who " + "directed and " * 150 + "wrote Undertow?",
    "Who directed " + "(" * 990 + "Undertow" + ")" * 980,
    "Who directed " + '"' * 1900,
    "Who directed " + "A." * 990,
    "Who directed " + "\ufdfa" * 200,
    "Who directed the " + "9" * 1900 + " film Undertow?",
]


def mutated(rng):
    words = rng.choice(list(ANSWERED)).rstrip("?").split()
    for _ in range(rng.randint(1, 3)):
        position = rng.randrange(len(words) + 1)
        words[position : position + rng.randint(0, 1)] = [rng.choice(rng.choice([ODD, WORDS]))]
    return " ".join(words[: rng.choice([None, None, rng.randint(1, len(words))])])


def jumbled(rng):
    return "".join(
        word + rng.choice(["", " ", " "]) for word in rng.choices(ODD + WORDS, k=rng.randint(1, 12))
    )


def any_characters(rng):
    name = "".join(
        chr(rng.randrange(rng.choice([0x80, 0x3000, 0x110000]))) for _ in range(rng.randint(1, 30))
    )
    return rng.choice(["{}", "Who directed {}?", 'Who directed "{}"?']).format(name)


def assert_settled(reader, question):
    result, _ = explain(reader, question)
    assert isinstance(result, Answer | Decline)
    assert json.loads(json.dumps(result.to_dict()))["status"] == ("answered" if result else "declined")
    assert result.question == question
    assert result.records if result else result.detail


@pytest.mark.parametrize("policy", POLICIES)
@pytest.mark.parametrize("make", [mutated, jumbled, any_characters])
def test_random_text(make, policy):
    rng = random.Random(policy)
    for _ in range(300):
        assert_settled(reader_with(policy=policy), make(rng))


@pytest.mark.parametrize("policy", POLICIES)
@pytest.mark.parametrize("question", LONG, ids=lambda question: ascii(question[:40]))
def test_long_repetitive_text(question, policy):
    assert_settled(reader_with(policy=policy), question)


@pytest.mark.parametrize("policy", POLICIES)
def test_odd_text_reaches_a_store_safely(extract_store, policy):
    with Reader.open(extract_store, policy=policy) as reader:
        for odd in ODD:
            assert_settled(reader, f'Who directed "Casa{odd}blanca"?')
            assert_settled(reader, f"Who directed the {odd} film Casablanca?")


@pytest.mark.parametrize(
    ("year", "reason"),
    [("١٩٦٢", "unread_words"), ("１９６２", "year"), ("¹⁹⁶²", "year"), ("१९६२", "unread_words")],
)
def test_a_wrong_year_is_not_overlooked_in_another_script(year, reason):
    check(f"Who directed the {year} film Undertow?", f"declined {reason}")
