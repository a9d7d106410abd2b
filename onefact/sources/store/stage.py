"""The work of one job: turns a chunk of the dump into a small database of rows, ready to be appended."""

import gc
import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from hashlib import sha256
from typing import Any, NamedTuple

from msgspec.msgpack import Encoder

from onefact.sources.dump.chunks import DumpChunk
from onefact.sources.dump.entities import MalformedLine, ParsedItem, ParsedProperty, parse_line
from onefact.sources.store.format import PROPERTY_BITS
from onefact.text import name_key

MAX_LISTED_PROBLEMS = 20

TABLES = {
    "items": "line, copy, item, revision, sitelinks, statements, digest, record",
    "properties": "line, id, revision, readable, record",
    "names": "line, item, copy, key, kind, text",
    "links": "line, edge, entries",
    "malformed": "line, problem",
}
"""`copy` tells apart the records of an item that the dump holds twice."""

_encode = Encoder().encode


class Staged(NamedTuple):
    database: bytes
    entities: int
    skipped_lines: int
    first_problem: tuple[int, str] | None
    last_edit: str
    """An ISO day, or empty."""


def stage_chunk(chunk: DumpChunk, *, skip_malformed: bool) -> Staged:
    rows = _Rows(chunk.first_line)
    with collector_paused():
        for number, line in enumerate(chunk.data.split(b"\n"), chunk.first_line):
            if line:
                rows.add_line(number, line)
                if rows.skipped and not skip_malformed:
                    break
        return rows.finish()


def stage_entities(line: int, entities: Sequence[ParsedItem | ParsedProperty]) -> Staged:
    """As if they were all on that line of a dump."""
    rows = _Rows(line)
    rows.add(line, entities)
    return rows.finish()


@contextmanager
def collector_paused() -> Iterator[None]:
    """Rows hold no cycles, and looking for some among them would slow the build."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class _Rows:
    def __init__(self, first_line: int) -> None:
        self._first_line = first_line
        self._tables: dict[str, list[tuple[Any, ...]]] = {table: [] for table in TABLES}
        self._links: defaultdict[int, list[tuple[Any, ...]]] = defaultdict(list)
        self._entities = self.skipped = 0
        self._last_edit = ""

    def add_line(self, number: int, line: bytes) -> None:
        try:
            entities = parse_line(line)
        except MalformedLine as problem:
            self.skipped += 1
            if self.skipped <= MAX_LISTED_PROBLEMS:
                self._tables["malformed"].append((number, str(problem)))
        else:
            self.add(number, entities)

    def add(self, number: int, entities: Sequence[ParsedItem | ParsedProperty | None]) -> None:
        self._entities += len(entities)
        for position, entity in enumerate(entities):
            if isinstance(entity, ParsedItem):
                self._add_item(number, number << 24 | position, entity)
            elif isinstance(entity, ParsedProperty):
                record = _encode((entity.label, entity.aliases))
                self._tables["properties"].append(
                    (number, entity.id, entity.revision, entity.readable, record)
                )

    def _add_item(self, line: int, copy: int, item: ParsedItem) -> None:
        number, revision, sitelinks, label, description, names, statements, modified, brief = item
        if modified and modified > self._last_edit:
            self._last_edit = modified
        links, count = self._links, 0
        for property, rows in statements.items():
            count += len(rows)
            property_number = int(property[1:])
            for row in rows:
                if type(row[1]) is int:
                    links[row[1] << PROPERTY_BITS | property_number].append((number, copy, row, revision))
        keys: dict[str, tuple[Any, ...]] = {}
        previous = None
        for kind, text in names:
            if text != previous and (key := name_key(text)) and key not in keys:
                keys[key] = (line, number, copy, key, kind.value, text)
            previous = text
        self._tables["names"] += keys.values()
        record = _encode((label, description, revision, statements, *[True] * brief))
        digest = sha256(record + _encode(names)).digest()[:16]
        self._tables["items"].append((line, copy, number, revision, sitelinks, count, digest, record))

    def finish(self) -> Staged:
        self._tables["links"] = [
            (self._first_line, edge, _encode(rows)) for edge, rows in self._links.items()
        ]
        with closing(sqlite3.connect(":memory:")) as database:
            for table, columns in TABLES.items():
                marks = ", ".join("?" for _ in columns.split(","))
                database.execute(f"CREATE TABLE {table} ({columns})")
                database.executemany(f"INSERT INTO {table} VALUES ({marks})", self._tables[table])
            database.commit()
            problems = self._tables["malformed"]
            first_problem = problems[0] if problems else None
            return Staged(database.serialize(), self._entities, self.skipped, first_problem, self._last_edit)
