"""Refuses to call a count of @handles and question marks an ask-rate until it is graded."""

from onefact.harness.audit.ask_rate.audit import audit_ask_rate
from onefact.harness.audit.ask_rate.report import AskRateReport

__all__ = ["AskRateReport", "audit_ask_rate"]
