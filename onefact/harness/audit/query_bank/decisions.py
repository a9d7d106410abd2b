"""A person's rulings on pairs of queries."""

from collections.abc import Sequence
from pathlib import Path

from onefact.harness.audit.inputs import is_empty_file
from onefact.harness.audit.query_bank.bank import Query
from onefact.harness.audit.query_bank.contract import refuse_violations
from onefact.support.tables import Column, read_table

Rulings = dict[tuple[int, int], bool]
"""Whether the queries at two positions, the lower first, are duplicates."""

_COLUMNS = (
    Column("query_id_a", required=True),
    Column("query_id_b", required=True),
    Column("decision", ("ruling",), required=True),
)
_IS_DUPLICATE = {"duplicate": True, "distinct": False}


def read_decisions(paths: Sequence[Path], queries: Sequence[Query]) -> Rulings:
    positions = {query.id: query.position for query in queries}
    rulings: Rulings = {}
    problems = [f"{path} is empty. Copy duplicate_pairs.csv to it." for path in paths if is_empty_file(path)]
    for row in (row for path in paths for row in read_table(path, _COLUMNS)):
        ids, decision = (row.identifier("query_id_a"), row.identifier("query_id_b")), row.text("decision")
        ruling = _IS_DUPLICATE.get(decision.casefold())
        if unknown := [id_ for id_ in ids if id_ not in positions]:
            problems.append(f"{row.where}: the bank has no query {unknown[0]!r}. Mend or remove the row.")
        elif ids[0] == ids[1]:
            problems.append(f"{row.where}: {ids[0]!r} is paired with itself. Name two queries.")
        elif ruling is not None:
            first, second = sorted(positions[id_] for id_ in ids)
            if rulings.setdefault((first, second), ruling) != ruling:
                problems.append(f"{row.where}: an earlier row rules the other way on this pair. Keep one.")
        elif decision:
            problems.append(f"{row.where}: unknown decision {decision!r}. Write duplicate or distinct.")
    refuse_violations(problems)
    return rulings
