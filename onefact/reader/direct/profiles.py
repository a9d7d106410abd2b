"""Describes one item: its label, its description and its main statements."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import groupby

from onefact.linking import Mention, is_close
from onefact.model import Blank, Decline, Profile, PropertyId, Quantity, Statement
from onefact.reader.decision.results import decline
from onefact.reader.direct.arguments import unusable
from onefact.reader.direct.subjects import mention_of, term_of
from onefact.reader.executor import Facts
from onefact.reader.logic.findings import Attempt
from onefact.reader.logic.forms import Describe, Sort
from onefact.reader.logic.problems import Cause, Problem
from onefact.reader.logic.readings import Executed, Reading
from onefact.reader.pipeline import Pipeline
from onefact.sources.protocol import INSTANCE_OF, SUBCLASS_OF

MAX_PROPERTIES, MAX_VALUES = 40, 5
_MAX_RIVALS = 10


def describe(pipeline: Pipeline, subject: str) -> Profile | Decline:
    if refused := unusable(subject):
        return decline(subject, refused, pipeline.source.info)
    mention, facts = mention_of(pipeline, subject), pipeline.new_facts()
    if problem := _unclear(mention, exact=pipeline.policy.exact):
        return _declined(pipeline, subject, mention, problem)
    chosen, *passed_over = mention.candidates
    reply = pipeline.source.statements_of({chosen.item}).get(chosen.item)
    stated = _by_property(reply.statements if reply else (), pipeline.allowlist.relations, facts)
    main = [one for group in list(stated.values())[:MAX_PROPERTIES] for one in group[:MAX_VALUES]]
    labels = pipeline.source.properties(stated.keys())
    results = replace(pipeline.results(facts), properties=labels)

    def profile() -> Profile:
        item = results.rival(chosen.item, chosen.sitelinks)
        shown = dict.fromkeys(one for one in main if _has_label(one, facts))
        more = [key for key, group in stated.items() if not all(one in shown for one in group)]
        return Profile(
            subject=subject,
            id=item.id,
            label=item.label,
            description=item.description,
            sitelinks=item.sitelinks,
            url=results.source.pages + item.id,
            records=tuple(map(results.record, shown)),
            more=tuple(labels[key].label if key in labels else key for key in more),
            rivals=tuple(results.rival(one.item, one.sitelinks) for one in passed_over[:_MAX_RIVALS]),
            corrections=tuple(filter(None, [mention.correction])),
            source=results.source.kind,
        )

    return pipeline.settle([profile], facts)[0]


def _unclear(mention: Mention, *, exact: bool) -> Problem | None:
    """With no relation to tell namesakes apart, only prominence can."""
    if not mention.candidates:
        return Problem(Cause.UNLINKED, term_of(mention))
    first, *others = mention.candidates
    close = [one.item for one in others if exact or is_close(one, first)]
    return Problem(Cause.NAMESAKES, term_of(mention), values=(first.item, *close)) if close else None


def _declined(pipeline: Pipeline, subject: str, mention: Mention, why: Problem) -> Decline:
    query, words = Describe(term_of(mention), Sort.ANYTHING), {why.node: mention.span.text}
    executed, facts = Executed(Reading(query, words, [mention]), Attempt(None, why)), pipeline.new_facts()
    tasks = [lambda: pipeline.results(facts).of(subject, executed)]
    (result,) = pipeline.settle(tasks, facts)
    assert isinstance(result, Decline)
    return result


def _by_property(
    statements: Sequence[Statement], allowed: Collection[PropertyId], facts: Facts
) -> dict[PropertyId, list[Statement]]:
    """The best-ranked values, current ones first; and the classes first, then the allowlist's properties."""
    best = (one for one in statements if not one.outranked and not isinstance(one.value, Blank))
    groups = {key: sorted(group, key=facts.is_over) for key, group in groupby(best, lambda one: one.property)}
    order = sorted(groups, key=lambda key: (key not in (INSTANCE_OF, SUBCLASS_OF), key not in allowed))
    return {key: groups[key] for key in order}


def _has_label(statement: Statement, facts: Facts) -> bool:
    named = statement.value.unit if isinstance(statement.value, Quantity) else statement.value
    return not isinstance(named, str) or facts.label(named) is not None
