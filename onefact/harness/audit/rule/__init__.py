"""Audits a scorer or a judging rule: against people's verdicts, on negative controls, or on a run."""
