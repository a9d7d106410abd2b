"""From the words of a question to properties and their direction."""

from onefact.relations.phrases import ENCLOSING, Phrases, Sense, index_phrases
from onefact.relations.stems import is_gerund, is_past, singular, stem

__all__ = ["ENCLOSING", "Phrases", "Sense", "index_phrases", "is_gerund", "is_past", "singular", "stem"]
