"""What a run does with each row: ask it, or check it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

from onefact.cli.answering.inputs import Entry
from onefact.model import Failure, Verdict
from onefact.model.results import unchecked
from onefact.reader import Reader

Chunk: TypeAlias = Sequence[Entry]


class Task(NamedTuple):
    noun: str
    outcomes: tuple[str, ...]
    """Those that are counted, beside "error"."""
    rows: Callable[[Reader, Chunk], Iterator[dict[str, Any]]]


def _asked(reader: Reader, chunk: Chunk) -> Iterator[dict[str, Any]]:
    return (result.to_dict() for result in reader.ask_many(entry.text for entry in chunk))


def _checked(reader: Reader, chunk: Chunk) -> Iterator[dict[str, Any]]:
    results = reader.check_many((entry.text, entry.answer) for entry in chunk)
    for entry, result in zip(chunk, results, strict=True):
        yield unchecked(result, entry.answer) if isinstance(result, Failure) else result.to_dict()


ASKING = Task("questions", ("answered", "declined"), _asked)
CHECKING = Task("claims", tuple(verdict.value for verdict in Verdict), _checked)
