"""The unit of work: some questions or claims in, their JSON lines out."""

import json
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Self

from onefact.cli.answering.tasks import Chunk, Task, outcome_of
from onefact.harness.digests import digest
from onefact.harness.evaluation.hashes import reader_files
from onefact.reader import Reader, source_of
from onefact.support.errors import InputError


class Answered(NamedTuple):
    lines: bytes
    statuses: Counter[str]
    failure: str | None = None
    """Why the last row that failed did."""

    @classmethod
    def from_lines(cls, lines: bytes) -> Self:
        return cls(lines, Counter(outcome_of(json.loads(line)) for line in lines.splitlines()))


def answer_chunk(task: Task, reader: Reader, chunk: Chunk) -> Answered:
    rows = [{"id": entry.id} | row for entry, row in zip(chunk, task.rows(reader, chunk), strict=True)]
    return Answered(
        lines="".join(f"{json.dumps(row)}\n" for row in rows).encode(),
        statuses=Counter(map(outcome_of, rows)),
        failure=next((row["detail"] for row in reversed(rows) if row["status"] == "error"), None),
    )


def reader_identity(reader: Reader) -> str:
    """A hash of the reader's code and of its facts."""
    info = source_of(reader).info
    return digest([reader_files(), info.fingerprint or info.location])


@dataclass(frozen=True)
class Worker:
    """Answers chunks in another process, which opens the reader once."""

    task: Task
    open_reader: Callable[[], Reader]
    identity: str
    run: str
    """Differs for each run, since a cluster's processes outlive a run and its files may change."""

    def __call__(self, chunk: Chunk) -> Answered:
        opened = _readers_of(self.run)
        if not opened:
            reader = self.open_reader()
            if reader_identity(reader) != self.identity:
                reader.close()
                raise InputError(
                    "A worker has another store or another version of onefact. "
                    "Give every worker the same version, and the same store at the same path."
                )
            opened.append(reader)
        return answer_chunk(self.task, opened[0], chunk)


@lru_cache(maxsize=2)
def _readers_of(run: str) -> list[Reader]:
    return []
