"""Picks one outcome from those of a question's readings."""

from collections.abc import Sequence
from typing import NamedTuple

from onefact.model import Reason
from onefact.reader.english import Reading
from onefact.reader.executor import Finding
from onefact.reader.namesakes import Attempt
from onefact.reader.problems import Cause, Problem
from onefact.sources.protocol import OBSCURE_SITELINKS

_PROGRESS = [
    Reason.UNREAD_WORDS,
    Reason.UNLINKED_NAME,
    Reason.NO_FACT,
    Reason.NAMES_DISAGREE,
    Reason.WRONG_TYPE,
    Reason.NO_RELATION,
    Reason.AMBIGUOUS_NAME,
    Reason.SEVERAL_ANSWERS,
    Reason.QUALIFIER,
    Reason.YEAR,
]
"""The reasons, from that of a reading which failed early to that of one which nearly answered."""


class Executed(NamedTuple):
    reading: Reading
    attempt: Attempt


def decide(executed: Sequence[Executed]) -> Executed:
    """The reading that answers, if all that survive agree; otherwise the one that got furthest."""
    standing = [one for one in executed if not any(_outranks(other, one) for other in executed)]
    found = [(one, finding) for one in standing if isinstance(finding := one.attempt.outcome, Finding)]
    failed = [(one, problem) for one in standing if isinstance(problem := one.attempt.outcome, Problem)]
    if not found:
        return max(failed, key=lambda pair: _progress(pair[0].reading, pair[1]))[0]
    for one, problem in failed:
        if problem.reason in (Reason.SEVERAL_ANSWERS, Reason.AMBIGUOUS_NAME) and not problem.ruled_out:
            return one
    values = tuple(dict.fromkeys(finding.value for _, finding in found))
    if len(values) > 1:
        reading = found[0][0].reading
        return Executed(reading, Attempt(None, Problem(Cause.READINGS_DIFFER, reading.query, values=values)))
    return min(found, key=lambda pair: len(set(pair[1].records)))[0]


def _outranks(longer: Executed, shorter: Executed) -> bool:
    """Whether one reading's subject is a whole name that may be meant, and the other's only a part of it."""
    subject, outcome, part = longer.attempt.subject, longer.attempt.outcome, shorter.attempt.subject
    if subject is None or not longer.reading.subject.covers(shorter.reading.subject):
        return False
    if isinstance(outcome, Finding):
        return True
    is_other = part is None or subject.item != part.item
    return not outcome.ruled_out and subject.sitelinks > OBSCURE_SITELINKS and is_other


def _progress(reading: Reading, problem: Problem) -> tuple[bool, bool, int, int]:
    mention = reading.subject
    # Words that are neither known nor marked as a name are only a guess at one.
    is_guess = not mention.marked and not mention.candidates
    return not is_guess, mention.marked, _PROGRESS.index(problem.reason), mention.end - mention.start
