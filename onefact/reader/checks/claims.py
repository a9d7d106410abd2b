"""Confirms any claim about an item."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from onefact.model import ItemId
from onefact.reader.checks.descriptors import confirm_descriptor
from onefact.reader.checks.links import bears_out
from onefact.reader.checks.names import confirm_origin, confirm_other_name
from onefact.reader.checks.verdicts import Confirmed, Doubt, Verdict
from onefact.reader.checks.years import confirm_year
from onefact.reader.facts import Chain, Facts
from onefact.reader.parse import Claim, Descriptor, Link, Origin, OtherName


class Audit(NamedTuple):
    """The verdicts on several claims."""

    records: Chain = ()
    refuted: Claim | None = None
    unknown: Claim | None = None

    @property
    def doubted(self) -> Claim | None:
        return self.refuted or self.unknown


def audit(claims: Iterable[Claim], item: ItemId, facts: Facts) -> Audit:
    verdicts = [(claim, confirm(claim, item, facts)) for claim in claims]
    return Audit(
        tuple(
            record for _, verdict in verdicts if isinstance(verdict, Confirmed) for record in verdict.records
        ),
        next((claim for claim, verdict in verdicts if verdict is Doubt.REFUTED), None),
        next((claim for claim, verdict in verdicts if verdict is Doubt.UNKNOWN), None),
    )


def confirm(claim: Claim, item: ItemId, facts: Facts) -> Verdict:
    if isinstance(claim, Descriptor):
        return confirm_descriptor(claim.words, item, facts)
    if isinstance(claim, Origin):
        return confirm_origin(claim, item, facts)
    if isinstance(claim, OtherName):
        return _confirm_name(claim, item, facts)
    if isinstance(claim, Link):
        return _confirm_link(claim, item, facts)
    return confirm_year(claim, item, facts)


def _confirm_name(claim: OtherName, item: ItemId, facts: Facts) -> Verdict:
    audits = {one.item: audit(claim.claims, one.item, facts) for one in claim.mention.candidates}
    verdict = confirm_other_name(
        claim, [one for one, result in audits.items() if not result.doubted], item, facts
    )
    if not isinstance(verdict, Confirmed):
        return verdict
    tie = verdict.records[-1]
    about = next(
        (audits[end] for end in (tie.value, tie.subject) if isinstance(end, str) and end in audits), None
    )
    if claim.claims and (about is None or about.doubted):
        return Doubt.UNKNOWN
    return Confirmed(verdict.records + (about.records if about else ()))


def _confirm_link(link: Link, holder: ItemId, facts: Facts) -> Verdict:
    """Refuted when the named thing has such statements, and none of them leads to the holder."""
    doubt = Doubt.UNKNOWN
    possible = False
    for named, verdict in _ties(link, holder, facts):
        if verdict is Doubt.REFUTED:
            doubt = Doubt.REFUTED
            continue
        about = audit(link.thing.claims, named, facts) if named else Audit()
        if isinstance(verdict, Confirmed) and not about.doubted:
            return Confirmed(verdict.records + about.records)
        possible |= not about.refuted
    return Doubt.UNKNOWN if possible else doubt


def _ties(link: Link, holder: ItemId, facts: Facts) -> Iterator[tuple[ItemId | None, Verdict]]:
    named = [candidate.item for candidate in link.thing.mention.candidates]
    for sense in link.senses:
        is_value = link.holder_is_value(sense)
        for subject in named if is_value else [holder]:
            edge = facts.edge(subject, sense.relation.id)
            if not edge.complete:
                yield None, Doubt.UNKNOWN
            for statement in edge.statements:
                value = statement.value
                onward: Chain = ()
                other = subject if is_value else value
                if not is_value and value not in named and isinstance(value, str) and link.lifts(sense):
                    other, onward = next(
                        ((p, c) for p, c in facts.places(value).items() if p in named), (value, ())
                    )
                    if not onward:
                        yield None, Doubt.UNKNOWN
                if (value == holder if is_value else other in named) and isinstance(other, str):
                    verdict = bears_out(link, sense, statement, facts)
                    if isinstance(verdict, Confirmed):
                        verdict = Confirmed((statement, *onward, *verdict.records))
                    yield other, verdict
                else:
                    yield None, Doubt.REFUTED
