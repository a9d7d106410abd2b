"""Decides whether the answer that a reply commits to is one of the golds."""

import re
from collections.abc import Sequence
from functools import lru_cache

from onefact.harness.scoring.attempt import Attempt
from onefact.harness.scoring.equivalent_v1.matching import is_verbatim
from onefact.harness.scoring.equivalent_v1.spelling import squeezed
from onefact.harness.scoring.equivalent_v1.tokens import FUNCTION_WORDS, tokenise
from onefact.harness.scoring.equivalent_v2.figures import with_decimals
from onefact.harness.scoring.equivalent_v2.matching import CloserFinder
from onefact.harness.scoring.equivalent_v2.polarity import expected_polarity, stated_polarity
from onefact.harness.scoring.equivalent_v2.reply import committed_answer
from onefact.harness.scoring.equivalent_v2.wording import PATTERNS, WORDING, matches

_SYNONYMS = {squeezed(name): line.split("|") for line in WORDING["synonyms"] for name in line.split("|")}
_NEGATION = re.compile(r"(?i)(?:\b(?:not|never)|n't) (?=(?-i:([a-z]+)\b))")
_TITLE_NEGATION = re.compile(r"\b(?:Never|Not|No) (?=([A-Z]\w+))")
_LOWER_END = re.compile(r"[a-z]{2}$")
_LONGEST_RESPELLING = 40


def equivalent_v2(attempt: Attempt) -> bool:
    """Right if the answer that the reply commits to states a gold, or is another name of a gold's item."""
    question, golds, answer = attempt.question, attempt.golds, committed_answer(attempt.answer)
    longest = max(map(len, golds), default=0) + _LONGEST_RESPELLING
    if any(len(text) <= longest and is_verbatim(text, golds) for text in {attempt.answer, answer}):
        return True
    if (expected := expected_polarity(question, golds)) is not None:
        return stated_polarity(question, answer) is expected
    if (item := attempt.answer_id or attempt.items.get(answer)) and item in map(attempt.items.get, golds):
        return True
    asks_place = "where" in question.lower()
    forms = [form for gold in golds for form in _forms(gold, asks_place)]
    if len(answer) <= longest and is_verbatim(answer, forms):
        return True
    answer = _unglued(_in_light_of(question.lower(), answer), forms)
    if any(token.is_number for form in forms for token in tokenise(form)):
        answer = with_decimals(answer)
    return CloserFinder(question, forms, answer).is_found()


@lru_cache(maxsize=4096)
def _forms(gold: str, asks_place: bool) -> list[str]:
    """The gold, its other names, and those of its parts that answer the question alone."""
    forms = [gold, *_SYNONYMS.get(squeezed(gold), ())]
    if gloss := PATTERNS["gloss"].search(gold):
        forms.append(gold[: gloss.start()])
    if both := PATTERNS["two_names"].fullmatch(gold):
        forms += filter(None, both.groups())
    if heir := PATTERNS["heir"].fullmatch(gold):
        forms.append(heir[1])
    if asks_place:
        forms += [part for part in PATTERNS["place_joint"].split(gold) if part[:1].isupper()]
    return list(dict.fromkeys(map(with_decimals, forms)))


def _in_light_of(question: str, answer: str) -> str:
    """Mark what the answer denies, given what was asked, and take the numbers off a list."""
    if " or " in question:
        answer = answer.replace(" than ", " not ")
    # "He never won the Open" answers "What did he not win?"
    if _NEGATION.search(question):
        answer = _NEGATION.sub(lambda found: found[0] if found[1] in FUNCTION_WORDS else " ", answer)
    answer = _TITLE_NEGATION.sub(
        lambda found: "" if (found[0] + found[1]).lower() in question else found[0], answer
    )
    if "1. " in answer and len(matches("list_mark", answer)) > 1:
        answer = PATTERNS["list_mark"].sub(";\n", answer)
    return answer


def _unglued(answer: str, golds: Sequence[str]) -> str:
    """Text copied from a page may lose the spaces around a link: "signed inParison Friday"."""
    for word in dict.fromkeys(" ".join(golds).split()):
        if len(word) > 4 and word in answer:
            glued = answer.partition(word)[0].rpartition(" ")[2]
            if glued in ("the", "is", "are") if word.islower() else _LOWER_END.search(glued):
                answer = answer.replace(word, f" {word} ", 1)
    return answer
