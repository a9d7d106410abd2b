"""Finds questions that share most of their words with another, in the set or in the ledger."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from onefact.harness.audit.query_bank.pair_search import jaccard, similar_pairs
from onefact.harness.audit.query_bank.tokens import token_set
from onefact.harness.digests import question_key
from onefact.harness.ledger import Entry, Ledger, keys_of
from onefact.harness.locations import recall
from onefact.harness.questions import Question
from onefact.harness.sealing.formats import NearRepeat
from onefact.support.errors import InputError

THRESHOLD = Fraction(4, 5)


def find_near_repeats(
    questions: Sequence[Question], set_name: str, ledger: Ledger
) -> tuple[list[NearRepeat], list[str]]:
    """The nearest match of each question that has one, and the ledger's sets that could not be read.

    The ledger holds no text, so its sets are read from where they were, if they are still there unchanged.
    """
    own_keys = {question_key(question) for question in questions}
    others: dict[str, tuple[str, Question]] = {}
    unread = []
    for entry in _used_sets(ledger):
        if (found := _reread(entry, ledger)) is None:
            unread.append(entry.name)
        for question in found or ():
            if (key := question_key(question)) not in own_keys:
                others.setdefault(key, (entry.name, question))

    pool = [*others.values(), *((set_name, question) for question in questions)]
    tokens = [token_set(" ".join([*question.history, question.text])) for _, question in pool]
    nearest: dict[int, tuple[Fraction, int]] = {}
    for pair in similar_pairs(tokens, THRESHOLD):
        earlier, later = sorted(pair)
        if later >= len(others):
            match = jaccard(tokens[earlier], tokens[later]), -earlier
            nearest[later] = max(match, nearest.get(later, match))
    return [
        NearRepeat(
            id=pool[later][1].id,
            other_set=pool[-rank][0],
            other_id=pool[-rank][1].id,
            similarity=round(float(similarity), 3),
        )
        for later, (similarity, rank) in sorted(nearest.items())
    ], unread


def _used_sets(ledger: Ledger) -> list[Entry]:
    entries = ledger.entries()
    spent = {entry.seal for entry in entries if entry.event == "started"}
    return [e for e in entries if e.event == "development" or (e.event == "sealed" and e.seal in spent)]


def _reread(entry: Entry, ledger: Ledger) -> list[Question] | None:
    remembered = recall(entry.digest, ledger.manifests).get("questions")
    if entry.origin is None or not (path := entry.origin.location.find(ledger.manifests, remembered)):
        return None
    with suppress(InputError):
        questions = list(entry.origin.question_set(path))
        if ledger.keys(entry) <= {key for q in questions for key in keys_of(q, entry.origin.dataset)}:
            return questions
    return None
