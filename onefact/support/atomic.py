"""Files that appear whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from onefact.support.errors import InputError


@contextmanager
def atomic_path(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Yield an empty temporary file, which replaces `path` if the block ends well and is removed if not.

    The temporary name ends as `path` does, for writers that go by the suffix. A link is written through, and
    a device or pipe, such as /dev/stdout, is yielded as it is.
    """
    named = Path(path)
    if named.exists() and not named.is_file() and not named.is_dir():
        yield named
        return
    target = writable_target(named)
    temporary = target.with_name(f".{os.urandom(4).hex()}.{named.name[-50:]}")
    try:
        temporary.touch(exist_ok=False)
        yield temporary
        move_into_place(temporary, target)
    except OSError as error:
        if error.filename == str(temporary):
            error.filename = str(named)
        raise
    finally:
        with suppress(OSError):
            temporary.unlink()


def write_atomic(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Replace `path` with `content`. Text is written as UTF-8, with its line ends unchanged."""
    with atomic_path(path) as temporary:
        temporary.write_bytes(content.encode() if isinstance(content, str) else content)


def writable_target(path: Path) -> Path:
    """The file that a write to `path` would replace."""
    target = Path(os.path.realpath(path))
    if target.is_dir():
        raise InputError(f"Cannot write {str(path)!r}: it is a folder. Name a file.")
    if not target.parent.is_dir():
        raise InputError(f"Cannot write {str(path)!r}: its folder does not exist. Create the folder first.")
    return target


def move_into_place(finished: Path, target: Path) -> None:
    """Flush `finished` to disk, then rename it over `target`, keeping the old file's permissions."""
    with finished.open("rb+") as file:
        os.fsync(file.fileno())
    with suppress(FileNotFoundError):
        shutil.copymode(target, finished)
    finished.replace(target)


def refuse_to_overwrite(output: Path | None, *inputs: Path | None) -> None:
    if output and any(path and path.resolve() == output.resolve() for path in inputs):
        raise InputError(f"The output would replace an input, {str(output)!r}. Name another file.")
