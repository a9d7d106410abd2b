"""The sheet that a grader fills in."""

from collections.abc import Sequence
from pathlib import Path

from onefact.harness.audit.ask_rate.labels import Label
from onefact.harness.audit.ask_rate.pairs import Pair
from onefact.harness.audit.ask_rate.sample import Sample
from onefact.support.atomic import write_atomic
from onefact.support.errors import InputError
from onefact.support.tables import csv_text

_HEADER = (
    "pair",
    "comment_id",
    "addressee",
    "label",
    "grader",
    "author",
    "body",
    "hints",
    "sample",
    "definitions",
)
# Without the mark, Excel reads UTF-8 as a local code page and saves other addressees back.
_BYTE_ORDER_MARK = "\ufeff"
_LONGEST_CELL = 32_000


def write_sheet(path: Path, pairs: Sequence[Pair], sample_size: int | None, seed: int) -> None:
    if path.exists():
        raise InputError(f"{path} already exists, and may hold grades. Name a new file for the sheet.")
    mark = ""
    if sample_size is not None and sample_size < len(pairs):
        sample = Sample(seed, sample_size, len(pairs))
        pairs, mark = sample.draw(pairs), str(sample)
    definitions = "\n".join(f"{label.name}: {label.value}" for label in Label)
    rows = [
        (
            index + 1,
            pair.comment.id,
            pair.addressee,
            "",
            "",
            pair.comment.author_name,
            pair.comment.body[:_LONGEST_CELL],
            " ".join(pair.hints),
            mark,
            "" if index else definitions,
        )
        for index, pair in enumerate(pairs)
    ]
    text = csv_text(_HEADER, rows)
    write_atomic(path, text if text.isascii() else _BYTE_ORDER_MARK + text)
