"""`review`, on the marked texts of texts.toml and on any text at all."""

import asyncio
import json
import random
import re
import tomllib
from pathlib import Path

import pytest

from onefact import InputError, Reader
from tests.reading.world import reader_with

_DATA = tomllib.loads(Path(__file__).with_name("texts.toml").read_text(encoding="utf-8"))
MARKED = [(rule, text) for rule, texts in _DATA["texts"].items() for text in texts]
_MARK = re.compile(r"\{(.*?)(?: -> .*?)?\}")


@pytest.fixture(scope="module")
def reader():
    return reader_with(_DATA["facts"])


def marked(review):
    text = review.text
    for claim in reversed({(one.start, one.end): one for one in review.claims}.values()):
        words = text[claim.start : claim.end] + (f" -> {claim.correction}" if claim.correction else "")
        text = f"{text[: claim.start]}{{{words}}}{text[claim.end :]}"
    return text


@pytest.mark.parametrize(("rule", "text"), MARKED)
def test_a_text_is_marked(reader, rule, text):
    assert marked(reader.review(_MARK.sub(r"\1", text))) == text


def test_a_claim_is_a_plain_sentence_with_its_records(reader):
    review = reader.review("Tomas Quill, a novelist, is admired. Born in Kesmet, he wrote Winterbourne.")
    assert [(one.claim, one.verdict, one.records[0].property) for one in review.claims] == [
        ("Tomas Quill is a novelist.", "supported", "P106"),
        ("Tomas Quill was born in Kesmet.", "contradicted", "P19"),
        ("Tomas Quill wrote Winterbourne.", "supported", "P50"),
    ]
    assert review.contradicted == review.claims[1:2]


def test_each_sentence_with_no_verdict_is_listed(reader):
    text = "# Notes\n\nTomas Quill died in 1871. He was kind!\n\n    Indented words.\n\n```\ncode\n```"
    review = reader.review(text)
    assert [text[one.start : one.end] for one in review.unchecked] == [
        "Notes",
        "He was kind!",
        "Indented words.",
    ]
    assert json.loads(json.dumps(review.to_dict())).keys() == {"status", "claims", "unchecked", "source"}


def test_a_long_text_keeps_its_topic_from_batch_to_batch(reader):
    review = reader.review("# Veldavia\n\n" + "- Capital: Marlund\n" * 450)
    assert [one.verdict for one in review.claims] == ["supported"] * 450


@pytest.mark.parametrize("text", ["x" * 1_000_001, None, b"bytes"])
def test_what_is_too_long_or_no_text_is_refused(text):
    with pytest.raises(InputError, match=r"1,000,000|must be a string"):
        Reader().review(text)


def test_a_review_can_be_awaited(reader):
    assert asyncio.run(reader.areview("Tomas Quill died in 1871.")).claims


def test_any_text_gives_offsets_inside_it(reader):
    pieces = [piece for _, text in MARKED for piece in re.findall(r"\w+|\W", _MARK.sub(r"\1", text))]
    odd = [
        "\0",
        "\ud800",
        "\ufeff",
        "ﷺ",
        "é",
        "'s",
        "(",
        ")",
        "|",
        ":",
        '"',
        "*",
        "{",
        "\r",
        "\n\n",
        " ",
        " and ",
    ]
    rng = random.Random(21)
    for _ in range(1500):
        runs = (pieces[(at := rng.randrange(len(pieces))) : at + rng.randrange(14)] for _ in range(5))
        text = "".join("".join(run) + rng.choice([*odd, *" " * 20]) for run in runs)
        review = reader.review(text)
        assert all(0 <= one.start < one.end <= len(text) for one in (*review.claims, *review.unchecked)), text
