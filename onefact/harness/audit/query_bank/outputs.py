"""The files that an audit writes. They hold no time and no path, so a rerun gives the same bytes."""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import ExitStack
from itertools import product
from pathlib import Path

from onefact.harness.audit.query_bank.bank import BankQuery
from onefact.harness.audit.query_bank.exclusions import LikePair
from onefact.harness.audit.query_bank.frame import (
    FORMAT_VERSION,
    OPTIONAL_COLUMNS,
    PROVENANCES,
    REQUIRED_COLUMNS,
    ROLES,
    STRATA,
    Frame,
)
from onefact.harness.audit.query_bank.report import Exclusion
from onefact.harness.token_sets import tokens_only_in
from onefact.support.atomic import atomic_path
from onefact.support.errors import InputError
from onefact.support.tables import csv_text

_DECISIONS = {True: "duplicate", False: "distinct"}
_CELL = ("intent_stratum", "locale", "split")
_COUNTS = (*ROLES, "excluded", *(f"target_{provenance}" for provenance in PROVENANCES))


def bank_csv(rows: Iterable[Mapping[str, str]], present: Iterable[Mapping[str, str]]) -> str:
    """The bank's own columns first, then any others that occur in `present`."""
    seen = dict.fromkeys(column for cells in present for column in cells)
    known = [*REQUIRED_COLUMNS, *(column for column in OPTIONAL_COLUMNS if column in seen)]
    header = known + [column for column in seen if column not in known]
    return csv_text(header, ([cells.get(column, "") for column in header] for cells in rows))


def pairs_csv(pairs: Sequence[LikePair]) -> str:
    header = ("query_id_a", "query_id_b", "score", "kind", "decision", "decided_by", "text_a", "text_b")
    rows = []
    for pair in pairs:
        a, b = pair.first, pair.second
        decision = _DECISIONS[pair.is_duplicate], "rule" if pair.ruling is None else "person"
        only_in = tokens_only_in(a.text, b.text), tokens_only_in(b.text, a.text)
        rows.append((a.id, b.id, round(pair.score, 4), pair.kind, *decision, a.text, b.text, *only_in))
    return csv_text((*header, "only_in_a", "only_in_b"), rows)


def exclusions_csv(excluded: Mapping[BankQuery, Exclusion]) -> str:
    rows = ((query.id, why.reason, why.detail, query.text) for query, why in excluded.items())
    return csv_text(("query_id", "reason", "detail", "query_text"), rows)


def json_text(value: object) -> str:
    # A lone surrogate from a JSON frame has no UTF-8 form, so it stays an escape.
    return json.dumps(value, indent=2, ensure_ascii=False).encode(errors="backslashreplace").decode() + "\n"


def manifest_json(inputs: Mapping[str, Path], threshold: float, outputs: Mapping[str, str]) -> str:
    manifest = {
        "format_version": FORMAT_VERSION,
        "similarity_threshold": threshold,
        "input_sha256": {name: _file_hash(path) for name, path in inputs.items()},
        "output_sha256": {name: hashlib.sha256(text.encode()).hexdigest() for name, text in outputs.items()},
    }
    return json_text(manifest)


def write_files(folder: Path, texts: Mapping[str, str], inputs: Iterable[Path]) -> None:
    """No file takes its place until all are written."""
    for source in inputs:
        if any((folder / name).exists() and (folder / name).samefile(source) for name in texts):
            raise InputError(
                f"The output would replace {source}. Copy it elsewhere, or name another --output."
            )
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Name a folder with --output.")
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as finished:
        for name, text in texts.items():
            finished.enter_context(atomic_path(folder / name)).write_bytes(text.encode())


def _file_hash(path: Path) -> str:
    if not path.is_file():
        raise InputError(f"The manifest needs a hash of {path}, which is a stream. Save it to a file first.")
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def target_counts(frame: Frame, accepted: Sequence[BankQuery]) -> dict[str, dict[str, int]]:
    """Accepted target queries under each declared value of each column."""
    counts = Counter((column, q[column]) for q in accepted if q.role == "target" for column in STRATA)
    return {column: {value: counts[column, value] for value in frame.strata[column]} for column in STRATA}


def coverage_csv(frame: Frame, queries: Sequence[BankQuery], excluded: Collection[BankQuery]) -> str:
    """A row for each declared combination, the empty ones too."""
    cells: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    for query in queries:
        counted = ["excluded"] if query in excluded else [query.role, f"{query.role}_{query['provenance']}"]
        cells[tuple(query[column] for column in _CELL)].update(counted)
    declared = product(*(frame.strata[column] for column in _CELL))
    return csv_text(_CELL + _COUNTS, ([*cell, *(cells[cell][name] for name in _COUNTS)] for cell in declared))
