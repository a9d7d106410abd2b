"""Says which extra to install when an integration's package is missing."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needing(extra: str) -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise ImportError(
            f"This needs the {extra} extra ({error}). Install it: pip install 'onefact[{extra}]'"
        ) from error
