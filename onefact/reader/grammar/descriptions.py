"""The words before a name, or after "which": "1960 Hitchcock horror film", "French composer"."""

from collections.abc import Iterator

from onefact.linking import Mention
from onefact.linking.words import FUNCTION_WORDS, POSSESSIVE
from onefact.reader.grammar.chart import Chart, rule
from onefact.reader.grammar.years import year_at
from onefact.reader.lexicon.demonyms import DEMONYMS, Demonym
from onefact.reader.lexicon.kinds import KIND_PHRASES, is_kind_word
from onefact.reader.lexicon.phrasing import (
    ASIDES,
    COURTESY_TITLES,
    MILD_ASIDES,
    PLACE_ASIDES,
    TITLES,
    is_qualifier,
)
from onefact.reader.parse import Claim, Descriptor, Origin, OtherName

_MAX_MODIFIERS = 6
_MAX_UNKNOWN_WORDS = 2

Claims = tuple[Claim, ...]


@rule
def descriptions(chart: Chart, start: int) -> Iterator[tuple[int, Claims]]:
    """Every description that starts here, the empty one first."""
    growing: list[tuple[int, Claims]] = [(start, ())]
    for _ in range(_MAX_MODIFIERS + 1):
        if not growing:
            return
        yield from growing
        growing = [
            (end, joined)
            for position, claims in growing
            for end, claim in _modifiers(chart, _after_and(chart, position, claims))
            if (joined := _join(chart, position, claims, claim)) is not None
        ]


def _after_and(chart: Chart, position: int, claims: Claims) -> int:
    """ "poet and author"."""
    if chart.words[position] == "and" and claims and isinstance(claims[-1], Descriptor):
        return position + is_kind_word(chart.words[position + 1])
    return position


def _join(chart: Chart, position: int, claims: Claims, claim: Claim | None) -> Claims | None:
    last = claims[-1] if claims else None
    if claim is None:
        return claims
    if (
        isinstance(claim, Descriptor)
        and isinstance(last, Descriptor)
        and chart.words[position] == claim.words[0]
    ):
        words = last.words + claim.words
        if sum(not is_kind_word(word) for word in words) > _MAX_UNKNOWN_WORDS:
            return None
        return (*claims[:-1], Descriptor(f"{last.text} {claim.text}", words))
    if isinstance(claim, OtherName) and any(isinstance(one, OtherName) for one in claims):
        return None
    return (*claims, claim)


@rule
def _modifiers(chart: Chart, start: int) -> Iterator[tuple[int, Claim | None]]:
    words, quote = chart.words, chart.sentence.quote
    known_end = _after_aside(chart, start)
    kind = KIND_PHRASES.match(words, start)
    demonym = DEMONYMS.match(words, start)
    if known_end > start:
        yield known_end, None
    elif year := year_at(chart, start):
        known_end = year[0]
        yield chart.skip(known_end, (POSSESSIVE,)), year[1]
    elif demonym and not (kind and kind[0] > demonym[0]):
        known_end = demonym[0]
        yield known_end, Origin(quote(start, known_end), demonym[1])
    elif kind:
        known_end = kind[0]
        yield known_end, Descriptor(quote(start, known_end), tuple(words[start:known_end]))
    elif _may_describe(chart, start):
        known_end = start + is_kind_word(words[start])
        yield start + 1, Descriptor(quote(start, start + 1), (words[start],))
    for mention in chart.mentions_at.get(start, ()):
        if mention.end > known_end or words[mention.end] == POSSESSIVE:
            yield from _name_as_modifier(chart, mention)


def _after_aside(chart: Chart, start: int) -> int:
    words = chart.words
    # In "The Famous Five", the praise is part of the name.
    if (end := COURTESY_TITLES.skip(words, start)) > start or (
        start and any(chart.sentence.capitals[start : start + 1])
    ):
        return end
    if (end := PLACE_ASIDES.skip(words, start)) > start:
        kind = KIND_PHRASES.match(words, end) or KIND_PHRASES.match(words, end + 1)
        return end if kind and kind[1].category == "place" else start
    return max(
        ASIDES.skip(words, start), MILD_ASIDES.skip(words, start) if words[start - 1] == "a" else start
    )


def _may_describe(chart: Chart, position: int) -> bool:
    word = chart.words[position]
    if (
        word in FUNCTION_WORDS
        or TITLES.skip(chart.words, position) > position
        or not chart.is_plain(position)
        or is_qualifier(word)
    ):
        return False
    # The first word has a capital whatever it is, and so may an asked noun: "Jazz musician", "which Pharaoh?"
    stray_capital = position == 0 or position == chart.size - 1
    return not word[:1].isdigit() and (
        not chart.sentence.capitals[position] or is_kind_word(word) or stray_capital
    )


def _name_as_modifier(chart: Chart, mention: Mention) -> Iterator[tuple[int, Claim]]:
    following, text = chart.words[mention.end], mention.span.text
    if mention.demonym_of and following != POSSESSIVE:
        yield mention.end, Origin(text, Demonym(mention.demonym_of))
    elif following == POSSESSIVE:
        yield mention.end + 1, OtherName(text, mention)
    elif chart.words[mention.end - 1] != POSSESSIVE and (
        is_kind_word(following) or (mention.marked and mention.candidates)
    ):
        yield mention.end, OtherName(text, mention)
