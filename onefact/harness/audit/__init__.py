"""Auditors of judging rules, ask-rates and query banks."""
