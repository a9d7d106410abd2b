"""What a build or a fetch tells of its work."""

from collections.abc import Sequence
from typing import NamedTuple

_MAX_LISTED = 10


class Progress(NamedTuple):
    step: str
    detail: str = ""
    done: int = 0
    total: int | None = None

    def __str__(self) -> str:
        return f"{self.step}: {self.detail}" if self.detail else self.step


def some_of(names: Sequence[str]) -> str:
    more = f" and {len(names) - _MAX_LISTED:,} more" if len(names) > _MAX_LISTED else ""
    return ", ".join(map(repr, names[:_MAX_LISTED])) + more
