"""From the chosen reading of each parse to one result."""

from collections.abc import Sequence
from dataclasses import replace

from onefact.model import Answer, Reason, Rival
from onefact.reader.facts import Facts
from onefact.reader.readings import Finding, Reading, Stop
from onefact.reader.wording import listed, record_of, value_text
from onefact.sources.protocol import OBSCURE_SITELINKS

_MAX_RIVALS = 10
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


def decide(readings: Sequence[Reading], facts: Facts) -> Reading:
    """The reading that answers, if all that survive agree; otherwise the one that got furthest."""
    standing = [r for r in readings if not any(_outranks(other, r) for other in readings)]
    found = [(r, r.outcome) for r in standing if isinstance(r.outcome, Finding)]
    stops = [(r, r.outcome) for r in standing if isinstance(r.outcome, Stop)]
    if not found:
        return max(stops, key=lambda pair: _progress(pair[0], pair[1]))[0]
    for reading, stop in stops:
        if stop.reason in (Reason.SEVERAL_ANSWERS, Reason.AMBIGUOUS_NAME) and not stop.ruled_out:
            return reading
    values = list(dict.fromkeys(finding.value for _, finding in found))
    if len(values) > 1:
        detail = f"The question can be read in ways that give different answers: {listed(values, facts)}."
        return replace(found[0][0], outcome=Stop(Reason.AMBIGUOUS_NAME, detail))
    return min(found, key=lambda pair: len(pair[1].records))[0]


def _outranks(longer: Reading, shorter: Reading) -> bool:
    """A part of a name must not answer for the whole, if the whole may be what is meant."""
    whole, part = longer.parse.link.thing.mention, shorter.parse.link.thing.mention
    if not whole.covers(part) or longer.subject is None:
        return False
    if isinstance(longer.outcome, Finding):
        return True
    return (
        not longer.outcome.ruled_out
        and longer.subject.sitelinks > OBSCURE_SITELINKS
        and longer.item != shorter.item
    )


def _progress(reading: Reading, stop: Stop) -> tuple[bool, bool, int, int]:
    mention = reading.parse.link.thing.mention
    # Words that are neither known nor marked as a name are only a guess at one.
    is_guess = not mention.marked and not mention.candidates
    return not is_guess, mention.marked, _PROGRESS.index(stop.reason), mention.end - mention.start


def answer_of(question: str, reading: Reading, finding: Finding, facts: Facts, source: str) -> Answer:
    value = finding.value
    rivals = [(rival, facts.item(rival.item)) for rival in reading.rivals[:_MAX_RIVALS]]
    return Answer(
        question=question,
        answer=finding.text or value_text(value, facts),
        answer_id=value if isinstance(value, str) else None,
        records=tuple(record_of(statement, facts) for statement in finding.records),
        source=source,
        rivals=tuple(
            Rival(
                id=rival.item,
                label=item.label if item else None,
                description=item.description if item else None,
                sitelinks=rival.sitelinks,
            )
            for rival, item in rivals
        ),
        corrections=tuple(filter(None, (mention.correction for mention in reading.parse.mentions()))),
    )
