"""Groups questions by a column of their set, for `--by`."""

from collections import defaultdict
from collections.abc import Iterable

from onefact.harness.questions.fields import cell_named, columns_named
from onefact.harness.questions.golds import unpack
from onefact.harness.questions.question_set import QuestionSet
from onefact.support.errors import InputError
from onefact.support.tables import Row, as_text

EMPTY = "(empty)"
_MOST_SLICES = 200


def labels_of(question_set: QuestionSet, column: str) -> list[list[str]]:
    """The slices that each question is in."""
    return [labels_in(row, column) for _, row in question_set.with_columns(columns_named(column))]


def labels_in(row: Row, column: str) -> list[str]:
    """A cell that holds a list puts its row in several slices."""
    cell = unpack(cell_named(row, column))
    entries = cell if isinstance(cell, list) else [cell]
    if objects := [entry for entry in entries if isinstance(entry, dict)]:
        field = next(iter(objects[0]), "FIELD")
        raise InputError(
            f"{row.where}: {column} holds an object. Name a field of it, as in {column}.{field}."
        )
    return list(dict.fromkeys(filter(None, map(as_text, entries)))) or [EMPTY]


def positions_by_label(labels: Iterable[Iterable[str]]) -> dict[str, list[int]]:
    """The largest slice comes first."""
    positions = defaultdict(list)
    for position, own in enumerate(labels):
        for label in own:
            positions[label].append(position)
    if len(positions) > _MOST_SLICES:
        raise InputError(
            f"--by would make {len(positions):,} slices. Choose a column of at most {_MOST_SLICES} values."
        )
    return dict(sorted(positions.items(), key=lambda entry: (-len(entry[1]), entry[0])))
