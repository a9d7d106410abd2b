"""Runs the chunks in order, reuses finished ones, and stops when the source keeps failing."""

from collections import Counter, deque
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path
from uuid import uuid4

from onefact.cli.answering.chunks import Answered, Worker, answer_chunk, reader_identity
from onefact.cli.answering.inputs import Entry
from onefact.cli.answering.output import Checkpoints
from onefact.cli.answering.tasks import Chunk, Task
from onefact.reader import Reader, source_of
from onefact.support.errors import SourceUnavailable
from onefact.support.parallel import ordered_map

LIVE_CHUNK, LOCAL_CHUNK = 20, 512
MAX_FAILURES_IN_A_ROW = 3


@dataclass
class Totals:
    shown: tuple[str, ...]
    statuses: Counter[str] = field(default_factory=Counter)
    resumed: int = 0
    failure: str | None = None

    def __str__(self) -> str:
        parts = [f"{self.statuses[status]:,} {status}" for status in self.shown]
        if errors := self.statuses["error"]:
            parts.append(f"{errors:,} failed")
        return ", ".join(parts)


def answer_all(
    task: Task,
    entries: Iterator[Entry],
    reader: Reader,
    totals: Totals,
    *,
    reopen: Callable[[], Reader],
    checkpoints: Checkpoints | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    stop_on_failures: bool = True,
) -> Generator[bytes, None, None]:
    """Yield the JSON lines a chunk at a time, counting them in `totals`.

    `reopen` is sent to other processes, to open the same reader there.
    """
    work: Callable[[Chunk], Answered] = partial(answer_chunk, task, reader)
    if jobs > 1 or scheduler:
        work = Worker(task, reopen, reader_identity(reader), uuid4().hex)
    size = LIVE_CHUNK if source_of(reader).info.kind == "live" else LOCAL_CHUNK
    under_way: deque[tuple[Path | None, Answered | None]] = deque()

    def unanswered() -> Iterator[Chunk]:
        while chunk := list(islice(entries, size)):
            path = checkpoints.path_for(chunk) if checkpoints else None
            saved = Checkpoints.load(path, len(chunk)) if path else None
            under_way.append((path, saved))
            # An empty chunk holds a saved one's place in the order.
            yield [] if saved else chunk

    failures_in_a_row = 0
    with closing(ordered_map(work, unanswered(), jobs=jobs, scheduler=scheduler)) as results:
        for answered in results:
            path, saved = under_way.popleft()
            if saved:
                answered = saved
                totals.resumed += saved.statuses.total()
            elif path and not answered.failure:
                path.write_bytes(answered.lines)
            totals.statuses += answered.statuses
            totals.failure = answered.failure or totals.failure
            yield answered.lines
            failures_in_a_row = failures_in_a_row + 1 if answered.failure else 0
            if stop_on_failures and failures_in_a_row == MAX_FAILURES_IN_A_ROW:
                raise SourceUnavailable(f"Stopped after repeated failures. {answered.failure}")
