"""Tells a file's form from its name and first lines, and streams its rows."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import PurePath

from onefact.support.errors import InputError
from onefact.support.tables import limits
from onefact.support.tables.cells import ONE_COLUMN, split_cells
from onefact.support.tables.decoding import split_lines, text_blocks
from onefact.support.tables.header import Header, find_header
from onefact.support.tables.json_rows import json_rows
from onefact.support.tables.rows import Column, Row, locate, missing_columns, name_key
from onefact.support.tables.unpacking import AnyPath, byte_blocks, name_of

_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
_TABLE_SUFFIXES = (".csv", ".tsv", ".tab")
_JSON_START = re.compile(r'(?:\s++|(?://|```)[^\n]*+)*+(?:\{\s*["}]|\[\s*[{"\]])')
_FENCE = re.compile(r"```\w*\s*")


def read_table(
    path: AnyPath,
    columns: Sequence[Column] = (),
    *,
    others: bool = False,
    plain: str | None = None,
    positional: bool = False,
) -> Iterator[Row]:
    """Stream the rows of JSON Lines, JSON, CSV or TSV, gzipped or not. `-` is standard input.

    others: also give the columns not asked for, under the file's own names.
    plain: the column that a line of plain text, or a bare JSON string, fills.
    positional: read a table that names none of `columns` as having them in order.

    An empty file has no rows. Every fault is an `InputError`, raised on reaching it.
    """
    name = name_of(path)
    suffix = PurePath(name.lower().removesuffix(".gz")).suffix
    blocks = text_blocks(byte_blocks(path), name)
    head = next(blocks, "")
    blocks = chain([head], blocks)
    if suffix in _JSON_SUFFIXES or _JSON_START.match(head):
        yield from json_rows(blocks, name, columns, plain=plain, others=others)
        return

    lines = split_lines(blocks, name)
    top = list(islice(((n, line) for n, line in lines if line.strip()), 1))
    top += islice(lines, limits.LINES_ABOVE_HEADER)
    lines = chain(top, lines)
    if top and _FENCE.fullmatch(top[0][1]):
        lines = ((n, line) for n, line in lines if not _FENCE.fullmatch(line))
    header = find_header(
        [(n, line) for n, line in top if line.strip() and not _FENCE.fullmatch(line)], columns
    )
    if header is None:
        return
    missing = missing_columns(f"{name}, line {header.line}", columns, header.names)
    if plain and suffix not in _TABLE_SUFFIXES and _is_prose(header, top[0][0], complete=not missing):
        yield from (Row(name, n, {plain: line.strip()}) for n, line in lines if line.strip())
        return
    if positional and not header.matches:
        header = Header(header.line - 1, header.separator, [column.name for column in columns], 0)
    elif missing:
        raise missing
    yield from _table_rows(lines, name, header, columns, others)


def _is_prose(header: Header, first_line: int, *, complete: bool) -> bool:
    if header.separator == "\t":
        return False
    if header.separator == ONE_COLUMN:
        return not (header.matches and complete and header.line == first_line)
    asks = any(name.endswith("?") and " " in name for name in header.names)
    return header.matches < 2 and (asks or not (header.matches and complete))


def _table_rows(
    lines: Iterator[tuple[int, str]], name: str, header: Header, columns: Sequence[Column], others: bool
) -> Iterator[Row]:
    positions = locate(columns, header.names, others=others)
    keys = [name_key(column) for column in header.names]
    for column in columns:
        if column.name in positions and keys.count(keys[positions[column.name]]) > 1:
            raise InputError(
                f"{name}, line {header.line}: two columns are named {column.name!r}. Rename one."
            )
    width = len(header.names)
    below = ((number, line) for number, line in lines if number > header.line)
    for number, cells in split_cells(below, header.separator, name):
        if len(cells) != width:
            if any(cells[width:]):
                separator = "separator" if header.separator == ONE_COLUMN else repr(header.separator)
                raise InputError(
                    f"{name}, line {number}: {len(cells)} cells under {width} columns. "
                    f"Put quotation marks around any cell that holds a {separator}."
                )
            cells += [""] * (width - len(cells))
        yield Row(name, number, {column: cells[at] for column, at in positions.items()})
