"""The one path of a batch of sentences: link, propose, execute, decide."""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import partial
from os import PathLike
from typing import NamedTuple, TypeVar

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
from onefact.linking.spans import NameLookup
from onefact.model import Decline, Property, PropertyId
from onefact.reader.decision.choice import decide
from onefact.reader.decision.explanation import Trace
from onefact.reader.decision.results import Results, decline
from onefact.reader.discourse import references
from onefact.reader.english import Grammar, gates
from onefact.reader.english.small_talk import without_small_talk
from onefact.reader.executor import Facts, Resolver, properties
from onefact.reader.executor.traits import traits_of
from onefact.reader.logic.context import Context, Traits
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


class Turn(NamedTuple):
    """A question, or one sentence of a claim."""

    text: str
    sentence: Sentence | Decline
    answer: Sentence | None = None
    """Someone's answer, which is to be checked."""
    context: Context = Context()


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
            return self.decline(question, refusal)
        sentence = read_sentence(question)
        sentence = without_small_talk(sentence) if sentence.words else sentence
        if not sentence.words:
            return self.decline(question, gates.message("no_words"))
        # Locally, "my" may yet prove part of a title typed in lower case. An endpoint must not be asked.
        if self.source.info.kind == "live" and (refusal := gates.private_word(sentence)):
            return self.decline(question, refusal)
        return sentence

    def read(self, turns: Sequence[Turn], policy: Policy) -> list[Trace]:
        traces = {
            at: Trace(one.sentence) for at, one in enumerate(turns) if isinstance(one.sentence, Decline)
        }
        if pending := {at: turn for at, turn in enumerate(turns) if at not in traces}:
            resolver = Resolver(self.new_facts(), policy, self.source.info)
            proposed = self._propose(list(pending.values()), policy)
            tasks = [
                partial(self._decide, turn, *pair, resolver)
                for turn, pair in zip(pending.values(), proposed, strict=True)
            ]
            traces.update(zip(pending, self.settle(tasks, resolver.facts), strict=True))
        return [traces[at] for at in range(len(turns))]

    def _propose(self, turns: Sequence[Turn], policy: Policy) -> list[tuple[list[Mention], Proposal]]:
        """The names and the grammar's readings of each turn."""
        grammar, reads_years = self.vocabulary()[0], Cause.POLICY_YEAR not in policy.bars
        sentences = [turn.sentence for turn in turns if isinstance(turn.sentence, Sentence)]
        strange = [
            [] if turn.context.referents else grammar.unreadable(sentence, reads_years=reads_years)
            for turn, sentence in zip(turns, sentences, strict=True)
        ]
        rows = list(zip(turns, sentences, self._outside_names(sentences, strange), strict=True))
        readable = [one for turn, own, words in rows if not words for one in (own, turn.answer) if one]
        linked = iter(self.link(readable))
        found: list[tuple[list[Mention], Proposal]] = []
        for turn, sentence, words in rows:
            if words:
                found.append(([], Proposal(refusal=gates.unread(sentence, words, reads_years=reads_years))))
                continue
            mentions = next(linked)
            mentions += references.referring(sentence, mentions, turn.context)
            answer = (turn.answer, next(linked)) if turn.answer else None
            propose = partial(
                grammar.propose, sentence, mentions, turn.context, reads_years=reads_years, answer=answer
            )
            if self._corrects(proposal := propose()):
                proposal = propose()._replace(refusal=None)
            found.append((mentions, proposal))
        return found

    def _decide(
        self, turn: Turn, mentions: list[Mention], proposal: Proposal, resolver: Resolver
    ) -> Trace | None:
        """The trace, or None while the readings want more facts."""
        assert isinstance(turn.sentence, Sentence)
        if proposal.refusal:
            return Trace(
                self.decline(turn.text, gates.other_language(turn.sentence) or proposal.refusal), mentions
            )
        facts, misses = resolver.facts, resolver.facts.misses
        executed = [Executed(one, resolver.resolve(one.query)) for one in proposal.readings]
        if misses != facts.misses:
            return None
        chosen = decide(executed)
        # Words that gave no answer as a title were not one: "Where was my mother born?"
        private = not isinstance(chosen.attempt.outcome, Finding) and gates.private_word(turn.sentence)
        result = self.decline(turn.text, private) if private else self.results(facts).of(turn.text, chosen)
        return Trace(result, mentions, executed, facts, chosen)

    def new_facts(self) -> Facts:
        return Facts(self._today or date.today())

    def results(self, facts: Facts) -> Results:
        return Results(facts, self.vocabulary()[1], self.source.info)

    def decline(self, question: str, refusal: Message) -> Decline:
        return decline(question, refusal, self.source.info)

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

    def link(
        self, sentences: Sequence[Sentence], look_up: Callable[[Sentence], list[NameLookup]] = lookups
    ) -> list[list[Mention]]:
        wanted = list(map(look_up, sentences))
        spans = {lookup.span for some in wanted for lookup in some}
        names = {**self._names(spans), **self._ids(sentences, spans)}
        crowded = self.source.info.crowded
        return [link(*pair, names, crowded=crowded) for pair in zip(sentences, wanted, strict=True)]

    def traits(
        self, names: Sequence[tuple[Candidate, ...]], facts: Facts
    ) -> dict[tuple[Candidate, ...], Traits]:
        """The traits of each name's bearers."""
        distinct = list(dict.fromkeys(names))
        found = self.settle([partial(traits_of, one, facts) for one in distinct], facts)
        return dict(zip(distinct, found, strict=True))

    def _corrects(self, proposal: Proposal) -> bool:
        """Correct each name that alone stands between a reading and its facts, and say whether any was."""
        unlinked = (
            {one: None for one in reading.mentions if not (one.candidates or one.salience)}
            for reading in proposal.readings
        )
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
