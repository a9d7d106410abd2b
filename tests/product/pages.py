"""Finds the examples in the README and docs/.

A `python` block is run, as a doctest if it has prompts. A `console` block is run, and what follows each
`$ command` must be its output, in which `...` matches anything. An `sh` block is for what needs a dump or a
network, and is not run; nor is any block under the line `<!-- not run -->`.
"""

import re
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]

_BLOCK = re.compile(r"^(<!-- not run -->\n+)?```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
_COMMAND = re.compile(r"^\$ ((?:.*<<'(\w+)'\n(?:.*\n)*?\2)|(?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


class Block(NamedTuple):
    language: str
    text: str
    runs: bool


def blocks(page):
    return [
        Block(language, text, runs=language in ("python", "pycon", "console") and not skipped)
        for skipped, language, text in _BLOCK.findall(page.read_text(encoding="utf-8"))
    ]


def session(text):
    """Each command of a console block, with its expected output."""
    return [(command, output) for command, _, output in _COMMAND.findall(text)]
