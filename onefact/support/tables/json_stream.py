"""JSON Lines, JSON arrays and runs of either, decoded one value at a time."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from decimal import Decimal
from typing import Any

import ijson

from onefact.support.errors import InputError
from onefact.support.tables import limits
from onefact.support.tables.decoding import AnyPath, name_of, read_text

# Python's json module writes both of these, and ijson reads neither.
_NOT_A_NUMBER = re.compile(r'(?<=[^\\]":) ?(?:NaN|-?Infinity)\b')
_LONE_SURROGATE = re.compile(r"(?i)(\\\\|\\ud[89ab]..\\ud[c-f]..)|\\ud[89a-f]..")
_DEPTH_CHANGE = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}


def read_json(path: AnyPath) -> Any:
    """A file that holds one JSON document."""
    return parse_json(read_text(path), name_of(path))


def parse_json(text: str, name: str) -> Any:
    values = json_values([text], name, split_arrays=False)
    if not (first := next(values, None)):
        raise InputError(f"{name} is empty. It should hold JSON.")
    if second := next(values, None):
        raise InputError(f"{name}, line {second[0]}: text follows the end of the JSON. Remove it.")
    return first[1]


def json_values(blocks: Iterable[str], name: str, *, split_arrays: bool) -> Iterator[tuple[int, Any]]:
    """Each top-level value with its first line. With `split_arrays`, a top-level array gives its items."""
    events, builder = ijson.sendable_list(), None
    parser = ijson.basic_parse_coro(events, multiple_values=True, allow_comments=True)
    parser.send(b"null ")  # so that a file with nothing for ijson to read is no fault
    line, start, depth, row_depth, size = 1, 1, 0, 0, 0
    try:
        for piece in _pieces(blocks):
            events.clear()
            if (size := size + len(piece)) > limits.DOCUMENT_CHARACTERS:
                raise ValueError(f"one value has over {limits.DOCUMENT_CHARACTERS:,} characters")
            if not depth and (row := _whole_line(piece)):
                size = 0
                yield line, row
            elif not piece.startswith("```"):
                piece = _LONE_SURROGATE.sub(lambda escape: escape[1] or "\ufffd", piece)
                parser.send(_NOT_A_NUMBER.sub("null", piece).encode())
            for event, value in events:
                if (depth := depth + _DEPTH_CHANGE.get(event, 0)) > limits.NESTING:
                    raise ValueError(f"nested over {limits.NESTING} levels deep")
                if not builder and split_arrays and event == ("end_array" if row_depth else "start_array"):
                    row_depth = depth
                    continue
                builder, start = (builder, start) if builder else (ijson.ObjectBuilder(), line)
                builder.event(event, float(value) if isinstance(value, Decimal) else value)
                if depth == row_depth:
                    yield start, builder.value
                    builder, size = None, 0
            line += piece.endswith("\n")
        parser.close()
    except (ijson.JSONError, ValueError, SystemError) as error:  # the last is ijson's for a huge number
        cause = str(error.__cause__ or error).partition("\n")[0]
        cure = "Look for a stray comma or a cut-off end" if isinstance(error, ijson.JSONError) else "Mend it"
        raise InputError(f"{name}, line {start if builder else line}: bad JSON ({cause}). {cure}.") from None


def _whole_line(piece: str) -> Any:
    """The object on a line of JSON Lines, which the json module reads several times faster."""
    with suppress(ValueError):
        if piece.startswith("{") and piece.count("[") + piece.count("{") <= limits.NESTING:
            return json.loads(piece.rstrip(", \n"))
    return None


def _pieces(blocks: Iterable[str]) -> Iterator[str]:
    """Lines, with those longer than a block cut after a closing brace."""
    held = io.StringIO()
    for block in blocks:
        cut = block.rfind("\n") + 1 or block.rfind("}") + 1
        if cut or held.tell() > limits.DOCUMENT_CHARACTERS:
            yield from io.StringIO(held.getvalue() + block[:cut])
            held = io.StringIO()
        held.write(block[cut:])
    yield held.getvalue() + "\n"
