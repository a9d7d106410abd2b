"""Answers questions from Wikidata with the records it read, or declines and says why."""

from importlib import import_module
from typing import TYPE_CHECKING

from onefact.model import Answer, Decline, Failure, Reason, Record
from onefact.support.errors import InputError, OnefactError, SourceUnavailable

__all__ = [
    "Answer",
    "Decline",
    "Failure",
    "Fallback",
    "InputError",
    "NoReading",
    "OnefactError",
    "Reader",
    "Reason",
    "Record",
    "Refused",
    "SourceUnavailable",
]

if TYPE_CHECKING:
    from onefact.reader import Reader
    from onefact.reader.fallback import Fallback, NoReading, Refused
else:

    def __getattr__(name: str) -> object:
        # The reader loads on first use, so that the auditors never load it.
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(
            import_module("onefact.reader" if name == "Reader" else "onefact.reader.fallback"), name
        )


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
