"""Keeps the terminal usable, whatever its encoding and whatever text is shown on it."""

import io
import json
import os
import re
import sys

import msgspec

NEGATIVE_VERDICT, BAD_INPUT, UNREACHABLE = 1, 2, 3
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """One line, with control characters spelt out so that the terminal does not obey them."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)


def say(*lines: str) -> None:
    sys.stdout.writelines(f"{printable(line)}\n" for line in lines)
    sys.stdout.flush()


def warn(*lines: str) -> None:
    sys.stderr.writelines(f"{printable(line)}\n" for line in lines)


def print_json(value: object) -> None:
    print(json.dumps(msgspec.to_builtins(value), indent=2))


def escape_what_cannot_be_encoded() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def drop_unwritable_output() -> None:
    """Python flushes again at exit, and would complain aloud of a closed pipe or a full disk."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
