"""The errors that onefact raises. Each message names the cause and the cure."""


class OnefactError(Exception):
    """The base of every error that onefact raises on purpose."""


class InputError(OnefactError, ValueError):
    """A file, option or argument cannot be used. The command exits with 2."""


class SourceUnavailable(OnefactError):
    """The facts could not be read, which is never a decline. The command exits with 3."""
