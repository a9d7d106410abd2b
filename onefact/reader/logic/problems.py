"""Why a form has no answer, as data. `decision/messages.toml` has a sentence for each cause."""

from enum import Enum, auto
from typing import NamedTuple

from onefact.model import Reason, Value
from onefact.reader.logic.forms import Node


class Cause(Enum):
    """Each is reported under one of the public reasons."""

    SURNAME = auto(), Reason.AMBIGUOUS_NAME
    NAMESAKES = auto(), Reason.AMBIGUOUS_NAME
    CHANCE = auto(), Reason.AMBIGUOUS_NAME
    READINGS_DIFFER = auto(), Reason.AMBIGUOUS_NAME
    UNSETTLED_REFERENT = auto(), Reason.NO_ENTITY
    UNTIED = auto(), Reason.NAMES_DISAGREE
    ELSEWHERE = auto(), Reason.NAMES_DISAGREE
    UNTIED_TO_ANSWER = auto(), Reason.NAMES_DISAGREE
    NO_STATEMENT = auto(), Reason.NO_FACT
    NOT_TODAY = auto(), Reason.NO_FACT
    MAY_HAVE_CHANGED = auto(), Reason.NO_FACT
    UNNAMED_VALUE = auto(), Reason.NO_FACT
    REPEATS_NAME = auto(), Reason.NO_FACT
    CONTINENT_UNSURE = auto(), Reason.NO_FACT
    ENDED = auto(), Reason.NO_FACT
    NOT_CLOSED = auto(), Reason.NO_FACT
    OTHER_NUMBER = auto(), Reason.NO_FACT
    NOT_ADJACENT = auto(), Reason.NO_FACT
    TOO_CLOSE = auto(), Reason.NO_FACT
    EITHER_AGE = auto(), Reason.SEVERAL_ANSWERS
    IMPRECISE = auto(), Reason.NO_FACT
    NOT_THEN = auto(), Reason.NO_FACT
    UNDECIDED = auto(), Reason.NO_FACT
    NO_DESCRIPTION = auto(), Reason.NO_FACT
    ONLY_IN_PART = auto(), Reason.QUALIFIER
    FORMER_UNDATED = auto(), Reason.QUALIFIER
    SEVERAL = auto(), Reason.SEVERAL_ANSWERS
    UNSEEN = auto(), Reason.SEVERAL_ANSWERS
    HOLDS_COUNTRIES = auto(), Reason.SEVERAL_ANSWERS
    SPANS_COUNTRIES = auto(), Reason.SEVERAL_ANSWERS
    ONE_OF_MANY = auto(), Reason.SEVERAL_ANSWERS
    SHARED = auto(), Reason.SEVERAL_ANSWERS
    UNLINKED = auto(), Reason.UNLINKED_NAME
    MAY_BE_OTHER_PLACE = auto(), Reason.UNLINKED_NAME
    UNCONFIRMED = auto(), Reason.UNREAD_WORDS
    ONLY_DESCRIBED = auto(), Reason.UNREAD_WORDS
    WRONG_TYPE = auto(), Reason.WRONG_TYPE
    ONLY_COUNTRY = auto(), Reason.WRONG_TYPE
    NO_DEMONYM = auto(), Reason.WRONG_TYPE
    NOT_A_THING = auto(), Reason.WRONG_TYPE
    NOT_COMPARABLE = auto(), Reason.WRONG_TYPE
    OTHER_UNIT = auto(), Reason.WRONG_TYPE
    NOT_IN_YEAR = auto(), Reason.YEAR
    YEAR_UNCONFIRMED = auto(), Reason.YEAR
    POLICY_YEAR = auto(), Reason.YEAR
    POLICY_QUALIFIER = auto(), Reason.QUALIFIER
    POLICY_RELATION = auto(), Reason.NO_RELATION
    POLICY_LIST = auto(), Reason.SEVERAL_ANSWERS
    POLICY_ORDER = auto(), Reason.QUALIFIER
    POLICY_YES_NO = auto(), Reason.NOT_A_QUESTION
    POLICY_BACKGROUND = auto(), Reason.UNREAD_WORDS
    POLICY_FULL = auto(), Reason.UNREAD_WORDS


class Problem(NamedTuple):
    cause: Cause
    node: Node
    """The part of the form that failed."""
    about: Value | None = None
    """The value of which it failed."""
    values: tuple[Value, ...] = ()
    """The values that were found instead, or that compete."""
    ruled_out: bool = False
    """The facts show that this namesake is not the one meant, so it is no rival to the others."""

    @property
    def reason(self) -> Reason:
        return self.cause.value[1]


class Message(NamedTuple):
    """The reason for a decline, and its sentence."""

    reason: Reason
    detail: str
