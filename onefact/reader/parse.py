"""What a question says, before any fact is read. Each claim owns its words."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Self, TypeAlias

from onefact.linking import Mention
from onefact.model import PropertyId
from onefact.reader.lexicon.demonyms import Demonym
from onefact.relations import ENCLOSING, Sense

_WITHIN = ("in", "on", "at", "from")


@dataclass(frozen=True, slots=True)
class Descriptor:
    """A class, occupation, genre or sex: "horror film", "actress"."""

    text: str
    words: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Origin:
    """A demonym: "French", "South American"."""

    text: str
    demonym: Demonym


@dataclass(frozen=True, slots=True)
class OtherName:
    """A name whose tie is left unsaid: "Hitchcock's", "the Dickens novel"; if `is_place`, "in Texas"."""

    text: str
    mention: Mention
    is_place: bool = False
    claims: tuple["Claim", ...] = ()
    """About the other thing: "in the state of Texas"."""

    @classmethod
    def of(cls, thing: "Thing", *, is_place: bool) -> Self:
        return cls(thing.mention.span.text, thing.mention, is_place, thing.claims)


@dataclass(frozen=True, slots=True)
class Year:
    """A year, decade or century, and the properties that may confirm it; by default, any that dates."""

    text: str
    first: int
    last: int
    properties: tuple[PropertyId, ...] = ()


@dataclass(frozen=True, slots=True)
class Thing:
    mention: Mention
    claims: tuple["Claim", ...] = ()

    def given(self, claims: tuple["Claim", ...]) -> "Thing":
        return Thing(self.mention, self.claims + claims) if claims else self


@dataclass(frozen=True, slots=True)
class Link:
    """A relation, named by `text`, between whatever holds this claim and a named thing."""

    text: str
    words: tuple[str, ...]
    senses: tuple[Sense, ...]
    thing: Thing
    holder_is_left: bool
    past: bool = False
    year: Year | None = None
    within: bool = False
    """Whether the question asks what the value lies in: "In which city is the grave of X?" """

    def holder_is_value(self, sense: Sense) -> bool:
        return sense.left_is_subject != self.holder_is_left

    def lifts(self, sense: Sense) -> bool:
        """Whether what holds of the value holds of the places around it: born in Ulm is born in Germany."""
        if sense.is_locating:
            return sense.relation.id in ENCLOSING
        within = self.within or (sense.left_is_subject and self.words[-1] in _WITHIN)
        return within and sense.relation.answer == "place"


Claim: TypeAlias = Descriptor | Origin | OtherName | Year | Link


class Wants(Enum):
    """What the question word asks for."""

    ANYTHING = auto()
    AGENT = auto()
    PLACE = auto()
    DATE = auto()
    YEAR = auto()
    QUANTITY = auto()


@dataclass(frozen=True, slots=True)
class Asked:
    """The answer, as the question describes it."""

    wants: Wants = Wants.ANYTHING
    claims: tuple[Claim, ...] = ()
    noun: Descriptor | None = None
    """The T of "which T"."""
    besides: tuple[Thing, ...] = ()
    """Values that the question gives, to ask for the one that remains."""

    def given(self, *claims: Claim) -> Self:
        return replace(self, claims=claims + self.claims)


@dataclass(frozen=True, slots=True)
class Parse:
    """`link` finds the candidate answers from the thing that it names, and they must bear out `asked`."""

    link: Link
    asked: Asked

    def mentions(self) -> list[Mention]:
        """Every name that the parse reads, the subject's first."""
        named = [
            mention for claim in claims_in(self.link, *self.asked.claims) if (mention := mention_in(claim))
        ]
        return named + [thing.mention for thing in self.asked.besides]


def claims_in(*claims: Claim) -> Iterator[Claim]:
    """These claims, and all those inside them."""
    for claim in claims:
        yield claim
        if isinstance(claim, Link):
            yield from claims_in(*claim.thing.claims, *filter(None, [claim.year]))
        elif isinstance(claim, OtherName):
            yield from claims_in(*claim.claims)


def mention_in(claim: Claim) -> Mention | None:
    if isinstance(claim, Link):
        return claim.thing.mention
    return claim.mention if isinstance(claim, OtherName) else None
