"""Asks git for the state of the project that is being sealed."""

import subprocess
from pathlib import Path

import msgspec

_PATIENCE_SECONDS = 60


class Revision(msgspec.Struct, frozen=True, kw_only=True):
    commit: str
    clean: bool
    """Whether no file outside the manifests was changed or untracked."""

    def __str__(self) -> str:
        return f"commit {self.commit[:12]}, {'a clean tree' if self.clean else 'with uncommitted changes'}"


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
