"""The question's shape, the gates, the checks of its claims, and the decision."""

from onefact.reader.api import Reader, explain, reader_over, source_of

__all__ = ["Reader", "explain", "reader_over", "source_of"]
