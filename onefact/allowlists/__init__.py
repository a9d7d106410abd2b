"""The relations that may be read, and how questions word them."""

from onefact.allowlists.loader import load_allowlist
from onefact.allowlists.patterns import spelt_out
from onefact.allowlists.rules import Allowlist, Cardinality, Category, Relation, Timing, ValueKind

__all__ = [
    "Allowlist",
    "Cardinality",
    "Category",
    "Relation",
    "Timing",
    "ValueKind",
    "load_allowlist",
    "spelt_out",
]
