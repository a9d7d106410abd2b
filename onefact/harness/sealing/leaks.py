"""Finds questions that repeat one another, or that were developed on or spent."""

from collections.abc import Sequence

from onefact.harness.ledger import Entry, Ledger, developed_on, keys_of
from onefact.harness.questions import Question
from onefact.harness.sealing.formats import LeftOut
from onefact.support.errors import InputError, some_of

_EARLIER = "the earlier question"


def reusable_keys(ledger: Ledger, entries: Sequence[Entry], reuse: str | None) -> frozenset[str]:
    if reuse is None:
        return frozenset()
    for entry in entries:
        if (entry.event, entry.name) == ("started", reuse):
            return ledger.keys(entry)
    raise InputError(f"--reuse {reuse}: the ledger has no run of that name. See `onefact ledger show`.")


def used_keys(ledger: Ledger, entries: Sequence[Entry], reuse: str | None) -> dict[str, str]:
    """What used each key up, among these entries."""
    used = {key: entry.use for entry in reversed(entries) if entry.uses_up for key in ledger.keys(entry)}
    for key in reusable_keys(ledger, entries, reuse):
        del used[key]
    return used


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
            leaks.append(
                LeftOut(
                    position=position,
                    id=question.id,
                    key=keys[0],
                    by="text" if key == keys[0] else "id",
                    repeats=used.get(key) or earlier[key],
                )
            )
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
