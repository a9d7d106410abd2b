"""Shows the progress of a build or fetch: a bar on a terminal, and otherwise a line now and then."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from onefact.sources.fetch import FetchProgress
    from onefact.sources.store.build import BuildProgress

_SECONDS_BETWEEN_LINES = 30


class Status(NamedTuple):
    step: str
    detail: str = ""
    done: int = 0
    total: int | None = None


def of_build(progress: "BuildProgress") -> Status:
    if progress.step != "Reading":
        return Status(progress.step)
    share = f", {progress.position / progress.size:.0%} of the dump" if progress.size else ""
    return Status(progress.step, f"{progress.entities:,} entities{share}", progress.position, progress.size)


def of_fetch(progress: "FetchProgress") -> Status:
    if not progress.total:
        return Status(progress.step)
    detail = f"{progress.done:,} of {progress.total:,} records"
    if seconds := progress.seconds_left:
        detail += (
            f", at least {seconds:.0f} s left" if seconds < 90 else f", at least {seconds / 60:.0f} min left"
        )
    return Status(progress.step, detail, progress.done, progress.total)


@contextmanager
def shown() -> Iterator[Callable[[Status], None]]:
    step, shown_at = "", 0.0

    def log(status: Status) -> None:
        nonlocal step, shown_at
        if status.step != step or monotonic() - shown_at > _SECONDS_BETWEEN_LINES:
            step, shown_at = status.step, monotonic()
            print(_text(status), file=sys.stderr)

    if not sys.stderr.isatty():
        yield log
        return

    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeElapsedColumn, TimeRemainingColumn

    columns = ("{task.description}", BarColumn(), TimeRemainingColumn(), TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=4) as bar:
        task = bar.add_task("Starting", total=None)

        def draw(status: Status) -> None:
            nonlocal task, step
            if status.step != step:
                bar.remove_task(task)
                step, task = status.step, bar.add_task(status.step, total=None)
            bar.update(task, description=_text(status), completed=status.done, total=status.total)

        yield draw


def _text(status: Status) -> str:
    return f"{status.step}: {status.detail}" if status.detail else status.step
