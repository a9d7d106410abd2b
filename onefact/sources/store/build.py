"""Builds a store from dumps."""

import os
import sqlite3
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from hashlib import file_digest
from pathlib import Path
from typing import NamedTuple

from more_itertools import chunked

from onefact.sources.dump.chunks import CHUNK_BYTES, DumpChunk, Dumps, open_dumps
from onefact.sources.dump.entities import ParsedItem, ParsedProperty
from onefact.sources.protocol import StrPath
from onefact.sources.store.assemble import assemble
from onefact.sources.store.format import StoreSummary
from onefact.sources.store.progress import Progress
from onefact.sources.store.prominence import load_prominence
from onefact.sources.store.stage import stage_chunk, stage_entities
from onefact.sources.store.workspace import ChunkMark, Workspace, open_workspace
from onefact.support.atomic import move_into_place, writable_target
from onefact.support.errors import InputError, OnefactError
from onefact.support.parallel import ordered_map

_ENTITIES_A_CHUNK = 1000
_SORT_MEMORY_KIB = 64 << 10
_STEPS_BETWEEN_SIGNAL_CHECKS = 100_000


class BuildReport(NamedTuple):
    summary: StoreSummary
    entities: int
    resumed_entities: int
    problems: list[tuple[str, int, str]]
    """The dump, the number and the fault of the first few lines that were skipped."""


def build_store(
    dump: StrPath | Sequence[StrPath],
    output: StrPath,
    *,
    prominence: StrPath | None = None,
    min_sitelinks: int = 0,
    skip_malformed: bool = False,
    jobs: int = 1,
    scheduler: str | None = None,
    on_progress: Callable[[Progress], None] = lambda progress: None,
    chunk_bytes: int = CHUNK_BYTES,
) -> BuildReport:
    """Build a store from one dump or several ("-" for standard input), resuming an unfinished build."""
    paths = [dump] if isinstance(dump, str | os.PathLike) else list(dump)
    target = checked_target(Path(output), *paths, prominence)
    with open_dumps(paths) as dumps, _building(target, prominence) as workspace:
        staging = _Staging(dumps, workspace, skip_malformed, on_progress)
        staging.run(chunk_bytes, jobs, scheduler)
        fewest = min(min_sitelinks, sys.maxsize)
        summary = assemble(workspace, fewest, dumps.first_lines, lambda step: on_progress(Progress(step)))
        if not summary.items and not summary.properties:
            raise InputError(f"{dumps.name} holds no item or property to keep. Give a Wikidata JSON dump.")
        problems = [(*dumps.locate(line), fault) for line, fault in workspace.problems()]
    return BuildReport(summary, staging.entities, staging.resumed_entities, problems)


def write_store(
    entities: Iterable[ParsedItem | ParsedProperty], target: Path, day: str, pages: str
) -> StoreSummary:
    """Write a selective store of records as they were on that ISO day."""
    with _building(target, None) as workspace:
        workspace.keep_through(0)
        for line, batch in enumerate(chunked(entities, _ENTITIES_A_CHUNK), 1):
            workspace.append(ChunkMark(line, 0, 0), stage_entities(line, batch))
        return assemble(workspace, fetched_on=day, pages=pages)


@contextmanager
def _building(target: Path, prominence: StrPath | None) -> Iterator[Workspace]:
    """The store that the block assembles gets its checksum, and takes the target's place."""
    try:
        with open_workspace(target) as workspace, _sorting_in(workspace):
            load_prominence(workspace.database, prominence)
            yield workspace
            with workspace.assembled.open("rb+") as file:
                file.write(file_digest(file, "sha256").digest())
            move_into_place(workspace.assembled, target)
    except (sqlite3.DatabaseError, OSError) as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_INTERRUPT:
            raise KeyboardInterrupt from None
        cause = error.strerror if isinstance(error, OSError) else error
        raise OnefactError(
            f"Cannot write the store {str(target)!r}: {cause}. Check that its folder is writable and "
            "has room, then run the same command to resume."
        ) from None


@dataclass
class _Staging:
    dumps: Dumps
    workspace: Workspace
    skip_malformed: bool
    on_progress: Callable[[Progress], None]
    entities: int = 0
    resumed_entities: int = 0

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

    def _unfinished(self, chunks: Iterator[DumpChunk], marks: deque[ChunkMark]) -> Iterator[DumpChunk]:
        """Pass over the opening chunks that an earlier build finished, and note the marks of the rest."""
        resuming, last_finished = True, 0
        for chunk in chunks:
            mark = ChunkMark.of(chunk)
            if resuming:
                entities = self.workspace.entities_in(mark, skip_malformed=self.skip_malformed)
                if entities is not None:
                    last_finished = mark.line
                    self.resumed_entities += entities
                    self._advance(entities)
                    continue
                resuming = False
                self.workspace.keep_through(last_finished)
            marks.append(mark)
            yield chunk
        if resuming:
            self.workspace.keep_through(last_finished)

    def _advance(self, entities: int) -> None:
        self.entities += entities
        position, size = self.dumps.position, self.dumps.size
        share = f", {position / size:.0%} of the dump" if size else ""
        self.on_progress(Progress("Reading", f"{self.entities:,} entities{share}", position, size))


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
