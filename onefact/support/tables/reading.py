"""Tells a file's form from its name and first lines, and streams its rows."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from pathlib import PurePath
from typing import Any

from onefact.support.errors import InputError
from onefact.support.tables import limits
from onefact.support.tables.cells import ONE_COLUMN, Lines, TableHeader, find_header, split_cells
from onefact.support.tables.decoding import AnyPath, byte_blocks, name_of, text_blocks
from onefact.support.tables.json_stream import json_values
from onefact.support.tables.rows import Column, Row, locate, missing_columns, name_key

_JSON_START = re.compile(r'(?:\s++|(?://|```)[^\n]*+)*+(?:\{\s*["}]|\[\s*[{"\]])')
_FENCE = re.compile(r"```\w*\s*")


def read_table(
    path: AnyPath,
    columns: Sequence[Column] = (),
    *,
    others: bool = False,
    plain: str | None = None,
    header: Sequence[str] = (),
    positional: bool = False,
    encoding: str | None = None,
    unnest: Callable[[Any], Iterable[Any]] = lambda value: [value],
) -> Iterator[Row]:
    """Stream the rows of JSON Lines, JSON, CSV, TSV or .xlsx, gzipped or not. `-` is standard input.

    others: also give the columns not asked for, under the file's own names.
    plain: the column that a line of plain text, or a bare JSON string, fills.
    header: for a table with no header, a name for each of its columns in order; "" skips one.
        Every line is then a row. JSON names its own fields, and ignores this.
    positional: take `columns` as that header if the table names none of them.
    encoding: that of a file which is not Unicode, in place of the one that is detected.
    unnest: finds the rows inside a JSON value, for exports that nest them deeper than an envelope.

    An empty file has no rows. Every fault is an `InputError`, raised on reaching it.
    """
    name, content = name_of(path), byte_blocks(path)
    suffix = PurePath(name.lower().removesuffix(".gz")).suffix
    if is_workbook := (head := next(content)).startswith(b"PK\x03\x04"):
        from onefact.support.tables.workbook import sheet_lines  # openpyxl is slow to import

        lines = sheet_lines(b"".join([head, *content]), name, columns)
    else:
        blocks = text_blocks(chain([head], content), name, encoding)
        blocks = chain([start := next(blocks)], blocks)
        if suffix in (".json", ".jsonl", ".ndjson") or _JSON_START.match(start):
            values = json_values(blocks, name, split_arrays=True)
            items = ((line, item) for line, value in values for item in unnest(value))
            yield from json_rows(items, name, columns, plain=plain, others=others)
            return
        lines = _split_lines(blocks, name)

    top = [*islice((n for n in lines if n[1].strip()), 1), *islice(lines, limits.LINES_ABOVE_HEADER)]
    if not (filled := [(n, line) for n, line in top if line.strip() and not _FENCE.fullmatch(line)]):
        return
    fenced = _FENCE.fullmatch(top[0][1])
    lines = ((n, line) for n, line in chain(top, lines) if not (fenced and _FENCE.fullmatch(line)))
    found = find_header(filled, columns, header)
    if positional and not found.matches and not header:
        found = found._replace(line=found.line - 1, names=[column.name for column in columns])
    missing = missing_columns(f"{name}, line {found.line}", columns, found.names)
    is_table = header or is_workbook or suffix in (".csv", ".tsv", ".tab")
    if plain and not is_table and _is_prose(found, top[0][0], complete=not missing):
        yield from (Row(name, n, {plain: line.strip()}) for n, line in lines if line.strip())
    elif missing:
        raise missing
    else:
        yield from _table_rows((n for n in lines if n[0] > found.line), name, found, columns, others)


def _split_lines(blocks: Iterator[str], name: str) -> Lines:
    number, unfinished = 1, ""
    for block in chain(blocks, ["\n"]):
        *lines, unfinished = (unfinished + block).split("\n")
        if len(unfinished) > limits.LINE_CHARACTERS:
            raise InputError(f"{name}, line {number}: over {limits.LINE_CHARACTERS:,} characters. Split it.")
        yield from enumerate(lines, number)
        number += len(lines)


def _is_prose(header: TableHeader, first_line: int, *, complete: bool) -> bool:
    if header.separator == ONE_COLUMN:
        return not (header.matches and complete and header.line == first_line)
    asks = any(name.endswith("?") and " " in name for name in header.names)
    return header.separator != "\t" and header.matches < 2 and (asks or not (header.matches and complete))


def _table_rows(
    lines: Lines, name: str, header: TableHeader, columns: Sequence[Column], others: bool
) -> Iterator[Row]:
    positions, width = locate(columns, header.names, others=others), len(header.names)
    keys = [name_key(column) for column in header.names]
    for column, at in locate(columns, header.names).items():
        if keys.count(keys[at]) > 1:
            raise InputError(f"{name}, line {header.line}: two columns are named {column!r}. Rename one.")
    for number, cells in split_cells(lines, header.separator, name):
        if any(cells[width:]):
            raise InputError(
                f"{name}, line {number}: {len(cells)} cells under {width} columns. "
                f"Name every column, and put quotation marks around a cell that holds {header.separator!r}."
            )
        cells += [""] * (width - len(cells))
        yield Row(name, number, {column: cells[at] for column, at in positions.items()})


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
