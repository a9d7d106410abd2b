"""Audits a scorer or a judging rule: against people's verdicts, on negative controls, or on a run."""

from onefact.harness.audit.rule.audit import audit_rule
from onefact.harness.audit.rule.report import RuleReport

__all__ = ["RuleReport", "audit_rule"]
