"""Reads a question into a logical form, runs the form against the facts, and decides on a result."""

from onefact.reader.api import Reader, explain, explain_check, policy_of, reader_over, source_of

__all__ = ["Reader", "explain", "explain_check", "policy_of", "reader_over", "source_of"]
