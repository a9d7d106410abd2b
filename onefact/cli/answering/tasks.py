"""What a run does with each row: ask it, check it or review it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

from onefact.cli.answering.inputs import Entry
from onefact.model import Failure, Verdict
from onefact.model.results import unchecked
from onefact.reader import Reader
from onefact.support.errors import InputError, SourceUnavailable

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
