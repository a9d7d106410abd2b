"""What a proposer is given, and what it gives."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from onefact.linking import Mention
from onefact.reader.logic.findings import Attempt
from onefact.reader.logic.forms import Node, Query
from onefact.reader.logic.problems import Message


class Reading(NamedTuple):
    """One way to understand a sentence."""

    query: Query
    words: Mapping[Node, str]
    """What each node of the query accounts for. A join's words stand under its first step."""
    mentions: Sequence[Mention]
    """Every name that is read, the subject's first."""
    unread: tuple[str, ...] = ()
    score: float | None = None
    """The chance that it is what was meant; None for the grammar's, which account for every word."""

    @property
    def subject(self) -> Mention:
        return self.mentions[0]


class Proposal(NamedTuple):
    readings: Sequence[Reading] = ()
    refusal: Message | None = None
    """Why the sentence is declined, if its words alone show that. A corrected name may still rescue it."""


class Addition(Enum):
    """What a rewording takes from the question besides the name."""

    DESCRIPTION = auto()
    KIND = auto()
    """The kind of answer that is asked for."""
    PLACE = auto()
    """That kind is one of place, so an answer of another will not do."""
    NAME = auto()
    YEAR = auto()


class Rewording(NamedTuple):
    """The reading of a plain question that is guessed to mean the same as the one asked."""

    reading: Reading
    read: frozenset[int]
    """The positions of the question's words that it has taken over."""
    adds: frozenset[Addition] = frozenset()


class Executed(NamedTuple):
    reading: Reading
    attempt: Attempt
