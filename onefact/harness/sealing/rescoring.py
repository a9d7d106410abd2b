"""Scores a run's answers again, as far as the inputs at hand allow."""

import os
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import msgspec
from more_itertools import chunked

from onefact.harness.digests import file_digest
from onefact.harness.evaluation.marking import judge_batch
from onefact.harness.evaluation.rows import Marks
from onefact.harness.evaluation.setup import open_source
from onefact.harness.scoring import NO_RULE, Judging
from onefact.harness.scoring.judging import STANDARD_SCORERS
from onefact.harness.sealing.formats import RunResult, Seal, Verified
from onefact.sources import Source
from onefact.support.errors import InputError, SealBroken, some_of
from onefact.support.tables import AnyPath

_BATCH = 256


def rescore(
    run: Verified, *, store: AnyPath | None, replay: AnyPath | None, trusted: Collection[str | None]
) -> Verified:
    """The run with the checks that these inputs allow. Only a `trusted` judge of the user's is called."""
    seal, checks = (
        run.seal,
        [*run.checks, *["The questions given are the sealed ones."] * bool(run.questions)],
    )
    if unsealed := sorted(filter(None, set(trusted) - {seal.scorer, seal.rule})):
        raise InputError(
            f"{seal.name} was not judged by {unsealed[0]}. To judge it anew, use `onefact report`."
        )
    store = store or (_default_store(seal) if run.questions and seal.store else None)
    run = replace(run, checks=[*checks, *_check_facts(seal, run.result, store, replay)])
    if run.result is None:
        return run
    lacking = {
        "--questions": not run.questions,
        "--store": seal.store is not None and store is None,
        "--replay": seal.endpoint is not None and replay is None,
        f"--scorer {seal.scorer}": ":" in seal.scorer and seal.scorer not in trusted,
        f"--rule {seal.rule}": ":" in seal.rule and seal.rule not in trusted,
    }
    needs = [flag for flag, lacks in lacking.items() if lacks]
    if not run.questions:
        return replace(
            run, notes=[*run.notes, f"The answers were not scored again. That takes {' and '.join(needs)}."]
        )

    live, starter = (
        {"replay": replay, "endpoint": seal.endpoint} if replay else None,
        seal.hashes.get("starter"),
    )
    with open_source(store, live, starter=bool(starter)) as source:
        if source and starter and source.info.fingerprint != starter:
            needs.append("the release whose starter was sealed")
        judging = Judging("lenient", NO_RULE) if needs else _sealed_judging(seal)
        disputed = {s: ids for s in run.rows if (ids := _disputed(run, s, judging, source, whole=not needs))}
    if not (needs or disputed):
        check = f"The answers were scored and judged again, by {judging.name}, to the same verdicts."
        return replace(run, checks=[*run.checks, check], scored_again=True)
    check = f"The answers were scored again by {' and '.join(STANDARD_SCORERS)}, to the same verdicts."
    notes = [
        f"Asked again, {judging.name} disagrees with itself on {len(ids):,} of the "
        f"{sum(row.marks is not None for row in run.rows[system]):,} answers of {system} "
        f"({some_of(ids)}). The sealed verdicts stand."
        for system, ids in disputed.items()
    ] or [f"They were not judged again. That takes {' and '.join(needs)}."]
    return replace(run, checks=[*run.checks, check], notes=[*run.notes, *notes], disagreements=disputed)


def _default_store(seal: Seal) -> str | None:
    """$ONEFACT_STORE, if it is the sealed store. That a user has another says nothing against the seal."""
    path = os.environ.get("ONEFACT_STORE") or None
    with suppress(InputError), open_source(path) as source:
        if source and source.info.fingerprint == seal.hashes["store"]:
            return path
    return None


def _check_facts(
    seal: Seal, result: RunResult | None, store: AnyPath | None, replay: AnyPath | None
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


def _disputed(
    run: Verified, system: str, judging: Judging, source: Source | None, *, whole: bool
) -> list[str]:
    """The questions on which a user's judge, perhaps a model, differs. Any other difference is a fault."""
    # Without the facts, golds that are items have no labels.
    pairs = [
        (q, row) for q, row in zip(run.questions, run.rows[system], strict=True) if whole or not q.gold_ids
    ]
    again = (row for batch in chunked(pairs, _BATCH) for row in judge_batch(batch, judging, source))
    disputed = []
    for (_, row), anew in zip(pairs, again, strict=True):
        same = _standard(row.marks) == _standard(anew.marks) and (row.id, row.key) == (anew.id, anew.key)
        if whole and not judging.is_users:
            same = same and (row.marks, row.overlap) == (_as_sealed(anew.marks, row.marks), anew.overlap)
        if not same:
            where = f"{run.seal.name}/{system} to question {row.id}"
            raise SealBroken(f"Scored again, the answer of {where} gets another verdict.")
        if whole and row.right != anew.right:
            disputed.append(row.id)
    return disputed


def _as_sealed(marks: Marks | None, sealed: Marks | None) -> Marks | None:
    """Formats 1 and 2 have no SQuAD scores."""
    return msgspec.structs.replace(marks, squad=None) if marks and sealed and not sealed.squad else marks


def _standard(marks: Marks | None) -> object:
    return marks and (marks.f1, [marks.scores.get(name) for name in STANDARD_SCORERS])
