"""Reads a yes or a no from a gold, and from a reply."""

from collections.abc import Sequence

from onefact.harness.scoring.equivalent_v1.stance import sentences
from onefact.harness.scoring.equivalent_v1.tokens import FUNCTION_WORDS, WORDS, Token, tokenise
from onefact.harness.scoring.equivalent_v2.wording import LISTS, matches

_POLARITY = dict.fromkeys(LISTS["yes"], True) | dict.fromkeys(LISTS["no"], False)
_SUBJECTS = FUNCTION_WORDS | {"i", "you"}


def expected_polarity(question: str, golds: Sequence[str]) -> bool | None:
    """None unless the question is one for a yes or a no, and the golds give one of them."""
    asked = [token.text for token in tokenise(question)]
    if asked and asked[0] not in WORDS["auxiliaries"] and set(asked).intersection(LISTS["open_questions"]):
        return None
    openings = filter(
        None, (_without_softening(tokenise(gold))[:2] for gold in golds if matches("polar", gold))
    )
    # "No, never" is a no, and "No Doubt" a band.
    words = {first.text for first, *rest in openings if all(token.gap not in ("", "-") for token in rest)}
    said = {_POLARITY[word] for word in words if matches("polar", word)}
    return said.pop() if len(said) == 1 else None


def stated_polarity(question: str, answer: str) -> bool | None:
    """By the reply's opening word, or else by the first sentence that affirms or denies what was asked."""
    tokens = tokenise(answer)
    if not (words := _without_softening(tokens)):
        return True if len(tokens) > 1 else None
    first, following = words[0].text, [token.text for token in words[1:3]]
    if first in _POLARITY and (not following or words[1].gap or following[0] in _SUBJECTS):
        is_hedged = following[:1] in (["or"], ["and"]) and following[-1] in _POLARITY
        return None if is_hedged else _POLARITY[first]
    asked = _content(tokenise(question))
    stances = (_stance(_content(tokens[own.start : own.stop]), asked) for own in sentences(tokens))
    return next((stance for stance in stances if stance is not None), None)


def _stance(said: Sequence[str], asked: Sequence[str]) -> bool | None:
    added = set(said).difference(asked, LISTS["softening"])
    denials = {word for word in added if word in WORDS["negations"] or _POLARITY.get(word) is False}
    is_only_stance = added <= denials | _POLARITY.keys()
    if added.intersection(WORDS["doubting"]):
        return None
    if denials:
        return False if is_only_stance or 2 * len(set(said) - added) >= len(asked) else None
    return True if set(said) <= _POLARITY.keys() or _holds_in_order(said, asked) else None


def _without_softening(tokens: Sequence[Token]) -> Sequence[Token]:
    start = next((at for at, token in enumerate(tokens) if token.text not in LISTS["softening"]), len(tokens))
    return tokens[start:]


def _content(tokens: Sequence[Token]) -> list[str]:
    return [token.text for token in tokens if token.text not in FUNCTION_WORDS]


def _holds_in_order(said: Sequence[str], asked: Sequence[str]) -> bool:
    """ "Oslo is north of Rome" does not affirm that Rome is north of Oslo."""
    stems = (word[:4] for word in said)
    return bool(asked) and all(word[:4] in stems for word in asked)
