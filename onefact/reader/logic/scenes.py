"""What the proposer of prose is given for a sentence, and what it gives."""

from collections.abc import Callable, Mapping, Sequence
from enum import IntEnum
from typing import NamedTuple, TypeAlias

from onefact.reader.logic.context import Referent
from onefact.reader.logic.forms import Holds

Extent: TypeAlias = tuple[int, int]
"""The first word of a phrase, and the one after its last."""


class Phrase(NamedTuple):
    """Words that stand for a thing."""

    start: int = 0
    end: int = 0
    referents: tuple[Referent, ...] = ()
    """The likeliest first. There are none if the thing is not known."""
    is_sure: bool = True
    """The first referent is meant, so that a claim about it may be contradicted."""
    is_name: bool = False
    is_either: bool = False
    """One of the referents is meant, so that it is sure if the others' kinds rule them out."""

    @property
    def first(self) -> Referent:
        return self.referents[0] if self.referents else Referent()

    def or_else(self, other: "Phrase") -> "Phrase":
        """Either of two things, where the grammar does not say which."""
        referents = (*(self.referents or [Referent()]), *(other.referents or [Referent()]))
        distinct = tuple({one.candidates: one for one in referents}.values())
        is_either = all(one.is_sure or one.is_either for one in (self, other))
        return self._replace(
            referents=distinct, is_sure=len(distinct) == 1 and self.is_sure, is_either=is_either
        )


class Scene(NamedTuple):
    names: Mapping[int, Phrase]
    """By their first word."""
    refer: Callable[[int, Sequence[Referent]], Phrase | None]
    """The words at a position, if they refer back; given what the sentence itself has spoken of so far."""
    topic: Phrase
    """What the text is about at this point."""


class Weight(IntEnum):
    """How much a claim that is borne out says of who is meant."""

    SHARED = 0
    """A nationality, which a namesake is likely to share."""
    KIND = 1
    PARTICULAR = 2


class ProseClaim(NamedTuple):
    """One way to read one claim of a sentence."""

    query: Holds
    subject: Referent
    wording: str
    """A plain sentence, with {} for the subject."""
    value_at: Extent
    subject_at: Extent | None = None
    is_sure: bool = False
    """It is read beyond doubt, and so may be contradicted."""
    weight: Weight = Weight.PARTICULAR
    identifies: bool = False
    """It says which bearer is meant, as a bracketed year or an opening "is a plumber" does."""


Alternatives: TypeAlias = Sequence[ProseClaim]
"""The readings of the same words, the likeliest first."""


class Said(NamedTuple):
    claims: Sequence[Alternatives] = ()
    spoken_of: Sequence[Referent] = ()
    """The subjects first."""
    is_labelled: bool = False
    """It is a line such as "Capital: Lima"."""
