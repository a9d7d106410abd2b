"""Turns a file of questions, claims or texts into JSON Lines, in parallel chunks that can be resumed."""

import sys
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from pathlib import Path
from uuid import uuid4

from more_itertools import chunked
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

from onefact.allowlists import load_allowlist
from onefact.cli.checkpoints import Checkpoints, open_output
from onefact.cli.options import ReaderOptions
from onefact.cli.streams import warn
from onefact.cli.tasks import Answered, Chunk, Input, Task, answer_chunk
from onefact.harness.digests import digest
from onefact.harness.evaluation.hashes import reader_files
from onefact.reader import Reader, source_of
from onefact.support.atomic import refuse_to_overwrite
from onefact.support.errors import InputError, SourceUnavailable
from onefact.support.parallel import ordered_map

LIVE_CHUNK, LOCAL_CHUNK = 20, 512
MAX_FAILURES_IN_A_ROW = 3


@dataclass
class Totals:
    shown: tuple[str, ...]
    statuses: Counter[str] = field(default_factory=Counter)
    resumed: int = 0
    failure: str | None = None

    def add(self, answered: Answered, was_saved: bool) -> None:
        self.statuses += answered.statuses
        self.resumed += answered.statuses.total() if was_saved else 0
        self.failure = answered.failure or self.failure

    def __str__(self) -> str:
        parts = [f"{self.statuses[status]:,} {status}" for status in self.shown]
        if errors := self.statuses["error"]:
            parts.append(f"{errors:,} failed")
        return ", ".join(parts)


def run(
    task: Task, given: Input, options: ReaderOptions, output: Path | None, jobs: int, scheduler: str | None
) -> Counter[str]:
    """Returns how many rows had each outcome."""
    output = None if output in (Path("-"), Path("/dev/stdout")) else output
    is_spread = jobs > 1 or bool(scheduler)
    if options.live and is_spread:
        raise InputError(
            "--live sends one query at a time. Leave out --jobs and --scheduler, or use --store."
        )
    refuse_to_overwrite(output, given.path, options.store, options.allowlist, options.record, options.replay)

    totals, failures_in_a_row = Totals(task.outcomes), 0
    with options.open() as reader, ExitStack() as stack:
        checkpoints = _checkpoints(task, output, options, reader)
        write = stack.enter_context(open_output(output, checkpoints)) if output else _write_to_stdout
        # A bar would break up results that go to the same terminal.
        show = stack.enter_context(_progress(given, totals, hide=not output and sys.stdout.isatty()))
        work = Worker(task, options, reader) if is_spread else partial(answer_chunk, task, reader)
        chunks = chunked(given.entries(), LIVE_CHUNK if options.live else LOCAL_CHUNK)
        results = _saved_or_answered(work, chunks, checkpoints, jobs, scheduler)
        for answered, was_saved in stack.enter_context(closing(results)):
            totals.add(answered, was_saved)
            write(answered.lines)
            show()
            failures_in_a_row = failures_in_a_row + 1 if answered.failure else 0
            # A reply missing from a cache or a recording says nothing of the next one.
            if failures_in_a_row == MAX_FAILURES_IN_A_ROW and not (options.offline or options.replay):
                raise SourceUnavailable(f"Stopped after repeated failures. {answered.failure}")
        if not totals.statuses:
            raise InputError(f"{given.name} gives no {task.noun}. Is it the right file?")
    if totals.failure:
        again = " Run the same command to ask them again." if checkpoints else ""
        raise SourceUnavailable(f"Some rows have the status error. {totals.failure}{again}")
    if checkpoints:
        checkpoints.discard()
    return totals.statuses


def _saved_or_answered(
    work: Callable[[Chunk], Answered],
    chunks: Iterable[Chunk],
    checkpoints: Checkpoints | None,
    jobs: int,
    scheduler: str | None,
) -> Generator[tuple[Answered, bool], None, None]:
    """Each chunk's lines in order, and whether they were saved by an earlier run."""
    under_way: deque[tuple[Path | None, Answered | None]] = deque()

    def unanswered() -> Iterator[Chunk]:
        for chunk in chunks:
            path = checkpoints.path_for(chunk) if checkpoints else None
            saved = Checkpoints.load(path, len(chunk)) if path else None
            under_way.append((path, saved))
            # An empty chunk holds a saved one's place in the order.
            yield [] if saved else chunk

    with closing(ordered_map(work, unanswered(), jobs=jobs, scheduler=scheduler)) as results:
        for answered in results:
            path, saved = under_way.popleft()
            if path and not saved and not answered.failure:
                path.write_bytes(answered.lines)
            yield saved or answered, saved is not None


class Worker:
    """Answers chunks in another process, which opens the same reader once."""

    def __init__(self, task: Task, options: ReaderOptions, reader: Reader) -> None:
        store, allowlist = (path and path.absolute() for path in (options.store, options.allowlist))
        self._options = replace(options, store=store, allowlist=allowlist)
        self._task, self._identity = task, _identity(reader)
        # A cluster's processes outlive a run, and its files may change.
        self._run = uuid4().hex

    def __call__(self, chunk: Chunk) -> Answered:
        return answer_chunk(self._task, _reader_of(self._run, self._options, self._identity), chunk)


@lru_cache(maxsize=2)
def _reader_of(run: str, options: ReaderOptions, identity: str) -> Reader:
    if _identity(reader := options.open()) != identity:
        reader.close()
        raise InputError(
            "A worker has another store or another version of onefact. "
            "Give every worker the same version, and the same store at the same path."
        )
    return reader


def _identity(reader: Reader) -> str:
    """A hash of the reader's code and of its facts."""
    info = source_of(reader).info
    return digest([reader_files(), info.fingerprint or info.location])


def _checkpoints(
    task: Task, output: Path | None, options: ReaderOptions, reader: Reader
) -> Checkpoints | None:
    if output is None or output.is_fifo() or output.is_char_device():
        return None
    rules = [
        options.policy,
        options.min_confidence,
        options.exact,
        load_allowlist(options.allowlist).fingerprint,
    ]
    return Checkpoints(
        output, [_identity(reader), task.noun, *rules, str(options.record), str(options.replay)]
    )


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
        warn(f"Resumed: {totals.resumed:,} from an earlier run.")
