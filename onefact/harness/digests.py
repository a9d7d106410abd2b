"""The hashing scheme. Manifests and ledgers hold these hashes, so any change needs a new `SCHEME`."""

import hashlib
import json
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from onefact.harness.questions import Question

SCHEME = 1
MANIFEST_FORMAT = 3
"""Of seals and results. The ledger's format is `SCHEME`."""
SHORT = 12

_BLOCK_BYTES = 1 << 20
_UNSHIPPED_SUFFIXES = ("~", ".pyc", ".orig", ".rej")


def digest(value: object) -> str:
    """The SHA-256 of JSON data, whatever its layout and the order of its keys."""
    return hashlib.sha256(json.dumps(value, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def file_digest(path: Path) -> str:
    """The SHA-256 of a file, with CRLF read as LF unless the file is binary."""
    hashed = hashlib.sha256()
    with path.open("rb") as file:
        binary = b"\0" in file.peek()[:4096]
        while block := file.read(_BLOCK_BYTES):
            while block.endswith(b"\r") and (more := file.read(1)):
                block += more
            hashed.update(block if binary else block.replace(b"\r\n", b"\n"))
    return hashed.hexdigest()


def file_digests(root: Path, paths: Iterable[Path]) -> dict[str, str]:
    """The digest of each of these files, and of every file in these folders, by its path under `root`."""
    files = {file.relative_to(root).as_posix(): file for path in paths for file in _files(path)}
    return {name: file_digest(files[name]) for name in sorted(files)}


def _files(path: Path) -> Iterator[Path]:
    if path.name.startswith(".") or path.name == "__pycache__" or path.name.endswith(_UNSHIPPED_SUFFIXES):
        return
    if path.is_dir():
        for child in path.iterdir():
            yield from _files(child)
    elif path.is_file():
        yield path


def changed_files(before: Mapping[str, str], after: Mapping[str, str]) -> list[str]:
    return sorted(name for name in before.keys() | after.keys() if before.get(name) != after.get(name))


def questions_digest(questions: Iterable[Question]) -> str:
    """Covers the rows in their order, not the bytes of the file that held them."""
    return digest([[q.id, q.text, q.golds, q.gold_ids, *_marks(q)] for q in questions])


def _marks(question: Question) -> list[object]:
    """Nothing for an ordinary question, which so keeps the hash that it had in format 1."""
    members = [] if question.members is None else [[[key.names, key.ids] for key in question.members]]
    history = [{"history": question.history}] if question.history else []
    return [*members, *(["unanswerable"] if question.unanswerable else []), *history]


def question_key(question: Question) -> str:
    """The same follow-up in another conversation is another question."""
    return text_key(" ".join([*question.history, question.text]))


def text_key(text: str) -> str:
    """A short hash of a question's letters and digits, whatever their case, accents and spacing."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return _short("".join(filter(_is_kept, letters)) or text)


def id_key(dataset: str, question_id: str) -> str:
    return _short(f"{dataset}\n{question_id}")


def _is_kept(letter: str) -> bool:
    # Marks that are not accents are the vowels of Indic scripts.
    return letter.isalnum() or (unicodedata.category(letter)[0] == "M" and not unicodedata.combining(letter))


def _short(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:SHORT]
