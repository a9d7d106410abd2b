"""Finds @handles, and folds them for comparison."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from onefact.support.letters import combining_marks


def find_handles(body: str) -> Iterator[tuple[int, str]]:
    """Each handle, folded, with the position of its @."""
    for match in _mention().finditer(body):
        yield match.start(), fold_handle(match[1])


def fold_handle(name: str) -> str:
    """Also turns a member's name into the handle that would be typed for it."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split()).lstrip("@").strip("_.-")


@cache
def _mention() -> re.Pattern[str]:
    letters = rf"[^\W_](?:[^\W_]|[{combining_marks()}])*+"
    # "..." and "--" are punctuation, so only underscores may repeat.
    return re.compile(rf"[@＠]_*+({letters}(?:(?:_*+[.-]?_*+){letters})*+)")
