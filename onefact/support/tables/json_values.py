"""JSON Lines, JSON arrays and runs of either, decoded one item at a time."""

import json
import re
from collections.abc import Iterator
from typing import Any

from onefact.support.errors import InputError
from onefact.support.tables import limits
from onefact.support.tables.decoding import read_text
from onefact.support.tables.unpacking import AnyPath, name_of

_DECODER = json.JSONDecoder()
# Commas, comment lines and code fences between values carry no data.
_BETWEEN_VALUES = re.compile(r"(?:[\s,\ufeff]++|(?://|```)[^\n]*+)*+")


def read_json(path: AnyPath) -> Any:
    """A file that holds one JSON document."""
    return parse_json(read_text(path), name_of(path))


def parse_json(text: str, name: str) -> Any:
    scanner = _Scanner(iter([text]), name)
    if not scanner.peek():
        raise InputError(f"{name} is empty. It should hold JSON.")
    value = scanner.take_value()
    if scanner.peek():
        raise InputError(f"{name}, line {scanner.line}: text follows the end of the JSON. Remove it.")
    return value


def json_items(blocks: Iterator[str], name: str) -> Iterator[tuple[int, Any]]:
    """Each top-level value with its first line. A top-level array gives its items."""
    scanner = _Scanner(blocks, name)
    in_array = False
    while character := scanner.peek():
        if character == ("]" if in_array else "["):
            in_array = not in_array
            scanner.advance(1)
        else:
            yield scanner.line, scanner.take_value()
    if in_array:
        raise InputError(f"{name} ends before its closing ']'. Copy or export it again.")


class _Scanner:
    def __init__(self, blocks: Iterator[str], name: str) -> None:
        self._blocks, self._name = blocks, name
        self._text, self._start = "", 0
        self.line = 1

    def peek(self) -> str:
        """The first character of the next value, or nothing at the end."""
        while True:
            gap = _BETWEEN_VALUES.match(self._text, self._start)
            end = gap.end() if gap else self._start
            if end + len("```") < len(self._text) or not self._read_more():
                self.advance(end - self._start)
                return self._text[end : end + 1]

    def advance(self, count: int) -> None:
        self.line += self._text.count("\n", self._start, self._start + count)
        self._start += count

    def take_value(self) -> Any:
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._start)
            except json.JSONDecodeError as error:
                # No token spans lines, so more text can cure only a fault on the last line read.
                if self._text.find("\n", error.pos) < 0 and self._read_more():
                    continue
                lines = self._text.count("\n", self._start, error.pos)
                place = f" at line {self.line + lines}" if lines else ""
                cause = error.msg.removesuffix(" at").removesuffix(" starting")
                raise self._error(f"not valid JSON ({cause}{place}). Mend or remove it.") from None
            except RecursionError:
                raise self._too_deep() from None
            except ValueError:
                raise self._error("a number is too long. Put it in quotation marks.") from None
            if end + len("e+") < len(self._text) or not self._read_more():  # a number may go on
                self._check_depth(value, end)
                self.advance(end - self._start)
                return value

    def _read_more(self) -> bool:
        """Doubles the text in hand, so that decoding a long value again takes linear time in all."""
        held = len(self._text) - self._start
        if held > limits.DOCUMENT_CHARACTERS:
            raise self._error(
                f"one JSON value has over {limits.DOCUMENT_CHARACTERS:,} characters. "
                "Give the rows as JSON Lines or as one array."
            )
        more, size = [], 0
        for block in self._blocks:
            more.append(block)
            size += len(block)
            if size > min(held, limits.DOCUMENT_CHARACTERS - held):
                break
        if more:
            self._text, self._start = "".join([self._text[self._start :], *more]), 0
        return bool(more)

    def _check_depth(self, value: Any, end: int) -> None:
        if (
            self._text.count("[", self._start, end) + self._text.count("{", self._start, end)
            <= limits.NESTING
        ):
            return
        level = [value] if isinstance(value, list | dict) else []
        for _ in range(limits.NESTING):
            level = [
                child
                for parent in level
                for child in (parent.values() if isinstance(parent, dict) else parent)
                if isinstance(child, list | dict)
            ]
        if level:
            raise self._too_deep()

    def _too_deep(self) -> InputError:
        return self._error(f"JSON nested over {limits.NESTING} levels deep. Flatten it.")

    def _error(self, message: str) -> InputError:
        return InputError(f"{self._name}, line {self.line}: {message}")
