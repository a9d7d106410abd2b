"""What the facts say of a claim."""

from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from onefact.reader.facts import Chain


class Confirmed(NamedTuple):
    records: Chain = ()


class Doubt(Enum):
    REFUTED = auto()
    """A statement says otherwise, so the item is out of the running."""
    UNKNOWN = auto()
    """No statement says either way, so the item can neither answer nor be ruled out."""


Verdict: TypeAlias = Confirmed | Doubt
