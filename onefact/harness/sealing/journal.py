"""Keeps the rows of a run as they come, so that an interrupted run can go on."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from onefact.harness.digests import SHORT, digest
from onefact.harness.evaluation.rows import Row


class Journal:
    """Each line has a digest of the lines so far. From the first torn or edited one, all are redone."""

    def __init__(self, path: Path, seal_digest: str) -> None:
        self.rows: list[Row] = []
        self._path = path
        self._link = seal_digest
        path.parent.mkdir(exist_ok=True)
        with path.open("a+b") as file:
            file.seek(0)
            sound = 0
            for line in file:
                link, _, text = line.decode(errors="replace").rstrip("\r\n").partition(" ")
                if not line.endswith(b"\n") or link != self._next_link(text):
                    break
                self._link = link
                self.rows.append(msgspec.json.decode(text, type=Row))
                sound += len(line)
            file.truncate(sound)

    def add(self, rows: Sequence[Row]) -> None:
        with self._path.open("ab") as file:
            for row in rows:
                text = msgspec.json.encode(row).decode()
                self._link = self._next_link(text)
                file.write(f"{self._link} {text}\n".encode())
        self.rows += rows

    def _next_link(self, text: str) -> str:
        return digest([self._link, text])[:SHORT]
