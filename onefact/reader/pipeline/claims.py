"""Checks claims a sentence at a time, each in the context of those before it."""

from collections.abc import Sequence
from itertools import accumulate, islice
from typing import NamedTuple

from onefact.linking import Sentence, read_sentence
from onefact.model import Check
from onefact.reader.decision.explanation import Trace
from onefact.reader.decision.verdicts import verdict_on, verdict_on_all
from onefact.reader.discourse import references, turns
from onefact.reader.discourse.sentences import sentences_of
from onefact.reader.english import gates
from onefact.reader.english.claims import as_claim
from onefact.reader.logic.context import Context
from onefact.reader.pipeline.stages import Pipeline, Turn
from onefact.support.errors import InputError


class Claimed(NamedTuple):
    """A statement, or a question and someone's answer to it."""

    text: str
    answer: str | None = None


def check(pipeline: Pipeline, claims: Sequence[Claimed]) -> list[tuple[Check, list[Trace]]]:
    """The verdict on each claim, and the trace of each of its sentences. All are read as under `full`."""
    split = [_in_context(pipeline, _turns(pipeline, *claim)) for claim in claims]
    flat = iter(pipeline.read([turn for some in split for turn in some], pipeline.full_policy))
    checked = []
    for (text, answer), some in zip(claims, split, strict=True):
        traces = list(islice(flat, len(some)))
        parts = [verdict_on(trace, pipeline.source.info.kind, answer) for trace in traces]
        checked.append((verdict_on_all(text, parts), traces))
    return checked


def _turns(pipeline: Pipeline, claim: str, answer: str | None) -> list[Turn]:
    if not isinstance(claim, str) or not isinstance(answer, str | None):
        wrong = answer if isinstance(claim, str) else claim
        raise InputError(f"A claim and its answer must be strings, not {type(wrong).__name__}.")
    if answer is not None:
        if refusal := gates.unusable_answer(answer):
            return [Turn(claim, pipeline.decline(claim, refusal))]
        return [Turn(claim, pipeline.prepare(claim), read_sentence(answer))]
    texts = [claim] if gates.too_long(claim) else sentences_of(claim)
    prepared = ((text, pipeline.prepare(text)) for text in texts)
    return [
        Turn(text, as_claim(one) if isinstance(one, Sentence) and not one.is_claim else one)
        for text, one in prepared
    ]


def _in_context(pipeline: Pipeline, claim: list[Turn]) -> list[Turn]:
    sentences = [turn.sentence for turn in claim if isinstance(turn.sentence, Sentence)]
    if len(sentences) < max(len(claim), 2):
        return claim
    named = list(map(turns.referents_claimed, sentences[:-1], pipeline.link(sentences[:-1])))
    traits = pipeline.traits([one.candidates for some in named for one in some], pipeline.new_facts())
    spoken_of = ([one.with_traits(traits) for one in some] for some in named)
    contexts = accumulate(spoken_of, references.after, initial=Context())
    return [_given(*row) for row in zip(claim, sentences, contexts, strict=True)]


def _given(turn: Turn, sentence: Sentence, context: Context) -> Turn:
    """A pronoun that nothing fits is left as it was, since "its" may point within the sentence."""
    refers = any(references.fitting(one, context.referents) for one in references.anaphors_in(sentence, []))
    return turn._replace(
        sentence=references.with_plain_pronouns(sentence) if refers else sentence, context=context
    )
