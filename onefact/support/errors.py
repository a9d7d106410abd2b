"""The errors that onefact raises. Each message names the cause and the cure."""

from collections.abc import Sequence


class OnefactError(Exception):
    """The base of every error that onefact raises on purpose."""


class InputError(OnefactError, ValueError):
    """A file, option or argument cannot be used. The command exits with 2."""


class SourceUnavailable(OnefactError):
    """The facts could not be read, which is never a decline. The command exits with 3."""


class SealBroken(OnefactError):
    """Something differs from what was sealed or recorded. The command exits with 1."""


def some_of(names: Sequence[str], most: int = 3) -> str:
    """The first few names, for a message."""
    return ", ".join([*(name[:60] for name in names[:most]), *["…"] * (len(names) > most)])
