"""The ledger: a chain of entries, each of which covers those before it."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

import msgspec
from filelock import FileLock, Timeout

from onefact.harness import documents
from onefact.harness.digests import SCHEME, SHORT, digest, id_key, question_key, questions_digest
from onefact.harness.documents import RESTORE
from onefact.harness.locations import SetOrigin, origin_of, remember
from onefact.harness.questions import Question, QuestionSet
from onefact.support.atomic import write_atomic
from onefact.support.errors import InputError, SealBroken

FOLDER = "ledger"
_PATIENCE_SECONDS = 120


class LedgerEntry(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    format: int
    at: str
    event: Literal["development", "sealed", "started", "resumed", "finished"]
    name: str
    questions: int | None = None
    origin: SetOrigin | None = None
    keys: str | None = None
    """The digest of the questions' short hashes, which also names their files."""
    seal: str | None = None
    result: str | None = None
    outcome: str | None = None
    digest: str = ""

    @property
    def uses_up(self) -> bool:
        """Whether the entry's questions can no longer be held out."""
        return self.event in ("development", "started")

    @property
    def use(self) -> str:
        return f"the development set {self.name}" if self.event == "development" else f"the run {self.name}"


def keys_of(question: Question, dataset: str) -> tuple[str, ...]:
    """The short hashes by which a question is known again: of its text, then of its id if it has one."""
    by_text = question_key(question)
    return (by_text, id_key(dataset, question.id)) if question.has_own_id else (by_text,)


class Ledger:
    def __init__(self, manifests: Path) -> None:
        self.manifests = manifests
        self._folder = manifests / FOLDER
        self._path = self._folder / "entries.jsonl"

    def entries(self) -> list[LedgerEntry]:
        """Oldest first. Raises `SealBroken` if one was edited, moved, or taken from before another."""
        entries: list[LedgerEntry] = []
        for number, line in enumerate(self._lines(), 1):
            data = documents.parse(line, self._path)
            entry = documents.convert(data, LedgerEntry, self._path, SCHEME)
            if entry.digest != _link(entries, data):
                raise SealBroken(f"{self._path} was changed at or just before entry {number}. {RESTORE}")
            entries.append(entry)
        return entries

    def keys(self, entry: LedgerEntry) -> frozenset[str]:
        if entry.keys is None:
            return frozenset()
        parts = list(documents.read_parts(self._folder / "keys", entry.keys[:SHORT], "txt"))
        keys = [key for _, lines in parts for key in lines]
        if digest(keys) != entry.keys:
            raise SealBroken(
                f"{parts[0][0]}, which lists the questions of {entry.name}, was changed. {RESTORE}"
            )
        return frozenset(keys)

    def store_keys(self, keys: Collection[str]) -> str:
        ordered = sorted(keys)
        keys_digest = digest(ordered)
        documents.write_parts(self._folder / "keys", keys_digest[:SHORT], "txt", ordered)
        return keys_digest

    def append(self, **fields: Any) -> LedgerEntry:
        """Add an entry. The caller holds `locked`."""
        entry = LedgerEntry(format=SCHEME, at=documents.utc_now(), **fields)
        entry = msgspec.structs.replace(entry, digest=_link(self.entries(), msgspec.to_builtins(entry)))
        self._folder.mkdir(exist_ok=True)
        write_atomic(self._path, "\n".join([*self._lines(), documents.json_line(entry), ""]))
        return entry

    def add_development(self, question_set: QuestionSet, questions: Sequence[Question]) -> bool:
        """Record questions as developed on. False if they all were already."""
        dataset = question_set.dataset_name
        keys = {key for question in questions for key in keys_of(question, dataset)}
        with self.locked():
            if not keys.difference(*(self.keys(e) for e in self.entries() if e.event == "development")):
                return False
            entry = self.append(
                event="development",
                name=question_set.name,
                questions=len(questions),
                origin=origin_of(question_set, questions_digest(questions), self.manifests),
                keys=self.store_keys(keys),
            )
        remember(entry.digest, self.manifests, {"questions": question_set.path})
        return True

    @contextmanager
    def locked(self, name: str = FOLDER, *, wait: bool = True) -> Iterator[None]:
        """Keep other processes out of the ledger, or out of the run `name`. A killed process lets go."""
        locks = self.manifests / ".locks"
        locks.mkdir(parents=True, exist_ok=True)
        (locks / ".gitignore").write_text("*\n")
        try:
            lock = FileLock(locks / name).acquire(timeout=_PATIENCE_SECONDS if wait else 0)
        except Timeout:
            raise InputError(
                f"Another process is at work on {self.manifests / name}. Let it finish."
            ) from None
        with lock:
            yield

    def _lines(self) -> list[str]:
        return documents.read_lines(self._path) if self._path.exists() else []


def _link(earlier: Sequence[LedgerEntry], data: dict[str, Any]) -> str:
    return digest([earlier[-1].digest if earlier else None, {k: v for k, v in data.items() if k != "digest"}])
