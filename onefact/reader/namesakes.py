"""Chooses among the items that bear a name. Prominence may choose here, and never among values."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from onefact.model import Reason
from onefact.reader import candidates
from onefact.reader.chance import may_be_chance
from onefact.reader.facts import Facts
from onefact.reader.following import follow
from onefact.reader.parse import Link, OtherName, Parse
from onefact.reader.policy import Policy
from onefact.reader.readings import Finding, Reading, Stop
from onefact.reader.stops import lacking
from onefact.sources import Candidate, NameKind
from onefact.sources.protocol import OBSCURE_SITELINKS

MARGIN = 2
"""How many times the next namesake's sitelinks the chosen one must have."""
_MARGIN_OVER_OWN_NAME = 5
_MAX_NAMED = 3


def readings_of(parse: Parse, facts: Facts, policy: Policy) -> list[Reading]:
    """One reading for each namesake of the subject; none if not one of them has the fact."""
    link, namesakes = parse.link, parse.link.thing.mention.candidates
    ways = [
        (sense.relation.id, not link.holder_is_value(sense)) for sense in candidates.senses_for(parse, facts)
    ]
    having = [one for one in namesakes if facts.has_any(one.item, ways)]
    if not having:
        return []
    # One that lacks the fact, and is too obscure to rival any that has it, is not worth its claims' facts.
    return [
        Reading(
            parse, one, facts.settled((id(parse), one.item), partial(follow, parse, one.item, facts, policy))
        )
        if one in having or policy.exact or _is_close(one, having[-1])
        else Reading(parse, one, lacking(parse, one.item, facts))
        for one in namesakes
    ]


def choose(
    parse: Parse, readings: Sequence[Reading], facts: Facts, policy: Policy, *, crowded: bool
) -> Reading:
    mention = parse.link.thing.mention
    name = mention.span.text
    if not mention.candidates:
        return Reading(parse, None, Stop(Reason.UNLINKED_NAME, f'"{name}" is not a known name.'))
    if not readings:
        stop = Stop(Reason.NO_FACT, f'No statement gives "{parse.link.text}" for "{name}".')
        return Reading(parse, mention.candidates[0], stop)
    running = [r for r in readings if isinstance(r.outcome, Finding) or not r.outcome.ruled_out]
    if not running:
        return readings[0]
    contenders = _agreeing(parse, running) or running
    first = contenders[0]
    close = [r for r in contenders if policy.exact or _is_close(r.subject, first.subject)]
    unseen = not mention.complete and (policy.exact or _is_close(mention.candidates[-1], first.subject))
    outcomes = {r.outcome.value if isinstance(r.outcome, Finding) else None for r in close}
    if len(outcomes) > 1 or (unseen and isinstance(first.outcome, Finding) and contenders is running):
        choices = "; ".join(_describe(r.subject, facts) for r in close[:_MAX_NAMED] if r.subject)
        return replace(
            first, outcome=Stop(Reason.AMBIGUOUS_NAME, f'"{name}" may be any of several things: {choices}.')
        )
    if crowded and isinstance(first.outcome, Finding) and may_be_chance(first, first.outcome, facts):
        detail = f'"{name}" is too weak a match: in a source this large, it may be chance.'
        return replace(first, outcome=Stop(Reason.AMBIGUOUS_NAME, detail, ruled_out=True))
    return replace(first, rivals=tuple(r.subject for r in running if r is not first and r.subject))


def _agreeing(parse: Parse, running: Sequence[Reading]) -> list[Reading]:
    """Those that a second name bears out. Two names do not meet in one fact by chance."""
    if not any(
        isinstance(claim, Link | OtherName) for claim in (*parse.link.thing.claims, *parse.asked.claims)
    ):
        return []
    return [
        r for r in running if isinstance(r.outcome, Finding) or r.outcome.reason is Reason.SEVERAL_ANSWERS
    ]


def _is_close(one: Candidate | None, first: Candidate | None) -> bool:
    if one is None or first is None:
        return False
    # Sitelinks show how well a thing is known by its own name, more than by an alias.
    by_alias = (one.kind is NameKind.ALIAS, first.kind is NameKind.ALIAS)
    margin = {(True, False): 1, (False, True): _MARGIN_OVER_OWN_NAME}.get(by_alias, MARGIN)
    if margin > MARGIN and one.sitelinks <= OBSCURE_SITELINKS:
        margin = MARGIN
    return one.sitelinks * margin > first.sitelinks or one.sitelinks == first.sitelinks


def _describe(candidate: Candidate, facts: Facts) -> str:
    item = facts.item(candidate.item)
    description = f", {item.description}" if item and item.description else ""
    return f"{facts.label(candidate.item) or candidate.item} ({candidate.item}{description})"
