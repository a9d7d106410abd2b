"""Rows from JSON values."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from onefact.support.errors import InputError
from onefact.support.tables.rows import Column, Row, locate, missing_columns


def json_rows(
    items: Iterator[tuple[int, Any]], name: str, columns: Sequence[Column], *, plain: str | None, others: bool
) -> Iterator[Row]:
    required = {column.name for column in columns if column.required}

    @lru_cache(maxsize=64)
    def fields_among(keys: tuple[str, ...]) -> dict[str, str]:
        return {column: keys[at] for column, at in locate(columns, keys, others=others).items()}

    def row_of(line: int, item: Any) -> Row:
        if plain and isinstance(item, str):
            return Row(name, line, {plain: item})
        if not isinstance(item, dict):
            raise InputError(f"{name}, line {line}: {str(item)[:40]!r} is not a row. Write each as {{...}}.")
        fields = fields_among(tuple(item))
        if required - fields.keys() and (error := missing_columns(f"{name}, line {line}", columns, [*item])):
            raise error
        return Row(name, line, {column: item[key] for column, key in fields.items()})

    for line, item in items:
        if isinstance(item, list) and all(isinstance(record, dict) for record in item):
            records = item  # one page of a paged export
        elif isinstance(item, dict) and not (required and required <= fields_among(tuple(item)).keys()):
            records = _unwrap(item, columns)
        else:
            records = [item]
        yield from (row_of(line, record) for record in records)


def _unwrap(item: dict[str, Any], columns: Sequence[Column]) -> list[Any]:
    """The rows inside an envelope such as {"data": [...]}; failing that, the item itself."""
    if list(item.values()) == [[]]:
        return []
    lists = [value for value in item.values() if isinstance(value, list) and value]
    if len(lists) != 1:
        return [item]
    first = lists[0][0]
    if isinstance(first, dict) and len(locate(columns, [*first])) > len(locate(columns, [*item])):
        return lists[0]
    return lists[0] if len(item) == 1 and not locate(columns, [*item]) else [item]
