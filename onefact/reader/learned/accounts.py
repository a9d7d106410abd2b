"""What one guess's answer makes of each word of the question, and what vetoes it."""

from collections.abc import Sequence
from typing import NamedTuple

from onefact.linking import Mention, Sentence
from onefact.linking.words import ARTICLES, AUXILIARIES, FUNCTION_WORDS, POSSESSIVE
from onefact.reader.learned.guesses import JOINERS, STOPS, Guess, Guesser, is_marked, span
from onefact.reader.logic.findings import Attempt, Finding
from onefact.reader.logic.problems import Cause, Problem
from onefact.reader.logic.readings import Addition, Executed, Rewording
from onefact.relations import is_past, stem

_RISKY, _SHORT = 0.5, 8
_UNSETTLED = frozenset(
    {Cause.UNLINKED, Cause.UNCONFIRMED, Cause.UNTIED, Cause.WRONG_TYPE, Cause.NO_STATEMENT, Cause.UNDECIDED}
    | {Cause.SEVERAL, Cause.ONE_OF_MANY, Cause.NO_DESCRIPTION, Cause.YEAR_UNCONFIRMED, Cause.NOT_IN_YEAR}
)
"""Where the grammar read every word and the facts gave no answer, only these leave room for a guess."""


class Tried(NamedTuple):
    guess: Guess
    outcomes: Sequence[tuple[Rewording, Attempt]]

    @property
    def answering(self) -> list[tuple[Rewording, Attempt]]:
        return [pair for pair in self.outcomes if isinstance(pair[1].outcome, Finding)]


class Guessed(NamedTuple):
    sentence: Sentence
    mentions: Sequence[Mention]
    read: Sequence[Executed]
    """The grammar's own readings."""
    tried: Sequence[Tried]


class Account:
    """Of a guess's answers, the one that is of the asked kind and accounts for the most words."""

    def __init__(self, question: Guessed, tried: Tried, guesser: Guesser) -> None:
        self.question, self.guess, self.guesser = question, tried.guess, guesser
        self.sentence, self.words = question.sentence, guesser.words(question.sentence)
        best = max(tried.answering, key=lambda pair: (Addition.KIND in pair[0].adds, len(pair[0].read)))
        self.rewording, self.attempt = best
        assert isinstance(self.attempt.outcome, Finding)
        self.finding = self.attempt.outcome
        self.agreeing = [one for one, (_, found, *_) in tried.answering if found[0] == self.finding.value]
        read = {at for one in self.agreeing for at in one.read}
        self.failed = [(one, attempt.outcome) for one, attempt in tried.outcomes if not one.read <= read]
        left = [at for at, word in enumerate(self.words) if word and at not in read]
        self.own = [at for at in left if self._is_own(at)]
        self.others = [at for at in left if at not in self.own]
        passed_over = FUNCTION_WORDS | guesser.model.lexicon.fillers
        self.unread = [at for at in self.others if self.words[at] not in passed_over or self.is_name(at)]
        self.beside = [*self._beside(self.guess.subject), *self._beside(self.guess.offered)]

    def is_name(self, position: int) -> bool:
        word = self.words[position]
        return word not in FUNCTION_WORDS and (is_marked(self.sentence, position) or not word.isalpha())

    def risk(self, position: int) -> float:
        return 1.0 if self.is_name(position) else self.guesser.risk(self.words[position])

    def _is_own(self, position: int) -> bool:
        return stem(self.words[position]) in self.guess.intent.stems and not is_marked(
            self.sentence, position
        )

    def _beside(self, name: range) -> list[int]:
        """The unread words in one phrase with a name: "the fake X", "X 2", "X and Zombies", "X's dog"."""
        words, before, after = [*self.words, "", ""], name.start - 1, name.stop
        before -= words[before] in ARTICLES
        if words[after] in JOINERS or words[after] == POSSESSIVE:
            after += 1 + (words[after + 1] in ARTICLES)
        edges = [(before, before + 1), (after, name.stop)] if name else []
        return [at for at, edge in edges if at in self.unread and "," not in self.sentence.gap(edge)]

    def is_vetoed(self) -> bool:
        vetoes = [
            any(self.words[at] in STOPS and not is_marked(self.sentence, at) for at in self.others),
            self._leaves_too_much(),
            self._passes_over_a_namesake(),
            self._leaves_another_verb(),
            # A typed query is short enough for the model to know when it means nothing.
            not self.sentence.cased and self.guess.chance < self.guess.share * _RISKY,
            any(self._refutes(*pair) for pair in self.failed),
            any(map(self._settles, self.question.read)),
            any(map(self._names_answer, self.question.mentions)),
        ]
        return any(vetoes)

    def _leaves_too_much(self) -> bool:
        """A quiz question has words to spare, but not in the name's own phrase. A typed query has none."""
        subject = self.guess.subject
        if self.guess.intent.is_polar or not self.sentence.cased:
            return any(self.risk(at) > _RISKY for at in self.unread)
        if not self.sentence.is_quoted(subject[-1]) and any(
            self.is_name(at) and at >= subject.stop for at in self.beside
        ):
            return True
        is_short = len(self.words) - len(subject) <= _SHORT
        before_own = [at for at in self.unread if at + 1 in self.own and not self.is_name(at)]
        return is_short and any(self.risk(at) > _RISKY for at in (*self.beside, *before_own))

    def _leaves_another_verb(self) -> bool:
        """Whether the verb beside the name asks for something else: "X was founded in which city?"."""
        after = self.guess.subject.stop
        verbs = [at for at in self.unread if at == after + 1 and self.words[after] in AUXILIARIES]
        return any(is_past(self.words[at]) and self.guesser.is_known(self.words[at]) for at in verbs)

    def _passes_over_a_namesake(self) -> bool:
        """Whether a lesser bearer answers, because the facts are silent on what was more likely asked."""
        bearer, best_known = self.attempt.subject, self.rewording.reading.subject.candidates[0]
        is_lesser = bearer is not None and bearer.sitelinks < best_known.sitelinks
        unmet = (one.guess for one in self.question.tried if not one.answering)
        likelier = [
            one for one in unmet if one.subject == self.guess.subject and one.chance > self.guess.chance
        ]
        return is_lesser and bool(likelier)

    def _refutes(self, rewording: Rewording, outcome: Finding | Problem) -> bool:
        """Whether more of the question's words lead elsewhere: to another kind of place, or year, or film."""
        if Addition.PLACE in rewording.adds and Addition.PLACE not in self.rewording.adds:
            return True
        more = [at for at in rewording.read - self.rewording.read if self.words[at] not in FUNCTION_WORDS]
        if rewording.adds != {Addition.DESCRIPTION} or all(map(self._is_own, more)):
            return False
        return isinstance(outcome, Finding) or _is_refuted(outcome)

    def _settles(self, read: Executed) -> bool:
        problem = read.attempt.outcome
        if read.reading.subject is not self.rewording.reading.subject or isinstance(problem, Finding):
            return False
        return problem.cause not in _UNSETTLED or (
            problem.cause is Cause.YEAR_UNCONFIRMED and problem.ruled_out
        )

    def _names_answer(self, name: Mention) -> bool:
        is_other = name.marked and {*self.guess.subject}.isdisjoint(span(name))
        return is_other and any(one.item == self.finding.value for one in name.candidates[:1])


def _is_refuted(problem: Problem) -> bool:
    return problem.ruled_out and problem.cause in (Cause.UNCONFIRMED, Cause.YEAR_UNCONFIRMED)
