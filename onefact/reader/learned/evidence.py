"""Weighs the answers that a question's guesses gave, and gives the best one its confidence."""

from collections.abc import Iterator, Sequence
from math import log, log1p
from typing import NamedTuple

import numpy as np

from onefact.linking.words import QUESTION_WORDS
from onefact.reader.learned.accounts import Account, Guessed
from onefact.reader.learned.guesses import Guess, Guesser, span
from onefact.reader.logic.readings import Addition, Executed


class Contender(NamedTuple):
    guess: Guess
    executed: Executed
    evidence: list[float]


def best_answer(question: Guessed, guesser: Guesser) -> Executed | None:
    """The most trusted answer, whose reading has its confidence and its unread words."""
    found = list(candidates(question, guesser))
    trusts = [float(guesser.model.trust(np.array(one.evidence, np.float32))[1]) for one in found]
    if not found:
        return None
    trust, best = max(zip(trusts, (one.executed for one in found), strict=True), key=lambda pair: pair[0])
    # At most one value is right, so chances that add up to more than 1 are all too high.
    rivals = [other for other, one in zip(trusts, found, strict=True) if _differ(one.executed, best)]
    score = trust / max(1, trust + max(rivals, default=0))
    return best._replace(reading=best.reading._replace(score=round(score, 3)))


def _differ(one: Executed, other: Executed) -> bool:
    return one.attempt.outcome[0] != other.attempt.outcome[0]


def candidates(question: Guessed, guesser: Guesser, *, vetoed: bool = False) -> Iterator[Contender]:
    """The answer of each guess that has one. Training also wants those that are `vetoed`."""
    accounts = [Account(question, tried, guesser) for tried in question.tried if tried.answering]
    for account in accounts:
        if vetoed or not account.is_vetoed():
            unread = tuple(question.sentence.quote(at, at + 1) for at in account.unread)
            executed = Executed(account.rewording.reading._replace(unread=unread), account.attempt)
            evidence = [*_of_words(account), *_of_guesses(account, accounts), *_of_facts(account)]
            yield Contender(account.guess, executed, evidence)


def _of_words(account: Account) -> Iterator[float]:
    words, guesser, name = account.words, account.guesser, account.rewording.reading.subject
    plain = [at for at in account.unread if not account.is_name(at)]
    asking = [at for at, word in enumerate(words) if word in QUESTION_WORDS] or [0]
    between = range(min(asking[0], name.start), max(asking[0], name.end))
    for group in (
        plain,
        account.beside,
        [at for at in plain if at + 1 in account.own],
        [at for at in account.unread if at in between],
        [at for at in plain if guesser.is_known(words[at])],
        [at for at in plain if guesser.model.lexicon.risks.get(words[at]) == 1],
    ):
        risks = list(map(account.risk, group))
        yield from (max(risks, default=0), log1p(sum(risks)))
    own_between = [at for at in account.own if at in between]
    for counted in (account.unread, account.own, own_between, words, between, span(name)):
        yield log1p(len(counted))
    yield from (account.sentence.cased, name.marked, name.plain, account.sentence.is_quoted(name.start))
    yield from (asking[0] == 0, len(asking) > 1, name.end == len(words), account.guess.subject != span(name))
    yield all(guesser.is_known(words[at]) for at in span(name))
    yield any(one.covers(name) and bool(one.candidates) for one in account.question.mentions)
    yield (
        words[asking[0]] in ("who", "when", "where")
        and words[asking[0]] not in account.guess.intent.means[0].lower()
    )


def _of_guesses(account: Account, accounts: Sequence[Account]) -> Iterator[float]:
    guess = account.guess
    yield from (guess.chance, log(guess.chance), guess.share, guess.intent.is_polar)
    agreeing = [one for one in accounts if one.finding.value == account.finding.value]
    yield min(sum(one.guess.chance for one in agreeing), 1)
    yield len({one.guess.subject for one in agreeing}) > 1
    yield min(sum(one.guess.chance for one in accounts if one not in agreeing), 1)
    unmet = [one.guess for one in account.question.tried if not one.answering]
    yield max((one.share for one in unmet if one.subject == guess.subject), default=0)
    yield max((one.chance for one in unmet if one.subject != guess.subject), default=0)
    yield bool(account.question.read)


def _of_facts(account: Account) -> Iterator[float]:
    finding, best_known = account.finding, account.rewording.reading.subject.candidates[0]
    fame = log1p((account.attempt.subject or best_known).sitelinks)
    yield from (fame, log1p(best_known.sitelinks) - fame, bool(account.attempt.rivals))
    yield from (log1p(len(finding.members)), finding.kind == "list", finding.value is False)
    yield from (any(addition in one.adds for one in account.agreeing) for addition in Addition)
    yield from (any(addition in one.adds for one, _ in account.failed) for addition in Addition)
