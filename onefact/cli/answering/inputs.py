"""The rows that a run works through."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from onefact.harness.questions.columnar import parquet_rows
from onefact.support.tables import Column, choose_columns, read_table

_CLAIM_COLUMNS = (
    Column("claim", ("claims", "statement", "question"), required=True),
    Column("answer"),
    Column("id", ("claim_id", "question_id")),
)


class Entry(NamedTuple):
    id: str
    text: str
    answer: str | None = None
    """Someone's answer, to be checked."""


class Input(NamedTuple):
    name: str
    path: Path | None
    """Where it lies on this machine, unless it is standard input or comes from the hub."""
    entries: Callable[[], Iterator[Entry]]


def claims_in(location: str, chosen: dict[str, str]) -> Input:
    """`chosen` has the user's own names for the columns "claim", "answer" and "id"."""
    columns = choose_columns(_CLAIM_COLUMNS, chosen)

    def entries() -> Iterator[Entry]:
        is_parquet = location.lower().endswith(".parquet")
        rows = parquet_rows(location, columns) if is_parquet else read_table(location, columns, plain="claim")
        for number, row in enumerate(rows, 1):
            yield Entry(row.identifier("id") or str(number), row.text("claim"), row.text("answer") or None)

    return Input(location, None if location == "-" else Path(location), entries)
