"""Scores a run's answers again, as far as the inputs at hand allow."""

import os
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from onefact.harness.digests import file_digest
from onefact.harness.evaluation.marking import judge_batch
from onefact.harness.evaluation.rows import Marks, Row
from onefact.harness.evaluation.setup import StrPath, open_source
from onefact.harness.questions import Question
from onefact.harness.scoring import NO_RULE, Judging
from onefact.harness.scoring.judging import STANDARD_SCORERS
from onefact.harness.sealing.formats import Result, Seal
from onefact.sources import Source
from onefact.support.errors import InputError, SealBroken, some_of

_BATCH = 256


class Rescored(NamedTuple):
    checks: Sequence[str]
    notes: Sequence[str] = ()
    whole: bool = False
    """Whether every verdict was reached anew, and came out the same."""
    disagreements: Mapping[str, Sequence[str]] = {}
    """For each system, the questions on which a user's judge now says otherwise."""


def rescore(
    seal: Seal,
    result: Result | None,
    rows: Mapping[str, Sequence[Row]],
    questions: Sequence[Question],
    *,
    store: StrPath | None,
    replay: StrPath | None,
    trusted: Collection[str | None],
) -> Rescored:
    checks = ["The questions given are the sealed ones."] if questions else []
    if questions and store is None and seal.store:
        store = _default_store(seal)
    if unsealed := sorted(filter(None, set(trusted) - {seal.scorer, seal.rule})):
        raise InputError(
            f"{seal.name} was not judged by {unsealed[0]}. To judge it anew, use `onefact report`."
        )
    checks += _check_facts(seal, result, store, replay)
    if result is None:
        return Rescored(checks)

    lacking = {
        "--questions": not questions,
        "--store": seal.store is not None and store is None,
        "--replay": seal.endpoint is not None and replay is None,
        f"--scorer {seal.scorer}": ":" in seal.scorer and seal.scorer not in trusted,
        f"--rule {seal.rule}": ":" in seal.rule and seal.rule not in trusted,
    }
    needs = [flag for flag, lacks in lacking.items() if lacks]
    if not questions:
        return Rescored(checks, [f"The answers were not scored again. That takes {' and '.join(needs)}."])

    live = {"replay": replay, "endpoint": seal.endpoint} if replay else None
    starter = "starter" in seal.hashes
    with open_source(store, live, starter=starter) as source:
        if source and starter and source.info.fingerprint != seal.hashes["starter"]:
            needs.append("the release whose starter was sealed")
        judging = Judging("lenient", NO_RULE) if needs else _sealed_judging(seal)
        disagreements = {
            system: ids
            for system, own in rows.items()
            if (ids := _compare(f"{seal.name}/{system}", own, questions, judging, source, whole=not needs))
        }
    if not (needs or disagreements):
        checks.append(f"The answers were scored and judged again, by {judging.name}, to the same verdicts.")
        return Rescored(checks, whole=True)
    checks.append(f"The answers were scored again by {' and '.join(STANDARD_SCORERS)}, to the same verdicts.")
    if needs:
        return Rescored(checks, [f"They were not judged again. That takes {' and '.join(needs)}."])
    notes = [
        f"Asked again, {judging.name} disagrees with itself on {len(ids):,} of the "
        f"{sum(row.marks is not None for row in rows[system]):,} answers of {system} "
        f"({some_of(ids)}). The sealed verdicts stand."
        for system, ids in disagreements.items()
    ]
    return Rescored(checks, notes, disagreements=disagreements)


def _default_store(seal: Seal) -> str | None:
    """$ONEFACT_STORE, if it is the sealed store. That a user has another says nothing against the seal."""
    path = os.environ.get("ONEFACT_STORE") or None
    with suppress(InputError), open_source(path) as source:
        if source and source.info.fingerprint == seal.hashes["store"]:
            return path
    return None


def _check_facts(
    seal: Seal, result: Result | None, store: StrPath | None, replay: StrPath | None
) -> list[str]:
    checks = []
    if store is not None:
        from onefact.sources.store import check_store

        if seal.store is None:
            raise InputError(f"{seal.name} was sealed with no store. Leave out --store.")
        if check_store(store) != seal.hashes["store"]:
            raise SealBroken(f"{store} does not hold the facts that {seal.name} sealed.")
        checks.append("The store given is the sealed one.")
    if replay is not None:
        if result is None or result.recording is None:
            raise InputError(f"{seal.name} has no recording. Leave out --replay.")
        if file_digest(Path(replay)) != result.recording:
            raise SealBroken(f"{replay} is not the recording that {seal.name} made.")
        checks.append("The recording given is the run's.")
    return checks


def _sealed_judging(seal: Seal) -> Judging:
    judging = Judging(seal.scorer, seal.rule)
    for role, judge in (("scorer", judging.scorer), ("rule", judging.rule)):
        # A built-in one is frozen, so if its file differs it must still give the same verdicts.
        if judge and ":" in judge.name and judge.digest != seal.hashes[role]:
            raise SealBroken(f"{judge.name} is not the {role} that {seal.name} sealed.")
    return judging


def _compare(
    where: str,
    rows: Sequence[Row],
    questions: Sequence[Question],
    judging: Judging,
    source: Source | None,
    *,
    whole: bool,
) -> list[str]:
    """The questions on which a user's judge, perhaps a model, differs. Any other difference is a fault."""
    # Without the facts, golds that are items have no labels.
    pairs = [(q, row) for q, row in zip(questions, rows, strict=True) if whole or not q.gold_ids]
    disputed = []
    for start in range(0, len(pairs), _BATCH):
        batch = pairs[start : start + _BATCH]
        again = judge_batch(batch, judging, source)
        for (_, row), anew in zip(batch, again, strict=True):
            must_match = whole and not judging.is_users
            same = (
                (row.marks, row.overlap) == (_as_sealed(anew.marks, row.marks), anew.overlap)
                if must_match
                else _standard(row.marks) == _standard(anew.marks)
            )
            if not same or (row.id, row.key) != (anew.id, anew.key):
                raise SealBroken(
                    f"Scored again, the answer of {where} to question {row.id} gets another verdict."
                )
            if whole and row.right != anew.right:
                disputed.append(row.id)
    return disputed


def _as_sealed(marks: Marks | None, sealed: Marks | None) -> Marks | None:
    """Formats 1 and 2 have no SQuAD scores."""
    return msgspec.structs.replace(marks, squad=None) if marks and sealed and not sealed.squad else marks


def _standard(marks: Marks | None) -> object:
    return marks and (marks.f1, [marks.scores.get(name) for name in STANDARD_SCORERS])
