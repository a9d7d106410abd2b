"""The relations that may be read, and how questions word them."""

from onefact.allowlists.loader import load_allowlist
from onefact.allowlists.patterns import spelt_out
from onefact.allowlists.rules import Allowlist, AnswerKind, Cardinality, Category, Relation, Timing

__all__ = [
    "Allowlist",
    "AnswerKind",
    "Cardinality",
    "Category",
    "Relation",
    "Timing",
    "load_allowlist",
    "spelt_out",
]
