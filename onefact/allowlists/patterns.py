"""Phrases with choices: [a|b] is one of the two, and (a|b) is one or neither."""

import re
from collections.abc import Iterable, Iterator
from itertools import product
from math import prod

from onefact.support.errors import InputError

MAX_PHRASES = 1000
MAX_WORDS = 100

_CHOICE = re.compile(r"(\([^()\[\]]*\)|\[[^()\[\]]*\])")
_MARKS = frozenset("()[]|")


def spelt_out(patterns: Iterable[str]) -> Iterator[str]:
    for pattern in patterns:
        yield from map(" ".join, product(*_choices(pattern)))


def check_pattern(pattern: str) -> None:
    choices = _choices(pattern)
    if any(not _MARKS.isdisjoint(words) for choice in choices for words in choice):
        raise InputError(f'"{pattern}" has a stray bracket or bar. Write choices as [a|b] or (a|b).')
    if prod(map(len, choices)) > MAX_PHRASES or len(pattern.split()) > MAX_WORDS:
        limits = f"{MAX_PHRASES} phrases or {MAX_WORDS} words"
        raise InputError(f'"{pattern[:80]}" stands for more than {limits}. Split it into several.')


def _choices(pattern: str) -> list[list[str]]:
    return [
        part[1:-1].split("|") + [""] * part.startswith("(") if _CHOICE.fullmatch(part) else [part]
        for part in _CHOICE.split(pattern)
    ]
