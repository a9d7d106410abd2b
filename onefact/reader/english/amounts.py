"""Reads a figure as the intervals that it may mean: "83M", "2,000+ km", "6 ft 1 in"."""

import re
from decimal import Decimal
from math import inf, nextafter

from onefact.reader.english.vocabulary import MEASURES, SCALES, any_of
from onefact.reader.logic.forms import Amount, Const

_UNITS: dict[str, str] = {word: unit for unit, words in MEASURES["units"].items() for word in words}
_SIDES = {word: side for side, words in MEASURES["bounds"].items() for word in words}
_ROUGHLY = Decimal("0.05")
"""How far a rough figure may be off. Nor is a round one, such as 100, taken for anything further."""

_DIGITS = r"\d{1,3}(?:(?:,\d\d)*,\d{3}|[ ']\d{3}|\.\d{3}(?=\.\d{3})(?:\.\d{3})+){1,5}|\d{1,18}"
_NUMBER = rf"(?:(?:{_DIGITS})(?:\.\d{{1,9}}|,\d\d?)?|\.\d{{1,9}})(?!\d|[,./]\d)"
_END = r"(?![\w/^])"
_LEAD = rf"(?:(?P<rough>{any_of(MEASURES['rough'])})\.? ?|(?P<side>{any_of(_SIDES)}) ?|exactly )?"
# These are compiled on first use, as most questions hold no figure.
_FIGURE = (
    rf"{_LEAD}(?:(?:between )?(?P<low>{_NUMBER})(?: and | to | ?[-–] ?))?"
    rf"(?:(?P<minus>[-−–] ?|minus |negative )|\+)?(?P<number>{_NUMBER}|a(?= {any_of(SCALES)}))"
    rf"(?P<plus>\+|[- ]plus)?(?: ?(?P<scale>{any_of(SCALES)}){_END})?(?P<more>\+)?"
    rf"(?:[- ]?(?P<unit>{any_of(_UNITS)}){_END})?"
    rf"(?: (?P<level>above|below) sea level| (?P<after>or more|or less|or fewer))?(?!\w)"
)
_COMPOUNDS = [
    (
        (
            rf"{_LEAD}(?P<large>\d\d?)[- ]?{any_of(one['large'])}(?:,? and |,? |-)?"
            rf"(?P<small>\d\d?(?:\.\d)?)(?:[- ]?{any_of(one['small'])})?(?!\w|[,.]\d)"
        ),
        one["unit"],
        one["ratio"],
    )
    for one in MEASURES["compounds"]
]


def read_amount(text: str) -> tuple[int, Const] | None:
    """The length and meaning of the figure that opens the text, which is in lower case."""
    for pattern, unit, ratio in _COMPOUNDS:
        if (match := re.match(pattern, text)) and Decimal(match["small"]) < ratio:
            figure = int(match["large"]) * ratio + Decimal(match["small"])
            amount = _amount(figure, unit, _SIDES.get(match["side"]), match["rough"], is_whole=True)
            return match.end(), Const((amount,), rough=bool(match["rough"]))
    if not (match := re.match(_FIGURE, text)):
        return None
    scale, unit = match["scale"], _UNITS.get(match["unit"])
    senses = [(SCALES.get(scale, 1), unit)]
    if scale in _UNITS and unit is None:
        senses.append((1, _UNITS[scale]))
    is_open = match["plus"] or match["more"]
    side = "at_least" if is_open else _SIDES.get(match["side"] or match["after"])
    meant = tuple(_meaning(match, _value(match["number"]), times, unit, side) for times, unit in senses)
    # 8.849 is a whole number in much of the world.
    grouped = [_value(match["number"]) * 1000] if re.fullmatch(r"\d{1,3}\.\d{3}", match["number"]) else []
    possible = [_meaning(match, value, *sense, side) for value in grouped for sense in senses]
    is_sound = all(one.least <= one.most for one in meant)
    return (match.end(), Const(meant, tuple(possible), bool(match["rough"]))) if is_sound else None


def _value(number: str) -> Decimal:
    if number.count(".") > 1:
        number = number.replace(".", "")
    with_point = re.sub(r",(?=\d\d?$)", ".", number)
    return Decimal(1) if number == "a" else Decimal(re.sub("[, ']", "", with_point))


def _meaning(match: re.Match[str], value: Decimal, times: int, unit: str | None, side: str | None) -> Amount:
    figure = value * times
    amount = _amount(-figure if match["minus"] else figure, unit, side, match["rough"])
    if match["low"]:
        low = _value(match["low"])
        amount = Amount(float(low * times if low <= value else low), float(figure), unit)
    if match["level"] == "below":
        return Amount(-amount.most, -amount.least, unit, amount.figure and -amount.figure)
    return amount


def _amount(
    figure: Decimal, unit: str | None, side: str | None, rough: str | None, *, is_whole: bool = False
) -> Amount:
    """All that rounds to the figure, or lies on one side of it. If `is_whole`, its last 0 is no rounding."""
    edge = float(figure)
    bounds = {
        "over": (nextafter(edge, inf), inf),
        "at_least": (edge, inf),
        "under": (-inf, nextafter(edge, -inf)),
        "at_most": (-inf, edge),
    }
    if side:
        return Amount(*bounds[side], unit)
    last_place = 1 if is_whole else Decimal(10) ** int(figure.normalize().as_tuple().exponent)
    slack = abs(figure) * _ROUGHLY if rough else min(last_place / Decimal(2), abs(figure) * _ROUGHLY)
    return Amount(float(figure - slack), float(figure + slack), unit, None if rough else edge)
