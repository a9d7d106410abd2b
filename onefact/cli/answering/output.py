"""Where the lines go, and what is kept so that an unfinished run can be resumed."""

import gzip
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from onefact.cli.answering.chunks import Answered, Chunk
from onefact.harness.digests import digest
from onefact.support.atomic import atomic_path


@contextmanager
def open_output(path: Path) -> Iterator[Callable[[bytes], object]]:
    """A function that writes to `path`, gzipped if its name says so. The file appears only when whole."""
    with atomic_path(path) as temporary, temporary.open("wb") as file:
        if path.suffix.lower() == ".gz":
            with gzip.GzipFile(filename="", mode="wb", fileobj=file, compresslevel=6, mtime=0) as packed:
                yield packed.write
        else:
            yield file.write


class Checkpoints:
    """The finished chunks of one output, each in a file named by the hash of all that made it.

    So a run with other questions, facts or settings reuses nothing by mistake, and destroys nothing.
    """

    def __init__(self, output: Path, settings: object) -> None:
        self.folder = output.with_name(f"{output.name}.resume")
        self._settings = settings

    def path_for(self, chunk: Chunk) -> Path:
        return self.folder / f"{digest([self._settings, chunk])}.chunk"

    @staticmethod
    def load(path: Path, rows: int) -> Answered | None:
        """A chunk that is missing or cut off is simply answered again."""
        with suppress(OSError, ValueError, KeyError, TypeError):
            answered = Answered.from_lines(path.read_bytes())
            if answered.statuses.total() == rows and answered.lines.endswith(b"\n"):
                return answered
        return None

    def save(self, path: Path, answered: Answered) -> None:
        self.folder.mkdir(exist_ok=True)
        path.write_bytes(answered.lines)

    def discard(self) -> None:
        for path in self.folder.glob("*.chunk"):
            path.unlink(missing_ok=True)
        with suppress(OSError):
            self.folder.rmdir()
