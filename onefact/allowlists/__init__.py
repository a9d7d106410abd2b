"""The relations that may be read, and how questions word them."""

from onefact.allowlists.loader import load_allowlist
from onefact.allowlists.patterns import spelt_out
from onefact.allowlists.rules import Allowlist, Category, Relation

__all__ = ["Allowlist", "Category", "Relation", "load_allowlist", "spelt_out"]
