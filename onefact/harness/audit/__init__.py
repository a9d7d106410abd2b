"""Auditors that stop people publishing a number which their data does not support."""

from typing import TYPE_CHECKING

from onefact.support.lazy import lazy_exports

__all__ = [
    "AskRateReport",
    "QueryBankReport",
    "RuleReport",
    "audit_ask_rate",
    "audit_query_bank",
    "audit_rule",
]

if TYPE_CHECKING:
    from onefact.harness.audit.ask_rate import AskRateReport, audit_ask_rate
    from onefact.harness.audit.query_bank import QueryBankReport, audit_query_bank
    from onefact.harness.audit.rule import RuleReport, audit_rule
else:
    # Each auditor loads alone, since only the rule's needs a store.
    __getattr__ = lazy_exports(
        __name__,
        {
            "ask_rate": ["AskRateReport", "audit_ask_rate"],
            "query_bank": ["QueryBankReport", "audit_query_bank"],
            "rule": ["RuleReport", "audit_rule"],
        },
    )
