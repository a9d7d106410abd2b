"""The shapes of a question. Each fixes who has the relation and which way it runs."""

from onefact.reader.english.shapes import nouns, owners, verbs
from onefact.reader.english.shapes.registry import SHAPES, clause

__all__ = ["SHAPES", "clause", "nouns", "owners", "verbs"]
