"""Runs a logical form against the facts. Nothing here reads the words of a question."""

from onefact.reader.executor.checks import check
from onefact.reader.executor.facts import Facts
from onefact.reader.executor.queries import execute
from onefact.reader.executor.values import Confirmed, Finding

__all__ = ["Confirmed", "Facts", "Finding", "check", "execute"]
