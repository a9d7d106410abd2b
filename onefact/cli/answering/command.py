"""Runs a task over a whole input, with the progress bar and the messages of a command."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

from onefact.allowlists import load_allowlist
from onefact.cli.answering.batch import Totals, answer_all
from onefact.cli.answering.chunks import reader_identity
from onefact.cli.answering.inputs import Input
from onefact.cli.answering.output import Checkpoints, open_output
from onefact.cli.answering.tasks import Task
from onefact.cli.options import ReaderOptions
from onefact.cli.streams import printable
from onefact.reader import Reader
from onefact.support.atomic import refuse_to_overwrite
from onefact.support.errors import InputError, SourceUnavailable


def run_file(
    task: Task, given: Input, options: ReaderOptions, *, output: Path | None, jobs: int, scheduler: str | None
) -> Counter[str]:
    """Returns how many rows had each outcome."""
    output = None if output in (Path("-"), Path("/dev/stdout")) else output
    if options.live and (jobs > 1 or scheduler):
        raise InputError(
            "--live sends one query at a time. Leave out --jobs and --scheduler, or use --store."
        )
    refuse_to_overwrite(output, given.path, options.store, options.allowlist, options.record, options.replay)

    totals = Totals(task.outcomes)
    with options.open() as reader:
        checkpoints = _checkpoints(task, output, options, reader)
        chunks = answer_all(
            task,
            given.entries(),
            reader,
            totals,
            reopen=_for_another_folder(options).open,
            checkpoints=checkpoints,
            jobs=jobs,
            scheduler=scheduler,
            # A reply missing from a cache or a recording says nothing of the next one.
            stop_on_failures=not (options.offline or options.replay),
        )
        with _resumable(checkpoints), ExitStack() as stack:
            write = stack.enter_context(open_output(output, checkpoints)) if output else _write_to_stdout
            # A bar would break up results that go to the same terminal.
            show = stack.enter_context(_progress(given, totals, hide=not output and sys.stdout.isatty()))
            for lines in stack.enter_context(closing(chunks)):
                write(lines)
                show()
            if not totals.statuses:
                raise InputError(f"{given.name} gives no {task.noun}. Is it the right file?")
    if totals.failure:
        again = " Run the same command to ask them again." if checkpoints else ""
        raise SourceUnavailable(f"Some rows have the status error. {totals.failure}{again}")
    if checkpoints:
        checkpoints.discard()
    return totals.statuses


def _for_another_folder(options: ReaderOptions) -> ReaderOptions:
    store, allowlist = (path and path.absolute() for path in (options.store, options.allowlist))
    return replace(options, store=store, allowlist=allowlist)


def _checkpoints(
    task: Task, output: Path | None, options: ReaderOptions, reader: Reader
) -> Checkpoints | None:
    if output is None or output.is_fifo() or output.is_char_device():
        return None
    rules = [
        task.noun,
        options.policy,
        options.min_confidence,
        options.exact,
        load_allowlist(options.allowlist).fingerprint,
    ]
    return Checkpoints(output, [reader_identity(reader), *rules, str(options.record), str(options.replay)])


@contextmanager
def _resumable(checkpoints: Checkpoints | None) -> Iterator[None]:
    try:
        yield
    except BaseException:
        if checkpoints and checkpoints.folder.is_dir():
            note = f"The answers so far are kept in {checkpoints.folder}. Run the same command to resume."
            print(printable(note), file=sys.stderr)
        raise


def _write_to_stdout(lines: bytes) -> None:
    sys.stdout.write(lines.decode("ascii"))
    sys.stdout.flush()


@contextmanager
def _progress(given: Input, totals: Totals, *, hide: bool) -> Iterator[Callable[[], None]]:
    console = Console(stderr=True)
    # Counting reads the file twice, which is worth it only when someone is watching.
    watched = console.is_terminal and not hide and given.path and given.path.is_file()
    total = sum(1 for _ in given.entries()) if watched else None
    columns = (BarColumn(bar_width=20), MofNCompleteColumn(), TimeElapsedColumn(), "{task.description}")
    progress = Progress(*columns, console=console, disable=hide, redirect_stdout=False, refresh_per_second=4)
    task = progress.add_task("", total=total)

    def show() -> None:
        progress.update(task, completed=totals.statuses.total(), description=str(totals))
        progress.start()

    try:
        if watched:
            show()
        yield show
        progress.update(task, total=totals.statuses.total())
    finally:
        if progress.live.is_started:
            progress.stop()
    if totals.resumed:
        print(f"Resumed: {totals.resumed:,} from an earlier run.", file=sys.stderr)
