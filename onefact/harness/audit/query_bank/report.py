"""What the query-bank auditor found, as the fields of query_report.json and as lines for a terminal."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from onefact.harness.audit.query_bank.frame import FORMAT_VERSION

LIMITS = (
    "Token overlap misses paraphrases and translations.",
    "Token overlap flags controlled variants, unless they share a variant_group.",
    "A balanced synthetic bank is not evidence of real demand.",
    "Wording that dictates the answer is found by a list of English patterns, which misses other forms.",
    "PASS means that the files keep their contract. It does not mean that the bank is representative.",
)
_WARNINGS_SHOWN, _PAIRS_SHOWN = 25, 10


@dataclass(frozen=True, kw_only=True)
class Exclusion:
    query_id: str
    reason: str
    detail: str
    """The id of the query that it duplicates, or the words that leak."""
    adds: str = ""
    lacks: str = ""
    """The words that a duplicate has and the other query has not, and the reverse."""


@dataclass(frozen=True)
class BankWarning:
    code: str
    message: str
    query_ids: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Decisions:
    """A person's rulings, and how many of them overrode the rule in each direction."""

    rulings: int
    rule_duplicate_ruled_distinct: int
    rule_distinct_ruled_duplicate: int


@dataclass(frozen=True, kw_only=True)
class QueryBankReport:
    format_version: int = FORMAT_VERSION
    status: Literal["PASS"] = "PASS"
    input_count: int
    accepted_count: int
    excluded_count: int
    duplicate_pair_count: int
    similarity_threshold: float
    frame_written_after_bank: bool
    frame: dict[str, Any]
    roles: dict[str, int]
    coverage: dict[str, dict[str, int]]
    allocation: dict[str, int]
    decisions: Decisions
    exclusions: list[Exclusion]
    warnings: list[BankWarning]
    limits: tuple[str, ...] = LIMITS

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def summary(report: QueryBankReport) -> str:
    roles = ", ".join(f"{role} {count:,}" for role, count in report.roles.items())
    lines = [
        f"{report.status}: {report.accepted_count:,} of {report.input_count:,} queries accepted ({roles}); "
        f"{report.excluded_count:,} excluded."
    ]
    if (decisions := report.decisions).rulings:
        lines.append(
            f"Rulings: {decisions.rulings:,}. Against the rule, {decisions.rule_duplicate_ruled_distinct:,} "
            f"ruled distinct and {decisions.rule_distinct_ruled_duplicate:,} ruled duplicate."
        )
    lines += (f"warning {warning.code}: {warning.message}" for warning in report.warnings[:_WARNINGS_SHOWN])
    if hidden := report.warnings[_WARNINGS_SHOWN:]:
        codes = ", ".join(dict.fromkeys(warning.code for warning in hidden))
        lines.append(f"query_report.json has {len(hidden):,} more: {codes}.")
    near = [exclusion for exclusion in report.exclusions if exclusion.adds or exclusion.lacks]
    for exclusion in near[:_PAIRS_SHOWN]:
        changes = (("adds", exclusion.adds), ("lacks", exclusion.lacks))
        difference = " and ".join(f"{verb} {words!r}" for verb, words in changes if words)
        lines.append(f"{exclusion.query_id!r} is near {exclusion.detail!r}, but {difference}.")
    if near[_PAIRS_SHOWN:]:
        lines.append("duplicate_pairs.csv has the words in which every other pair differs.")
    return "\n".join(lines)
