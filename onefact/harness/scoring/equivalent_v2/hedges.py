"""Finds the guesses among which a reply does not choose."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from onefact.harness.scoring.equivalent_v1 import stance
from onefact.harness.scoring.equivalent_v1.tokens import WORDS, Token
from onefact.harness.scoring.equivalent_v2.wording import LISTS

_LONGEST_BARE_CHOICE, _LONGEST_GUESS = 8, 4


def hedges(tokens: Sequence[Token], asked: Collection[str]) -> Iterator[list[range]]:
    """The alternatives of each hedge. A gold that the reply quotes is one token, with no text."""
    words = [token.text for token in tokens]
    yield from _choice_of_asked(words, asked)
    for first, *others in filter(None, stance.hedges(tokens, asked)):
        # In "it means A or B", both are meant.
        if set(words[max(first.start - 3, 0) : first.stop]).isdisjoint(LISTS["defining"]):
            yield [_after_preposition(words, first), *others]
    if not set(words).isdisjoint((*LISTS["guessing"], *WORDS["guessing"])):
        yield from _guesses_in_turn(words, stance.sentences(tokens))


def _choice_of_asked(words: Sequence[str], asked: Collection[str]) -> Iterator[list[range]]:
    """A bare choice among letters, or among words of the question: "A or C"."""
    joints = [at for at, word in enumerate(words[:-1]) if word == "or" and at]
    sides = {words[at + step] for at in joints for step in (-1, 1)}
    if joints and len(words) <= _LONGEST_BARE_CHOICE and sides <= {"", "a", "i", *asked}:
        yield [range(start + 1, stop) for start, stop in pairwise([-1, *joints, len(words)])]


def _after_preposition(words: Sequence[str], first: range) -> range:
    """In "adopted in 1985 by Kings or Queens", the year is no alternative."""
    starts = [at + 1 for at in first[:-1] if words[at] in LISTS["prepositions"]]
    return range(max(starts, default=first.start), first.stop)


def _guesses_in_turn(words: Sequence[str], sentences: Sequence[range]) -> Iterator[list[range]]:
    """Such as "It could be A. It could also be B". One that says "also" makes a guess of what came before."""
    guesses: list[range] = []
    for before, sentence in zip([*sentences[:1], *sentences], sentences, strict=False):
        starts = [at for at in sentence if _opens_guess(words, at, is_first=at == sentence.start)]
        if starts and not guesses and "also" in words[starts[0] : starts[0] + 3]:
            guesses.append(range(before.start, starts[0]))
        elif starts and not guesses and 1 < starts[0] <= _LONGEST_GUESS and words[starts[0] - 1] == "but":
            guesses.append(range(starts[0]))
        guesses += [range(start, stop) for start, stop in pairwise([*starts, sentence.stop])]
    if len(guesses) > 1:
        yield guesses


def _opens_guess(words: Sequence[str], at: int, *, is_first: bool) -> bool:
    if words[at] == "it" and "be" in words[at + 2 : at + 4]:
        return words[at + 1] in LISTS["guessing"]
    return is_first and words[at] in WORDS["guessing"]
