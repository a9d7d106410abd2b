"""Answers questions from Wikidata with the records it read, or declines and says why."""

from typing import TYPE_CHECKING

import lazy_loader

from onefact.model import Answer, Check, Decline, Failure, Links, Profile, Reason, Record, Review, Verdict
from onefact.support.errors import InputError, OnefactError, SourceUnavailable

__all__ = [
    "Answer",
    "Check",
    "Decline",
    "Failure",
    "Fallback",
    "InputError",
    "Links",
    "NoReading",
    "OnefactError",
    "Profile",
    "Reader",
    "Reason",
    "Record",
    "Refused",
    "Review",
    "SourceUnavailable",
    "Verdict",
]

if TYPE_CHECKING:
    from onefact.reader import Reader
    from onefact.reader.fallback import Fallback, NoReading, Refused
else:
    # The reader loads on first use, so that the auditors never load it.
    __getattr__ = lazy_loader.attach(
        __name__, submod_attrs={"reader": ["Reader"], "reader.fallback": ["Fallback", "NoReading", "Refused"]}
    )[0]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
