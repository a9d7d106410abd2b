"""Reads a batch of questions: split into words, link, parse, execute, decide. All I/O happens here."""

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
from onefact.model import Answer, Decline, Property, PropertyId
from onefact.reader.decision import Executed, decide
from onefact.reader.english import Grammar, Message, Parsed, Reading, gates
from onefact.reader.english.messages import message
from onefact.reader.english.small_talk import without_small_talk
from onefact.reader.executor import Facts, Finding, properties
from onefact.reader.namesakes import Attempt, resolve
from onefact.reader.policy import Policy
from onefact.reader.results import Results, decline
from onefact.sources import Namesakes, Source, Span
from onefact.support.errors import InputError

T = TypeVar("T")


class Trace(NamedTuple):
    """A question's result, and how it was reached."""

    result: Answer | Decline
    mentions: Sequence[Mention] = ()
    executed: Sequence[Executed] = ()
    facts: Facts | None = None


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
        self.policy = Policy(policy, exact)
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
        sentence = without_small_talk(sentence).sentence if sentence.words else sentence
        if not sentence.words:
            return self._decline(question, message("no_words"))
        # Locally, "my" may yet prove part of a title typed in lower case. An endpoint must not be asked.
        if self.source.info.kind == "live" and (refusal := gates.private_word(sentence)):
            return self._decline(question, refusal)
        return sentence

    def read(self, questions: Sequence[str]) -> list[Trace]:
        prepared = list(map(self.prepare, questions))
        pending = [pair for pair in zip(questions, prepared, strict=True) if isinstance(pair[1], Sentence)]
        traces = iter(self._read(pending) if pending else ())  # type: ignore[arg-type]
        return [Trace(one) if isinstance(one, Decline) else next(traces) for one in prepared]

    def _read(self, pending: Sequence[tuple[str, Sentence]]) -> list[Trace]:
        grammar, _ = self.vocabulary()
        results = self.new_results()
        sentences, reads_years = [sentence for _, sentence in pending], not self.policy.is_strict
        unreadable = self._outside_names(sentences, list(map(grammar.unreadable, sentences)))
        linked = iter(self.link([one for one, words in zip(sentences, unreadable, strict=True) if not words]))
        tasks = []
        for (question, sentence), words in zip(pending, unreadable, strict=True):
            if words:
                mentions, parsed = [], Parsed([], gates.unread(sentence, words, reads_years=reads_years))
            else:
                mentions = next(linked)
                parsed = self._correct(grammar.parse(sentence, mentions, reads_years=reads_years))
            tasks.append(partial(self._answer, question, sentence, mentions, parsed, results))
        return self.settle(tasks, results.facts)

    def new_results(self) -> Results:
        """A builder of results, with the empty facts of a new batch."""
        return Results(Facts(self._today or date.today()), self.vocabulary()[1], self.source.info)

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

    def link(self, sentences: Sequence[Sentence]) -> list[list[Mention]]:
        wanted = list(map(lookups, sentences))
        names = self._names({lookup.span for some in wanted for lookup in some})
        crowded = self.source.info.crowded
        return [link(*pair, names, crowded=crowded) for pair in zip(sentences, wanted, strict=True)]

    def _correct(self, parsed: Parsed) -> Parsed:
        """Correct each name that alone stands between a reading and its facts."""
        unlinked = ({m: None for m in reading.mentions if not m.candidates} for reading in parsed.readings)
        names = {mention: None for mentions in unlinked if len(mentions) == 1 for mention in mentions}
        correct_typos(names, self.source, exact=self.policy.exact)
        if not any(mention.candidates or mention.suggestions for mention in names):
            return parsed
        return Parsed([reading.build() for reading in parsed.readings], None)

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
        self, question: str, sentence: Sentence, mentions: list[Mention], parsed: Parsed, results: Results
    ) -> Trace | None:
        """The trace, or None while the readings want more facts."""
        if parsed.refusal:
            return Trace(self._decline(question, parsed.refusal), mentions)
        facts = results.facts
        misses, executed = facts.misses, [self._execute(reading, facts) for reading in parsed.readings]
        if misses != facts.misses:
            return None
        chosen = decide(executed)
        # Words that gave no answer as a title were not one: "Where was my mother born?"
        private = not isinstance(chosen.attempt.outcome, Finding) and gates.private_word(sentence)
        result = self._decline(question, private) if private else results.of(question, chosen)
        return Trace(result, mentions, executed, facts)

    def _execute(self, reading: Reading, facts: Facts) -> Executed:
        if refusal := self.policy.refusal(reading.query):
            return Executed(reading, Attempt(None, refusal))
        return Executed(reading, resolve(reading.query, facts, self.policy, self.source.info))

    def _decline(self, question: str, refusal: Message) -> Decline:
        return decline(question, refusal, self.source.info)
