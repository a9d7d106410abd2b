"""Reads a batch as `full` does, then ranks the declined questions. All I/O stays in batched rounds."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial

from onefact.linking import Sentence
from onefact.model import Answer
from onefact.reader.english.loose import Guesser, subjects
from onefact.reader.executor import Facts
from onefact.reader.pipeline import Pipeline, Trace
from onefact.reader.ranking import models
from onefact.reader.ranking.candidates import Trial
from onefact.reader.ranking.features import Candidate, assess, compare
from onefact.reader.ranking.proposals import Case, propose
from onefact.reader.ranking.vetoes import may_be_ranked
from onefact.reader.resolution import Resolver
from onefact.reader.results import Results
from onefact.support.data import data_beside

DEFAULT_CONFIDENCE: float = data_beside(__file__, "threshold.toml")["min_confidence"]
_CONFIDENCE_DIGITS = 3


class RankedPipeline(Pipeline):
    @property
    def threshold(self) -> float:
        return DEFAULT_CONFIDENCE if self.min_confidence is None else self.min_confidence

    @cached_property
    def guesser(self) -> Guesser:
        return Guesser(self.allowlist, self.vocabulary()[1])

    def read(self, questions: Sequence[str]) -> list[Trace]:
        traces = super().read(questions)
        if not (cases := self.cases(traces)):
            return traces
        words, forest = models.load()
        results = self.new_results()
        candidates = self.candidates(list(cases.values()), words, results.facts)
        scores = iter(forest.probabilities([one.features for some in candidates for one in some]).tolist())
        chosen = {}
        for index, some in zip(cases, candidates, strict=True):
            if (best := choose([one.veto for one in some], [next(scores) for _ in some])) is None:
                continue
            place, confidence = best
            if confidence >= self.threshold:
                chosen[index] = partial(ranked_trace, cases[index], some[place], confidence, results)
        for index, trace in zip(chosen, self.settle(list(chosen.values()), results.facts), strict=True):
            traces[index] = trace
        return traces

    def cases(self, traces: Sequence[Trace]) -> dict[int, Case]:
        """The declined questions that may be ranked, by their place in the batch."""
        sketches = {}
        for index, trace in enumerate(traces):
            sentence = self.prepare(trace.result.question) if may_be_ranked(trace) else None
            if isinstance(sentence, Sentence) and (sketch := self.guesser.sketch(sentence)):
                sketches[index] = sketch
        unlinked = [index for index in sketches if not traces[index].mentions]
        linked = dict(zip(unlinked, self.link([sketches[index].sentence for index in unlinked]), strict=True))
        cases = {}
        for index, sketch in sketches.items():
            trace = traces[index]._replace(mentions=linked.get(index, traces[index].mentions))
            if names := subjects(sketch, trace.mentions):
                cases[index] = Case(trace, sketch, names)
        return cases

    def candidates(
        self, cases: Sequence[Case], words: models.WordModels, facts: Facts
    ) -> list[list[Candidate]]:
        """Each case's candidates, with their features."""
        propose(cases, words.relations, self.guesser)
        proposals = [proposal for case in cases for proposal in case.proposals]
        self.settle([partial(proposal.read_values, facts) for proposal in proposals], facts)
        trials = [(case, Trial(case, one)) for case in cases for one in case.proposals if one.values]
        resolver = Resolver(facts, self.policy, self.source.info)
        outcomes = self.settle([partial(trial.run, resolver) for _, trial in trials], facts)
        found = [(case, one) for (case, _), some in zip(trials, outcomes, strict=True) for one in some]
        assessed = self.settle([partial(assess, case, one, words, facts) for case, one in found], facts)
        by_case: dict[Case, list[Candidate]] = {case: [] for case in cases}
        for (case, _), candidate in zip(found, assessed, strict=True):
            by_case[case].append(candidate)
        return [compare(case, some) for case, some in by_case.items()]


def choose(vetoes: Sequence[str | None], scores: Sequence[float]) -> tuple[int, float] | None:
    """The place of the best candidate that nothing vetoes, and its confidence."""
    allowed = [place for place, veto in enumerate(vetoes) if not veto]
    if not allowed:
        return None
    best = max(allowed, key=scores.__getitem__)
    # At most one value is right, so scores that add up to more than 1 are all too high.
    return best, round(scores[best] / max(1, sum(scores[place] for place in allowed)), _CONFIDENCE_DIGITS)


def ranked_trace(case: Case, candidate: Candidate, confidence: float, results: Results) -> Trace:
    found, quote = candidate.found, case.sketch.sentence.quote
    attempt = found.executed.attempt
    finding = found.finding._replace(records=(*found.finding.records, *candidate.evidence.records))
    executed = found.executed._replace(attempt=attempt._replace(outcome=finding))
    answer = results.of(case.trace.result.question, executed)
    assert isinstance(answer, Answer)
    unread = tuple(quote(position, position + 1) for position in candidate.account.unread)
    result = replace(answer, confidence=confidence, unread=unread)
    return Trace(result, case.trace.mentions, [executed], results.facts)
