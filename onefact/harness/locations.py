"""Finds a sealed file again, without writing this machine's paths into a manifest."""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from platformdirs import user_state_path

from onefact.harness.digests import digest
from onefact.harness.questions import QuestionSet
from onefact.support.atomic import write_atomic


class Location(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str
    path: str | None = None
    """From the folder that holds `manifests`, for a file inside it or in a folder beside it."""

    def find(self, manifests: Path, remembered: str | None) -> Path | None:
        nearby = self.path and os.path.relpath(_project(manifests) / self.path)
        return next((Path(path) for path in (remembered, nearby) if path and Path(path).exists()), None)


class SetOrigin(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Which questions were read, and from where."""

    location: Location
    dataset: str
    digest: str
    options: dict[str, Any] = {}

    def question_set(self, location: str | os.PathLike[str]) -> QuestionSet:
        return QuestionSet(location, dataset=self.dataset, **self.options)


def locate(path: str | os.PathLike[str], manifests: Path) -> Location:
    file, project = Path(path).resolve(), _project(manifests)
    # Everything lies beside a project that is at the root, and the way there would be a whole path.
    nearby = file.is_relative_to(project.parent if len(project.parts) > 2 else project)
    return Location(
        name=Path(path).absolute().name,
        path=Path(os.path.relpath(file, project)).as_posix() if nearby else None,
    )


def origin_of(question_set: QuestionSet, rows_digest: str, manifests: Path) -> SetOrigin:
    path = question_set.path
    options = {k: v for k, v in vars(question_set).items() if v and k not in ("location", "dataset")}
    return SetOrigin(
        location=locate(path, manifests) if path else Location(name=question_set.name),
        dataset=question_set.dataset_name,
        digest=rows_digest,
        options=options,
    )


def remember(key: str, manifests: Path, values: Mapping[str, Any]) -> None:
    """Keep full paths in the user's own state folder. They only save typing, so failing is no error."""
    with suppress(OSError):
        path = _note(key, manifests)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomic(path, json.dumps(values, default=lambda path: str(Path(path).absolute())))


def recall(key: str, manifests: Path) -> dict[str, Any]:
    with suppress(OSError, ValueError):
        return dict(json.loads(_note(key, manifests).read_bytes()))
    return {}


def _note(key: str, manifests: Path) -> Path:
    # A copy of the project has notes of its own, so that it never reads the original's files by surprise.
    return user_state_path("onefact") / "locations" / f"{digest([key, str(manifests.resolve())])}.json"


def _project(manifests: Path) -> Path:
    return manifests.resolve().parent
