"""The sheet that a grader fills in: its labels, and the seeded sample of pairs that it may hold."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Self

from onefact.harness.audit.ask_rate.pairs import Pair
from onefact.support.atomic import write_atomic
from onefact.support.errors import InputError
from onefact.support.tables import csv_text

_MARK = re.compile(r"v1 seed (-?\d{1,100}) size (\d{1,12}) of (\d{1,12})", re.IGNORECASE)
_HEADER = (
    "pair",
    "comment_id",
    "addressee",
    "label",
    "grader",
    "author",
    "body",
    "hints",
    "sample",
    "definitions",
)
# Without the mark, Excel reads UTF-8 as a local code page and saves other addressees back.
_BYTE_ORDER_MARK = "\ufeff"
_LONGEST_CELL = 32_000


class Grade(StrEnum):
    DIRECTED = "a question put to this person, which only they can answer"
    RHETORICAL = "a question that expects no answer"
    QUOTE = "this person's own question, quoted back"
    TABLE_ROW = "a row of a table or list that ends in a question mark"
    ROOM_TEST = "a question put to everyone"
    CITATION = "the person is credited or cited, and the question mark belongs to something else"
    MENTION = "the person is spoken of or to, but not asked"
    NOT_A_HANDLE = "the @ belongs to an e-mail address, a URL, code or the like"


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


def write_sheet(path: Path, pairs: Sequence[Pair], sample_size: int | None, seed: int) -> None:
    if path.exists():
        raise InputError(f"{path} already exists, and may hold grades. Name a new file for the sheet.")
    mark = ""
    if sample_size is not None and sample_size < len(pairs):
        sample = Sample(seed, sample_size, len(pairs))
        pairs, mark = sample.draw(pairs), str(sample)
    definitions = "\n".join(f"{label.name}: {label.value}" for label in Grade)
    rows = [
        (
            index + 1,
            pair.comment.id,
            pair.addressee,
            "",
            "",
            pair.comment.author_name,
            pair.comment.body[:_LONGEST_CELL],
            " ".join(pair.hints),
            mark,
            "" if index else definitions,
        )
        for index, pair in enumerate(pairs)
    ]
    text = csv_text(_HEADER, rows)
    write_atomic(path, text if text.isascii() else _BYTE_ORDER_MARK + text)
