"""Runs a seal, once, keeping its rows as they come so that an interrupted run can go on."""

import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec

from onefact.harness import documents
from onefact.harness.digests import MANIFEST_FORMAT, SHORT, changed_files, digest, file_digest
from onefact.harness.evaluation.hashes import versions
from onefact.harness.evaluation.rows import JudgedRow
from onefact.harness.evaluation.setup import Setup
from onefact.harness.evaluation.trial import Trial
from onefact.harness.evaluation.unsealed import OnProgress
from onefact.harness.questions import Question
from onefact.harness.scoring import Attempt
from onefact.harness.scoring.judging import JudgeFailed
from onefact.harness.sealing.formats import VERDICT_WORDS, RunResult, outcome_of
from onefact.harness.sealing.inputs import Finder, content_hashes, kept
from onefact.harness.sealing.leaks import earlier_uses
from onefact.harness.sealing.manifest import JOURNAL, RESULT, ROWS, Manifest, write_list
from onefact.support.errors import InputError, SealBroken, SourceUnavailable, some_of
from onefact.support.tables import AnyPath

_PROBE = Question(id="(a trial before the run)", text="What is the capital of France?", golds=("Paris",))


def run(
    name: str,
    *,
    manifests: AnyPath = "manifests",
    questions: AnyPath | None = None,
    store: AnyPath | None = None,
    allowlist: AnyPath | None = None,
    core: AnyPath | None = None,
    predictions: Sequence[AnyPath] = (),
    live: Mapping[str, Any] | None = None,
    on_progress: OnProgress | None = None,
) -> RunResult:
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
        live = setup.live or {}
        return _finish(manifest, rows, started_at, live.get("record") or live.get("replay"))


def _check_inputs(manifest: Manifest, trial: Trial, setup: Setup) -> None:
    refusal = f"{manifest.name} will not run, because this changed after it was sealed"
    try:
        hashes = content_hashes(trial, setup)
    except InputError as error:
        raise SealBroken(f"{refusal}: the store. {error}") from None
    changed = []
    for name in changed_files(manifest.seal.hashes, hashes):
        files = changed_files(manifest.seal.files.get(name, {}), trial.files.get(name, {}))
        changed.append(f"the {name} ({some_of(files, 5)})" if files else f"the {name}")
    if changed:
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
            manifest.record("resumed")
            return started.at
        if uses := earlier_uses(manifest, ledger.entries()):
            raise SealBroken(
                f"{seal.name} will not run, because since it was sealed its questions went into "
                f"{uses}. Seal anew with --drop-overlap or --reuse."
            )
        return manifest.record("started", questions=seal.questions, keys=manifest.sealed.keys).at


def _ask(
    manifest: Manifest, trial: Trial, questions: Sequence[Question], on_progress: OnProgress | None
) -> dict[str, list[JudgedRow]]:
    rows: dict[str, list[JudgedRow]] = {}
    for entrant in trial.entrants:
        journal = Journal(manifest, entrant.name)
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
    manifest: Manifest, rows: Mapping[str, list[JudgedRow]], started_at: str, recording: AnyPath | None
) -> RunResult:
    seal = manifest.seal
    result = RunResult(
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
    verdicts += [] if result.held_out else ["not held out"]
    with manifest.ledger.locked():
        result_digest = documents.write_document(manifest.folder / RESULT, result)
        manifest.record("finished", result=result_digest, outcome=", ".join(verdicts))
    shutil.rmtree(manifest.folder / JOURNAL)
    return result


class Journal:
    """Each line has a digest of the lines so far. From the first torn or edited one, all are redone."""

    def __init__(self, manifest: Manifest, system: str) -> None:
        self.rows: list[JudgedRow] = []
        self._path = manifest.folder / JOURNAL / manifest.stem(system)
        self._link = manifest.digest + system
        self._path.parent.mkdir(exist_ok=True)
        with self._path.open("a+b") as file:
            file.seek(0)
            sound = 0
            for line in file:
                link, _, text = line.decode(errors="replace").rstrip("\r\n").partition(" ")
                if not line.endswith(b"\n") or link != self._next_link(text):
                    break
                self._link = link
                self.rows.append(msgspec.json.decode(text, type=JudgedRow))
                sound += len(line)
            file.truncate(sound)

    def add(self, rows: Sequence[JudgedRow]) -> None:
        with self._path.open("ab") as file:
            for row in rows:
                text = msgspec.json.encode(row).decode()
                self._link = self._next_link(text)
                file.write(f"{self._link} {text}\n".encode())
        self.rows += rows

    def _next_link(self, text: str) -> str:
        return digest([self._link, text])[:SHORT]
