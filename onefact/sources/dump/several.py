"""Reads several dumps as if they were one file."""

import os
from bisect import bisect
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

from onefact.sources.dump.chunks import Dump, DumpChunk, open_dump
from onefact.support.errors import InputError


class Dumps:
    """Each dump's lines are numbered on from those of the one before."""

    def __init__(self, dumps: Sequence[Dump]) -> None:
        self._dumps = dumps
        self.name = dumps[0].name if len(dumps) == 1 else "The set of dumps"
        sizes = [dump.size for dump in dumps]
        self.size = None if None in sizes else sum(filter(None, sizes))
        self.first_lines: list[int] = []
        """Of the dumps that have been reached."""

    @property
    def position(self) -> int:
        return sum(dump.position for dump in self._dumps)

    def chunks(self, chunk_bytes: int) -> Iterator[DumpChunk]:
        before = 0
        for dump in self._dumps:
            self.first_lines.append(before + 1)
            chunk = None
            for chunk in dump.chunks(chunk_bytes):
                yield DumpChunk(before + chunk.first_line, chunk.data)
            if chunk:
                before += chunk.first_line + chunk.data.count(b"\n")

    def locate(self, line: int) -> tuple[str, int]:
        """The name of the dump that holds a line, and the line's number there."""
        index = bisect(self.first_lines, line) - 1
        return self._dumps[index].name, line - self.first_lines[index] + 1


@contextmanager
def open_dumps(paths: Sequence[str | os.PathLike[str]]) -> Iterator[Dumps]:
    """All are opened at once, so that a wrong path shows before hours of work and not after."""
    if [os.fspath(path) for path in paths].count("-") > 1:
        raise InputError("Standard input can be read only once. Give - as one dump at most.")
    with ExitStack() as stack:
        yield Dumps([stack.enter_context(open_dump(path)) for path in paths])
