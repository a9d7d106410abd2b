"""Finds a seal's inputs again, reads them as its format did, and checks them against it."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from onefact.harness.digests import file_digest, questions_digest
from onefact.harness.evaluation.setup import Setup
from onefact.harness.evaluation.trial import Trial
from onefact.harness.locations import Location, recall
from onefact.harness.questions import Question, QuestionSet
from onefact.harness.questions.golds import texts_in
from onefact.harness.sealing.formats import SEALED_SETTINGS, LeftOut
from onefact.harness.sealing.manifest import LEFT_OUT, Manifest
from onefact.sources.store import check_store
from onefact.support.errors import InputError, SealBroken
from onefact.support.tables import AnyPath, as_id, as_text

Each = TypeVar("Each")


def content_hashes(trial: Trial, setup: Setup) -> dict[str, str]:
    """The trial's hashes, after reading the whole store: its own word for its content is not enough."""
    hashes = dict(trial.hashes)
    if setup.store is not None:
        hashes["store"] = check_store(setup.store)
    if setup.live and (replay := setup.live.get("replay")):
        hashes["recording"] = file_digest(Path(replay))
    return hashes


def kept(manifest: Manifest, loaded: Sequence[Each]) -> list[Each]:
    """Of something for each row of the set, that which belongs to the questions that the run asks."""
    dropped = {leak.position for leak in manifest.sealed_list(LEFT_OUT, LeftOut)}
    return [each for position, each in enumerate(loaded) if position not in dropped]


def sealed_questions(manifest: Manifest, location: AnyPath) -> list[Question]:
    """The questions that the run asks, from a set that must be the sealed one, as its format read them."""
    seal = manifest.seal
    question_set = seal.question_set.question_set(location)
    loaded = list(_as_first_read(question_set)) if seal.format == 1 else question_set.load()
    if seal.format == 2:  # which knew no conversations
        loaded = [replace(question, history=()) for question in loaded]
    if questions_digest(loaded) != seal.hashes["questions"]:
        raise SealBroken(f"{location} does not hold the questions that {manifest.name} sealed.")
    return kept(manifest, list(map(_upgraded, loaded)) if seal.format == 1 else loaded)


class Finder:
    """Looks for an input where the user says, then where it was at sealing, then beside the project."""

    def __init__(self, manifest: Manifest) -> None:
        self._manifest = manifest
        self._remembered = recall(manifest.sealed.digest, manifest.manifests)

    def questions(self, given: AnyPath | None) -> AnyPath:
        location = self._manifest.seal.question_set.location
        if given is None and location.name.startswith("hf:"):
            return location.name
        return self._find("questions", location, given, "--questions")

    def file(self, role: str, given: AnyPath | None) -> Any:
        """The store, the allowlist or the core, if one was sealed."""
        sealed = getattr(self._manifest.seal, role)
        return self._find(role, sealed, given, f"--{role}") if sealed else None

    def setup(
        self, moved: Mapping[str, AnyPath | None], predictions: Sequence[AnyPath], live: Mapping[str, Any]
    ) -> Setup:
        """`moved` has the user's word for the store, the allowlist and the core."""
        seal = self._manifest.seal
        unsealed = [f"--{role}" for role, given in moved.items() if given and not getattr(seal, role)]
        if unsealed or (live and not seal.endpoint):
            raise InputError(f"{seal.name} was sealed with no {[*unsealed, 'endpoint'][0]}. Leave that out.")
        others = seal.systems[len(seal.policies) :]
        files = dict(zip(others[len(seal.readers) :], seal.predictions, strict=True))
        by_file = {location.name: system for system, location in files.items()}
        named = Setup(predictions=predictions).named_predictions
        given = {by_file.get(name, name): path for name, path in named}
        if len(given.keys() & files.keys()) < len(predictions):
            raise InputError(
                f"{seal.name} sealed predictions named {', '.join(files) or 'nothing'}. "
                "Give each file at most once, under its old name or as NAME=FILE."
            )
        return Setup(
            **{role: self.file(role, path) for role, path in moved.items()},
            **{name: getattr(seal, name) for name in SEALED_SETTINGS},
            live=self._live(live) if seal.endpoint else None,
            starter="starter" in seal.hashes,
            policies=seal.policies,
            readers=dict(zip(others, seal.readers, strict=False)),
            predictions={
                system: self._find(f"system {system}", location, given.get(system), "--predictions")
                for system, location in files.items()
            },
        )

    def _live(self, given: Mapping[str, Any]) -> dict[str, Any]:
        manifest = self._manifest
        options = {"endpoint": manifest.seal.endpoint, **self._remembered.get("live", {}), **given}
        options["contact"] = options.get("contact") or os.environ.get("ONEFACT_CONTACT")
        if not options.get("replay"):
            default = manifest.manifests.resolve().parent / f"{manifest.name}.recording.jsonl"
            options["record"] = options.get("record") or os.path.relpath(default)
            refuse_inside(options["record"], manifest.manifests, "A recording")
        return options

    def _find(self, role: str, location: Location, given: AnyPath | None, flag: str) -> AnyPath:
        found = (
            given
            or location.find(self._manifest.manifests, self._remembered.get(role))
            or (role == "store" and os.environ.get("ONEFACT_STORE"))
        )
        if not found:
            raise InputError(
                f"Cannot find {location.name}, which {self._manifest.name} sealed. Give it with {flag}."
            )
        return found


def refuse_inside(path: AnyPath, manifests: Path, what: str) -> None:
    if Path(path).resolve().is_relative_to(manifests.resolve()):
        raise InputError(
            f"{what} holds the questions' words, which stay out of {manifests}. Write it elsewhere."
        )


def _as_first_read(question_set: QuestionSet) -> Iterator[Question]:
    fields, start = question_set._fields(), question_set.offset
    rows = enumerate(question_set._rows(fields), 1)
    for number, row in islice(rows, start, question_set.limit and start + question_set.limit):
        cells = {role: row.values.get(name) for role, name in fields.names.items()}
        for role, name in fields.names.items():
            for key in name.split(".")[1:]:
                cells[role] = cell.get(key) if isinstance(cell := cells[role], dict) else cell
        aliases = [] if question_set.answer_column else texts_in(cells["aliases"])
        yield Question(
            id=as_id(cells["id"]) or str(number),
            text=as_text(cells["question"]),
            golds=tuple(dict.fromkeys(texts_in(cells["answers"]) + aliases)),
            gold_ids=tuple(texts_in(cells["answer_ids"])),
        )


def _upgraded(question: Question) -> Question:
    """Format 1 took items for golds only where there were no words, and then left no answer unscored."""
    if question.golds:
        return replace(question, gold_ids=())
    return replace(question, golds=tuple(f"wd:{item}" for item in question.gold_ids))
