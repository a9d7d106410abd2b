"""Runs a logical form against the facts. Nothing here reads the words of a question."""

from onefact.reader.executor.facts import Facts
from onefact.reader.executor.resolution import Resolver

__all__ = ["Facts", "Resolver"]
