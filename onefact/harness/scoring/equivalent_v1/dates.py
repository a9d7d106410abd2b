"""Compares dates part by part, in any order, and years with the decades and centuries that hold them."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from onefact.harness.scoring.equivalent_v1.tokens import MONTHS, Token

_YEAR, _DECADE = re.compile(r"\d{4}"), re.compile(r"\d{3}0s")
_LONGEST_PERIOD = 4


class _Date(NamedTuple):
    days: frozenset[str]
    months: frozenset[str]
    years: frozenset[str]


def is_date(gold: Sequence[Token]) -> bool:
    others = [token for token in gold if not _is_part(token)]
    return len(others) <= 1 and any(t.text in MONTHS for t in gold) and any(t.is_number for t in gold)


def has_date(
    answer: Sequence[Token], visible: Collection[int], gold: Sequence[Token], *, whole: bool
) -> bool:
    """Whether the answer gives the gold's date, or a part of it with nothing that disagrees.

    If the question asks for the `whole` date, a year or a month is not enough.
    """
    wanted, said = _date(gold), list(_dates(answer, visible))
    other_month = any(date.months and date.years & wanted.years for date in said)
    for date in said:
        if any(mine and theirs and not mine & theirs for mine, theirs in zip(wanted, date, strict=True)):
            continue
        day, month, year = (bool(mine & theirs) for mine, theirs in zip(wanted, date, strict=True))
        if month and (day or (year and not wanted.days)):
            return True
        if year and not whole and (month or not other_month):
            return True
    return False


def has_period(
    answer: Sequence[Token], visible: Iterable[int], gold: Sequence[Token], *, whole: bool
) -> bool:
    """Whether the answer's year lies in the gold's decade or century, or the gold's year in its decade."""
    wanted = next(filter(None, (_period(gold, at) for at in range(len(gold)))), None)
    if wanted is None or len(gold) > _LONGEST_PERIOD:
        return False
    for said in filter(None, (_period(answer, at) for at in visible)):
        if len(wanted) > 1 and said[0] in wanted and said[-1] in wanted:
            return True
        if not whole and len(wanted) == 1 and len(said) > 1 and wanted[0] in said:
            return True
    return False


def _period(tokens: Sequence[Token], at: int) -> range | None:
    text, following = tokens[at].text, [token.text for token in tokens[at + 1 : at + 3]]
    if _YEAR.fullmatch(text) or _DECADE.fullmatch(text):
        return range(int(text[:4]), int(text[:4]) + (10 if text.endswith("s") else 1))
    if (
        following[:1] == ["century"]
        and text.isdecimal()
        and len(text) <= 2
        and not {"bc", "bce"} & set(following)
    ):
        return range(int(text) * 100 - 100, int(text) * 100)
    return None


def _dates(answer: Sequence[Token], visible: Collection[int]) -> Iterator[_Date]:
    run: list[Token] = []
    for at, token in enumerate(answer):
        is_part = at in visible and _is_part(token)
        if run and (token.opens_sentence or not (is_part or token.text in ("of", "the"))):
            yield _date(run)
            run = []
        if is_part:
            run.append(token)
    yield _date(run)


def _date(tokens: Sequence[Token]) -> _Date:
    numbers = frozenset(token.text for token in tokens if token.is_number)
    days = frozenset(number for number in numbers if number.isdecimal() and len(number) <= 2)
    return _Date(days, frozenset(token.text for token in tokens if token.text in MONTHS), numbers - days)


def _is_part(token: Token) -> bool:
    return token.is_number or token.text in MONTHS
