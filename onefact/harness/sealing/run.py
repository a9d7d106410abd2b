"""Runs a seal, once."""

import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from onefact.harness import documents
from onefact.harness.digests import MANIFEST_FORMAT, file_digest
from onefact.harness.evaluation.hashes import versions
from onefact.harness.evaluation.rows import Row
from onefact.harness.evaluation.setup import Setup, StrPath
from onefact.harness.evaluation.trial import Trial
from onefact.harness.evaluation.unsealed import OnProgress
from onefact.harness.questions import Question
from onefact.harness.scoring import Attempt
from onefact.harness.scoring.judging import JudgeFailed
from onefact.harness.sealing.formats import VERDICT_WORDS, Result, outcome_of
from onefact.harness.sealing.inputs import Finder, content_hashes, differences, kept
from onefact.harness.sealing.journal import Journal
from onefact.harness.sealing.leaks import used_keys
from onefact.harness.sealing.manifest import JOURNAL, RESULT, ROWS, Manifest, write_list
from onefact.support.errors import InputError, SealBroken, SourceUnavailable

_PROBE = Question(id="(a trial before the run)", text="What is the capital of France?", golds=("Paris",))


def run(
    name: str,
    *,
    manifests: StrPath = "manifests",
    questions: StrPath | None = None,
    store: StrPath | None = None,
    allowlist: StrPath | None = None,
    core: StrPath | None = None,
    predictions: Sequence[StrPath] = (),
    live: Mapping[str, Any] | None = None,
    on_progress: OnProgress | None = None,
) -> Result:
    """Run the seal `name`, or go on with its interrupted run. Name an input only if it has moved.

    Raises `SealBroken` if an input changed, and `SourceUnavailable` if the run cannot be completed now.
    """
    manifest = Manifest(Path(manifests), name)
    with manifest.ledger.locked(name, wait=False):
        if finished := manifest.entry("finished"):
            raise InputError(
                f"{name} has been run ({finished.outcome}), and a seal runs once. "
                f"See `onefact report {name}`, or seal a replication with --reuse {name}."
            )
        finder = Finder(manifest)
        setup = finder.setup({"store": store, "allowlist": allowlist, "core": core}, predictions, live or {})
        question_set = manifest.seal.question_set.question_set(finder.questions(questions))
        loaded = question_set.load()
        with setup.open_source() as source:
            trial = Trial(setup, question_set, loaded, source)
            _check_inputs(manifest, trial, setup)
            asked = kept(manifest, loaded)
            _check_responds(trial, setup)
            started_at = _start(manifest)
            rows = _ask(manifest, trial, asked, on_progress)
        return _finish(
            manifest, rows, started_at, (setup.live or {}).get("record") or (setup.live or {}).get("replay")
        )


def _check_inputs(manifest: Manifest, trial: Trial, setup: Setup) -> None:
    refusal = f"{manifest.name} will not run, because this changed after it was sealed"
    try:
        hashes = content_hashes(trial, setup)
    except InputError as error:
        raise SealBroken(f"{refusal}: the store. {error}") from None
    if changed := differences(manifest.seal, hashes, trial.files):
        raise SealBroken(f"{refusal}: {'; '.join(changed)}. Restore it, or seal anew under another name.")


def _check_responds(trial: Trial, setup: Setup) -> None:
    """A source, function or judge that is down must not cost the questions."""
    try:
        if check := getattr(trial.source, "check", None):
            check()
        for entrant in trial.entrants:
            if entrant.name in setup.readers or (entrant.name in setup.policies and setup.live is None):
                list(trial.batches(entrant, [_PROBE]))
        trial.judging(Attempt(question=_PROBE.text, answer="Lyon", golds=_PROBE.golds))
    except (SourceUnavailable, JudgeFailed) as error:
        raise SourceUnavailable(f"{error} No sealed question was asked.") from error


def _start(manifest: Manifest) -> str:
    ledger, seal = manifest.ledger, manifest.seal
    with ledger.locked():
        if started := manifest.entry("started"):
            ledger.append(event="resumed", name=seal.name, seal=manifest.digest)
            return started.at
        used = used_keys(ledger, ledger.entries(), seal.reuses)
        if uses := sorted({used[key] for key in ledger.keys(manifest.sealed) if key in used}):
            raise SealBroken(
                f"{seal.name} will not run, because since it was sealed its questions went into "
                f"{' and '.join(uses)}. Seal anew with --drop-overlap or --reuse."
            )
        return ledger.append(
            event="started",
            name=seal.name,
            questions=seal.questions,
            keys=manifest.sealed.keys,
            seal=manifest.digest,
        ).at


def _ask(
    manifest: Manifest, trial: Trial, questions: Sequence[Question], on_progress: OnProgress | None
) -> dict[str, list[Row]]:
    rows: dict[str, list[Row]] = {}
    for entrant in trial.entrants:
        journal = Journal(
            manifest.folder / JOURNAL / manifest.stem(entrant.name), manifest.digest + entrant.name
        )
        rows[entrant.name] = journal.rows
        try:
            for batch in trial.batches(entrant, questions[len(journal.rows) :]):
                journal.add(batch)
                if on_progress:
                    on_progress(sum(map(len, rows.values())), len(questions) * len(trial.entrants))
        except (SourceUnavailable, JudgeFailed) as error:
            raise SourceUnavailable(
                f"{error} The run is incomplete, at question {len(journal.rows) + 1:,} of {len(questions):,} "
                f"for {entrant.name}. Go on with `onefact run {manifest.name}`."
            ) from error
    return rows


def _finish(
    manifest: Manifest, rows: Mapping[str, list[Row]], started_at: str, recording: StrPath | None
) -> Result:
    seal = manifest.seal
    result = Result(
        format=MANIFEST_FORMAT,
        name=seal.name,
        seal=manifest.digest,
        held_out=seal.reuses is None,
        started_at=started_at,
        finished_at=documents.utc_now(),
        outcomes={name: outcome_of(seal, manifest.digest, name, rows[name]) for name in rows},
        rows={name: write_list(manifest.folder / ROWS, manifest.stem(name), rows[name]) for name in rows},
        recording=file_digest(Path(recording)) if recording else None,
        versions=versions(),
    )
    verdicts = [f"{name} {VERDICT_WORDS[outcome.passed]}" for name, outcome in result.outcomes.items()]
    with manifest.ledger.locked():
        manifest.ledger.append(
            event="finished",
            name=seal.name,
            seal=manifest.digest,
            result=documents.write_document(manifest.folder / RESULT, result),
            outcome=", ".join(verdicts + ([] if result.held_out else ["not held out"])),
        )
    shutil.rmtree(manifest.folder / JOURNAL)
    return result
