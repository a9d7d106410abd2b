"""Holds a bank to its frame, excludes duplicates and leaks, and reports the rest."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path

from onefact.harness.audit.inputs import as_paths, table_files
from onefact.harness.audit.query_bank import outputs
from onefact.harness.audit.query_bank.bank import read_bank
from onefact.harness.audit.query_bank.exclusions import (
    LikePair,
    duplicate_exclusions,
    leakage_exclusions,
    like_pairs,
    read_decisions,
)
from onefact.harness.audit.query_bank.findings import findings
from onefact.harness.audit.query_bank.frame import ROLES, read_frame
from onefact.harness.audit.query_bank.report import Decisions, QueryBankReport
from onefact.support.errors import InputError
from onefact.support.tables import AnyPath, assumed_encoding


def audit_query_bank(
    frame: AnyPath,
    bank: AnyPath | Sequence[AnyPath],
    *,
    output: AnyPath | None = None,
    similarity_threshold: float = 0.8,
    decisions: AnyPath | Sequence[AnyPath] | None = None,
    encoding: str | None = None,
) -> QueryBankReport:
    """Audit a bank of queries against its frame. A contract violation raises `InputError`.

    bank: a file, a folder, or several. A row that a later file repeats counts once.
    output: the folder for the six output files; without it, nothing is written.
    decisions: a person's rulings on pairs, which override the threshold.
    encoding: that of the files which are not Unicode.
    """
    if not 0 < similarity_threshold <= 1:
        raise InputError(
            f"The similarity threshold is {similarity_threshold}. Give one above 0 and at most 1."
        )
    ruling_files = as_paths(decisions or None)
    banks = table_files(as_paths(bank), besides=[Path(frame), *ruling_files])
    inputs = {"frame": Path(frame)} | _numbered("bank", banks) | _numbered("decisions", ruling_files)
    with assumed_encoding(encoding):
        declared = read_frame(inputs["frame"])
        queries = read_bank(banks, declared)
        rulings = read_decisions(ruling_files, queries)

    # By way of its digits, because the float 0.8 is a little more than 4/5.
    pairs = like_pairs(queries, Fraction(str(similarity_threshold)), rulings)
    leaks = leakage_exclusions(queries, declared)
    reasons = leaks | duplicate_exclusions(pairs, leaks)
    excluded = {query: reasons[query] for query in queries if query in reasons}
    accepted = [query for query in queries if query not in excluded]

    roles, exclusions = Counter(query.role for query in accepted), list(excluded.values())
    report = QueryBankReport(
        input_count=len(queries),
        accepted_count=len(accepted),
        excluded_count=len(excluded),
        duplicate_pair_count=sum(pair.is_duplicate for pair in pairs),
        similarity_threshold=float(similarity_threshold),
        frame_written_after_bank=declared.written_after_bank,
        frame=declared.statements,
        roles={role: roles[role] for role in ROLES},
        coverage=outputs.target_counts(declared, accepted),
        allocation=declared.allocation,
        decisions=_compare_rulings(pairs),
        exclusions=exclusions,
        warnings=list(findings(declared, queries, accepted, exclusions)),
    )
    if output is not None:
        texts = {
            "accepted_query_bank.csv": outputs.bank_csv(
                (q.cells for q in accepted), (q.cells for q in queries)
            ),
            "query_report.json": outputs.json_text(report.to_dict()),
            "duplicate_pairs.csv": outputs.pairs_csv(pairs),
            "exclusion_log.csv": outputs.exclusions_csv(excluded),
            "coverage.csv": outputs.coverage_csv(declared, queries, excluded),
        }
        texts["run_manifest.json"] = outputs.manifest_json(inputs, report.similarity_threshold, texts)
        outputs.write_files(Path(output), texts, inputs.values())
    return report


def _numbered(name: str, paths: Sequence[Path]) -> dict[str, Path]:
    return {name if number == 1 else f"{name}_{number}": path for number, path in enumerate(paths, 1)}


def _compare_rulings(pairs: Sequence[LikePair]) -> Decisions:
    outcomes = Counter((pair.by_rule, pair.ruling) for pair in pairs if pair.ruling is not None)
    return Decisions(
        rulings=outcomes.total(),
        rule_duplicate_ruled_distinct=outcomes[True, False],
        rule_distinct_ruled_duplicate=outcomes[False, True],
    )
