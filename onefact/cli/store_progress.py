"""Shows the progress of a build or fetch: a bar on a terminal, and otherwise a line now and then."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from rich.console import Console
from rich.progress import BarColumn, TimeElapsedColumn, TimeRemainingColumn
from rich.progress import Progress as Bar

from onefact.sources.store.progress import Progress

_SECONDS_BETWEEN_LINES = 30


@contextmanager
def shown() -> Iterator[Callable[[Progress], None]]:
    step, shown_at = "", 0.0

    def log(status: Progress) -> None:
        nonlocal step, shown_at
        if status.step != step or monotonic() - shown_at > _SECONDS_BETWEEN_LINES:
            step, shown_at = status.step, monotonic()
            print(status, file=sys.stderr)

    if not sys.stderr.isatty():
        yield log
        return

    columns = "{task.description}", BarColumn(), TimeRemainingColumn(), TimeElapsedColumn()
    with Bar(*columns, console=Console(stderr=True), transient=True, refresh_per_second=4) as bar:
        task = bar.add_task("Starting", total=None)

        def draw(status: Progress) -> None:
            nonlocal task, step
            if status.step != step:
                bar.remove_task(task)
                step, task = status.step, bar.add_task(status.step, total=None)
            bar.update(task, description=str(status), completed=status.done, total=status.total)

        yield draw
