"""Where the harness's commands write their tables, pages and progress."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from onefact.cli.harness_options import (
    STDOUT,
)
from onefact.cli.streams import warn
from onefact.harness.report.tables import Table
from onefact.support.atomic import write_atomic
from onefact.support.errors import InputError


def write_output(path: Path, text: str) -> None:
    if path == STDOUT:
        print(text, end="")
    else:
        write_atomic(path, text)
        warn(f"Wrote {path}.")


def write_table(table: Table, signatures: Sequence[str], *, csv: Path | None, latex: Path | None) -> None:
    if csv:
        write_output(csv, table.csv())
    if latex:
        write_output(latex, table.latex(signatures))


def refuse_shared_outputs(*paths: Path | None, as_json: bool = False) -> None:
    named = [path.resolve() for path in (*paths, STDOUT if as_json else None) if path]
    if len(set(named)) < len(named):
        raise InputError("Two outputs would go to one place. Give each a file of its own.")


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Shows progress on a terminal."""
    columns, console = (*Progress.get_default_columns(), MofNCompleteColumn()), Console(stderr=True)
    with Progress(
        *columns, console=console, transient=True, redirect_stdout=False, disable=not sys.stderr.isatty()
    ) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
