"""The parts of a parsed question. Each keeps its words; `meaning` turns them into a logical form."""

from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from onefact.linking import Mention
from onefact.linking.words import PREPOSITIONS
from onefact.reader.english.vocabulary import is_plural
from onefact.reader.logic.forms import Const, Dated, From, Sort
from onefact.reader.logic.kinds import SYNONYMS
from onefact.relations import Sense, is_past


class Descriptor(Struct, frozen=True):
    """A class, occupation, genre or sex: "horror film", "actress"."""

    text: str
    words: tuple[str, ...]

    @property
    def is_plural(self) -> bool:
        """Whether the last word is plural, unless it ends a kind's own name, as in "group of islands"."""
        is_own_name = any(" ".join(self.words[start:]) in SYNONYMS for start in range(len(self.words) - 1))
        return is_plural(self.words[-1]) and not is_own_name


class Origin(Struct, frozen=True):
    """A demonym: "French", "South American"."""

    text: str
    test: From


class Year(Struct, frozen=True):
    """A year, decade or century."""

    text: str
    test: Dated
    link: "Link | None" = None
    """The same words as a claim would have them, if they hold a verb: "born in 1950"."""


class Thing(Struct, frozen=True):
    """A name, and what the question says of its bearer."""

    mention: Mention
    claims: "Claims" = ()
    via: "Asked | None" = None
    """How the thing is reached from the name, if it is not the name's own bearer: "the director of Jaws"."""
    literal: Const | None = None

    def given(self, claims: "Claims") -> "Thing":
        return replace(self, claims=self.claims + claims) if claims else self

    @property
    def depth(self) -> int:
        """How many facts lie between the name and the thing."""
        return self.via.link.thing.depth + 1 if self.via and self.via.link else 0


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
    past: bool | None = False
    year: Year | None = None
    within: bool = False
    """The question asks what the value lies in: "In which city is the grave of X?" """

    @property
    def is_passive(self) -> bool:
        return is_past(self.words[0]) and self.words[-1] in PREPOSITIONS

    @property
    def is_site(self) -> bool:
        """Whether a place around the value would do too, as for a birthplace but not for a capital."""
        return all("place" not in sense.relation.subjects for sense in self.senses)

    def holder_is_value(self, sense: Sense) -> bool:
        return sense.left_is_subject != self.holder_is_left


Claim: TypeAlias = Descriptor | Origin | OtherName | Year | Link
Claims: TypeAlias = tuple[Claim, ...]


class Many(Struct, frozen=True):
    """The question asks for several values, or for their number."""

    counted: bool = False
    expected: int | None = None
    must_be_closed: bool = False
    is_every: bool = False
    """It says so even before a singular noun: "every country"."""


class Neighbour(Struct, frozen=True):
    """The value that the answer came just before or after."""

    thing: Thing
    later: bool


class Asked(Struct, frozen=True):
    """The answer, as the question describes it."""

    sort: Sort = Sort.ANYTHING
    claims: Claims = ()
    noun: Descriptor | None = None
    """The T of "which T"."""
    besides: tuple[Thing, ...] = ()
    """Values that the question gives, to ask for the one that remains."""
    many: Many | None = None
    neighbour: Neighbour | None = None
    unit: str | None = None
    link: Link | None = None
    """The claim from which the values are found, once `focused` has chosen it."""

    def given(self, *claims: Claim) -> "Asked":
        return replace(self, claims=claims + self.claims) if claims else self


class Clause(Struct, frozen=True):
    """What a shape builds. A year or a companion that follows the shape extends `links`."""

    asked: Asked
    links: tuple[Link, ...] = ()


class Assertion(Struct, frozen=True):
    """What a statement or a yes/no question says of its subject."""

    subject: Thing
    claims: Claims
    negated: bool = False
    past: bool | None = None


class Duration(Struct, frozen=True):
    """The years from one date to another, to a year, or else to today."""

    start: Asked
    end: Asked | None = None
    year: int | None = None
    same_subject: bool = False


class Comparison(Struct, frozen=True):
    among: tuple[Asked | Duration, ...]
    greatest: bool
    polar: bool = False


class Superlative(Struct, frozen=True):
    """The one of a list that has the most or the least of something."""

    among: Asked
    by: Link
    """The measure, as it would be asked of the list's owner."""
    greatest: bool
    is_in_turn: bool
    """It is the first or the last, so the dates of the list's own statements may settle it."""


class Definition(Struct, frozen=True):
    """Who or what a named thing is."""

    thing: Thing
    sort: Sort


Tree: TypeAlias = Asked | Assertion | Duration | Comparison | Superlative | Definition
