"""Hands each question that the grammar declined to the learned proposer, and its guesses to the executor.

Importing this needs the `likely` extra.
"""

from collections.abc import Sequence
from functools import partial
from itertools import islice

from onefact.linking import Mention, Sentence
from onefact.linking.spans import span_of, unmarked_possessives
from onefact.model import Decline, Reason
from onefact.reader.decision.explanation import Trace
from onefact.reader.english import Grammar
from onefact.reader.english.chart import TooManyReadings
from onefact.reader.english.rewording import Parts
from onefact.reader.executor import Resolver
from onefact.reader.executor.facts import Facts, remembered
from onefact.reader.learned.accounts import Guessed, Tried
from onefact.reader.learned.evidence import best_answer
from onefact.reader.learned.guesses import Guess, Guesser, load_guesser
from onefact.reader.logic.context import Context
from onefact.reader.logic.findings import Attempt
from onefact.reader.logic.forms import Query
from onefact.reader.logic.problems import Cause, Problem
from onefact.reader.logic.readings import Rewording
from onefact.reader.pipeline.stages import Pipeline, Turn

DEFAULT_CONFIDENCE = 0.8
_FINAL = (Reason.AMBIGUOUS_NAME, Reason.MULTI_PART, Reason.TOO_LONG)


def with_guesses(pipeline: Pipeline, turns: Sequence[Turn], traces: Sequence[Trace]) -> list[Trace]:
    """The traces, with an answer in place of each decline that a trusted guess overturns."""
    least = DEFAULT_CONFIDENCE if pipeline.min_confidence is None else pipeline.min_confidence
    guesser, facts = load_guesser(), pipeline.new_facts()
    found = questions(
        pipeline, guesser, turns, traces, Resolver(facts, pipeline.full_policy, pipeline.source.info)
    )
    best = {at: best_answer(question, guesser) for at, question in found.items()}
    trusted = {at: one for at, one in best.items() if one and (one.reading.score or 0) >= least}
    tasks = [partial(pipeline.results(facts).of, turns[at].text, one) for at, one in trusted.items()]
    guessed = list(traces)
    for (at, one), answer in zip(trusted.items(), pipeline.settle(tasks, facts), strict=True):
        guessed[at] = Trace(answer, found[at].mentions, [one], facts, one)
    return guessed


def questions(
    pipeline: Pipeline, guesser: Guesser, turns: Sequence[Turn], traces: Sequence[Trace], resolver: Resolver
) -> dict[int, Guessed]:
    """The declined questions that may be guessed at, each with the outcomes of its guesses."""
    sentences = {
        at: turn.sentence
        for at, (turn, trace) in enumerate(zip(turns, traces, strict=True))
        if isinstance(turn.sentence, Sentence)
        and _is_open(trace, turn.sentence)
        and not guesser.is_hopeless(turn.sentence)
    }
    unlinked = {at: sentence for at, sentence in sentences.items() if not traces[at].mentions}
    linked = dict(zip(unlinked, pipeline.link(list(unlinked.values())), strict=True))
    owners = pipeline.link(list(sentences.values()), unmarked_possessives)
    grammar, tasks, found = pipeline.vocabulary()[0], [], {}
    for (at, sentence), possessives in zip(sentences.items(), owners, strict=True):
        mentions = _with_possessives(linked.get(at, traces[at].mentions), possessives)
        try:
            parts = Parts(grammar.chart(sentence, mentions, Context()), guesser.names(sentence, mentions))
        except TooManyReadings:
            continue
        guesses = list(guesser.guesses(sentence, list(parts.subjects)))
        tasks += [partial(_tried, grammar, parts, guess, resolver) for guess in guesses]
        found[at] = partial(Guessed, sentence, mentions, traces[at].executed), len(guesses)
    tried = iter(pipeline.settle(tasks, resolver.facts))
    return {at: question(list(islice(tried, count))) for at, (question, count) in found.items()}


def _with_possessives(mentions: Sequence[Mention], possessives: Sequence[Mention]) -> list[Mention]:
    """A final s is taken for a possessive only where the words name nothing with it."""
    named = {one.end for one in mentions if one.candidates}
    return [*mentions, *(one for one in possessives if one.is_prominent and one.end not in named)]


def _is_open(trace: Trace, sentence: Sentence) -> bool:
    """A question that was read in the light of earlier ones is not guessed at alone."""
    is_declined = isinstance(trace.result, Decline) and trace.result.reason not in _FINAL
    own = (one for one in trace.mentions if not one.salience and one.end <= len(sentence.words))
    return is_declined and [one for one in own if span_of(sentence, one.start, one.end) == one.span] == [
        *trace.mentions
    ]


def _tried(grammar: Grammar, parts: Parts, guess: Guess, resolver: Resolver) -> Tried:
    outcomes: list[tuple[Rewording, Attempt]] = []
    misses = resolver.facts.misses
    for plain in filter(None, map(grammar.plain_question, guess.intent.means)):
        for rewordings in parts.rewordings(plain, guess.subject, guess.offered, lists=guess.intent.lists):
            attempts = [_resolved(resolver.facts, one.reading.query, resolver=resolver) for one in rewordings]
            outcomes += zip(rewordings, attempts, strict=True)
            # Most guesses end here, for want of any statement.
            if misses != resolver.facts.misses or all(map(_lacks_statement, attempts)):
                break
    return Tried(guess, outcomes)


@remembered
def _resolved(_: Facts, query: Query, *, resolver: Resolver) -> Attempt:
    return resolver.resolve(query)


def _lacks_statement(attempt: Attempt) -> bool:
    return isinstance(attempt.outcome, Problem) and attempt.outcome.cause is Cause.NO_STATEMENT
