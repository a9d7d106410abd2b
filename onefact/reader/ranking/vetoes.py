"""Which declines stand, and which candidates must not answer, whatever the ranker would say."""

from onefact.model import Decline, Reason
from onefact.reader.english.loose import Account
from onefact.reader.english.loose.names import overlap, span
from onefact.reader.executor import Facts
from onefact.reader.pipeline import Trace
from onefact.reader.problems import Cause, Problem
from onefact.reader.ranking.candidates import Found
from onefact.reader.ranking.evidence import Evidence
from onefact.text import name_key

# Both lists name what may be ranked, so that a new reason or cause is a veto until it is added here.
_RANKED_REASONS = frozenset(
    {
        Reason.UNREAD_WORDS,
        Reason.QUALIFIER,
        Reason.NO_RELATION,
        Reason.UNLINKED_NAME,
        Reason.NO_FACT,
        Reason.NAMES_DISAGREE,
        Reason.YEAR,
        Reason.WRONG_TYPE,
    }
)
_UNSETTLED = frozenset(
    {
        Cause.UNLINKED,
        Cause.UNCONFIRMED,
        Cause.UNTIED,
        Cause.YEAR_UNCONFIRMED,
        Cause.NOT_IN_YEAR,
        Cause.WRONG_TYPE,
    }
)


def may_be_ranked(trace: Trace) -> bool:
    return isinstance(trace.result, Decline) and trace.result.reason in _RANKED_REASONS


def veto(trace: Trace, found: Found, evidence: Evidence, account: Account, facts: Facts) -> str | None:
    """Why the candidate must not answer, if it must not."""
    if evidence.refuted:
        return f"refuted {evidence.refuted}"
    if _is_anothers_role(found, account, facts):
        return "refuted role"
    if _is_settled(trace, found):
        return "settled"
    if found.step.values == "many" and not _is_singled_out(found, evidence):
        return "one of many"
    return "named" if _is_named(trace, found, facts) else account.fault


def _is_anothers_role(found: Found, account: Account, facts: Facts) -> bool:
    """Whether an unread phrase says that the subject is the value's capital, say, and another is."""
    if not isinstance(found.value, str) or account.guess.sketch.past:
        return False
    relations = {sense.relation.id: sense.relation for p in account.other_relations for sense in p.senses}
    roles = [
        key for key, relation in relations.items() if relation.values == "one" and relation.time != "fixed"
    ]
    holders = {statement.value for statement in facts.statements(found.value, roles)}
    return bool(holders) and found.subject.item not in holders


def _is_settled(trace: Trace, found: Found) -> bool:
    """Whether the grammar read every word with this name as the subject, and the facts gave no answer."""
    guess = found.proposal.guess
    # That another relation has no statement says nothing against one that the question spells out.
    unsettled = _UNSETTLED | {Cause.NO_STATEMENT} if guess.phrase or found.partners else _UNSETTLED
    return any(
        span(reading.subject) == span(guess.name)
        and not (
            isinstance(attempt.outcome, Problem)
            and attempt.outcome.cause in (unsettled if reading.is_one_fact else _UNSETTLED)
        )
        for reading, attempt in trace.executed
    )


def _is_singled_out(found: Found, evidence: Evidence) -> bool:
    """A year tells one of an actor's films from the others, but not one of a film's actors."""
    return bool(found.partners) or (not found.step.forward and evidence.confirmed["Year"] > 0)


def _is_named(trace: Trace, found: Found, facts: Facts) -> bool:
    """Whether the question names the value, and so cannot be asking for it. A pen name does not count."""
    if not isinstance(value := found.value, str):
        return False
    name, label = span(found.proposal.guess.name), set(name_key(facts.label(value) or "").split())
    others = (m for m in trace.mentions if m.candidates and not overlap(span(m), name))
    naming = [mention.span.key.split() for mention in others if mention.candidates[0].item == value]
    return any("person" not in facts.categories(value) or not label.isdisjoint(words) for words in naming)
