"""The grammar's proposer for prose: it finds the claims that a sentence asserts, and leaves the rest."""

from onefact.reader.english.prose.clauses import claims_in
from onefact.reader.english.prose.words import prose_lookups, prose_sentence

__all__ = ["claims_in", "prose_lookups", "prose_sentence"]
