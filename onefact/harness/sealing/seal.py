"""Fixes a run's inputs before any question is asked."""

import shutil
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path

from onefact.harness import documents
from onefact.harness.digests import MANIFEST_FORMAT, question_key, questions_digest
from onefact.harness.evaluation.hashes import public_address, versions
from onefact.harness.evaluation.setup import Setup
from onefact.harness.evaluation.trial import Trial
from onefact.harness.ledger import Ledger, keys_of
from onefact.harness.locations import locate, origin_of, remember
from onefact.harness.questions import Question, QuestionSet
from onefact.harness.sealing.formats import SEALED_SETTINGS, LeftOut, Revision, Seal, roster_digest
from onefact.harness.sealing.inputs import content_hashes
from onefact.harness.sealing.leaks import find_leaks, find_near_repeats, leak_counts, reusable_keys
from onefact.harness.sealing.manifest import (
    LEFT_OUT,
    NEAR_REPEATS,
    RESULT,
    ROSTER,
    SEAL,
    Manifest,
    folder_of,
    write_list,
)
from onefact.support.errors import InputError, SealBroken
from onefact.support.tables import AnyPath

_OWN_BAR = 0.95
_PATIENCE_SECONDS = 60


def seal(
    name: str,
    questions: QuestionSet | AnyPath,
    setup: Setup,
    *,
    bar: float | None = None,
    drop_overlap: bool = False,
    reuse: str | None = None,
    manifests: AnyPath = "manifests",
    on_note: Callable[[str], None] | None = None,
) -> Seal:
    """Write `manifests/NAME/` with the hash of every input.

    Args:
        bar: The judged precision that passes. By default 0.95 for this reader, and none for another system.
        drop_overlap: Leave out repeated, development and spent questions, rather than refuse them.
        reuse: A run whose spent questions may be asked again. The new run is then not held out.
        on_note: Told of anything in the questions or predictions that could make the figures mislead.
    """
    root = Path(manifests)
    question_set = questions if isinstance(questions, QuestionSet) else QuestionSet(questions)
    ledger = Ledger(root)
    _check_name(name, ledger)
    _check_request(question_set, setup, bar, reuse)
    loaded = question_set.load()
    with setup.open_source() as source:
        trial = Trial(setup, question_set, loaded, source)
        hashes = content_hashes(trial, setup)
    if trial.files_with_errors:
        raise InputError(f"{trial.files_with_errors[0]} has rows whose status is error. Complete it first.")

    left_out = find_leaks(
        loaded, question_set.dataset_name, ledger, reuse, is_own_reader=bool(setup.own_policies)
    )
    kept = _held_out(loaded, left_out, question_set.name, drop_overlap)
    if reuse and reusable_keys(ledger, ledger.entries(), reuse).isdisjoint(map(question_key, kept)):
        raise InputError(f"{question_set.name} has none of the questions of {reuse}. Leave out --reuse.")
    near, not_sought = find_near_repeats(kept, question_set.name, ledger)
    revision, setup = current_revision(root), replace(setup, today=_day_asked(setup, root, reuse))
    with ledger.locked():
        _check_name(name, ledger)
        staging = root / f".{name}.sealing"
        shutil.rmtree(staging, ignore_errors=True)
        try:
            staging.mkdir()
            lists: dict[str, Sequence[object]] = {LEFT_OUT: left_out, NEAR_REPEATS: near}
            sealed = Seal(
                format=MANIFEST_FORMAT,
                name=name,
                sealed_at=documents.utc_now(),
                bar=_OWN_BAR if bar is None and setup.own_policies else bar,
                bar_for_all=bar is not None,
                reuses=reuse,
                systems=[entrant.name for entrant in trial.entrants],
                policies=list(setup.own_policies),
                readers=[target for _, target in setup.named_readers],
                predictions=[locate(path, root) for _, path in setup.named_predictions],
                core=locate(setup.core, root) if setup.core else None,
                allowlist=locate(setup.allowlist, root) if setup.allowlist else None,
                store=locate(setup.store, root) if setup.store else None,
                endpoint=public_address(source.info.location) if source and "endpoint" in hashes else None,
                question_set=origin_of(question_set, hashes["questions"], root),
                questions=len(kept),
                left_out=len(left_out),
                near_repeats=len(near),
                near_repeats_not_sought_in=not_sought,
                hashes=hashes,
                lists={ROSTER: roster_digest((q.id, question_key(q)) for q in kept)}
                | {stem: write_list(staging, stem, lines) for stem, lines in lists.items() if lines},
                versions=versions(),
                files=trial.files,
                git=revision,
                asked=questions_digest(kept),
                **{setting: getattr(setup, setting) for setting in SEALED_SETTINGS},
            )
            seal_digest = documents.write_document(staging / SEAL, sealed)
            keys = ledger.store_keys({key for q in kept for key in keys_of(q, question_set.dataset_name)})
            # The ledger comes first: an entry with no folder can be sealed again, but not the reverse.
            entry = ledger.append(
                event="sealed",
                name=name,
                questions=len(kept),
                origin=sealed.question_set,
                keys=keys,
                seal=seal_digest,
                outcome="not held out" if reuse else None,
            )
            staging.rename(root / name)
        finally:
            shutil.rmtree(staging, ignore_errors=True)
    remember(entry.digest, root, _full_paths(question_set, setup))
    if on_note:
        for note in trial.notes:
            on_note(note)
    return sealed


def _day_asked(setup: Setup, manifests: Path, reuse: str | None) -> date | None:
    """A replication is asked on the day of the run that it repeats."""
    if setup.today or not setup.own_policies:
        return setup.today
    is_at_hand = reuse and folder_of(manifests, reuse).exists()
    return (Manifest(manifests, reuse).seal.today if reuse and is_at_hand else None) or date.today()


def _check_name(name: str, ledger: Ledger) -> None:
    entries = ledger.entries()
    started = {entry.name for entry in entries if entry.event == "started"}
    if folder_of(ledger.manifests, name).exists() or name in started:
        raise InputError(f"{ledger.manifests} already has a seal named {name}. Choose another name.")
    for result in ledger.manifests.glob(f"*/{RESULT}"):
        if result.parent.name not in started:
            raise SealBroken(
                f"The ledger lacks the run {result.parent.name}, so it cannot tell what is spent. "
                f"{documents.RESTORE}"
            )


def _check_request(question_set: QuestionSet, setup: Setup, bar: float | None, reuse: str | None) -> None:
    if bar is not None and not 0 < bar <= 1:
        raise InputError(f"The bar {bar} is not a share. Give one above 0 and at most 1, such as 0.95.")
    paths = [question_set.location, *dict(setup.named_predictions).values(), setup.core]
    if "-" in map(str, paths):
        raise InputError(
            "A sealed run reads its inputs again, so they cannot be piped in. Save them to a file."
        )
    if setup.own_policies and setup.store is None and setup.live is None and not setup.starter:
        raise InputError(
            "The starter holds too few facts for a figure worth sealing. "
            "Give --store or --live, or --starter if you mean it."
        )
    if setup.live and (setup.live.get("replay") or setup.live.get("offline")) and not reuse:
        raise InputError(
            "--replay and --offline can only answer questions that were asked before. "
            "Leave them out, or replicate a run with --reuse NAME."
        )


def _held_out(
    loaded: Sequence[Question], leaks: Sequence[LeftOut], set_name: str, drop: bool
) -> list[Question]:
    dropped = {leak.position for leak in leaks}
    kept = [question for position, question in enumerate(loaded) if position not in dropped]
    usable = any(question.has_gold for question in kept)
    if leaks and not (drop and usable):
        cure = "Leave them out with --drop-overlap" if usable else "Find fresh questions"
        cure += ", or replicate a run with --reuse NAME."
        if any(leak.by == "id" for leak in leaks):
            cure += " If the ids only happen to be the same, name this set with --dataset."
        raise InputError(
            f"{len(leaks):,} of the {len(loaded):,} questions in {set_name} are not held out: "
            f"{'; '.join(leak_counts(leaks))}. {cure}"
        )
    return kept


def _full_paths(question_set: QuestionSet, setup: Setup) -> dict[str, object]:
    live = dict(setup.live or {})
    live |= {key: Path(path) for key in ("cache_dir", "record", "replay") if (path := live.get(key))}
    files = {role: Path(path) for role in ("store", "allowlist", "core") if (path := getattr(setup, role))}
    files |= {f"system {name}": path for name, path in setup.named_predictions}
    return {"questions": question_set.path, "live": live, **files}


def current_revision(manifests: Path) -> Revision | None:
    """That of the current folder. None if git is missing, or the folder has no commit."""
    try:
        top, commit = _git("rev-parse", "--show-toplevel", "HEAD").splitlines()
        folder = manifests.resolve()
        left_out = [f":(exclude,literal){folder}"] if Path(top).resolve() in folder.parents else []
        changes = _git("status", "--porcelain", "--untracked-files=normal", "--", ":/", *left_out)
    except (OSError, ValueError, subprocess.SubprocessError):
        return None
    return Revision(commit=commit, clean=not changes)


def _git(*arguments: str) -> str:
    command = ["git", "--no-optional-locks", *arguments]
    done = subprocess.run(command, capture_output=True, check=True, timeout=_PATIENCE_SECONDS)
    return done.stdout.decode(errors="surrogateescape")
