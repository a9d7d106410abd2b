"""Reads a batch of questions: split into words, link, parse, execute, decide. All I/O happens here."""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import partial
from itertools import islice
from os import PathLike
from typing import TypeVar

from onefact.allowlists import load_allowlist
from onefact.linking import (
    Mention,
    Sentence,
    correct_typos,
    is_name,
    link,
    lookups,
    read_sentence,
    spans_holding,
)
from onefact.model import Check, Decline, Property, PropertyId
from onefact.reader.decision.choice import decide
from onefact.reader.decision.explanation import Trace
from onefact.reader.decision.results import Results, decline
from onefact.reader.decision.verdicts import verdict_on, verdict_on_all
from onefact.reader.english import Grammar, gates
from onefact.reader.english.claims import as_claim, sentences_of
from onefact.reader.english.small_talk import without_small_talk
from onefact.reader.executor import Facts, properties
from onefact.reader.executor.resolution import Resolver
from onefact.reader.logic.findings import Finding
from onefact.reader.logic.policy import Policy, policy_named
from onefact.reader.logic.problems import Cause, Message
from onefact.reader.logic.readings import Executed, Proposal
from onefact.sources import Candidate, NameKind, Namesakes, Source, Span
from onefact.support.errors import InputError

T = TypeVar("T")

ITEM_ID = re.compile(r"\bQ[1-9][0-9]{0,11}\b")
_CERTAIN_SITELINKS = 1000
"""An id is never a chance match, however obscure its item."""


class Pipeline:
    def __init__(
        self,
        source: Source,
        *,
        policy: str = "strict",
        allowlist: str | PathLike[str] | None = None,
        exact: bool = False,
        min_confidence: float | None = None,
        today: date | None = None,
    ) -> None:
        self.source = source
        self.policy = policy_named(policy, exact=exact)
        self.full_policy = policy_named("full", exact=exact)
        self.allowlist = load_allowlist(allowlist)
        self.min_confidence, self._today = min_confidence, today
        self._vocabulary: tuple[Grammar, Mapping[PropertyId, Property]] | None = None

    def prepare(self, question: str) -> Sentence | Decline:
        """The question's words, or a decline that needs no facts."""
        if not isinstance(question, str):
            raise InputError(f"A question must be a string, not {type(question).__name__}.")
        if refusal := gates.too_long(question):
            return self._decline(question, refusal)
        sentence = read_sentence(question)
        sentence = without_small_talk(sentence) if sentence.words else sentence
        if not sentence.words:
            return self._decline(question, gates.message("no_words"))
        # Locally, "my" may yet prove part of a title typed in lower case. An endpoint must not be asked.
        if self.source.info.kind == "live" and (refusal := gates.private_word(sentence)):
            return self._decline(question, refusal)
        return sentence

    def read(self, questions: Sequence[str]) -> list[Trace]:
        return self._read(questions, list(map(self.prepare, questions)), self.policy)

    def check(self, claims: Sequence[tuple[str, str | None]]) -> list[Check]:
        """Check each statement, or question with an answer. Every policy reads claims as `full` does."""
        split = [self._sentences(claim, answer) for claim, answer in claims]
        flat = [(text, answer) for texts, (_, answer) in zip(split, claims, strict=True) for text in texts]
        prepared = [self._prepare_claim(text, answer) for text, answer in flat]
        answers = [
            read_sentence(answer) if answer and not gates.unusable_answer(answer) else None
            for _, answer in flat
        ]
        traces = self._read([text for text, _ in flat], prepared, self.full_policy, answers)
        kind = self.source.info.kind
        parts = (
            verdict_on(text, trace.result, kind, answer)
            for (text, answer), trace in zip(flat, traces, strict=True)
        )
        return [
            verdict_on_all(claim, list(islice(parts, len(texts))))
            for texts, (claim, _) in zip(split, claims, strict=True)
        ]

    def _sentences(self, claim: str, answer: str | None) -> list[str]:
        if not isinstance(claim, str) or not isinstance(answer, str | None):
            wrong = answer if isinstance(claim, str) else claim
            raise InputError(f"A claim and its answer must be strings, not {type(wrong).__name__}.")
        return [claim] if answer is not None or gates.too_long(claim) else sentences_of(claim)

    def _prepare_claim(self, text: str, answer: str | None) -> Sentence | Decline:
        if answer is not None and (refusal := gates.unusable_answer(answer)):
            return self._decline(text, refusal)
        sentence = self.prepare(text)
        return (
            as_claim(sentence)
            if answer is None and isinstance(sentence, Sentence) and not sentence.is_claim
            else sentence
        )

    def _read(
        self,
        questions: Sequence[str],
        prepared: Sequence[Sentence | Decline],
        policy: Policy,
        answers: Sequence[Sentence | None] = (),
    ) -> list[Trace]:
        pending = {index: one for index, one in enumerate(prepared) if isinstance(one, Sentence)}
        settled: dict[int, Trace] = {}
        if pending:
            resolver = Resolver(facts := self.new_facts(), policy, self.source.info)
            results = self.results(facts)
            offered = {index: answer for index, answer in enumerate(answers) if answer and index in pending}
            tasks = [
                partial(self._answer, questions[index], pending[index], mentions, parsed, resolver, results)
                for index, (mentions, parsed) in self._parse(pending, offered, policy).items()
            ]
            settled = dict(zip(pending, self.settle(tasks, facts), strict=True))
        return [
            Trace(one) if isinstance(one, Decline) else settled[index] for index, one in enumerate(prepared)
        ]

    def _parse(
        self, sentences: Mapping[int, Sentence], answers: Mapping[int, Sentence], policy: Policy
    ) -> dict[int, tuple[list[Mention], Proposal]]:
        """The names and readings of each sentence, in the same order."""
        grammar, reads_years = self.vocabulary()[0], Cause.POLICY_YEAR not in policy.bars
        all_sentences = list(sentences.values())
        unreadable = self._outside_names(all_sentences, list(map(grammar.unreadable, all_sentences)))
        readable = [one for one, words in zip(all_sentences, unreadable, strict=True) if not words]
        linked = self.link([*readable, *answers.values()])
        in_answers, in_questions = dict(zip(answers, linked[len(readable) :], strict=True)), iter(linked)
        found: dict[int, tuple[list[Mention], Proposal]] = {}
        for (index, sentence), words in zip(sentences.items(), unreadable, strict=True):
            if words:
                found[index] = [], Proposal(refusal=gates.unread(sentence, words, reads_years=reads_years))
                continue
            mentions = next(in_questions)
            answer = (answers[index], in_answers[index]) if index in answers else None
            propose = partial(grammar.propose, sentence, mentions, reads_years=reads_years, answer=answer)
            proposal = propose()
            if self._corrects(proposal):
                proposal = propose()._replace(refusal=None)
            found[index] = mentions, proposal
        return found

    def new_facts(self) -> Facts:
        return Facts(self._today or date.today())

    def results(self, facts: Facts) -> Results:
        return Results(facts, self.vocabulary()[1], self.source.info)

    def vocabulary(self) -> tuple[Grammar, Mapping[PropertyId, Property]]:
        # Not locked: threads that race here build equal values, and none waits on another's request.
        if self._vocabulary is None:
            relations = self.allowlist.relations
            dating = (one for relation in relations.values() for one in relation.dated_by)
            labels = self.source.properties({*relations, *dating, *properties.ALL})
            self._vocabulary = Grammar(self.allowlist, labels), labels
        return self._vocabulary

    def _outside_names(self, sentences: Sequence[Sentence], unreadable: list[list[int]]) -> list[list[int]]:
        """Each question's unreadable words, unless a name holds the first. Most questions end here."""
        pairs = zip(sentences, unreadable, strict=True)
        probes = [spans_holding(sentence, words[0]) if words else [] for sentence, words in pairs]
        names = self._names({span for spans in probes for span in spans})
        crowded = self.source.info.crowded
        found = {span for span, bearers in names.items() if is_name(bearers, marked=False, crowded=crowded)}
        return [
            words if found.isdisjoint(spans) else [] for words, spans in zip(unreadable, probes, strict=True)
        ]

    def _names(self, spans: set[Span]) -> Mapping[Span, Namesakes]:
        return self.source.names(spans) if spans else {}

    def _ids(self, sentences: Sequence[Sentence], spans: set[Span]) -> dict[Span, Namesakes]:
        """An item's id is a name that only it bears."""
        has_ids = any(ITEM_ID.search(sentence.text) for sentence in sentences)
        ids = {span: span.text for span in spans if ITEM_ID.fullmatch(span.text)} if has_ids else {}
        items = self.source.describe(set(ids.values())) if ids else {}
        return {
            span: Namesakes((Candidate(one, _CERTAIN_SITELINKS, NameKind.LABEL),))
            for span, one in ids.items()
            if one in items
        }

    def link(self, sentences: Sequence[Sentence]) -> list[list[Mention]]:
        wanted = list(map(lookups, sentences))
        spans = {lookup.span for some in wanted for lookup in some}
        names = {**self._names(spans), **self._ids(sentences, spans)}
        crowded = self.source.info.crowded
        return [link(*pair, names, crowded=crowded) for pair in zip(sentences, wanted, strict=True)]

    def _corrects(self, parsed: Proposal) -> bool:
        """Correct each name that alone stands between a reading and its facts."""
        unlinked = ({m: None for m in reading.mentions if not m.candidates} for reading in parsed.readings)
        names = {mention: None for mentions in unlinked if len(mentions) == 1 for mention in mentions}
        correct_typos(names, self.source, exact=self.policy.exact)
        return any(mention.candidates or mention.suggestions for mention in names)

    def settle(self, tasks: Sequence[Callable[[], T | None]], facts: Facts) -> list[T]:
        """Run each task until it wants no more facts, fetching for all of them at once."""
        done: dict[int, T] = {}
        while True:
            for index, task in enumerate(tasks):
                if index not in done:
                    misses, result = facts.misses, task()
                    if result is not None and misses == facts.misses:
                        done[index] = result
            if len(done) == len(tasks):
                return [done[index] for index in range(len(tasks))]
            facts.fetch(self.source)

    def _answer(
        self,
        question: str,
        sentence: Sentence,
        mentions: list[Mention],
        parsed: Proposal,
        resolver: Resolver,
        results: Results,
    ) -> Trace | None:
        """The trace, or None while the readings want more facts."""
        if parsed.refusal:
            return Trace(self._decline(question, parsed.refusal), mentions)
        facts = resolver.facts
        misses, executed = (
            facts.misses,
            [Executed(one, resolver.resolve(one.query)) for one in parsed.readings],
        )
        if misses != facts.misses:
            return None
        chosen = decide(executed)
        # Words that gave no answer as a title were not one: "Where was my mother born?"
        private = not isinstance(chosen.attempt.outcome, Finding) and gates.private_word(sentence)
        result = self._decline(question, private) if private else results.of(question, chosen)
        return Trace(result, mentions, executed, facts)

    def _decline(self, question: str, refusal: Message) -> Decline:
        return decline(question, refusal, self.source.info)
