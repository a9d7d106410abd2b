"""Where the lines go, and what is kept so that an unfinished run can be resumed."""

import gzip
import json
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from uuid import uuid4

from onefact.cli.streams import warn
from onefact.cli.tasks import Answered, Chunk, outcome_of
from onefact.harness.digests import digest
from onefact.support.atomic import move_into_place, writable_target


class Checkpoints:
    """The finished chunks of one output, each in a file named by the hash of all that made it.

    So a run with other questions, facts or settings reuses nothing by mistake, and destroys nothing.
    """

    def __init__(self, output: Path, settings: object) -> None:
        self._target = writable_target(output)
        self._settings = settings
        self.folder = self._target.with_name(f"{self._target.name}.resume")

    @contextmanager
    def draft(self) -> Iterator[Path]:
        """A file that becomes the output if the block ends well. `discard` clears any that a kill left."""
        self.folder.mkdir(exist_ok=True)
        path = self.folder / f"{uuid4().hex}.draft"
        try:
            yield path
            move_into_place(path, self._target)
        except BaseException:
            if any(self.folder.glob("*.chunk")):
                warn(f"The answers so far are kept in {self.folder}. Run the same command to resume.")
            raise
        finally:
            with suppress(OSError):
                path.unlink(missing_ok=True)
                self.folder.rmdir()

    def path_for(self, chunk: Chunk) -> Path:
        return self.folder / f"{digest([self._settings, chunk])}.chunk"

    @staticmethod
    def load(path: Path, rows: int) -> Answered | None:
        """A chunk that is missing or cut off is simply answered again."""
        with suppress(OSError, ValueError, KeyError, TypeError):
            lines = path.read_bytes()
            statuses = Counter(outcome_of(json.loads(line)) for line in lines.splitlines())
            if statuses.total() == rows and lines.endswith(b"\n"):
                return Answered(lines, statuses)
        return None

    def discard(self) -> None:
        for path in [*self.folder.glob("*.chunk"), *self.folder.glob("*.draft")]:
            path.unlink(missing_ok=True)
        with suppress(OSError):
            self.folder.rmdir()


@contextmanager
def open_output(path: Path, checkpoints: Checkpoints | None) -> Iterator[Callable[[bytes], object]]:
    """A function that writes to `path`, gzipped if its name says so. A pipe or device has no checkpoints."""
    with checkpoints.draft() if checkpoints else nullcontext(path) as draft, draft.open("wb") as file:
        if path.suffix.lower() == ".gz":
            with gzip.GzipFile(filename="", mode="wb", fileobj=file, compresslevel=6, mtime=0) as packed:
                yield packed.write
        else:
            yield file.write
