"""Finds questions that repeat or nearly repeat one another, or ones that were developed on or spent."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from onefact.harness.digests import question_key
from onefact.harness.ledger import Ledger, LedgerEntry, developed_on, keys_of
from onefact.harness.locations import recall
from onefact.harness.pair_search import jaccard, similar_pairs
from onefact.harness.questions import Question
from onefact.harness.sealing.formats import LeftOut, NearRepeat
from onefact.harness.sealing.manifest import Manifest
from onefact.harness.token_sets import token_set
from onefact.support.errors import InputError, some_of

_EARLIER = "the earlier question"
THRESHOLD = Fraction(4, 5)


def reusable_keys(ledger: Ledger, entries: Sequence[LedgerEntry], reuse: str | None) -> frozenset[str]:
    if reuse is None:
        return frozenset()
    for entry in entries:
        if (entry.event, entry.name) == ("started", reuse):
            return ledger.keys(entry)
    raise InputError(f"--reuse {reuse}: the ledger has no run of that name. See `onefact ledger show`.")


def used_keys(ledger: Ledger, entries: Sequence[LedgerEntry], reuse: str | None) -> dict[str, str]:
    """What used each key up, among these entries."""
    used = {key: entry.use for entry in reversed(entries) if entry.uses_up for key in ledger.keys(entry)}
    for key in reusable_keys(ledger, entries, reuse):
        del used[key]
    return used


def earlier_uses(manifest: Manifest, entries: Sequence[LedgerEntry]) -> str:
    """What used up any of a seal's questions, among these entries."""
    used = used_keys(manifest.ledger, entries, manifest.seal.reuses)
    return " and ".join(sorted({used[key] for key in manifest.ledger.keys(manifest.sealed) if key in used}))


def find_leaks(
    questions: Sequence[Question], dataset: str, ledger: Ledger, reuse: str | None, *, is_own_reader: bool
) -> list[LeftOut]:
    """The sets that this reader was developed on say nothing against another system."""
    entries = ledger.entries()
    reusable = reusable_keys(ledger, entries, reuse)
    used = {
        key: f"onefact's development set {name}"
        for name, keys in (developed_on() if is_own_reader else {}).items()
        for key in keys - reusable
    }
    used |= used_keys(ledger, entries, reuse)
    earlier: dict[str, str] = {}
    leaks = []
    for position, question in enumerate(questions):
        keys = keys_of(question, dataset)
        if key := next((key for key in keys if key in used or key in earlier), None):
            by, repeats = "text" if key == keys[0] else "id", used.get(key) or earlier[key]
            leaks.append(LeftOut(position=position, id=question.id, key=keys[0], by=by, repeats=repeats))
        else:
            earlier |= dict.fromkeys(keys, f"{_EARLIER} {question.id}")
    return leaks


def leak_counts(leaks: Sequence[LeftOut]) -> list[str]:
    """Such as "3 repeat the run first (ids 4, 8, 15)", for each cause."""
    ids: dict[str, list[str]] = {}
    for leak in leaks:
        cause = "an earlier question of the set" if leak.repeats.startswith(_EARLIER) else leak.repeats
        ids.setdefault(cause + (", by id alone" if leak.by == "id" else ""), []).append(leak.id)
    return [f"{len(found):,} repeating {cause} ({some_of(found)})" for cause, found in ids.items()]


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
    for earlier, later in similar_pairs(tokens, THRESHOLD):
        if later >= len(others):
            match = jaccard(tokens[earlier], tokens[later]), -earlier
            nearest[later] = max(match, nearest.get(later, match))
    near = []
    for later, (similarity, rank) in sorted(nearest.items()):
        other_set, other = pool[-rank]
        near.append(NearRepeat(pool[later][1].id, other.id, other_set, round(float(similarity), 3)))
    return near, unread


def _used_sets(ledger: Ledger) -> list[LedgerEntry]:
    entries = ledger.entries()
    spent = {entry.seal for entry in entries if entry.event == "started"}
    return [e for e in entries if e.event == "development" or (e.event == "sealed" and e.seal in spent)]


def _reread(entry: LedgerEntry, ledger: Ledger) -> list[Question] | None:
    remembered = recall(entry.digest, ledger.manifests).get("questions")
    if entry.origin is None or not (path := entry.origin.location.find(ledger.manifests, remembered)):
        return None
    with suppress(InputError):
        questions = list(entry.origin.question_set(path))
        if ledger.keys(entry) <= {key for q in questions for key in keys_of(q, entry.origin.dataset)}:
            return questions
    return None
