"""The sheet that a grader fills in, the seeded sample that it may hold, and the labels that come back."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Self

from onefact.harness.audit.ask_rate.corpus import Pair, fold_handle
from onefact.harness.audit.inputs import is_empty_file
from onefact.support.atomic import write_atomic
from onefact.support.errors import InputError
from onefact.support.statistics import cohens_kappa
from onefact.support.tables import Column, Row, csv_text, read_table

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
_COLUMNS = (
    Column("comment_id", required=True),
    Column("addressee", required=True),
    Column("label", ("grade",), required=True),
    Column("grader"),
    Column("sample"),
)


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
        {
            "pair": index + 1,
            "comment_id": pair.comment.id,
            "addressee": pair.addressee,
            "author": pair.comment.author_name,
            "body": pair.comment.body[:_LONGEST_CELL],
            "hints": " ".join(pair.hints),
            "sample": mark,
            "definitions": "" if index else definitions,
        }
        for index, pair in enumerate(pairs)
    ]
    text = csv_text(_HEADER, ([row.get(name) for name in _HEADER] for row in rows))
    write_atomic(path, text if text.isascii() else _BYTE_ORDER_MARK + text)


@dataclass
class Grades:
    labels: dict[Pair, dict[str, Grade]] = field(default_factory=lambda: defaultdict(dict))
    """Each graded pair's labels, by grader."""
    samples: set[Sample] = field(default_factory=set)

    @property
    def graders(self) -> list[str]:
        return sorted({grader for labels in self.labels.values() for grader in labels})

    def agreed(self) -> dict[Pair, Grade]:
        given = {pair: set(labels.values()) for pair, labels in self.labels.items()}
        return {pair: labels.pop() for pair, labels in given.items() if len(labels) == 1}

    def kappa(self) -> float | None:
        if len(graders := self.graders) != 2:
            return None
        first, second = graders
        return cohens_kappa((both[first], both[second]) for both in self.labels.values() if len(both) == 2)

    def own_sample(self, pairs: Sequence[Pair]) -> Sample | None:
        """The sample that the sheets name, if drawing it again takes in every graded pair."""
        if len(self.samples) != 1:
            return None
        (sample,) = self.samples
        fits = 0 < sample.size < sample.population == len(pairs)
        return sample if fits and self.labels.keys() <= set(sample.draw(pairs)) else None


def read_grades(paths: Sequence[Path], pairs: Sequence[Pair]) -> Grades:
    known = {(pair.comment.id, spelling): pair for pair in pairs for spelling in pair.spellings}
    known |= {(pair.comment.id, pair.addressee): pair for pair in pairs}
    grades, problems = Grades(), []
    for path in paths:
        rows = list(read_table(path, _COLUMNS))
        # A board with no pairs has a sheet with a header and no rows.
        if not rows and (pairs or is_empty_file(path)):
            problems.append(f"{path} holds no grades. Write a --sheet, and fill in its label column.")
        for row in rows:
            grader = row.text("grader").casefold() or (str(path) if len(paths) > 1 else "unnamed")
            pair = known.get((row.identifier("comment_id"), fold_handle(row.identifier("addressee"))))
            if problem := _add_grade(grades, row, pair, grader):
                problems.append(f"{row.where}: {problem}")
    if problems:
        raise InputError("\n".join(problems))
    return grades


def _add_grade(grades: Grades, row: Row, pair: Pair | None, grader: str) -> str | None:
    """Says what is wrong with a row that cannot be added."""
    if pair is None:
        return (
            f"comment {row.text('comment_id')!r} and addressee {row.text('addressee')!r} are not a pair. "
            "List the pairs with --sheet."
        )
    if sample := Sample.from_mark(row.text("sample")):
        grades.samples.add(sample)
    if not (typed := row.text("label")):
        return None
    label = Grade.__members__.get(re.sub(r"[\s-]+", "_", typed.upper()))
    if label is None:
        return f"unknown label {typed!r}. Choose from {', '.join(Grade.__members__)}."
    earlier = grades.labels[pair].setdefault(grader, label)
    if earlier is not label:
        return f"this grader already labelled the pair {earlier.name}. Keep one row, or name both graders."
    return None
