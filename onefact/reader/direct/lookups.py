"""Builds the form for a subject and a chain of properties, and runs it as a question's would be."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from onefact.allowlists import Relation
from onefact.model import Answer, Correction, Decline, Property
from onefact.reader.decision.results import decline
from onefact.reader.direct.arguments import id_in, refusal, unusable
from onefact.reader.direct.properties import properties_named
from onefact.reader.direct.subjects import mention_of, term_of
from onefact.reader.executor.resolution import Resolver
from onefact.reader.logic.forms import All, Join, Named, Node, One, Step, Term
from onefact.reader.logic.problems import Cause, Problem
from onefact.reader.logic.readings import Executed, Reading
from onefact.reader.pipeline import Pipeline
from onefact.text import name_key

MAX_STEPS = 8
_LISTED_INSTEAD = (Cause.SEVERAL, Cause.ONE_OF_MANY, Cause.ONLY_IN_PART, Cause.REPEATS_NAME)


def lookup(pipeline: Pipeline, subject: str, names: Sequence[str]) -> Answer | Decline:
    refused, info = unusable(subject, *names), pipeline.source.info
    question = " / ".join([subject, *names])
    if refused or len(names) > MAX_STEPS:
        return decline(question, refused or refusal("too_many_steps", limit=MAX_STEPS), info)
    properties = properties_named(pipeline, question, names)
    if isinstance(properties, Decline):
        return properties
    mention = mention_of(pipeline, subject)
    named = term_of(mention)
    steps = [_step(pipeline.allowlist.relations.get(one.id) or Relation(id=one.id)) for one in properties]
    words: dict[Node, str] = {step: one.label for step, one in zip(steps, properties, strict=True)}
    words[named] = mention.span.text
    one, listed = _queries(named, steps)
    unlabelled = {step: key for step, (key, label, _) in zip(steps, properties, strict=True) if key == label}

    facts = pipeline.new_facts()
    results = replace(pipeline.results(facts), properties={each.id: each for each in properties})
    resolver = Resolver(facts, pipeline.full_policy, info)

    def answer() -> Answer | Decline | None:
        misses, attempt = facts.misses, resolver.resolve(one)
        is_list = isinstance(attempt.outcome, Problem) and attempt.outcome.cause in _LISTED_INSTEAD
        if is_list:
            attempt = resolver.resolve(listed)
        if misses != facts.misses:
            return None
        match attempt.outcome:
            case Problem(Cause.NO_STATEMENT, Join([step])) if step in unlabelled:
                return decline(question, refusal("unknown_property", words=unlabelled[step]), info)
            case Problem(Cause.CHANCE) as weak:
                # The caller may well mean the obscure item, and can say so by its id.
                attempt = attempt._replace(outcome=weak._replace(values=tuple(named.items)))
        return results.of(question, Executed(Reading(listed if is_list else one, words, [mention]), attempt))

    (result,) = pipeline.settle([answer], facts)
    if isinstance(result, Answer) and (aliases := _aliases(names, properties)):
        return replace(result, corrections=result.corrections + aliases)
    return result


def _queries(subject: Named, steps: Sequence[Step]) -> tuple[One, All]:
    """The chain's only value, and all of its values. It has no tense."""
    owner: Term = subject
    for step in steps[:-1]:
        owner = Join((step,), owner, past=None)
    last = partial(Join, (steps[-1],), owner, past=None)
    return One(last()), All(last(accepts_parts=True))


def _step(relation: Relation) -> Step:
    """The subject's own statements, with what the allowlist knows of the property, if anything."""
    return Step(
        property=relation.id,
        forward=True,
        answer=relation.answer,
        # A look-up does not claim that an undated club or owner is today's, so it need not doubt one.
        time="changes" if relation.time == "fleeting" else relation.time,
        owners=relation.subjects,
        values=relation.values,
        subject_values=relation.values,
        earliest=relation.earliest,
        reflexive=True,
    )


def _aliases(names: Sequence[str], properties: Sequence[Property]) -> tuple[Correction, ...]:
    """An alias may say more than its property does: "son" gives daughters too."""
    return tuple(
        Correction(typed=name, read_as=one.label)
        for name, one in zip(names, properties, strict=True)
        if not id_in(name, "P") and name_key(name) != name_key(one.label)
    )
