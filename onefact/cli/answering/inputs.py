"""The rows that a run works through."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from onefact.harness.questions.columnar import parquet_rows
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


def claims_in(location: str, chosen: dict[str, str], encoding: str | None) -> Input:
    """`chosen` has the user's own names for the columns "claim", "answer" and "id"."""
    columns = choose_columns(_CLAIM_COLUMNS, chosen)
    return _input(location, columns, encoding, lambda row: (row.text("claim"), row.text("answer") or None))


def texts_in(location: str, encoding: str | None) -> Input:
    def as_given(row: Row) -> tuple[str, None]:
        """Trimming the cell would shift the offsets."""
        return cell if isinstance(cell := row.values.get("text"), str) else row.text("text"), None

    return _input(location, _TEXT_COLUMNS, encoding, as_given)


def _input(
    location: str,
    columns: Sequence[Column],
    encoding: str | None,
    cells: Callable[[Row], tuple[str, str | None]],
) -> Input:
    def entries() -> Iterator[Entry]:
        if location.lower().endswith(".parquet"):
            rows = parquet_rows(location, columns)
        else:
            rows = read_table(location, columns, plain=columns[0].name, encoding=encoding)
        return (Entry(row.identifier("id") or str(number), *cells(row)) for number, row in enumerate(rows, 1))

    return Input(location, None if location == "-" else Path(location), entries)
