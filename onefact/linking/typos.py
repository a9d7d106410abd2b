"""Forgives a typo in a long name, when exactly one known name is that close."""

import re
from collections.abc import Collection

from onefact.linking.mentions import Mention
from onefact.model import Correction
from onefact.sources import Source, Span

_LETTERS_PER_EDIT = 8
_MAX_EDITS = 2
_SHORTEST_CORRECTED_WORD = 5
_MAX_SUGGESTIONS = 3
_DOUBLED = re.compile(r"(.)\1")
_NUMERAL = re.compile(r"\d|^[ivxlc]+$")


def correct_typos(mentions: Collection[Mention], source: Source, *, exact: bool) -> None:
    """Link each unlinked mention to the one name that it misspells, or else give it suggestions."""
    corrected: dict[Mention, Span] = {}
    for mention in mentions:
        key = mention.span.key
        near = _near_names(key, source)
        mention.suggestions = tuple(span.text for _, span in near[:_MAX_SUGGESTIONS])
        close = [span for edits, span in near if edits <= len(key) // _LETTERS_PER_EDIT]
        if not exact and len(close) == 1 and _is_slip(key, close[0].key):
            corrected[mention] = close[0]
    names = source.names(set(corrected.values())) if corrected else {}
    for mention, span in corrected.items():
        if span in names:
            mention.add(names[span])
            mention.correction = Correction(typed=mention.span.text, read_as=span.text)
            mention.respelt = not _is_fumble(mention.span.key, span.key)


def _near_names(key: str, source: Source) -> list[tuple[int, Span]]:
    similar = {span.key: span for span in sorted(source.similar_names(key), reverse=True)}
    measured = ((_edits(key, other), span) for other, span in similar.items())
    return sorted((edits, span) for edits, span in measured if 0 < edits <= _MAX_EDITS)


def _edits(one: str, other: str) -> int:
    from rapidfuzz.distance import OSA  # slow to import, and most questions need no correction

    return OSA.distance(one, other, score_cutoff=_MAX_EDITS)


def _is_fumble(typed: str, known: str) -> bool:
    """Whether letters or spaces are only swapped, doubled or undoubled, which seldom gives another name."""
    one, other = (_DOUBLED.sub(r"\1", key.replace(" ", "")) for key in (typed, known))
    return one == other or sorted(typed) == sorted(known)


def _adds_ending(one: str, other: str) -> bool:
    """Michaela is not Michael, nor Aliens Alien."""
    shorter, longer = sorted((one, other), key=len)
    return longer[:-1] == shorter and longer[-1] != shorter[-1]


def _is_slip(typed: str, known: str) -> bool:
    """A changed numeral, short word or first letter makes another name, not a typo."""
    typed_words, known_words = typed.split(), known.split()
    if len(typed_words) != len(known_words):
        return "".join(typed_words) == "".join(known_words) and not any(map(str.isdigit, typed))
    return all(
        one == other
        or (
            max(len(one), len(other)) >= _SHORTEST_CORRECTED_WORD
            and one[0] == other[0]
            and not _adds_ending(one, other)
            and _edits(_DOUBLED.sub(r"\1", one), _DOUBLED.sub(r"\1", other)) <= 1
            and not _NUMERAL.search(one)
            and not _NUMERAL.search(other)
        )
        for one, other in zip(typed_words, known_words, strict=True)
    )
