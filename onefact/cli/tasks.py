"""The rows of a file, and what a run does with each: ask it, check it or review it."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from onefact.harness.questions import QuestionSet
from onefact.harness.questions.columnar import parquet_rows
from onefact.model import Failure, Verdict
from onefact.model.results import unchecked
from onefact.reader import Reader
from onefact.support.errors import InputError, SourceUnavailable
from onefact.support.tables import Column, Row, choose_columns, read_table

_CLAIM_COLUMNS = (
    Column("claim", ("claims", "statement", "question"), required=True),
    Column("answer"),
    Column("id", ("claim_id", "question_id")),
)
_TEXT_COLUMNS = (Column("text", required=True), Column("id"))


class Entry(NamedTuple):
    id: str
    text: str
    answer: str | None = None
    """Someone's answer, to be checked."""
    history: tuple[str, ...] = ()


class Input(NamedTuple):
    name: str
    path: Path | None
    """Where it lies on this machine, unless it is standard input or comes from the hub."""
    entries: Callable[[], Iterator[Entry]]


def questions_in(location: str, selection: dict[str, Any]) -> Input:
    chosen = QuestionSet(location, **selection)
    return Input(chosen.name, chosen.path, lambda: (Entry(q.id, q.text, history=q.history) for q in chosen))


def claims_in(location: str, chosen: dict[str, str], encoding: str) -> Input:
    """`chosen` has the user's own names for the columns "claim", "answer" and "id"."""
    columns = choose_columns(_CLAIM_COLUMNS, chosen)
    return _input(location, columns, encoding, lambda row: (row.text("claim"), row.text("answer") or None))


def texts_in(location: str, encoding: str) -> Input:
    def as_given(row: Row) -> tuple[str, None]:
        """Trimming the cell would shift the offsets."""
        return cell if isinstance(cell := row.values.get("text"), str) else row.text("text"), None

    return _input(location, _TEXT_COLUMNS, encoding, as_given)


def _input(
    location: str, columns: Sequence[Column], encoding: str, cells: Callable[[Row], tuple[str, str | None]]
) -> Input:
    def entries() -> Iterator[Entry]:
        if location.lower().endswith(".parquet"):
            rows = parquet_rows(location, columns)
        else:
            rows = read_table(location, columns, plain=columns[0].name, encoding=encoding)
        return (Entry(row.identifier("id") or str(number), *cells(row)) for number, row in enumerate(rows, 1))

    return Input(location, None if location == "-" else Path(location), entries)


Chunk: TypeAlias = Sequence[Entry]


class Task(NamedTuple):
    noun: str
    outcomes: tuple[str, ...]
    """Those that are counted, beside "error"."""
    rows: Callable[[Reader, Chunk], Iterator[dict[str, Any]]]


def _asked(reader: Reader, chunk: Chunk) -> Iterator[dict[str, Any]]:
    results = reader.ask_many([entry.text for entry in chunk], histories=[entry.history for entry in chunk])
    return (result.to_dict() for result in results)


def _checked(reader: Reader, chunk: Chunk) -> Iterator[dict[str, Any]]:
    results = reader.check_many((entry.text, entry.answer) for entry in chunk)
    for entry, result in zip(chunk, results, strict=True):
        yield unchecked(result, entry.answer) if isinstance(result, Failure) else result.to_dict()


def _reviewed(reader: Reader, chunk: Chunk) -> Iterator[dict[str, Any]]:
    for entry in chunk:
        try:
            yield reader.review(entry.text).to_dict()
        except (InputError, SourceUnavailable) as error:
            yield {"status": "error", "detail": str(error)}


def outcome_of(row: dict[str, Any]) -> str:
    """What a row of output counts as."""
    if row["status"] == "reviewed":
        return "with errors" if any(one["verdict"] == "contradicted" for one in row["claims"]) else "others"
    return str(row["verdict"] if row["status"] == "checked" else row["status"])


ASKING = Task("questions", ("answered", "declined"), _asked)
CHECKING = Task("claims", tuple(verdict.value for verdict in Verdict), _checked)
REVIEWING = Task("texts", ("with errors", "others"), _reviewed)


class Answered(NamedTuple):
    lines: bytes
    statuses: Counter[str]
    failure: str | None = None
    """Why the last row that failed did."""


def answer_chunk(task: Task, reader: Reader, chunk: Chunk) -> Answered:
    rows = [{"id": entry.id} | row for entry, row in zip(chunk, task.rows(reader, chunk), strict=True)]
    return Answered(
        lines="".join(f"{json.dumps(row)}\n" for row in rows).encode(),
        statuses=Counter(map(outcome_of, rows)),
        failure=next((row["detail"] for row in reversed(rows) if row["status"] == "error"), None),
    )
