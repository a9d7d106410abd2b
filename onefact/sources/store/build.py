"""Builds a store from dumps."""

import os
import sqlite3
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeAlias

from onefact.sources.dump import Chunk, Dumps, open_dumps
from onefact.sources.dump.chunks import CHUNK_BYTES
from onefact.sources.store.assemble import Settings, assemble
from onefact.sources.store.checksum import append_checksum
from onefact.sources.store.format import Summary
from onefact.sources.store.prominence import load_prominence
from onefact.sources.store.stage import stage_chunk
from onefact.sources.store.workspace import ChunkMark, Workspace, open_workspace
from onefact.support.atomic import move_into_place, writable_target
from onefact.support.errors import InputError, OnefactError
from onefact.support.parallel import ordered_map

StrPath: TypeAlias = str | os.PathLike[str]

_SORT_MEMORY_KIB = 64 << 10
_STEPS_BETWEEN_SIGNAL_CHECKS = 100_000


@dataclass
class BuildProgress:
    step: str = "Reading"
    position: int = 0
    size: int | None = None
    """Of the dumps as they are packed, like `position`; None for a pipe."""
    entities: int = 0
    resumed_entities: int = 0


class Problem(NamedTuple):
    """A malformed line."""

    dump: str
    line: int
    fault: str


class BuildReport(NamedTuple):
    summary: Summary
    entities: int
    resumed_entities: int
    problems: list[Problem]
    """The first few lines that were skipped."""


def build_store(
    dump: StrPath | Sequence[StrPath],
    output: StrPath,
    *,
    prominence: StrPath | None = None,
    min_sitelinks: int = 0,
    skip_malformed: bool = False,
    jobs: int = 1,
    scheduler: str | None = None,
    on_progress: Callable[[BuildProgress], None] = lambda progress: None,
    chunk_bytes: int = CHUNK_BYTES,
    fetched_on: str | None = None,
) -> BuildReport:
    """Build a store from one dump or several ("-" for standard input), resuming an unfinished build.

    `fetched_on`, an ISO day, says that the dump holds only chosen records, as they were on that day.
    """
    paths = [dump] if isinstance(dump, str | os.PathLike) else list(dump)
    target = checked_target(Path(output), *paths, prominence)
    progress = BuildProgress()

    def announce(step: str) -> None:
        progress.step = step
        on_progress(progress)

    with open_dumps(paths) as dumps, _disk_errors(output), open_workspace(target) as workspace:
        with _sorting_in(workspace):
            load_prominence(workspace.database, prominence)
            progress.size = dumps.size
            staging = _Staging(dumps, workspace, skip_malformed, progress, on_progress)
            staging.run(chunk_bytes, jobs, scheduler)
            settings = Settings(min(min_sitelinks, sys.maxsize), dumps.first_lines, fetched_on)
            summary = assemble(workspace, settings, announce)
        if not summary.items and not summary.properties:
            raise InputError(f"{dumps.name} holds no item or property to keep. Give a Wikidata JSON dump.")
        append_checksum(workspace.assembled)
        move_into_place(workspace.assembled, target)
        problems = [Problem(*dumps.locate(line), fault) for line, fault in workspace.problems()]
        return BuildReport(summary, progress.entities, progress.resumed_entities, problems)


@dataclass
class _Staging:
    dumps: Dumps
    workspace: Workspace
    skip_malformed: bool
    progress: BuildProgress
    on_progress: Callable[[BuildProgress], None]

    def run(self, chunk_bytes: int, jobs: int, scheduler: str | None) -> None:
        marks: deque[ChunkMark] = deque()
        chunks = self._unfinished(self.dumps.chunks(chunk_bytes), marks)
        stage = partial(stage_chunk, skip_malformed=self.skip_malformed)
        with closing(ordered_map(stage, chunks, jobs=jobs, scheduler=scheduler)) as results:
            for staged in results:
                if staged.first_problem and not self.skip_malformed:
                    staged_line, problem = staged.first_problem
                    name, line = self.dumps.locate(staged_line)
                    raise InputError(
                        f"Line {line:,} of {name} is malformed: {problem}. A dump has one JSON "
                        "entity a line. Mend the line, or pass --skip-malformed."
                    )
                self.workspace.append(marks.popleft(), staged)
                self._advance(staged.entities)

    def _unfinished(self, chunks: Iterator[Chunk], marks: deque[ChunkMark]) -> Iterator[Chunk]:
        """Pass over the opening chunks that an earlier build finished, and note the marks of the rest."""
        resuming, last_finished = True, 0
        for chunk in chunks:
            mark = ChunkMark.of(chunk)
            if resuming:
                entities = self.workspace.entities_in(mark, skip_malformed=self.skip_malformed)
                if entities is not None:
                    last_finished = mark.line
                    self.progress.resumed_entities += entities
                    self._advance(entities)
                    continue
                resuming = False
                self.workspace.keep_through(last_finished)
            marks.append(mark)
            yield chunk
        if resuming:
            self.workspace.keep_through(last_finished)

    def _advance(self, entities: int) -> None:
        self.progress.entities += entities
        self.progress.position = self.dumps.position
        self.on_progress(self.progress)


def checked_target(output: Path, *inputs: StrPath | None) -> Path:
    """Where the store will go, if it can go there and is none of the `inputs`."""
    target = writable_target(output)
    if target.exists():
        if not target.is_file():
            raise InputError(f"Cannot write a store to {str(output)!r}. Name an ordinary file.")
        if any(path and Path(path).exists() and target.samefile(path) for path in inputs):
            raise InputError(
                f"The store would replace its own input, {str(output)!r}. Choose another output."
            )
    return target


@contextmanager
def _sorting_in(workspace: Workspace) -> Iterator[None]:
    """Sort beside the store, since the system's temporary folder is often too small for a whole dump."""
    folder = str(workspace.folder).replace("'", "''")
    with suppress(UnicodeEncodeError):
        workspace.database.execute(f"PRAGMA temp_store_directory = '{folder}'")
    # Running any Python lets Ctrl-C interrupt a long sort.
    workspace.database.set_progress_handler(lambda: 0, _STEPS_BETWEEN_SIGNAL_CHECKS)
    workspace.database.execute(f"PRAGMA cache_size = -{_SORT_MEMORY_KIB}")
    try:
        yield
    finally:
        # The setting is the whole process's, so any connection can clear it.
        with closing(sqlite3.connect(":memory:")) as other:
            other.execute("PRAGMA temp_store_directory = ''")


@contextmanager
def _disk_errors(output: str | os.PathLike[str]) -> Iterator[None]:
    try:
        yield
    except (sqlite3.DatabaseError, OSError) as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_INTERRUPT:
            raise KeyboardInterrupt from None
        cause = error.strerror if isinstance(error, OSError) else error
        raise OnefactError(
            f"Cannot write the store {os.fspath(output)!r}: {cause}. Check that its folder is writable and "
            "has room, then run the same command to resume."
        ) from None
