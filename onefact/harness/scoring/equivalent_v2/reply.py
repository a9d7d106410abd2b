"""Finds the answer that a reply commits to."""

import re
from collections.abc import Sequence
from functools import lru_cache

from onefact.harness.scoring.equivalent_v1.matching import is_verbatim
from onefact.harness.scoring.equivalent_v2.wording import PATTERNS, matches, without

# A model that loops may repeat itself without end, and weighing its hedges takes quadratic time.
_LONGEST_ANSWER = 5000
_TYPESETTING = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}", r"\1/\2"),
        (r"\\(?:text|math)[a-z]*|\\[()\[\],!]|\\(?=[%$ ])|[{}]|\*\*|__", ""),
        # Extractive systems put spaces around every sign: "26 , 000".
        (r" ([,.]) (?<=\d . )(?=\d)(?:(?<=\. )|(?=\d{3}\b))", r"\1"),
    )
)


def is_refusal(reply: str, golds: Sequence[str]) -> bool:
    """Whether a reply commits to no answer. A song may be named "I Don't Know"."""
    return not committed_answer(reply) and not is_verbatim(reply, golds)


@lru_cache(maxsize=1024)
def committed_answer(reply: str) -> str:
    """The reply less its reasoning, what it takes back, and what it says it does not know."""
    text = without("trace", reply.replace("’", "'"))
    if marked := matches("tagged", text) or matches("boxed", text):
        text = _after_last("correction", text[marked[-1].end() :]) or marked[-1]["answer"]
        text = PATTERNS["boxed"].sub(r"\g<answer>", text)
    for pattern, replacement in _TYPESETTING:
        text = pattern.sub(replacement, text)
    text = without("first_thought", _after_last("correction", text) or text)
    if final := _after_last("marker", text):
        text = _opening(final)
    if matches("undecided", text):
        text = re.sub(r",? and |, (?!or )", " or ", text)
    return _without_refusals(without("ruled_out", text[:_LONGEST_ANSWER])).strip()


def _after_last(pattern: str, text: str) -> str:
    rests = (text[found.end() :].strip() for found in reversed(matches(pattern, text)))
    return next((rest for rest in rests if any(map(str.isalnum, rest))), "")


def _opening(text: str) -> str:
    """The first sentence, unless it only leads into what follows."""
    first = _sentences(text)[0].strip()
    return text if first.endswith(":") or (first == "1." and "2." in text) else first


def _sentences(text: str) -> list[str]:
    ends = [found.end() for found in PATTERNS["sentence_end"].finditer(text)]
    return [text[start:end] for start, end in zip([0, *ends], [*ends, len(text)], strict=True)]


def _without_refusals(text: str) -> str:
    """What follows an opening refusal is an answer only from a word such as "however" or "probably" on."""
    if apology := PATTERNS["apology"].match(text):
        text = text[apology.end() :]
    if not (matches("ignorance", text) or matches("disclaimer", text)):
        return text
    kept: list[str] = []
    has_refused = False
    for sentence in _sentences(text):
        ignorance = PATTERNS["ignorance"].search(sentence)
        excuse = ignorance or PATTERNS["disclaimer"].search(sentence)
        has_refused = has_refused or bool(ignorance)
        if ignorance and kept and kept[-1].rstrip().endswith("?"):
            kept.pop()
        if excuse:
            sentence = _beside(excuse, sentence)
        elif has_refused and not kept:
            sentence = _from_pivot(sentence, 0)
        if sentence.strip() and not PATTERNS["advice"].search(sentence):
            kept.append(sentence)
    return "".join(kept)


def _beside(excuse: re.Match[str], sentence: str) -> str:
    """The guess in "Paris, though I am not sure", or in "I am not sure, but it may be Paris"."""
    before = sentence[: excuse.start()]
    return before if PATTERNS["concession"].search(before[-20:]) else _from_pivot(sentence, excuse.end())


def _from_pivot(sentence: str, start: int) -> str:
    pivot = PATTERNS["pivot"].search(sentence, start)
    rest = sentence[pivot.start() :] if pivot else ""
    return "" if PATTERNS["ignorance"].search(rest) else rest
