"""Finds a seal's inputs again, and checks them against it."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from onefact.harness.digests import changed_files, file_digest, questions_digest
from onefact.harness.documents import SealBroken
from onefact.harness.evaluation.setup import Setup, StrPath
from onefact.harness.evaluation.trial import Trial
from onefact.harness.locations import Location, recall
from onefact.harness.questions import Question
from onefact.harness.sealing.formats import LeftOut, Seal
from onefact.harness.sealing.manifest import LEFT_OUT, Manifest
from onefact.support.errors import InputError

Each = TypeVar("Each")

_FILES_NAMED = 5


def content_hashes(trial: Trial, setup: Setup) -> dict[str, str]:
    """The trial's hashes, after reading the whole store: its own word for its content is not enough."""
    hashes = dict(trial.hashes)
    if setup.store is not None:
        from onefact.sources.store import check_store

        hashes["store"] = check_store(setup.store)
    if setup.live and (replay := setup.live.get("replay")):
        hashes["recording"] = file_digest(Path(replay))
    return hashes


def differences(seal: Seal, hashes: Mapping[str, str], files: Mapping[str, Mapping[str, str]]) -> list[str]:
    """Names each input whose hash is not the sealed one, with the files at fault."""
    named = []
    for name in changed_files(seal.hashes, hashes):
        changed = changed_files(seal.files.get(name, {}), files.get(name, {}))
        listed = ", ".join(changed[:_FILES_NAMED]) + (", …" if len(changed) > _FILES_NAMED else "")
        named.append(f"the {name} ({listed})" if changed else f"the {name}")
    return named


def kept(manifest: Manifest, loaded: Sequence[Each]) -> list[Each]:
    """Of something for each row of the set, that which belongs to the questions that the run asks."""
    dropped = {leak.position for leak in manifest.sealed_list(LEFT_OUT, LeftOut)}
    return [each for position, each in enumerate(loaded) if position not in dropped]


def sealed_questions(manifest: Manifest, location: StrPath) -> list[Question]:
    """The questions that the run asks, from a set that must be the sealed one."""
    loaded = manifest.seal.questions_at(location).load()
    if questions_digest(loaded) != manifest.seal.hashes["questions"]:
        raise SealBroken(f"{location} does not hold the questions that {manifest.name} sealed.")
    return kept(manifest, loaded)


class Finder:
    """Looks for an input where the user says, then where it was at sealing, then beside the project."""

    def __init__(self, manifest: Manifest) -> None:
        self._manifest = manifest
        self._remembered = recall(manifest.sealed.digest, manifest.manifests)

    def questions(self, given: StrPath | None) -> StrPath:
        location = self._manifest.seal.question_set.location
        if given is None and location.name.startswith("hf:"):
            return location.name
        return self._find("questions", location, given, "--questions")

    def store(self, given: StrPath | None) -> StrPath | None:
        sealed = self._manifest.seal.store
        return self._find("store", sealed, given, "--store", "ONEFACT_STORE") if sealed else None

    def setup(
        self,
        *,
        store: StrPath | None,
        allowlist: StrPath | None,
        core: StrPath | None,
        predictions: Sequence[StrPath],
        live: Mapping[str, Any],
    ) -> Setup:
        seal = self._manifest.seal
        unsealed = {
            "--store": store and not seal.store,
            "--allowlist": allowlist and not seal.allowlist,
            "--core": core and not seal.core,
            "further --predictions": len(predictions) > len(seal.predictions),
            "endpoint": live and not seal.endpoint,
        }
        if extra := next((flag for flag, given in unsealed.items() if given), None):
            raise InputError(f"{seal.name} was sealed with no {extra}. Leave that out.")
        by_name = {Path(path).name: path for path in predictions}
        if strangers := sorted(by_name.keys() - {sealed.name for sealed in seal.predictions}):
            raise InputError(
                f"{seal.name} sealed no predictions named {strangers[0]}. Give the file its old name."
            )
        return Setup(
            store=self.store(store),
            live=self._live(live) if seal.endpoint else None,
            starter="starter" in seal.hashes,
            policies=seal.policies,
            allowlist=self._find("allowlist", seal.allowlist, allowlist, "--allowlist")
            if seal.allowlist
            else None,
            exact=seal.exact,
            readers=seal.readers,
            predictions=[
                self._find(f"system {sealed.name}", sealed, by_name.get(sealed.name), "--predictions")
                for sealed in seal.predictions
            ],
            core=self._find("core", seal.core, core, "--core") if seal.core else None,
            scorer=seal.scorer,
            rule=seal.rule,
            prediction_column=seal.prediction_column,
            min_confidence=seal.min_confidence,
            dont_know=seal.dont_know,
            today=seal.today,
        )

    def _live(self, given: Mapping[str, Any]) -> dict[str, Any]:
        manifest = self._manifest
        options: dict[str, Any] = {
            "endpoint": manifest.seal.endpoint,
            **self._remembered.get("live", {}),
            **given,
        }
        options["contact"] = options.get("contact") or os.environ.get("ONEFACT_CONTACT")
        if not options.get("replay"):
            default = manifest.manifests.resolve().parent / f"{manifest.name}.recording.jsonl"
            options["record"] = options.get("record") or os.path.relpath(default)
            refuse_inside(options["record"], manifest.manifests, "A recording")
        return options

    def _find(
        self, role: str, location: Location, given: StrPath | None, flag: str, default: str = ""
    ) -> StrPath:
        found = (
            given
            or location.find(self._manifest.manifests, self._remembered.get(role))
            or os.environ.get(default)
        )
        if not found:
            raise InputError(
                f"Cannot find {location.name}, which {self._manifest.name} sealed. Give it with {flag}."
            )
        return found


def refuse_inside(path: StrPath, manifests: Path, what: str) -> None:
    if Path(path).resolve().is_relative_to(manifests.resolve()):
        raise InputError(
            f"{what} holds the questions' words, which stay out of {manifests}. Write it elsewhere."
        )
