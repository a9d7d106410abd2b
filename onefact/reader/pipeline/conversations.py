"""Reads questions alone, and again in the light of their history if they do not stand alone."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from onefact.linking import Sentence, read_sentence
from onefact.linking.prominence import MINOR_SITELINKS
from onefact.model import Answer, Decline, Reason
from onefact.reader.decision.explanation import Trace
from onefact.reader.discourse import references, turns
from onefact.reader.english import gates
from onefact.reader.english.background import Parted, parted
from onefact.reader.english.follow_ups import without_correction
from onefact.reader.executor.traits import likely_bearers
from onefact.reader.logic.context import Context, Referent
from onefact.reader.logic.forms import Join
from onefact.reader.logic.kinds import WORKS
from onefact.reader.logic.policy import Policy
from onefact.reader.logic.problems import Cause
from onefact.reader.logic.traversal import nodes
from onefact.reader.pipeline.stages import Pipeline, Turn
from onefact.support.errors import InputError

MAX_HISTORY = 20
_PARTING = re.compile(r"[.,!?;:…—–]| - |\b(?:but|me|know|wondering)\b")


class Utterance(NamedTuple):
    text: str
    history: Sequence[str] = ()
    """Oldest first."""


def ask(pipeline: Pipeline, questions: Sequence[Utterance], policy: Policy) -> list[Trace]:
    """The grammar reads first, so that no guess takes the place of an answer that it can give."""
    traces = _with_background(pipeline, questions, policy._replace(proposers=policy.proposers[:1]))
    if policy.proposers[1:]:
        declined = [at for at, trace in enumerate(traces) if not trace.result]
        again = _with_background(pipeline, [questions[at] for at in declined], policy)
        for at, trace in zip(declined, again, strict=True):
            traces[at] = trace if trace.result else traces[at]
    return traces


def _with_background(pipeline: Pipeline, questions: Sequence[Utterance], policy: Policy) -> list[Trace]:
    """A declined question is read again without what was said around it, which becomes its history."""
    traces = _ask(pipeline, questions, policy)
    if Cause.POLICY_BACKGROUND in policy.bars:
        return traces
    declined = (at for at, trace in enumerate(traces) if _may_have_background(trace))
    parts = {at: found for at in declined if (found := parted(questions[at].text))}
    again = [Utterance(one.question, [*questions[at].history, *one.before]) for at, one in parts.items()]
    for (at, part), trace in zip(parts.items(), _ask(pipeline, again, policy) if again else (), strict=True):
        if _stands_without(part, trace):
            traces[at] = trace._replace(result=replace(trace.result, question=questions[at].text))
    return traces


def _may_have_background(trace: Trace) -> bool:
    is_short = isinstance(trace.result, Decline) and trace.result.reason is not Reason.TOO_LONG
    return is_short and _PARTING.search(trace.result.question.rstrip("?.! ")) is not None


def _stands_without(part: Parted, trace: Trace) -> bool:
    """What was said first may have meant a namesake, so none that is at all known may be passed over."""
    if isinstance(trace.result, Decline):
        return bool(trace.chosen) and not part.must_refer
    if part.must_refer or trace.result.referents:
        # "Her father directed Jaws. Who is she?" is a riddle, whose answer is not among its names.
        return bool(trace.result.referents) and trace.result.kind != "description"
    assert trace.chosen
    joins = (node for node in nodes(trace.chosen.reading.query) if isinstance(node, Join))
    works = WORKS.intersection(owner for join in joins for step in join.steps for owner in step.owners)
    has_rival = bool(part.before) and any(one.sitelinks > MINOR_SITELINKS for one in trace.result.rivals)
    return not has_rival and not (works and part.works and works.isdisjoint(part.works))


def _ask(pipeline: Pipeline, questions: Sequence[Utterance], policy: Policy) -> list[Trace]:
    alone = [Turn(one.text, pipeline.prepare(one.text)) for one in questions]
    traces = pipeline.read(alone, policy)
    earlier = {
        at: history[-MAX_HISTORY:]
        for at, question in enumerate(questions)
        if (history := turns.without_thanks(question.history)) and not _stands_alone(alone[at], traces[at])
    }
    if not earlier:
        return _guessed(pipeline, alone, traces, policy)
    contexts = dict.fromkeys(earlier, Context())
    # The turns that lie equally far back are read as one batch.
    for back in range(max(map(len, earlier.values())), 0, -1):
        texts = {at: history[-back] for at, history in earlier.items() if len(history) >= back}
        then = [Turn(text, pipeline.prepare(text), None, contexts[at]) for at, text in texts.items()]
        first = pipeline.read([turn._replace(context=Context()) for turn in then], policy)
        read = _guessed(pipeline, then, _in_context(pipeline, then, first, policy), policy)
        contexts.update(zip(texts, _contexts_after(pipeline, then, read), strict=True))
    now = [alone[at]._replace(context=context) for at, context in contexts.items()]
    for at, trace in zip(
        contexts, _in_context(pipeline, now, [traces[at] for at in contexts], policy), strict=True
    ):
        traces[at] = trace
    return _guessed(pipeline, alone, traces, policy)


def _guessed(pipeline: Pipeline, then: Sequence[Turn], traces: list[Trace], policy: Policy) -> list[Trace]:
    if "learned" not in policy.proposers:
        return traces
    try:
        from onefact.reader.pipeline.guessing import with_guesses
    except ImportError as error:
        raise InputError(f"This policy needs its extra ({error}): pip install 'onefact[likely]'") from error
    return with_guesses(pipeline, then, traces)


def _stands_alone(turn: Turn, trace: Trace) -> bool:
    """Whether it was answered, and not by taking words such as "the film" for a title."""
    if not (trace.chosen and isinstance(trace.result, Answer) and isinstance(turn.sentence, Sentence)):
        return False
    return not any(references.may_refer(turn.sentence, one) for one in trace.chosen.reading.mentions)


def _in_context(pipeline: Pipeline, then: Sequence[Turn], alone: list[Trace], policy: Policy) -> list[Trace]:
    """Each turn's trace in its context, if that gives it a reading; else the one that it has alone."""
    again = {}
    for at, turn in enumerate(then):
        if turn.context.referents and not _stands_alone(turn, alone[at]):
            sentence = pipeline.prepare(without_correction(turn.text))
            if isinstance(sentence, Sentence):
                again[at] = turn._replace(sentence=references.with_plain_pronouns(sentence))
    traces = list(alone)
    for (at, turn), trace in zip(again.items(), pipeline.read(list(again.values()), policy), strict=True):
        assert isinstance(turn.sentence, Sentence)
        if trace.chosen and (trace.result or any(one.salience for one in trace.chosen.reading.mentions)):
            traces[at] = trace
        elif not alone[at].result and (phrase := references.unmet(turn.sentence, trace.mentions)):
            names = "; ".join([one.traits.label for one in turn.context.referents if one.traits.label][:5])
            refusal = gates.message("no_referent", words=phrase, names=names or "nothing that is known")
            is_private = isinstance(own := alone[at].result, Decline) and own.reason is Reason.PRIVATE
            traces[at] = (
                alone[at] if is_private else trace._replace(result=pipeline.decline(turn.text, refusal))
            )
    return traces


def _contexts_after(pipeline: Pipeline, then: Sequence[Turn], traces: Sequence[Trace]) -> list[Context]:
    spoken = [_spoken_of(pipeline, turn, trace) for turn, trace in zip(then, traces, strict=True)]
    rivals = [
        [Referent((one,)) for one in likely_bearers(trace.chosen.reading.subject.candidates)]
        if trace.chosen
        else []
        for trace in traces
    ]
    traits = pipeline.traits(
        [one.candidates for some in (*spoken, *rivals) for one in some], pipeline.new_facts()
    )
    return [
        references.after(turn.context, [one.with_traits(traits) for one in some])._replace(
            last=trace.chosen.reading if trace.chosen and turns.was_read(trace.chosen) else None,
            rivals=tuple(one.with_traits(traits) for one in bearers),
        )
        for turn, trace, some, bearers in zip(then, traces, spoken, rivals, strict=True)
    ]


def _spoken_of(pipeline: Pipeline, turn: Turn, trace: Trace) -> list[Referent]:
    if trace.chosen and turns.was_read(trace.chosen):
        return turns.referents_of(trace.chosen, trace.result)
    if isinstance(turn.sentence, Decline):
        return [Referent()]
    sentence = read_sentence(turn.sentence.text)
    return turns.referents_in(sentence, pipeline.link([sentence])[0])
