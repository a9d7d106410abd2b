"""Turns the answers that a setup does not want given into declines."""

import re

from onefact.harness.evaluation.predictions import Prediction

DONT_KNOW, LOW_CONFIDENCE = "dont_know", "low_confidence"

_APOLOGY = (
    r"(?:(?:i'm|i am) (?:sorry|afraid)|sorry|unfortunately|i apologi[sz]e|as an ai[\w ]*)[,.!]? (?:but )?"
)
_CANNOT = r"(?:do ?n[o']?t|can ?n?o?'?t|could ?n[o']?t|was (?:unable|not able) to)"
_IGNORANCE = (
    rf"i (?:really |honestly )?{_CANNOT} (?:know|answer|say|tell|recall|remember|find|determine|provide|help"
    r"|have (?:any|enough|that|the|access|real|info))"
    r"|(?:i'm|i am) (?:not sure|not certain|unsure|not aware|(?:unable|not able) to)"
    r"|i have no (?:idea|information)|(?:there is |there's )?(?:not enough|insufficient|no) information"
)
_BARE = (
    r"unknown|unanswerable|n/a|idk|no answer|no idea|not sure|unsure|do ?n[o']?t know|not known|no comment"
    r"|(?:the answer |it |this )?(?:is unknown|cannot be (?:determined|answered))"
)
_DONT_KNOW = re.compile(rf"\W*(?:{_APOLOGY})*(?:(?:{_IGNORANCE})|(?:{_BARE})\W*$)")
_GOES_ON = re.compile(r"\b(?:but|however|though|although|probably|maybe|perhaps|possibly|likely|guess)\b")


def says_dont_know(answer: str) -> bool:
    """Whether an answer is "I don't know" or the like, and does not go on to a guess."""
    text = " ".join(answer.casefold().replace("’", "'").split())
    opening = _DONT_KNOW.match(text)
    return opening is not None and not _GOES_ON.search(text, opening.end())


def declined_if_unsure(
    prediction: Prediction, *, min_confidence: float | None, dont_know: bool
) -> Prediction:
    """An answer with no confidence passes any threshold."""
    if dont_know and prediction.answer and not prediction.records and says_dont_know(prediction.answer):
        return Prediction(status="declined", reason=DONT_KNOW)
    if (
        min_confidence is not None
        and prediction.confidence is not None
        and prediction.confidence < min_confidence
    ):
        return Prediction(status="declined", reason=LOW_CONFIDENCE)
    return prediction
