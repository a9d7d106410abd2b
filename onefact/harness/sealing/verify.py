"""Checks a manifest against itself and the ledger, and recomputes its figures."""

from dataclasses import replace
from pathlib import Path

from onefact.harness import documents
from onefact.harness.digests import digest
from onefact.harness.documents import RESTORE
from onefact.harness.evaluation.hashes import reader_files
from onefact.harness.evaluation.rows import JudgedRow
from onefact.harness.sealing.formats import (
    LeftOut,
    NearRepeat,
    RunResult,
    Verified,
    outcome_of,
    roster_digest,
)
from onefact.harness.sealing.inputs import sealed_questions
from onefact.harness.sealing.leaks import earlier_uses
from onefact.harness.sealing.manifest import LEFT_OUT, NEAR_REPEATS, RESULT, ROSTER, ROWS, Manifest, read_list
from onefact.harness.sealing.rescoring import rescore
from onefact.support.errors import SealBroken
from onefact.support.tables import AnyPath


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
    return rescore(verified, store=store, replay=replay, trusted={scorer, rule})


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
    if moved := sorted(
        name for name, version in seal.versions.items() if result.versions.get(name) != version
    ):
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
