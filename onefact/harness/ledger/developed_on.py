"""Short hashes of the questions that this reader was developed on."""

from functools import cache
from pathlib import Path

from onefact.harness.documents import read_lines

FOLDER = Path(__file__).with_name("shipped")


@cache
def developed_on() -> dict[str, frozenset[str]]:
    """The `text_key` of each question, by set. `python -m scripts.hash_development_sets` writes them."""
    return {path.stem: frozenset(read_lines(path)) for path in sorted(FOLDER.glob("*.txt"))}
