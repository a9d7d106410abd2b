"""How the accepted queries spread over the frame."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import product

from onefact.harness.audit.query_bank.bank import Query
from onefact.harness.audit.query_bank.contract import PROVENANCES, ROLES, STRATA
from onefact.harness.audit.query_bank.frame import Frame

_CELL = ("intent_stratum", "locale", "split")
COVERAGE_HEADER = (*_CELL, *ROLES, "excluded", *(f"target_{provenance}" for provenance in PROVENANCES))


def target_counts(frame: Frame, accepted: Sequence[Query]) -> dict[str, dict[str, int]]:
    """Accepted target queries under each declared value of each column."""
    counts = Counter((column, q[column]) for q in accepted if q.role == "target" for column in STRATA)
    return {column: {value: counts[column, value] for value in frame.strata[column]} for column in STRATA}


def coverage_rows(
    frame: Frame, queries: Sequence[Query], excluded: Collection[Query]
) -> Iterator[list[object]]:
    """A row for each declared combination, the empty ones too."""
    cells: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    for query in queries:
        counted = ["excluded"] if query in excluded else [query.role, f"{query.role}_{query['provenance']}"]
        cells[tuple(query[column] for column in _CELL)].update(counted)
    for cell in product(*(frame.strata[column] for column in _CELL)):
        yield [*cell, *(cells[cell][name] for name in COVERAGE_HEADER[len(_CELL) :])]
