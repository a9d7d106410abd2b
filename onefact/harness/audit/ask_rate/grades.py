"""Reads graders' labels, and settles what each pair is."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from onefact.harness.audit.ask_rate.corpus import fold_handle
from onefact.harness.audit.ask_rate.pairs import Pair
from onefact.harness.audit.ask_rate.sheet import Grade, Sample
from onefact.harness.audit.inputs import is_empty_file
from onefact.support.errors import InputError
from onefact.support.statistics import cohens_kappa
from onefact.support.tables import Column, Row, read_table

_COLUMNS = (
    Column("comment_id", required=True),
    Column("addressee", required=True),
    Column("label", ("grade",), required=True),
    Column("grader"),
    Column("sample"),
)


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
