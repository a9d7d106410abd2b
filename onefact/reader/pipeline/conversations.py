"""Reads questions alone, and again in the light of their history if they do not stand alone."""

from collections.abc import Sequence
from typing import NamedTuple

from onefact.linking import Sentence, read_sentence
from onefact.model import Answer, Decline, Reason
from onefact.reader.decision.explanation import Trace
from onefact.reader.discourse import references, turns
from onefact.reader.english import gates
from onefact.reader.english.follow_ups import without_correction
from onefact.reader.executor.traits import likely_bearers
from onefact.reader.logic.context import Context, Referent
from onefact.reader.logic.policy import Policy
from onefact.reader.pipeline.stages import Pipeline, Turn

MAX_HISTORY = 20


class Question(NamedTuple):
    text: str
    history: Sequence[str] = ()
    """Oldest first."""


def ask(pipeline: Pipeline, questions: Sequence[Question], policy: Policy) -> list[Trace]:
    alone = [Turn(one.text, pipeline.prepare(one.text, policy)) for one in questions]
    traces = pipeline.read(alone, policy)
    earlier = {
        at: history[-MAX_HISTORY:]
        for at, (question, turn) in enumerate(zip(questions, alone, strict=True))
        if (history := [*question.history, *_background(turn)]) and not _stands_alone(turn, traces[at])
    }
    contexts = dict.fromkeys(earlier, Context())
    # The turns that lie equally far back are read as one batch.
    for back in range(max(map(len, earlier.values()), default=0), 0, -1):
        texts = {at: history[-back] for at, history in earlier.items() if len(history) >= back}
        then = [Turn(text, pipeline.prepare(text, policy), None, contexts[at]) for at, text in texts.items()]
        first = pipeline.read([turn._replace(context=Context()) for turn in then], policy)
        read = _in_context(pipeline, then, first, policy)
        contexts.update(zip(texts, _contexts_after(pipeline, then, read), strict=True))
    now = [alone[at]._replace(context=context) for at, context in contexts.items()]
    for at, trace in zip(
        contexts, _in_context(pipeline, now, [traces[at] for at in contexts], policy), strict=True
    ):
        traces[at] = trace
    return traces


def _background(turn: Turn) -> list[str]:
    return (
        [turn.sentence.background] if isinstance(turn.sentence, Sentence) and turn.sentence.background else []
    )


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
            sentence = pipeline.prepare(without_correction(turn.text), policy)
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
