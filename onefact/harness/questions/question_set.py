"""Says which questions are meant, reads them, and groups them by a column for `--by`."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from itertools import islice
from operator import itemgetter
from pathlib import Path
from typing import Any

from more_itertools import map_reduce

from onefact.harness.questions.columnar import hub_rows, parquet_rows
from onefact.harness.questions.fields import Fields, cell_named, columns_named
from onefact.harness.questions.golds import unpack
from onefact.harness.questions.question import Question
from onefact.support.errors import InputError
from onefact.support.tables import Column, Row, as_text, read_table
from onefact.support.tables.rows import MissingColumn

_HUB = "hf:"
_FORMAT_SUFFIX = re.compile(r"(\.(jsonl?|ndjson|[ct]sv|tab|txt|parquet|xlsx))?(\.gz)?$", re.IGNORECASE)
EMPTY = "(empty)"
_MOST_SLICES = 200


@dataclass(frozen=True)
class QuestionSet:
    """A file, a folder that `datasets` can load, or "hf:OWNER/NAME". Iterating reads it lazily."""

    location: str | os.PathLike[str]
    _: KW_ONLY
    config: str | None = None
    split: str | None = None
    revision: str | None = None
    offset: int = 0
    limit: int | None = None
    question_column: str | None = None
    answer_column: str | None = None
    id_column: str | None = None
    dataset: str | None = None
    """Sets that share this name share their ids. By default it is the hub's name, or the file's."""
    header: str | None = None
    """For a table with no header: its columns' names in order, between commas. An empty name skips one."""
    language: str | None = None
    """For a set that words each question in several languages. By default "en"."""
    lists: bool = False
    """Each row's answers are the members of a list, and not names of one thing."""
    encoding: str | None = None
    """That of the set, and of the predictions on it, where they are not Unicode. Default: detected."""

    def __post_init__(self) -> None:
        if self.offset < 0 or (self.limit is not None and self.limit < 1):
            raise InputError("--offset must be 0 or more, and --limit 1 or more.")

    @property
    def path(self) -> Path | None:
        """Where the set lies on this machine, unless it comes from the hub or standard input."""
        location = os.fspath(self.location)
        if location.startswith(_HUB):
            folder = Path(location.removeprefix(_HUB))
            return folder if folder.is_dir() else None
        return None if location == "-" else Path(location)

    @property
    def name(self) -> str:
        return self.path.absolute().name if self.path else os.fspath(self.location)

    @property
    def dataset_name(self) -> str:
        return self.dataset or _FORMAT_SUFFIX.sub("", self.name)

    def __iter__(self) -> Iterator[Question]:
        return (question for question, _ in self.with_columns(()))

    def with_columns(self, more: Sequence[Column]) -> Iterator[tuple[Question, Row]]:
        """Each question with its row, which also holds `more`."""
        fields, end = self._fields(), self.limit and self.offset + self.limit
        histories: dict[str, tuple[str, ...]] = {}
        for number, row in islice(enumerate(self._rows(fields, more), 1), end):
            conversation = row.values.get("conversation")
            conversation = "" if isinstance(conversation, list | dict) else row.identifier("conversation")
            if conversation or number > self.offset:
                question = fields.question(row, number)
            if conversation:
                question = replace(question, history=histories.get(conversation, ()))
                histories[conversation] = (*question.history, question.text)
            if number > self.offset:
                yield question, row

    def _fields(self) -> Fields:
        chosen = {"question": self.question_column, "answers": self.answer_column, "id": self.id_column}
        return Fields(chosen, language=self.language, lists=self.lists)

    def load(self, *, need_golds: bool = True) -> list[Question]:
        """All the questions. A set that cannot be scored is refused."""
        questions = list(self)
        if not questions:
            cure = f"Try an --offset below {self.offset}." if self.offset else "Is it the right file?"
            raise InputError(f"{self.name} gives no questions. {cure}")
        if need_golds and not any(question.has_gold for question in questions):
            raise InputError(
                f"{self.name} has no usable answers, so it cannot be scored. "
                "Name their column with --answer-column, or choose a split whose answers are not hidden."
            )
        return questions

    def _rows(self, fields: Fields, more: Sequence[Column] = ()) -> Iterator[Row]:
        location, columns = os.fspath(self.location), [*fields.columns, *more]
        if location.startswith(_HUB) or Path(location).is_dir():
            name = location.removeprefix(_HUB)
            return hub_rows(name, columns, config=self.config, split=self.split, revision=self.revision)
        if self.config or self.split or self.revision:
            raise InputError(
                f"--config, --split and --revision go with {_HUB}OWNER/NAME, not with a file. Leave them out."
            )
        if location.lower().endswith(".parquet"):
            return parquet_rows(location, columns)
        header = [name.strip() for name in self.header.split(",")] if self.header else []
        plain = fields.names["question"]
        rows = read_table(
            location, columns, plain=plain, header=header, unnest=_qald_rows, encoding=self.encoding
        )
        return _with_header_hint(rows, location)


def _qald_rows(value: Any) -> list[Any]:
    """QALD's one object has its rows under `questions`, which is also a name for the column of questions."""
    match value:
        case {"questions": [{"question": _}, *_] as rows}:
            return list(rows)
    return [value]


def _with_header_hint(rows: Iterator[Row], location: str) -> Iterator[Row]:
    try:
        yield from rows
    except MissingColumn as error:
        if "named 'question'" not in str(error) or ".json" in location.lower():
            raise
        raise InputError(f"{error} If the table has no header, give one: --header question,answers") from None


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
    placed = ((label, position) for position, own in enumerate(labels) for label in own)
    positions = map_reduce(placed, itemgetter(0), itemgetter(1))
    if len(positions) > _MOST_SLICES:
        raise InputError(
            f"--by would make {len(positions):,} slices. Choose a column of at most {_MOST_SLICES} values."
        )
    return dict(sorted(positions.items(), key=lambda entry: (-len(entry[1]), entry[0])))
