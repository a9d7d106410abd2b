"""Reads a question into a logical form, runs the form against the facts, and decides on a result."""

from onefact.reader.api import Reader, check_many, explain, policy_of, reader_over, source_of

__all__ = ["Reader", "check_many", "explain", "policy_of", "reader_over", "source_of"]
