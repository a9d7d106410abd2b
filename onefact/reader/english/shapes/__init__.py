"""The shapes of questions and statements. Each fixes who has the relation and which way it runs."""

from onefact.reader.english import literals
from onefact.reader.english.shapes import (
    ages,
    comparisons,
    filters,
    lists,
    nouns,
    others,
    owners,
    statements,
    verbs,
)
from onefact.reader.english.shapes.registry import SHAPES, clause, statement

__all__ = [
    "SHAPES",
    "ages",
    "clause",
    "comparisons",
    "filters",
    "lists",
    "literals",
    "nouns",
    "others",
    "owners",
    "statement",
    "statements",
    "verbs",
]
