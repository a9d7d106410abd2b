"""One seal's folder, checked against the ledger as it is read."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec

from onefact.harness import documents
from onefact.harness.digests import digest
from onefact.harness.documents import RESTORE, Document
from onefact.harness.ledger import Ledger, LedgerEntry
from onefact.harness.ledger.book import FOLDER
from onefact.harness.sealing.formats import Seal
from onefact.support.errors import InputError, SealBroken

SEAL, RESULT, JOURNAL, ROWS = "seal.json", "result.json", "journal", "rows"
LEFT_OUT, NEAR_REPEATS, ROSTER = "left-out", "near-repeats", "roster"

_NAME = re.compile(r"[A-Za-z0-9](?:[A-Za-z0-9._-]{0,62}[A-Za-z0-9])?")


def folder_of(manifests: Path, name: str) -> Path:
    if not _NAME.fullmatch(name) or name.lower() == FOLDER:
        raise InputError(
            f"{name!r} cannot name a seal. Use up to 64 letters and digits, with . _ or - between them, "
            f"and not {FOLDER!r}."
        )
    return manifests / name


def seal_names(manifests: Path) -> list[str]:
    """Every seal on record, oldest first, whether or not its folder is still there."""
    in_ledger = [entry.name for entry in Ledger(manifests).entries() if entry.event == "sealed"]
    in_folders = sorted(path.parent.name for path in manifests.glob(f"[!.]*/{SEAL}"))
    return list(dict.fromkeys(in_ledger + in_folders))


def write_list(folder: Path, stem: str, lines: Sequence[object]) -> str:
    data = msgspec.to_builtins(lines)
    documents.write_parts(folder, stem, "jsonl", map(documents.json_line, data))
    return digest(data)


def read_list(folder: Path, stem: str, kind: type[Document]) -> tuple[list[Document], str]:
    parts = documents.read_parts(folder, stem, "jsonl")
    parsed = [(path, documents.parse(line, path)) for path, lines in parts for line in lines]
    found = digest([data for _, data in parsed])
    return [documents.convert(data, kind, path) for path, data in parsed], found


class Manifest:
    def __init__(self, manifests: Path, name: str) -> None:
        self.name = name
        self.manifests = manifests
        self.folder = folder_of(manifests, name)
        self.ledger = Ledger(manifests)
        if name not in (names := seal_names(manifests)):
            cure = f"It has {', '.join(names)}." if names else "Seal one, or give --manifests."
            raise InputError(f"{manifests} has no seal named {name!r}. {cure}")
        self.seal, self.digest = documents.read_document(self.folder / SEAL, Seal)
        if (sealed := self.entry("sealed")) is None:
            raise SealBroken(f"The ledger in {manifests} has no entry for the seal {name}. {RESTORE}")
        if sealed.seal != self.digest:
            raise SealBroken(f"{self.folder / SEAL} was changed after it was sealed. {RESTORE}")
        self.sealed = sealed
        is_accounted_for = self.entry("finished") or (self.folder / JOURNAL).exists()
        if (self.folder / RESULT).exists() and not is_accounted_for:
            raise SealBroken(f"{name} has a result that the ledger does not record. {RESTORE}")

    def entry(self, event: str) -> LedgerEntry | None:
        """The ledger's latest entry of this kind for this seal."""
        own = [entry for entry in self.ledger.entries() if (entry.name, entry.event) == (self.name, event)]
        return own[-1] if own else None

    def record(self, event: str, **fields: Any) -> LedgerEntry:
        """Enter an event of this seal's run. The caller holds the ledger's lock."""
        return self.ledger.append(event=event, name=self.name, seal=self.digest, **fields)

    def sealed_list(self, stem: str, kind: type[Document]) -> list[Document]:
        if stem not in self.seal.lists:
            return []
        lines, found = read_list(self.folder, stem, kind)
        if found != self.seal.lists[stem]:
            raise SealBroken(f"The {stem} list of {self.name} was changed after it was sealed. {RESTORE}")
        return lines

    def stem(self, system: str) -> str:
        """A file name for a system's rows that every file system takes."""
        return f"{self.seal.systems.index(system) + 1}-{re.sub('[^A-Za-z0-9]+', '-', system)[:60]}"
