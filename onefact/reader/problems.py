"""Why a form has no answer, as data. `english/messages.toml` has a sentence for each cause."""

from enum import Enum
from typing import NamedTuple

from onefact.model import Reason, Value
from onefact.reader.forms import Node


class Cause(Enum):
    """Each is reported under one of the public reasons."""

    UNLINKED = 1, Reason.UNLINKED_NAME
    MAY_BE_OTHER_PLACE = 5, Reason.UNLINKED_NAME
    SURNAME = 6, Reason.AMBIGUOUS_NAME
    NAMESAKES = 2, Reason.AMBIGUOUS_NAME
    CHANCE = 3, Reason.AMBIGUOUS_NAME
    READINGS_DIFFER = 4, Reason.AMBIGUOUS_NAME
    NO_STATEMENT = 10, Reason.NO_FACT
    NOT_TODAY = 11, Reason.NO_FACT
    MAY_HAVE_CHANGED = 12, Reason.NO_FACT
    UNNAMED_VALUE = 13, Reason.NO_FACT
    REPEATS_NAME = 14, Reason.NO_FACT
    CONTINENT_UNSURE = 15, Reason.NO_FACT
    ENDED = 16, Reason.NO_FACT
    NOT_IN_YEAR = 20, Reason.YEAR
    YEAR_UNCONFIRMED = 21, Reason.YEAR
    ONLY_IN_PART = 30, Reason.QUALIFIER
    FORMER_UNDATED = 31, Reason.QUALIFIER
    UNCONFIRMED = 40, Reason.UNREAD_WORDS
    ONLY_DESCRIBED = 41, Reason.UNREAD_WORDS
    UNTIED = 50, Reason.NAMES_DISAGREE
    ELSEWHERE = 51, Reason.NAMES_DISAGREE
    UNTIED_TO_ANSWER = 52, Reason.NAMES_DISAGREE
    WRONG_TYPE = 60, Reason.WRONG_TYPE
    NO_DEMONYM = 61, Reason.WRONG_TYPE
    SEVERAL = 70, Reason.SEVERAL_ANSWERS
    HOLDS_COUNTRIES = 71, Reason.SEVERAL_ANSWERS
    SPANS_COUNTRIES = 72, Reason.SEVERAL_ANSWERS
    ONE_OF_MANY = 73, Reason.SEVERAL_ANSWERS
    POLICY_YEAR = 80, Reason.YEAR
    POLICY_QUALIFIER = 81, Reason.QUALIFIER
    POLICY_RELATION = 82, Reason.NO_RELATION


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
