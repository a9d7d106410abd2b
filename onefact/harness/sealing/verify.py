"""Checks a manifest against itself and the ledger, and scores it again as far as the inputs at hand allow."""

import os
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import msgspec
from more_itertools import chunked

from onefact.harness import documents
from onefact.harness.digests import digest, file_digest
from onefact.harness.documents import RESTORE
from onefact.harness.evaluation.hashes import reader_files
from onefact.harness.evaluation.marking import judge_batch
from onefact.harness.evaluation.rows import JudgedRow, Marks
from onefact.harness.evaluation.setup import open_source
from onefact.harness.scoring import NO_RULE, Judging
from onefact.harness.scoring.judging import STANDARD_SCORERS
from onefact.harness.sealing.formats import (
    LeftOut,
    NearRepeat,
    RunResult,
    Seal,
    Verified,
    outcome_of,
    roster_digest,
)
from onefact.harness.sealing.inputs import sealed_questions
from onefact.harness.sealing.leaks import earlier_uses
from onefact.harness.sealing.manifest import LEFT_OUT, NEAR_REPEATS, RESULT, ROSTER, ROWS, Manifest, read_list
from onefact.sources import Source
from onefact.sources.store import check_store
from onefact.support.errors import InputError, SealBroken, some_of
from onefact.support.tables import AnyPath

_BATCH = 256


def verify(
    name: str,
    *,
    manifests: AnyPath = "manifests",
    questions: AnyPath | None = None,
    store: AnyPath | None = None,
    replay: AnyPath | None = None,
    scorer: str | None = None,
    rule: str | None = None,
) -> Verified:
    """Check the seal `name`, and raise `SealBroken` at any fault. It needs only the manifest.

    With `questions`, and the `store` or the recording to `replay`, it also scores the answers again. It runs
    no code that a manifest names, unless `scorer` or `rule` names it too.
    """
    manifest = Manifest(Path(manifests), name)
    verified = _check_manifest(manifest)
    if questions is not None:
        verified = replace(verified, questions=sealed_questions(manifest, questions))
    return _rescore(verified, store=store, replay=replay, trusted={scorer, rule})


def _check_manifest(manifest: Manifest) -> Verified:
    seal = manifest.seal
    manifest.sealed_list(LEFT_OUT, LeftOut)
    manifest.sealed_list(NEAR_REPEATS, NearRepeat)
    keys = _check_ledger(manifest)
    checks = ["The ledger is unbroken, and the seal is the one that it records."]
    notes = []
    if "reader" in seal.hashes and digest(reader_files()) != seal.hashes["reader"]:
        notes.append("The installed reader is not the sealed one. The figures are the sealed reader's.")
    if (finished := manifest.entry("finished")) is None:
        state = "incomplete" if manifest.entry("started") else "sealed"
        return Verified(seal=seal, state=state, checks=checks, notes=notes)

    result, result_digest = documents.read_document(manifest.folder / RESULT, RunResult)
    if result.seal != manifest.digest:
        raise SealBroken(f"{manifest.folder / RESULT} belongs to another seal. {RESTORE}")
    rows = {system: _checked_rows(manifest, result, system, keys) for system in seal.systems}
    if result_digest != finished.result:
        raise SealBroken(f"{manifest.folder / RESULT} is not the result that the ledger records. {RESTORE}")
    if result.held_out != (seal.reuses is None) or result.outcomes.keys() != rows.keys():
        raise SealBroken(f"{manifest.folder / RESULT} does not agree with its seal. {RESTORE}")
    if resumed := sum((e.name, e.event) == (seal.name, "resumed") for e in manifest.ledger.entries()):
        notes.append(f"The run was interrupted, and resumed {resumed} time{'s' * (resumed > 1)}.")
    if moved := sorted(name for name, sealed in seal.versions.items() if result.versions.get(name) != sealed):
        notes.append(f"Between seal and run, the version changed of: {', '.join(moved)}.")
    checks += [
        f"The run started once, after the seal, on questions that were {seal.standing}.",
        "The rows are those that the run wrote, one for each sealed question.",
        "Every figure and verdict was recomputed from the rows.",
    ]
    return Verified(seal=seal, state="finished", checks=checks, notes=notes, result=result, rows=rows)


def _check_ledger(manifest: Manifest) -> frozenset[str]:
    """Gives the sealed questions' keys."""
    ledger, entries = manifest.ledger, manifest.ledger.entries()
    keys = ledger.keys(manifest.sealed)
    own = [entry for entry in entries if entry.name == manifest.name and entry.event != "development"]
    events = [entry.event for entry in own if entry.event != "resumed"]
    after_seal = events[events.count("sealed") :]
    if after_seal != ["started", "finished"][: len(after_seal)]:
        raise SealBroken(f"The ledger has {manifest.name} as {', then '.join(events)}. A seal runs once.")
    if started := manifest.entry("started"):
        if (started.seal, started.keys) != (manifest.digest, manifest.sealed.keys):
            raise SealBroken(f"The run of {manifest.name} started from another seal. {RESTORE}")
        if uses := earlier_uses(manifest, entries[: entries.index(started)]):
            raise SealBroken(f"{manifest.name} was not held out: its questions are in {uses}.")
    return keys


def _checked_rows(
    manifest: Manifest, result: RunResult, system: str, keys: frozenset[str]
) -> list[JudgedRow]:
    seal, where = manifest.seal, f"{manifest.name}/{system}"
    rows, rows_digest = read_list(manifest.folder / ROWS, manifest.stem(system), JudgedRow)
    if len(rows) != seal.questions:
        raise SealBroken(f"{where} has {len(rows):,} rows for {seal.questions:,} sealed questions. {RESTORE}")
    if roster_digest((r.id, r.key) for r in rows) != seal.lists[ROSTER] or not keys >= {r.key for r in rows}:
        raise SealBroken(f"The rows of {where} are not those of the sealed questions. {RESTORE}")
    if rows_digest != result.rows.get(system):
        raise SealBroken(f"The rows of {where} were changed after the run. {RESTORE}")
    if outcome_of(seal, manifest.digest, system, rows) != result.outcomes.get(system):
        raise SealBroken(f"The figures of {where} are not those that its rows give. {RESTORE}")
    return rows


def _rescore(
    run: Verified, *, store: AnyPath | None, replay: AnyPath | None, trusted: Collection[str | None]
) -> Verified:
    """The run with the checks that these inputs allow. Only a `trusted` judge of the user's is called."""
    seal = run.seal
    checks = [*run.checks, *["The questions given are the sealed ones."] * bool(run.questions)]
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
        note = f"The answers were not scored again. That takes {' and '.join(needs)}."
        return replace(run, notes=[*run.notes, note])

    live = {"replay": replay, "endpoint": seal.endpoint} if replay else None
    starter = seal.hashes.get("starter")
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
    asked = zip(run.questions, run.rows[system], strict=True)
    pairs = [(question, row) for question, row in asked if whole or not question.gold_ids]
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
