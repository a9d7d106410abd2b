"""Spells out wordings.toml, as people would type it, and makes the proposer's lexicon from it."""

import random
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from onefact.allowlists import spelt_out
from onefact.linking import read_sentence
from onefact.linking.words import FUNCTION_WORDS
from onefact.reader.learned.encoder import NAME, OFFERED, SUBJECT
from onefact.reader.learned.model import Intent, Lexicon
from onefact.relations import stem
from onefact.support.data import data_beside

TABLES: dict[str, dict[str, Any]] = data_beside(__file__, "wordings.toml")
_AROUND: dict[str, str] = data_beside(__file__, "surroundings.toml")
_QUIZZES: dict[str, str] = data_beside(__file__, "quizzes.toml")
HARMLESS, CHANGING = _AROUND["harmless"].split(), _AROUND["changing"].split()
POLAR = "{}?"
"""The name of an intent's yes/no form."""

_EACH_LINE, _EACH_INTENT = 14, 45
_RELATIVES = ["X's wife", "X's father", "the director of X", "the author of X", "the capital of X", "X's son"]


class Wording(NamedTuple):
    text: str
    """With X for the name, and Y for an answer on offer."""
    intent: str | None
    near: str | None
    """The intent whose names suit it."""
    line: str
    """The pattern that it came from, whose wordings share a fold."""


def _lines(text: str) -> list[str]:
    return [line for line in text.splitlines() if line]


def _phrases(text: str) -> list[str]:
    return [" ".join(phrase.split()).replace(" 's", "'s") for phrase in spelt_out(_lines(text))]


def _words(*texts: str) -> set[str]:
    words = {word for text in texts for phrase in _phrases(text) for word in read_sentence(phrase).words}
    return words - FUNCTION_WORDS - {NAME, OFFERED}


def lexicon() -> Lexicon:
    intents, spellings = [], set()
    for name, table in TABLES.items():
        words = _words(*table["means"], table["says"], table.get("confirms", ""), table.get("kinds", ""))
        plain = Intent(name, tuple(table["means"]), frozenset(map(stem, words)), table.get("lists", False))
        intents.append(plain)
        if "confirms" in table:
            polar = plain.stems.union(map(stem, _words(_AROUND["after_confirming"]) - {"not", "no", "isnt"}))
            intents.append(Intent(POLAR.format(name), plain.means, polar, is_polar=True))
        spellings |= words
    fillers = _words(_AROUND["before"], _AROUND["after"], _AROUND["idle"]).difference(CHANGING, ["cant"])
    risks = dict.fromkeys(HARMLESS, 0.0) | dict.fromkeys(CHANGING, 1.0)
    return Lexicon(tuple(intents), tuple(sorted(spellings | fillers)), frozenset(fillers), risks)


def wordings(chance: random.Random) -> Iterator[Wording]:
    for name, table in TABLES.items():
        kinds = table.get("kinds", "").split()
        for field, intent in (("says", name), ("confirms", POLAR.format(name)), ("near", None)):
            lines = _lines(table.get(field, ""))
            for line in lines:
                phrases = _phrases(line)
                count = max(_EACH_LINE, _EACH_INTENT // len(lines) if field == "says" else 0)
                for text in (
                    (chance.sample(phrases, len(phrases)) * 3)[:count] if intent else phrases[:_EACH_LINE]
                ):
                    yield Wording(_as_typed(text, kinds, field == "confirms", chance), intent, name, line)
                if field == "says":
                    # The same words about someone else are another question.
                    yield Wording(
                        chance.choice(phrases).replace("X", chance.choice(_RELATIVES)), None, name, line
                    )
    for line in _lines(_AROUND["unanswerable"]):
        yield from (Wording(_as_typed(text, [], False, chance), None, None, line) for text in _phrases(line))


def quizzes(chance: random.Random) -> Iterator[Wording]:
    """Wordings with more said than is asked. Their other words are no intent's own."""
    asides = _phrases(_AROUND["asides"])
    for name, lines in _QUIZZES.items():
        for line in _lines(lines):
            for text in chance.choices(_phrases(line), k=_EACH_LINE):
                aside = chance.choice(["X", "X", f"X {chance.choice(asides)}"]) if "X's" not in text else "X"
                yield Wording(text.replace("X", aside), name if name in TABLES else None, name, line)


def masked(text: str) -> str:
    """As the encoder is given a question. Z stands for any other name."""
    letters = {NAME: SUBJECT, "z": NAME}
    return " ".join(letters.get(word, word) for word in read_sentence(text).words)


def _as_typed(text: str, kinds: list[str], is_polar: bool, chance: random.Random) -> str:
    if kinds and chance.random() < 0.25 and "X's" not in text:
        kind = chance.choice(kinds)
        if kind not in text:
            text = text.replace(
                "X", chance.choice([f"the {kind} X", f"{kind} X", f"X {kind}", f"X the {kind}"])
            )
    elif chance.random() < 0.15:
        text = re.sub(r"\b(the|an?|is|does) ", "", text, count=1)
    if chance.random() < 0.25:
        text = f"{chance.choice(_phrases(_AROUND['before']))} {text}"
    if chance.random() < 0.25:
        text = f"{text} {chance.choice(_phrases(_AROUND['after_confirming' if is_polar else 'after']))}"
    return text


def with_word(wording: Wording, chance: random.Random) -> Wording:
    """With one more word beside the name, or after an article. Most such words change the question."""
    is_harmless = chance.random() < 0.4
    word = chance.choice(HARMLESS if is_harmless else CHANGING)
    places = [(" X", f" the {word} X"), (" the ", f" the {word} ")]
    places += [] if is_harmless else [("X", f"X {word}"), ("X", f"X and {word}"), (" X", f" a {word} of X")]
    text = wording.text.replace(
        *chance.choice([one for one in places if one[0] in wording.text] or [("X", f"{word} X")]), 1
    )
    return wording._replace(text=text, intent=wording.intent if is_harmless else None)
