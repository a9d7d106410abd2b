"""The parts of a parsed question. Each keeps its words; `meaning` turns them into a logical form."""

from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from onefact.linking import Mention
from onefact.reader.forms import Dated, From, Sort
from onefact.relations import Sense


class Descriptor(Struct, frozen=True):
    """A class, occupation, genre or sex: "horror film", "actress"."""

    text: str
    words: tuple[str, ...]


class Origin(Struct, frozen=True):
    """A demonym: "French", "South American"."""

    text: str
    test: From


class Year(Struct, frozen=True):
    """A year, decade or century."""

    text: str
    test: Dated


class Thing(Struct, frozen=True):
    """A name, and what the question says of its bearer."""

    mention: Mention
    claims: "Claims" = ()

    def given(self, claims: "Claims") -> "Thing":
        return Thing(self.mention, self.claims + claims) if claims else self


class OtherName(Struct, frozen=True):
    """A name whose tie is left unsaid: "Hitchcock's", "the Dickens novel"; if `is_place`, "in Texas"."""

    thing: Thing
    is_place: bool = False


class Link(Struct, frozen=True):
    """A relation between whatever holds this claim and a thing. The phrase stands between the two."""

    words: tuple[str, ...]
    senses: tuple[Sense, ...]
    thing: Thing
    holder_is_left: bool
    past: bool = False
    year: Year | None = None
    within: bool = False
    """The question asks what the value lies in: "In which city is the grave of X?" """

    def holder_is_value(self, sense: Sense) -> bool:
        return sense.left_is_subject != self.holder_is_left


Claim: TypeAlias = Descriptor | Origin | OtherName | Year | Link
Claims: TypeAlias = tuple[Claim, ...]


class Asked(Struct, frozen=True):
    """The answer, as the question describes it."""

    sort: Sort = Sort.ANYTHING
    claims: Claims = ()
    noun: Descriptor | None = None
    """The T of "which T"."""
    besides: tuple[Thing, ...] = ()
    """Values that the question gives, to ask for the one that remains."""

    def given(self, *claims: Claim) -> "Asked":
        return replace(self, claims=claims + self.claims) if claims else self


class Clause(Struct, frozen=True):
    """What a shape builds. A year or a companion that follows the shape extends `links`."""

    asked: Asked
    links: tuple[Link, ...] = ()
