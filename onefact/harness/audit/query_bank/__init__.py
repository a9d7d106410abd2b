"""Asks whether a bank of test queries represents a declared population, not a desired result."""

from onefact.harness.audit.query_bank.audit import audit_query_bank
from onefact.harness.audit.query_bank.report import QueryBankReport

__all__ = ["QueryBankReport", "audit_query_bank"]
