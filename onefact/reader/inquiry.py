"""One question on its way from words to a result."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from onefact.linking import Mention, Sentence, link, lookups, read_sentence
from onefact.linking.mentions import is_name
from onefact.linking.spans import Lookup, spans_holding
from onefact.model import Answer, Decline, Reason
from onefact.reader import gates
from onefact.reader.decision import answer_of, decide
from onefact.reader.facts import Facts
from onefact.reader.grammar import Chart, TooManyReadings, parses
from onefact.reader.namesakes import choose, readings_of
from onefact.reader.parse import Parse
from onefact.reader.policy import Policy
from onefact.reader.readings import Finding, Reading, Stop
from onefact.reader.screen import Screen
from onefact.relations import Phrases
from onefact.sources import Namesakes, SourceInfo, Span
from onefact.support.errors import InputError
from onefact.text import tidy

_STARTER_NOTE = (
    " The starter facts hold only a few hundred items: reach all of Wikidata with Reader.live or --live, "
    "or build a store with `onefact store build`."
)


@dataclass(slots=True)
class Inquiry:
    question: str
    policy: Policy
    source: SourceInfo
    sentence: Sentence = field(init=False)
    unreadable: list[int] = field(default_factory=list)
    probes: list[Span] = field(default_factory=list)
    lookups: list[Lookup] = field(default_factory=list)
    mentions: list[Mention] = field(default_factory=list)
    parses: list[Parse] = field(default_factory=list)
    readings: list[Reading] = field(default_factory=list)
    facts: Facts = field(init=False)
    result: Answer | Decline | None = None

    def __post_init__(self) -> None:
        """Do all that needs no facts."""
        if not isinstance(self.question, str):
            raise InputError(f"A question must be a string, not {type(self.question).__name__}.")
        # Tidying can spell one character out as eighteen.
        if len(self.question) > gates.MAX_CHARACTERS or len(tidy(self.question)) > gates.MAX_CHARACTERS:
            self._decline(Stop(Reason.TOO_LONG, f"The question has over {gates.MAX_CHARACTERS} characters."))
            return
        self.sentence = read_sentence(self.question)
        if not self.sentence.words:
            self._decline(Stop(Reason.NOT_A_QUESTION, "The question has no words."))
        # Locally, "my" may yet prove part of a title typed in lower case. An endpoint must not be asked.
        elif self.source.kind == "live" and (private := gates.private_word(self.sentence)):
            self._decline(private)

    def first_spans(self, screen: Screen) -> list[Span]:
        """Every possible name, or only those that could hold a word that nothing else reads."""
        self.unreadable = screen.unreadable(self.sentence)
        if not self.unreadable:
            return self.all_spans()
        self.probes = spans_holding(self.sentence, self.unreadable[0])
        return self.probes

    def all_spans(self) -> list[Span]:
        self.lookups = lookups(self.sentence)
        return [lookup.span for lookup in self.lookups]

    def probe(self, names: Mapping[Span, Namesakes]) -> None:
        """Decline, unless a name holds the word that nothing else reads."""
        if not any(
            is_name(names.get(span), marked=False, crowded=self.source.crowded) for span in self.probes
        ):
            self._decline(gates.screened(self.sentence, self.unreadable, self.policy))

    def outcome(self) -> Answer | Decline:
        assert self.result is not None, "the engine settles every inquiry"
        return self.result

    def parse(self, names: Mapping[Span, Namesakes], phrases: Phrases) -> None:
        self.mentions = link(self.sentence, self.lookups, names, crowded=self.source.crowded)
        if stop := gates.second_sentence(self.sentence, self.mentions):
            self._decline(gates.private_word(self.sentence) or stop)
            return
        chart = Chart(self.sentence, self.mentions, phrases)
        try:
            self.parses = parses(chart)
        except TooManyReadings:
            self._decline(Stop(Reason.TOO_LONG, "The question can be read in too many ways. Shorten it."))
            return
        subjects = [parse.link.thing.mention for parse in self.parses]
        if private := gates.private_word(
            self.sentence, [m for m in subjects if m.is_prominent and m.end - m.start > 1]
        ):
            self.parses = []
            self._decline(private)
        elif not any(mention.candidates or mention.marked for mention in subjects):
            self._decline(gates.unparsed(chart, self.mentions, self.policy))

    def unlinked_names(self) -> list[Mention]:
        """Those that alone stand between a parse and its facts."""
        unlinked = ([m for m in dict.fromkeys(parse.mentions()) if not m.candidates] for parse in self.parses)
        return list(dict.fromkeys(mentions[0] for mentions in unlinked if len(mentions) == 1))

    def evaluate(self) -> None:
        """Settle the result as far as the facts at hand allow. It stands once they want nothing more."""
        facts, chosen, self.readings = self.facts, [], []
        for parse in self.parses:
            if (refusal := self.policy.refusal(parse)) is not None:
                chosen.append(Reading(parse, None, refusal))
                self.readings.append(chosen[-1])
                continue
            readings = readings_of(parse, facts, self.policy)
            chosen.append(choose(parse, readings, facts, self.policy, crowded=self.source.crowded))
            self.readings += readings or chosen[-1:]
        reading = decide(chosen, facts)
        if isinstance(reading.outcome, Finding):
            self.result = answer_of(self.question, reading, reading.outcome, facts, self.source.kind)
        else:
            # Words that gave no answer as a title were not one: "Where was my mother born?"
            self._decline(
                gates.private_word(self.sentence) or reading.outcome,
                reading.parse.link.thing.mention.suggestions,
            )

    def _decline(self, stop: Stop, suggestions: tuple[str, ...] = ()) -> None:
        suggestions = suggestions if stop.reason is Reason.UNLINKED_NAME else ()
        detail = stop.detail
        if suggestions:
            detail += " Did you mean " + " or ".join(f'"{name}"' for name in suggestions) + "?"
        if self.source.kind == "starter":
            detail += _STARTER_NOTE
        self.result = Decline(
            question=self.question, reason=stop.reason, detail=detail, suggestions=suggestions
        )
