"""What a proposer is given, and what it gives."""

from collections.abc import Mapping, Sequence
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


class Executed(NamedTuple):
    reading: Reading
    attempt: Attempt
