"""Compares figures as figures: fractions by their value, ratios in their order, and roundings as equal."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from decimal import ROUND_DOWN, ROUND_HALF_UP, Context, Decimal

from onefact.harness.scoring.equivalent_v1.tokens import WORDS, Token
from onefact.harness.scoring.equivalent_v2.wording import LISTS

_NUMERATORS = {word: value for value, word in enumerate(WORDS["cardinals"][:10])} | {"a": 1}
_DENOMINATORS = {word: value for value, word in enumerate(LISTS["denominators"], 2)} | {"fourth": 4}
_SPELT = re.compile(
    rf"\b(?:({'|'.join(_NUMERATORS)})[ -]({'|'.join(_DENOMINATORS)})s?|half)\b", re.IGNORECASE
)
_CUE = re.compile("|".join(["/", *_DENOMINATORS]))
_VULGAR = re.compile("[¼-¾⅐-⅞]")
_FRACTION = re.compile(r"(?<![\d/.,])(?:(\d{1,3}) +(?:and )?)?(\d{1,3})[/⁄]([1-9]\d{0,2})(?![\d/])")
_NUMBER = re.compile(r"-?\d{1,20}(?:\.\d{1,20})?", re.ASCII)
_JOINTS = (":", "-", "–")
_CONTEXT = Context(prec=50)
_EXACT_BELOW = 10_000
_TOLERANCE = Decimal("0.025")


def with_decimals(text: str) -> str:
    """ "Three quarters", "¾" and "3/4" are all "0.75"."""
    if text.isascii() and not _CUE.search(text.lower()):
        return text
    text = _VULGAR.sub(lambda found: " " + unicodedata.normalize("NFKD", found[0]), text)
    text = _SPELT.sub(
        lambda found: (
            f"{_NUMERATORS[found[1].casefold()]}/{_DENOMINATORS[found[2].casefold()]}" if found[1] else "1/2"
        ),
        text,
    )
    return _FRACTION.sub(lambda found: f"{int(found[1] or 0) + int(found[2]) / int(found[3]):.6f}", text)


def value_at(tokens: Sequence[Token], at: int) -> Decimal | None:
    return Decimal(tokens[at].text) if _NUMBER.fullmatch(tokens[at].text) else None


def is_same_figure(gold: Sequence[Token], place: int, answer: Sequence[Token], at: int) -> bool:
    """Whether one figure is the other, rounded or as a percentage. Years and small counts are exact."""
    wanted, said = value_at(gold, place), value_at(answer, at)
    if wanted is None or said is None:
        return False
    if _is_percentage(gold, place) != _is_percentage(answer, at) and 0 < min(wanted, said) < 1:
        wanted, said = min(wanted, said), max(wanted, said) / 100
    if all(figure == int(figure) and abs(figure) < _EXACT_BELOW for figure in (wanted, said)):
        return wanted == said
    coarse, fine = sorted((wanted.normalize(), said.normalize()), key=_step, reverse=True)
    roundings = (fine.quantize(_step(coarse), way, _CONTEXT) for way in (ROUND_HALF_UP, ROUND_DOWN))
    is_close = len(coarse.as_tuple().digits) > 1 and abs(coarse - fine) <= abs(fine) * _TOLERANCE
    return coarse == fine or (is_close and coarse in roundings)


def _is_percentage(tokens: Sequence[Token], at: int) -> bool:
    return [token.text for token in tokens[at + 1 : at + 2]] == ["percent"]


def _step(figure: Decimal) -> Decimal:
    """The value of one in the last digit that is written."""
    return Decimal(1).scaleb(int(figure.as_tuple().exponent))


def pairs_in(tokens: Sequence[Token], visible: Collection[int]) -> list[tuple[Decimal, Decimal]]:
    """The two figures of each ratio, score or range: "16:9", "3-1", "2 to 1"."""
    pairs = []
    for at in visible:
        following = tokens[at + 1 : at + 3] if tokens[at].is_number else ()
        if following and (following[0].gap in _JOINTS or following[0].text in ("to", "in")):
            other = at + 1 if following[0].is_number else at + len(following)
            if (first := value_at(tokens, at)) is not None and (
                second := value_at(tokens, other)
            ) is not None:
                pairs.append((first, second))
    return pairs
