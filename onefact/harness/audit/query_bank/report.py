"""What the query-bank auditor found. The fields are those of query_report.json."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from onefact.harness.audit.query_bank.contract import FORMAT_VERSION

LIMITS = (
    "Token overlap misses paraphrases and translations.",
    "Token overlap flags controlled variants, unless they share a variant_group.",
    "A balanced synthetic bank is not evidence of real demand.",
    "Wording that dictates the answer is found by a list of English patterns, which misses other forms.",
    "PASS means that the files keep their contract. It does not mean that the bank is representative.",
)


@dataclass(frozen=True, kw_only=True)
class Exclusion:
    query_id: str
    reason: str
    detail: str
    """The id of the query that it duplicates, or the words that leak."""
    adds: str = ""
    lacks: str = ""
    """The words that a duplicate has and the other query has not, and the reverse."""


@dataclass(frozen=True, kw_only=True)
class Finding:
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
    warnings: list[Finding]
    limits: tuple[str, ...] = LIMITS

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)
