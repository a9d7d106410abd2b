"""Picks one outcome from those of a question's readings."""

from collections.abc import Sequence

from onefact.linking.prominence import MINOR_SITELINKS
from onefact.model import Quantity, Reason, Time
from onefact.reader.decision.referents import most_salient, referred_to
from onefact.reader.logic.findings import Attempt, Finding
from onefact.reader.logic.forms import Holds
from onefact.reader.logic.problems import Cause, Problem
from onefact.reader.logic.readings import Executed, Reading
from onefact.reader.logic.traversal import chain_length, is_one_fact
from onefact.sources.protocol import OBSCURE_SITELINKS

_PROGRESS = [
    Reason.UNREAD_WORDS,
    Reason.NOT_A_QUESTION,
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
_UNBORNE = (Reason.NO_FACT, Reason.NAMES_DISAGREE)


def decide(executed: Sequence[Executed]) -> Executed:
    """Settle first whom the words refer to, if they refer back, and then which reading stands."""
    by_referent: dict[tuple[object, ...], list[Executed]] = {}
    for one in executed:
        by_referent.setdefault(referred_to(one.reading), []).append(one)
    alone = by_referent.pop((), [])
    if not (by_referent and (chosen := most_salient(list(map(_agreed, by_referent.values()))))):
        return _agreed(alone or executed)
    # A surname may yet mean its best-known bearer, so it denies nothing that he bears out.
    is_denial = isinstance(finding := chosen.attempt.outcome, Finding) and finding.value is False
    return _agreed([chosen, *alone]) if is_denial else chosen


def _agreed(executed: Sequence[Executed]) -> Executed:
    """The reading that answers, if all that survive agree; otherwise the one that got furthest."""
    standing = [one for one in executed if not any(_outranks(other, one) for other in executed)] or executed
    # What fewer facts answer is not read as a longer chain or a list, so a wider policy changes no answer.
    answering = [one.reading for one in standing if isinstance(one.attempt.outcome, Finding)]
    if simplest := min(answering, key=_complexity, default=None):
        standing = [one for one in standing if _is_like(one.reading, simplest)]
    found = [(one, finding) for one in standing if isinstance(finding := one.attempt.outcome, Finding)]
    failed = [(one, problem) for one in standing if isinstance(problem := one.attempt.outcome, Problem)]
    if not found:
        return max(failed, key=lambda pair: _progress(pair[0].reading, pair[1]))[0]
    listed = {member.value for _, finding in found if finding.kind == "list" for member in finding.members}
    for one, problem in failed:
        agrees = problem.cause is Cause.SEVERAL and listed == set(problem.values)
        if problem.reason in (Reason.SEVERAL_ANSWERS, Reason.AMBIGUOUS_NAME) and not (
            problem.ruled_out or agrees
        ):
            return one
    values = tuple(dict.fromkeys(finding.value for _, finding in found))
    if len(values) > 1:
        if common := _common_list(found):
            return common
        reading = found[0][0].reading
        shown = tuple(value for value in values if isinstance(value, str | Time | Quantity))
        return Executed(reading, Attempt(None, Problem(Cause.READINGS_DIFFER, reading.query, values=shown)))
    return min(found, key=lambda pair: len(set(pair[1].records)))[0]


def _common_list(found: Sequence[tuple[Executed, Finding]]) -> Executed | None:
    """An open list that lies within all the others is true on every reading."""
    if any(finding.kind != "list" for _, finding in found):
        return None
    one, shortest = min(found, key=lambda pair: len(pair[1].members))
    members = {member.value for member in shortest.members}
    is_within = all(members <= {member.value for member in finding.members} for _, finding in found)
    return one if is_within and not shortest.closed else None


def _complexity(reading: Reading) -> int:
    return 0 if is_one_fact(reading.query) else 1 + chain_length(reading.query)


def _is_like(reading: Reading, simplest: Reading) -> bool:
    """Whether a reading competes with the simplest that answers."""
    is_same_query = is_one_fact(simplest.query) or type(reading.query) is type(simplest.query)
    return is_same_query and _complexity(reading) <= _complexity(simplest)


def _outranks(longer: Executed, shorter: Executed) -> bool:
    """Whether one reading's subject is a whole name that may be meant, and the other's only a part of it."""
    subject, outcome, part = longer.attempt.subject, longer.attempt.outcome, shorter.attempt.subject
    if not longer.reading.subject.covers(shorter.reading.subject):
        return _covers_other_name(longer.reading, shorter.reading)
    if subject is None:
        return False
    if isinstance(outcome, Finding):
        return True
    is_other = part is None or subject.item != part.item or isinstance(shorter.attempt.outcome, Problem)
    # Nearly any run of words names something minor, so only one that is set off as a name counts then.
    least = (
        OBSCURE_SITELINKS
        if longer.reading.subject.plain and longer.reading.subject.marked
        else MINOR_SITELINKS
    )
    return not outcome.ruled_out and subject.sitelinks > least and is_other


def _covers_other_name(longer: Reading, shorter: Reading) -> bool:
    """Whether a claim is read with a whole, well-known name on its other side, and with only a part of it."""
    wholes = [mention for mention in longer.mentions[1:] if mention.is_prominent and mention.plain]
    are_claims = isinstance(longer.query, Holds) and isinstance(shorter.query, Holds)
    is_parallel = are_claims and longer.subject is shorter.subject
    return is_parallel and any(whole.covers(part) for whole in wholes for part in shorter.mentions[1:])


def _progress(reading: Reading, problem: Problem) -> tuple[int, ...]:
    mention = reading.subject
    # Words that are neither known nor marked as a name are only a guess at one.
    is_guess = not mention.marked and not mention.candidates
    is_refused = problem.cause.name.startswith("POLICY") and not is_one_fact(reading.query)
    is_far_fetched = is_refused and not all(one.candidates for one in reading.mentions)
    # One word that nothing marks or bears out is seldom a second name: "born", "live".
    has_loose_word = any(not one.marked and one.end - one.start == 1 for one in reading.mentions[1:])
    is_strained = has_loose_word and problem.reason in _UNBORNE
    return (
        not is_far_fetched,
        not is_guess,
        mention.marked,
        mention.plain,
        _PROGRESS.index(Reason.NO_FACT if is_strained else problem.reason),
        not is_strained,
        mention.end - mention.start,
    )
