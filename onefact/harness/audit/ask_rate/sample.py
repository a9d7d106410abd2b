"""A seeded random sample of pairs, which the auditor can draw again to check it."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from onefact.harness.audit.ask_rate.pairs import Pair

_MARK = re.compile(r"v1 seed (-?\d{1,100}) size (\d{1,12}) of (\d{1,12})", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Sample:
    seed: int
    size: int
    population: int

    def __str__(self) -> str:
        return f"v1 seed {self.seed} size {self.size} of {self.population}"

    @classmethod
    def from_mark(cls, mark: str) -> Self | None:
        match = _MARK.fullmatch(" ".join(mark.split()))
        return cls(*map(int, match.groups())) if match else None

    def draw(self, pairs: Sequence[Pair]) -> list[Pair]:
        """Ordered by hash, since `random` may draw differently in another Python."""

        def rank(pair: Pair) -> bytes:
            return hashlib.sha256(f"{self.seed}\n{pair.comment.id}\n{pair.addressee}".encode()).digest()

        return sorted(pairs, key=rank)[: self.size]
